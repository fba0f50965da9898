#include "render/previews.hpp"

#include <utility>

#include "base/stopwatch.hpp"
#include "render/finishing.hpp"

namespace raydial::render {

bool Previews::sweep_and_finish(const Shot& shot, Sweep plan) {
  if (!needs_whole_film(shot)) return sweep(engine_, shot, plan);
  Image& image = *std::exchange(plan.image, nullptr);
  plan.film = &film_;
  if (!sweep(engine_, shot, plan)) return false;
  develop(engine_, shot, film_, 1, image);
  return true;
}

bool Previews::draw(const Shot& shot, const Camera& camera, Sweep plan) {
  constexpr double preview_ms = 12;  // Leaves the window a little of each sixtieth of a second.
  constexpr double slow_preview_ms = 28;
  constexpr double slowest_relight_ms = 90;  // Beyond this a small picture now is better than a full one late.
  constexpr double least_scale = 0.04;
  const Stopwatch watch;
  is_smallest_ = false;
  if (plan.memory->has_hits() && relight_ms_ < slowest_relight_ms) {
    const bool done = sweep_and_finish(shot, plan);
    relight_ms_ = watch.milliseconds();
    return done;
  }
  if (!plan.memory->has_hits()) relight_ms_ = 0;
  plan.memory = nullptr;
  const Size full = shot.region.size;
  const double pixels = static_cast<double>(full.width) * full.height;
  // A picture of under half the size is so blurred that it is better to have fewer of them.
  const double fit = std::max(std::sqrt(preview_ms / (ms_per_pixel_ * pixels)),
                              std::min(std::sqrt(slow_preview_ms / (ms_per_pixel_ * pixels)), 0.5));
  is_smallest_ = fit <= least_scale;
  // In steps, so that the picture does not swim.
  const double scale = fit > 0.85 ? 1 : std::exp2(std::round(4 * std::log2(std::max(fit, least_scale))) / 4);
  const Size size{std::max(1, static_cast<int>(full.width * scale)),
                  std::max(1, static_cast<int>(full.height * scale))};
  const Shot preview(engine_, shot.prepared, {.camera = camera, .size = size, .stands_for = full, .in_motion = true});
  const bool done = sweep_and_finish(preview, plan);
  const double measured = std::max(watch.milliseconds(), 0.01) / (size.width * size.height);
  ms_per_pixel_ = done ? std::sqrt(ms_per_pixel_ * measured) : 2 * measured;
  return done;
}

}  // namespace raydial::render
