#include "scene/texture.hpp"

#include <algorithm>
#include <span>

#include "base/parallel.hpp"

namespace raydial {
namespace {

constexpr int fine_steps = 1 << 14;

/// Tables between 8-bit levels and the steps of value that may be averaged.
struct LevelTables {
  static constexpr int fraction = 64;  ///< `value` counts in these parts of a step.

  explicit LevelTables(Encoding encoding) {
    const bool srgb = encoding == Encoding::srgb;
    for (int i = 0; i < 256; ++i) {
      value[i] = static_cast<std::uint32_t>(
          std::lround(fraction * fine_steps * (srgb ? srgb_to_linear(i / 255.0) : i / 255.0)));
    }
    for (int i = 0; i <= fine_steps; ++i) {
      const double share = static_cast<double>(i) / fine_steps;
      level[i] = static_cast<std::uint8_t>(std::lround(255 * (srgb ? linear_to_srgb(share) : share)));
    }
  }
  std::array<std::uint32_t, 256> value{};
  std::array<std::uint8_t, fine_steps + 1> level{};
};

const LevelTables& levels_of(Encoding encoding) {
  if (encoding == Encoding::srgb) {
    static const LevelTables srgb(Encoding::srgb);
    return srgb;
  }
  static const LevelTables data(Encoding::data);
  return data;
}

unsigned texel_channel(std::int32_t texel, unsigned index) {
  return static_cast<std::uint32_t>(texel) >> 8 * index & 255U;
}

std::int32_t pack_texel(unsigned r, unsigned g, unsigned b, unsigned a) {
  return static_cast<std::int32_t>(r | g << 8U | b << 16U | a << 24U);
}

/// The mean of any block. Colours count by their alpha, so that what lies under a hole does not bleed into its edge.
std::int32_t mean_of_block(const std::int32_t* texels, int stride, glm::ivec2 from, glm::ivec2 to, Encoding encoding) {
  const LevelTables& levels = levels_of(encoding);
  glm::vec4 sum(0);
  unsigned alphas = 0;
  for (int y = from.y; y < to.y; ++y) {
    for (int x = from.x; x < to.x; ++x) {
      const std::int32_t texel = texels[static_cast<std::ptrdiff_t>(y) * stride + x];
      const float weight = encoding == Encoding::srgb ? static_cast<float>(texel_channel(texel, 3)) + 0.01F : 1;
      sum += weight * glm::vec4(levels.value[texel_channel(texel, 0)], levels.value[texel_channel(texel, 1)],
                                levels.value[texel_channel(texel, 2)], LevelTables::fraction);
      alphas += texel_channel(texel, 3);
    }
  }
  const glm::ivec3 steps = glm::vec3(sum) / sum.a + 0.5F;
  const unsigned count = (to.x - from.x) * (to.y - from.y);
  return pack_texel(levels.level[steps.r], levels.level[steps.g], levels.level[steps.b], (alphas + count / 2) / count);
}

/// Halves two rows of data. Alternate channels are summed side by side in one word.
void halve_data(const std::int32_t* upper, const std::int32_t* lower, std::span<std::int32_t> row) {
  constexpr std::uint32_t alternate = 0x00FF00FF;
  for (std::size_t x = 0; x < row.size(); ++x) {
    const auto mean = [&](unsigned shift) {
      const auto two = [&](std::int32_t texel) { return static_cast<std::uint32_t>(texel) >> shift & alternate; };
      const std::uint32_t sum = two(upper[2 * x]) + two(upper[2 * x + 1]) + two(lower[2 * x]) + two(lower[2 * x + 1]);
      return ((sum + 0x00020002) / 4 & alternate) << shift;
    };
    row[x] = static_cast<std::int32_t>(mean(0) | mean(8));
  }
}

/// Halves two rows of opaque colours.
void halve_colors(const std::int32_t* upper, const std::int32_t* lower, std::span<std::int32_t> row) {
  const LevelTables& levels = levels_of(Encoding::srgb);
  for (std::size_t x = 0; x < row.size(); ++x) {
    const auto mean = [&](unsigned c) {
      const auto value = [&](std::int32_t texel) { return levels.value[texel_channel(texel, c)]; };
      const unsigned sum =
          value(upper[2 * x]) + value(upper[2 * x + 1]) + value(lower[2 * x]) + value(lower[2 * x + 1]);
      return levels.level[(sum + 2 * LevelTables::fraction) / (4 * LevelTables::fraction)];
    };
    row[x] = pack_texel(mean(0), mean(1), mean(2), 255);
  }
}

}  // namespace

double srgb_to_linear(double level) {
  return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

Color srgb_to_linear(const Color& levels) {
  return {srgb_to_linear(levels.r), srgb_to_linear(levels.g), srgb_to_linear(levels.b)};
}

float byte_to_linear(std::uint8_t level) {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (int i = 0; i < 256; ++i) values[i] = static_cast<float>(srgb_to_linear(i / 255.0));
    return values;
  }();
  return table[level];
}

Texture make_texture(const Image& image, Encoding encoding) {
  Texture texture{.size = image.size, .levels = 1};
  texture.texels.reserve(image.pixels.size() * 4 / 3 + image.size.width + image.size.height);
  texture.texels.resize(image.pixels.size());
  std::uint32_t common_bits = ~0U;
  std::ranges::transform(image.pixels, texture.texels.begin(), [&](Pixel p) {
    common_bits &= p.a;
    return pack_texel(p.r, p.g, p.b, p.a);
  });
  texture.has_alpha = common_bits != 255;
  for (glm::ivec2 size(image.size.width, image.size.height); size != glm::ivec2(1); ++texture.levels) {
    const glm::ivec2 half = glm::max(size / 2, 1);
    const std::size_t start = texture.texels.size();
    texture.level_start[texture.levels] = static_cast<std::int32_t>(start);
    texture.texels.resize(start + static_cast<std::size_t>(half.x) * half.y);
    const std::int32_t* above = &texture.texels[texture.level_start[texture.levels - 1]];
    parallel_for(half.y, [&](std::size_t y) {
      const std::span row(&texture.texels[start + y * half.x], half.x);
      if (size == 2 * half && (encoding == Encoding::data || !texture.has_alpha)) {
        const std::int32_t* upper = above + 2 * y * size.x;
        return (encoding == Encoding::data ? halve_data : halve_colors)(upper, upper + size.x, row);
      }
      for (int x = 0; x < half.x; ++x) {
        row[x] = mean_of_block(above, size.x, glm::ivec2(x, y) * size / half, glm::ivec2(x + 1, y + 1) * size / half,
                               encoding);
      }
    });
    size = half;
  }
  return texture;
}

}  // namespace raydial
