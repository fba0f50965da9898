// Keeps what the first sample's camera rays and shadow rays found, so that an edit retraces only what it changes.
#pragma once

#include <cstdlib>

#include "render/shot.hpp"

namespace raydial::render {

class RelightMemory {
 public:
  /// Forgets whatever is stale for this scene and view.
  void update(const Kernels& kernels, const Shot& shot, const Camera& camera);

  [[nodiscard]] bool has_hits() const { return has_hits_; }
  /// How many of the lights' shadows are still to be traced.
  [[nodiscard]] int stale_lights() const;

  [[nodiscard]] TileMemory tile(int index) const;

  /// To be called once every tile has been traced with this memory.
  void mark_filled();

 private:
  /// Pages that no tile writes to are never touched, and so cost nothing.
  struct Block {
    void reserve(std::size_t bytes);
    std::unique_ptr<std::byte, decltype(&std::free)> bytes{nullptr, std::free};
    std::size_t size = 0;
  };

  void forget_stale(const PreparedScene& now);

  std::shared_ptr<const PreparedScene> prepared_;
  Camera camera_;
  Size size_;
  Block hits_;
  Block shadows_;
  std::size_t hit_stride_ = 0;
  std::size_t shadow_stride_ = 0;
  bool has_hits_ = false;
  std::vector<std::uint8_t> has_shadows_;
};

}  // namespace raydial::render
