// An edge-avoiding wavelet filter whose strength follows the noise it measures, after Schied and others (2017).
#include "render/guides.hpp"

namespace raydial::render {
namespace {

constexpr int block_tiles = 16;
constexpr int apron_tiles = 2;  // As far as `measure_noise` and all the steps reach together.
constexpr std::array steps{1, 2, 4, 8, 14};
constexpr float albedo_floor = 0.02F;

/// The loops run along rows and have no branches, so that the compiler can use vectors.
class Wavelet {
 public:
  explicit Wavelet(GuidedBlock& block) : block_(block), width_(block.width), alpha_(block.light[3]) {
    // With the albedo divided out, textures stay sharp. Of alpha, only the floor's shadow has grain.
    brightness_.resize(alpha_.size());
    for (std::size_t i = 0; i < alpha_.size(); ++i) {
      for (int c = 0; c < 3; ++c) block.light[c][i] /= block.albedo[c][i] + albedo_floor;
      if (block.depth[i] > 0) block.light[3][i] = 0;
    }
    next_light_ = block.light;
    variance_ = next_variance_ = brightness_;
  }

  void filter() {
    measure_brightness();
    measure_noise();
    int margin = 2;
    for (const int step : steps) {
      margin += step;
      for (int y = margin; y < block_.height - margin; ++y) smooth(y * width_ + margin, width_ - 2 * margin, step);
      std::swap(block_.light, next_light_);
      std::swap(variance_, next_variance_);
      measure_brightness();
    }
    for (std::size_t i = 0; i < alpha_.size(); ++i) {
      for (int c = 0; c < 3; ++c) block_.light[c][i] *= block_.albedo[c][i] + albedo_floor;
      if (block_.depth[i] > 0) block_.light[3][i] = alpha_[i];
    }
  }

 private:
  static constexpr int widest = (block_tiles + 2 * apron_tiles) * tile_side;
  using Row = std::array<float, widest>;

  void measure_brightness() {
    const auto& light = block_.light;
    const std::size_t count = brightness_.size();
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
      brightness_[i] = (light[0][i] + light[1][i] + light[2][i]) * (1 / 3.0F) + light[3][i];
    }
  }

  /// The mixed difference of a 2x2 block is zero on ramps and on upright edges, which leaves the noise.
  void measure_noise() {
    const int count = width_ - 4;
    for (int y = 2; y < block_.height - 2; ++y) {
      const float* own = &brightness_[y * width_ + 2];
      Row sums{};
      Row weights{};
      for (int square = 0; square < 16; ++square) {
        const float* above = own + (square / 4 - 2) * static_cast<std::ptrdiff_t>(width_) + square % 4 - 2;
        const float* below = above + width_;
#pragma omp simd
        for (int x = 0; x < count; ++x) {
          const float difference = above[x] - above[x + 1] - below[x] + below[x + 1];
          // A step as large as the pixel's own light is more likely a lamp's edge than grain.
          const float scale = (4 * own[x] + 1) * (4 * own[x] + 1);
          const float weight = scale * scale / (scale * scale + difference * difference * difference * difference);
          sums[x] += weight * difference * difference / 4;
          weights[x] += weight;
        }
      }
      for (int x = 0; x < count; ++x) variance_[y * width_ + 2 + x] = sums[x] / (weights[x] + 1e-6F);
    }
  }

  void smooth(int first, int count, int step) {
    Row tolerance, depth_scale, weight, total;
    for (int x = 0; x < count; ++x) {
      tolerance[x] = 1 / (5 * std::sqrt(variance_[first + x]) + 1e-6F);
      depth_scale[x] = 60 / (block_.depth[first + x] + 1e-20F);
      total[x] = 1;
    }
    for (int c = 0; c < 4; ++c) std::copy_n(&block_.light[c][first], count, &next_light_[c][first]);
    std::copy_n(&variance_[first], count, &next_variance_[first]);
    for (int tap = 0; tap < 9; ++tap) {
      if (tap == 4) continue;
      const int offset = ((tap / 3 - 1) * width_ + tap % 3 - 1) * step;
      // On one flat surface, the depth halfway between two pixels is near the mean of theirs.
      const int halfway = step > 1 ? offset / 2 : offset;
      const float bend_share = step > 1 ? 1 : 0.2F;
      const float kernel = tap % 2 == 0 ? 0.45F : 0.67F;
      const auto& [red, green, blue] = block_.albedo;
      const auto& [across, up, along] = block_.normal;
      const std::array<const float*, 9> planes{&red[first],         &green[first],        &blue[first],
                                               &across[first],      &up[first],           &along[first],
                                               &brightness_[first], &block_.depth[first], &block_.inside[first]};
#pragma omp simd
      for (int x = 0; x < count; ++x) {
        const auto change = [&](int plane) { return planes[plane][x + offset] - planes[plane][x]; };
        const auto squared = [&](int plane) { return change(plane) * change(plane); };
        const float bend = planes[7][x] + planes[7][x + offset] - 2 * planes[7][x + halfway];
        const float unlike = std::abs(change(6)) * tolerance[x] + std::abs(bend) * bend_share * depth_scale[x] +
                             25 * (squared(3) + squared(4) + squared(5)) + 3 * (squared(0) + squared(1) + squared(2));
        const float fade = 0.5F * (1 - unlike / 4 + std::abs(1 - unlike / 4));
        weight[x] = kernel * planes[8][x + offset] * fade * fade * fade * fade;
        total[x] += weight[x];
      }
      for (int c = 0; c < 4; ++c) {
        add_weighted<1>(&next_light_[c][first], &block_.light[c][first + offset], weight, count);
      }
      add_weighted<2>(&next_variance_[first], &variance_[first + offset], weight, count);
    }
    for (int x = 0; x < count; ++x) {
      const float inverse = 1 / total[x];
      for (Plane& channel : next_light_) channel[first + x] *= inverse;
      next_variance_[first + x] *= inverse * inverse;
    }
  }

  template <int power>
  static void add_weighted(float* sums, const float* values, const Row& weights, int count) {
#pragma omp simd
    for (int x = 0; x < count; ++x) sums[x] += values[x] * weights[x] * (power == 2 ? weights[x] : 1);
  }

  GuidedBlock& block_;
  int width_;
  Plane alpha_, brightness_, variance_, next_variance_;
  std::array<Plane, 4> next_light_;
};

}  // namespace

bool denoise(Engine& engine, const Shot& shot, const Film& film, int samples, const Stop& stop, const TileSink& sink) {
  const int columns = (shot.columns + block_tiles - 1) / block_tiles;
  const int rows = (shot.rows + block_tiles - 1) / block_tiles;
  return engine.for_each(columns * rows, stop, [&](Tracer& tracer, int index) {
    const int x = index % columns * block_tiles;
    const int y = index / columns * block_tiles;
    const Size size{std::min(block_tiles, shot.columns - x) + 2 * apron_tiles,
                    std::min(block_tiles, shot.rows - y) + 2 * apron_tiles};
    GuidedBlock block(tracer, shot, film, samples, {x - apron_tiles, y - apron_tiles, size});
    Wavelet(block).filter();
    block.deliver(apron_tiles, sink);
  });
}

std::string_view denoiser_name() { return "built-in filter"; }

}  // namespace raydial::render
