// Poses one model by its rig.
#pragma once

#include <functional>
#include <mutex>

#include "animation/clips.hpp"
#include "animation/rig.hpp"

namespace raydial::animation {

/// Any thread may use it. What it returns depends on nothing that was asked before.
class Animator {
 public:
  /// The rig is read when it is first needed, so that a model that stands still does not pay for it.
  explicit Animator(std::function<Rig()> read_rig) : read_rig_(std::move(read_rig)) {}

  /// `model` is the one that the rig belongs to. These throw `Error`.
  std::shared_ptr<const Pose> pose(const Model& model, std::size_t clip, double time);
  std::span<const Travel> travels(const Model& model, std::size_t clip);
  /// Of one of the rig's nodes, in the model's space.
  Mat4 place(std::size_t clip, std::size_t node, double time);

 private:
  struct Memory {
    double time = 0;
    std::weak_ptr<const Pose> pose;  ///< Objects that play the same clip share it, and so its BVHs.
    std::vector<Travel> travels;
  };

  Memory& memory_of(std::size_t clip);

  std::mutex mutex_;
  std::function<Rig()> read_rig_;
  std::shared_ptr<const Rig> rig_;
  std::vector<Memory> memories_;  ///< By clip.
};

}  // namespace raydial::animation
