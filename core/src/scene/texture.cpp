#include "scene/texture.hpp"

#include "base/parallel.hpp"

#include <algorithm>

namespace raydial {
namespace {

constexpr int fine_steps = 1 << 14;

/// Tables between 8-bit levels and the values that may be averaged.
struct Levels {
  explicit Levels(Encoding encoding) {
    const bool srgb = encoding == Encoding::srgb;
    for (int i = 0; i < 256; ++i) value[i] = static_cast<float>(srgb ? srgb_to_linear(i / 255.0) : i / 255.0);
    for (int i = 0; i <= fine_steps; ++i) {
      const double share = static_cast<double>(i) / fine_steps;
      level[i] = static_cast<std::uint8_t>(std::lround(255 * (srgb ? linear_to_srgb(share) : share)));
    }
  }
  std::array<float, 256> value{};
  std::array<std::uint8_t, fine_steps + 1> level{};
};

std::int32_t pack(unsigned r, unsigned g, unsigned b, unsigned a) {
  return static_cast<std::int32_t>(r | g << 8U | b << 16U | a << 24U);
}

/// The mean of a block. Colours count by their alpha, so that what lies under a hole does not bleed into its edge.
std::int32_t average(const std::int32_t* texels, int stride, glm::ivec2 from, glm::ivec2 to, const Levels& levels) {
  glm::vec4 sum(0);
  for (int y = from.y; y < to.y; ++y) {
    for (int x = from.x; x < to.x; ++x) {
      const auto bits = static_cast<std::uint32_t>(texels[static_cast<std::ptrdiff_t>(y) * stride + x]);
      const float weight = static_cast<float>(bits >> 24U) + 0.01F;
      sum += weight * glm::vec4(levels.value[bits & 255U], levels.value[(bits >> 8U) & 255U],
                                levels.value[(bits >> 16U) & 255U], 1);
    }
  }
  const glm::ivec3 steps = glm::vec3(sum) * (fine_steps / sum.a) + 0.5F;
  const auto alpha = static_cast<unsigned>(std::lround(sum.a / static_cast<float>((to.x - from.x) * (to.y - from.y))));
  return pack(levels.level[steps.r], levels.level[steps.g], levels.level[steps.b], alpha);
}

}  // namespace

double srgb_to_linear(double level) {
  return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

Texture make_texture(const Image& image, Encoding encoding) {
  static const Levels srgb_levels(Encoding::srgb);
  static const Levels data_levels(Encoding::data);
  const Levels& levels = encoding == Encoding::srgb ? srgb_levels : data_levels;
  Texture texture{.size = image.size, .levels = 1};
  texture.texels.reserve(image.pixels.size() * 4 / 3 + image.size.width + image.size.height);
  for (const Pixel p : image.pixels) texture.texels.push_back(pack(p.r, p.g, p.b, p.a));
  texture.has_alpha = std::ranges::any_of(image.pixels, [](Pixel p) { return p.a < 255; });
  for (glm::ivec2 size(image.size.width, image.size.height); size != glm::ivec2(1); ++texture.levels) {
    const glm::ivec2 half = glm::max(size / 2, 1);
    const std::size_t start = texture.texels.size();
    texture.level_start[texture.levels] = static_cast<std::int32_t>(start);
    texture.texels.resize(start + static_cast<std::size_t>(half.x) * half.y);
    const std::int32_t* above = &texture.texels[texture.level_start[texture.levels - 1]];
    parallel_for(half.y, [&](std::size_t y) {
      for (int x = 0; x < half.x; ++x) {
        texture.texels[start + y * half.x + x] =
            average(above, size.x, glm::ivec2(x, y) * size / half, glm::ivec2(x + 1, y + 1) * size / half, levels);
      }
    });
    size = half;
  }
  return texture;
}

}  // namespace raydial
