// An edge-avoiding wavelet filter whose strength follows the noise it measures, after Schied and others (2017).
#include "render/denoise.hpp"

namespace raydial {
namespace {

constexpr int passes = 5;
constexpr float albedo_floor = 0.02F;

struct Sample {
  glm::vec3 light;  ///< With the albedo divided out, so that textures stay sharp.
  float variance;
};

float brightness(const glm::vec3& color) { return (color.r + color.g + color.b) / 3; }

class Wavelet {
 public:
  Wavelet(const LinearImage& image, const Guides& guides)
      : guides_(guides), size_(image.size), from_(size_), to_(size_) {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      from_.pixels[i] = {image.pixels[i] / (guides.albedo.pixels[i] + albedo_floor), 0};
    }
  }

  /// The mixed difference of a 2x2 block is zero on ramps and on upright edges, which leaves the noise.
  void measure_noise(int y) {
    for (int x = 0; x < size_.width; ++x) {
      float sum = 0;
      float weights = 1e-6F;
      for (int j = std::max(y - 2, 0); j <= std::min(y + 1, size_.height - 2); ++j) {
        for (int i = std::max(x - 2, 0); i <= std::min(x + 1, size_.width - 2); ++i) {
          const auto at = [&](int u, int v) { return brightness(from_.at(u, v).light); };
          const float difference = at(i, j) - at(i + 1, j) - at(i, j + 1) + at(i + 1, j + 1);
          // A step as large as the pixel's own light is more likely a lamp's edge than grain.
          const float weight = 1 / (1 + std::pow(difference / (4 * at(x, y) + 1), 4.0F));
          sum += weight * difference * difference / 4;
          weights += weight;
        }
      }
      to_.at(x, y) = {from_.at(x, y).light, sum / weights};
    }
  }

  void smooth(int y, int step) {
    for (int x = 0; x < size_.width; ++x) {
      const Sample& own = from_.at(x, y);
      const float tolerance = 1 / (5 * std::sqrt(own.variance) + 1e-6F);
      Sample sum = own;
      float weights = 1;
      for (int j = -1; j <= 1; ++j) {
        for (int i = -1; i <= 1; ++i) {
          const glm::ivec2 other(x + i * step, y + j * step);
          if ((i == 0 && j == 0) || !inside(other)) continue;
          const Sample& sample = from_.at(other.x, other.y);
          const float unlike =
              std::abs(brightness(sample.light - own.light)) * tolerance + unlike_surface({x, y}, other);
          const float fade = std::max(1 - unlike / 4, 0.0F);
          const float weight = (i != 0 && j != 0 ? 0.45F : 0.67F) * fade * fade * fade * fade;
          sum = {sum.light + weight * sample.light, sum.variance + weight * weight * sample.variance};
          weights += weight;
        }
      }
      to_.at(x, y) = {sum.light / weights, sum.variance / (weights * weights)};
    }
  }

  void swap() { std::swap(from_, to_); }

  void write(LinearImage& image) const {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      image.pixels[i] = from_.pixels[i].light * (guides_.albedo.pixels[i] + albedo_floor);
    }
  }

 private:
  [[nodiscard]] bool inside(glm::ivec2 p) const {
    return p.x >= 0 && p.y >= 0 && p.x < size_.width && p.y < size_.height;
  }

  [[nodiscard]] float unlike_surface(glm::ivec2 a, glm::ivec2 b) const {
    const auto depth = [&](glm::ivec2 p) { return guides_.depth.at(p.x, p.y).x; };
    // On one flat surface, the depth halfway between two pixels is near the mean of theirs.
    const glm::ivec2 between = (a + b) / 2;
    const bool neighbours = between == a || between == b || (a + b) % 2 != glm::ivec2(0);
    const float bend = neighbours ? 0.2F * (depth(a) - depth(b)) : depth(a) + depth(b) - 2 * depth(between);
    const glm::vec3 turn = guides_.normal.at(a.x, a.y) - guides_.normal.at(b.x, b.y);
    const glm::vec3 tint = guides_.albedo.at(a.x, a.y) - guides_.albedo.at(b.x, b.y);
    return 60 * std::abs(bend) / (depth(a) + 1e-30F) + 25 * glm::dot(turn, turn) + 3 * glm::dot(tint, tint);
  }

  const Guides& guides_;
  Size size_;
  Raster<Sample> from_;
  Raster<Sample> to_;
};

}  // namespace

bool denoise(Engine& engine, LinearImage& image, const Guides& guides, const Stop& stop) {
  Wavelet filter(image, guides);
  for (int pass = -1; pass < passes; ++pass) {
    const auto row = [&](Tracer& /*tracer*/, int y) {
      pass < 0 ? filter.measure_noise(y) : filter.smooth(y, 1 << pass);
    };
    if (!engine.for_each(image.size.height, stop, row)) return false;
    filter.swap();
  }
  filter.write(image);
  return true;
}

std::string_view denoiser_name() { return "built-in filter"; }

}  // namespace raydial
