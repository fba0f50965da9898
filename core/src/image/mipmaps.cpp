#include "image/mipmaps.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "image/srgb.hpp"

namespace raydial::image {
namespace {

constexpr int fine_steps = 1 << 14;

/// Tables between 8-bit levels and the steps of value that may be averaged.
struct LevelTables {
  static constexpr int fraction = 64;  ///< `value` counts in these parts of a step.

  explicit LevelTables(bool srgb) {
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

const LevelTables& levels_of(TextureUse use) {
  if (use == TextureUse::data) {
    static const LevelTables data(false);
    return data;
  }
  static const LevelTables srgb(true);
  return srgb;
}

/// The texels from one corner up to another.
struct Block {
  const Pixel* texels;
  std::ptrdiff_t stride;
  glm::ivec2 from, to;

  [[nodiscard]] unsigned count() const { return (to.x - from.x) * (to.y - from.y); }
  void for_each(const auto& visit) const {
    for (int y = from.y; y < to.y; ++y) {
      for (int x = from.x; x < to.x; ++x) visit(texels[y * stride + x]);
    }
  }
};

Pixel mean_height(const Block& block) {
  std::uint32_t sum = block.count() / 2;
  block.for_each([&](Pixel texel) { sum += std::bit_cast<std::uint32_t>(texel) & 0xFFFFFFU; });
  return std::bit_cast<Pixel>(sum / block.count() | 0xFF000000U);
}

/// The colours of a cut-out count by their alpha, so that what lies under a hole does not bleed into its edge.
Pixel mean_texel(const Block& block, TextureUse use) {
  const LevelTables& levels = levels_of(use);
  glm::vec4 sum(0);
  unsigned alphas = block.count() / 2;
  block.for_each([&](Pixel texel) {
    const float weight = use == TextureUse::cutout ? static_cast<float>(texel.a) + 0.01F : 1;
    sum +=
        weight * glm::vec4(levels.value[texel.r], levels.value[texel.g], levels.value[texel.b], LevelTables::fraction);
    alphas += texel.a;
  });
  const glm::ivec3 steps = glm::vec3(sum) / sum.a + 0.5F;
  return {levels.level[steps.b], levels.level[steps.g], levels.level[steps.r],
          static_cast<std::uint8_t>(alphas / block.count())};
}

/// Halves two rows of data.
void halve_data(const Pixel* upper, const Pixel* lower, std::span<Pixel> row) {
#pragma omp simd
  for (std::size_t x = 0; x < row.size(); ++x) {
    const auto mean = [=](std::uint8_t Pixel::*c) {
      return static_cast<std::uint8_t>(
          (upper[2 * x].*c + upper[2 * x + 1].*c + lower[2 * x].*c + lower[2 * x + 1].*c + 2) / 4);
    };
    row[x].b = mean(&Pixel::b);
    row[x].g = mean(&Pixel::g);
    row[x].r = mean(&Pixel::r);
    row[x].a = mean(&Pixel::a);
  }
}

/// Halves two rows of colours. Most blocks have one alpha, and need no weights.
void halve_colors(const Pixel* upper, const Pixel* lower, TextureUse use, std::span<Pixel> row) {
  const LevelTables& levels = levels_of(use);
  for (std::size_t x = 0; x < row.size(); ++x) {
    const Pixel* top = upper + 2 * x;
    const Pixel* bottom = lower + 2 * x;
    const auto mean = [&](std::uint8_t Pixel::*c) {
      const unsigned sum =
          levels.value[top[0].*c] + levels.value[top[1].*c] + levels.value[bottom[0].*c] + levels.value[bottom[1].*c];
      return levels.level[(sum + 2 * LevelTables::fraction) / (4 * LevelTables::fraction)];
    };
    const bool has_one_alpha = ((top[0].a ^ top[1].a) | (top[0].a ^ bottom[0].a) | (top[0].a ^ bottom[1].a)) == 0;
    row[x] = has_one_alpha ? Pixel{mean(&Pixel::b), mean(&Pixel::g), mean(&Pixel::r), top[0].a}
                           : mean_texel({top, lower - upper, {0, 0}, {2, 2}}, use);
  }
}

}  // namespace

void halve_row(const Pixel* above, Size size, TextureUse use, int y, std::span<Pixel> row) {
  const glm::ivec2 whole(size.width, size.height);
  const glm::ivec2 half(row.size(), half_of(size).height);
  if (whole == 2 * half && use != TextureUse::heights) {
    const Pixel* upper = above + std::ptrdiff_t{2} * y * whole.x;
    return use == TextureUse::data ? halve_data(upper, upper + whole.x, row)
                                   : halve_colors(upper, upper + whole.x, use, row);
  }
  for (int x = 0; x < half.x; ++x) {
    const Block block{above, whole.x, glm::ivec2(x, y) * whole / half, glm::ivec2(x + 1, y + 1) * whole / half};
    row[x] = use == TextureUse::heights ? mean_height(block) : mean_texel(block, use);
  }
}

}  // namespace raydial::image
