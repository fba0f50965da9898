// The first answer to a request, for pictures that one sample makes whole: relit, or else as large as time allows.
#pragma once

#include "render/sweep.hpp"

namespace raydial::render {

class Previews {
 public:
  explicit Previews(Engine& engine) : engine_(engine) {}

  /// `shot` is the whole picture, and `plan` has its image, memory and cache. Returns false if it was stopped, after
  /// which the next is smaller.
  bool draw(const Shot& shot, const Camera& camera, Sweep plan);

  /// Whether the picture that is being drawn has no smaller one to give way to.
  [[nodiscard]] bool is_smallest() const { return is_smallest_; }

 private:
  bool sweep_and_finish(const Shot& shot, Sweep plan);

  Engine& engine_;
  Film film_;
  bool is_smallest_ = false;
  double ms_per_pixel_ = 5e-5;
  double relight_ms_ = 0;
};

}  // namespace raydial::render
