// Rays that wait for their turn, packed so that the waves that they make are full.
#pragma once

#include "integrators/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// It has one column for each number.
class RayQueue {
 public:
  [[nodiscard]] int size() const { return size_; }
  void clear() { size_ = 0; }

  HWY_INLINE void push(Mask keep, const Ray& ray, Int face, const PathState& path) {
    if (none(keep)) return;
    if (size_ + lanes > capacity_) grow(size_);
    const std::array<Float, columns> values{ray.origin.x,
                                            ray.origin.y,
                                            ray.origin.z,
                                            ray.direction.x,
                                            ray.direction.y,
                                            ray.direction.z,
                                            ray.far,
                                            from_bits(ray.primitive),
                                            from_bits(face),
                                            path.throughput.x,
                                            path.throughput.y,
                                            path.throughput.z,
                                            path.travelled,
                                            path.pdf,
                                            from_bits(path.flags),
                                            from_bits(path.slot),
                                            from_bits(path.path)};
    const auto order = kept_first(FloatTag(), keep.raw);
    float* end = column(0) + size_;
    HWY_UNROLL(17)
    for (int c = 0; c < columns; ++c) store(hn::TableLookupLanes(values[c].raw, order), end + c * capacity_);
    if (HWY_UNLIKELY(any(keep & path.is(path_flag::past_pane)))) {
      const std::array<Float, pane_columns> more{path.behind, path.heading.x, path.heading.y, path.heading.z};
      for (int c = 0; c < pane_columns; ++c) {
        store(hn::TableLookupLanes(more[c].raw, order), column(columns + c) + size_);
      }
      used_columns_ = columns + pane_columns;
    }
    size_ += static_cast<int>(hn::CountTrue(FloatTag(), keep.raw));
  }

  /// Moves all of another queue to the end of this one.
  HWY_NOINLINE void append(RayQueue& other) {
    if (size_ + other.size_ + lanes > capacity_) grow(size_ + other.size_);
    used_columns_ = std::max(used_columns_, other.used_columns_);
    for (int c = 0; c < other.used_columns_; ++c) {
      for (int i = 0; i < other.size_; i += lanes) store(load(other.column(c) + i), column(c) + size_ + i);
    }
    size_ += std::exchange(other.size_, 0);
  }

  /// Fills a wave with the rays from `first` on.
  HWY_NOINLINE void take(int first, Wave& wave) {
    wave.ray_count = std::min(size_ - first, tile_pixels);
    wave.rays.beam.focus = Focus::none;
    wave.rays.count = (wave.ray_count + lanes - 1) / lanes;
    for (int packet = 0; packet < wave.rays.count; ++packet) {
      Mask used = first_lanes(wave.ray_count - packet * lanes);
      const auto at = [&](int c) HWY_ATTR { return only(used, load(column(c) + first + packet * lanes)); };
      wave.rays.packets[packet] = {{at(0), at(1), at(2)},
                                   {at(3), at(4), at(5)},
                                   0.0F,
                                   select(used, at(6), out_of_use),
                                   select(used, bits_of(at(7)), Int(no_primitive))};
      wave.rays.faces[packet] = bits_of(at(8));
      wave.paths[packet] = {{at(9), at(10), at(11)}, at(12), at(13), bits_of(at(14)), bits_of(at(15)), bits_of(at(16))};
      if (HWY_LIKELY(used_columns_ == columns)) continue;
      PathState& path = wave.paths[packet];
      path.behind = only(path.is(path_flag::past_pane), at(17));
      path.heading = only(path.is(path_flag::past_pane), Vector(at(18), at(19), at(20)));
    }
  }

 private:
  static constexpr int columns = 17;
  static constexpr int pane_columns = 4;  ///< They follow, and are written only for the rays that need them.

  float* column(int c) { return numbers_.data() + c * capacity_; }

  HWY_NOINLINE void grow(int needed) {
    // An odd number of cache lines, so that the columns do not share a set of the cache.
    const std::ptrdiff_t capacity = ((2 * needed + tile_pixels) / 16 | 1) * 16;
    std::vector<float> numbers(capacity * (columns + pane_columns));
    for (int c = 0; c < used_columns_; ++c) std::copy_n(column(c), size_, numbers.data() + c * capacity);
    numbers_ = std::move(numbers);
    capacity_ = capacity;
  }

  std::vector<float> numbers_;
  std::ptrdiff_t capacity_ = 0;
  int size_ = 0;
  int used_columns_ = columns;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
