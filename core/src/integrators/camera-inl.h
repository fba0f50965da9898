// The rays of a tile's pixels.
#pragma once

#include "accel/beam.hpp"
#include "integrators/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct SlotPositions {
  std::array<float, tile_pixels> x, y;
};

constexpr SlotPositions slot_positions = [] {
  SlotPositions positions{};
  for (int slot = 0; slot < tile_pixels; ++slot) {
    positions.x[slot] = static_cast<float>(tile_x(slot));
    positions.y[slot] = static_cast<float>(tile_y(slot));
  }
  return positions;
}();

class TileCamera {
 public:
  TileCamera(const TileJob& job, int sample) : camera_(*job.camera), stride_(static_cast<float>(job.stride)) {
    const auto [x, y] = pixel_offset(job.stride > 1 ? 0 : static_cast<std::uint32_t>(sample));
    left_ = static_cast<float>(job.x) + x - camera_.center_x;
    top_ = static_cast<float>(job.y) + y - camera_.center_y;
  }

  /// Holds all the tile's rays. It is not in units of distance.
  [[nodiscard]] Beam beam() const {
    const float half_side = 0.5F * (tile_side - 1) * stride_;
    const Float3 across = camera_.right * camera_.step_x;
    const Float3 down = camera_.up * -camera_.step_y;
    const Float3 middle = across * (left_ + half_side) + down * (top_ + half_side);
    const Float3 reach = (abs(across) + abs(down)) * (half_side + 0.05F);
    const Box pixels{middle - reach, middle + reach};
    const auto moved = [](const Box& box, Float3 by, float wider) {
      return Box{box.low + by - splat3(wider), box.high + by + splat3(wider)};
    };
    const Box point = Box::around({}, 0);
    return {moved(camera_.perspective ? point : pixels, camera_.position, camera_.aperture),
            moved(camera_.perspective ? pixels : point, camera_.forward, camera_.aperture / camera_.focus), infinity,
            camera_.aperture > 0  ? Focus::none
            : camera_.perspective ? Focus::start
                                  : Focus::parallel};
  }

  HWY_NOINLINE void make_rays(Wave& wave) const {
    const FlatCamera camera = camera_;
    Float left = left_;
    Float top = top_;
    Float stride = stride_;
    wave.rays.count = max_packets;
    wave.rays.beam = beam();
    wave.ray_count = tile_pixels;
    for (int packet = 0; packet < max_packets; ++packet) {
      const auto first = static_cast<std::size_t>(packet) * lanes;
      wave.rays.packets[packet] = pinhole_ray(camera, mul_add(load(&slot_positions.x[first]), stride, left),
                                              mul_add(load(&slot_positions.y[first]), stride, top));
    }
    if (camera.aperture > 0) pass_through_lens(wave);
  }

  /// `at` is in pixels from the tile's first.
  [[nodiscard]] HWY_INLINE Ray ray_through(const Pair& at, const Pair& on_lens) const {
    Ray ray = pinhole_ray(camera_, at.x + left_, at.y + top_);
    if (camera_.aperture > 0) pass_through_lens(ray, on_lens);
    return ray;
  }

 private:
  /// `x` and `y` are in pixels from the picture's middle.
  static HWY_INLINE Ray pinhole_ray(const FlatCamera& camera, Float x, Float y) {
    Vector on_film =
        mul_add(camera.right, x * camera.step_x,
                mul_add(camera.up, y * -camera.step_y, camera.perspective ? camera.forward : camera.position));
    if (camera.perspective) return {camera.position, normalize(on_film), 0.0F, infinity, no_primitive};
    return {on_film, camera.forward, 0.0F, infinity, no_primitive};
  }

  HWY_INLINE void pass_through_lens(Ray& ray, const Pair& random) const {
    Pair lens = sample_disk(random);
    Vector shift = mul_add(camera_.right, lens.x, Vector(camera_.up) * lens.y) * camera_.aperture;
    ray.origin = ray.origin + shift;
    ray.direction = normalize(ray.direction * (camera_.focus / dot(ray.direction, camera_.forward)) - shift);
  }

  HWY_NOINLINE void pass_through_lens(Wave& wave) const {
    const Random random = wave.random(Dimension::lens);
    for (int i = 0; i < max_packets; ++i) pass_through_lens(wave.rays.packets[i], random.square(wave.seed(i)));
  }

  const FlatCamera& camera_;
  float stride_;
  float left_, top_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
