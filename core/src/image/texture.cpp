#include "image/texture.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <memory>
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
  const auto mean = [=](std::size_t x, unsigned shift) {
    const auto two = [=](std::int32_t texel) { return static_cast<std::uint32_t>(texel) >> shift & alternate; };
    const std::uint32_t sum = two(upper[2 * x]) + two(upper[2 * x + 1]) + two(lower[2 * x]) + two(lower[2 * x + 1]);
    return ((sum + 0x00020002) / 4 & alternate) << shift;
  };
#pragma omp simd
  for (std::size_t x = 0; x < row.size(); ++x) row[x] = static_cast<std::int32_t>(mean(x, 0) | mean(x, 8));
}

/// Halves two rows of colours. Most blocks have one alpha, and need no weights.
void halve_colors(const std::int32_t* upper, const std::int32_t* lower, std::span<std::int32_t> row) {
  const LevelTables& levels = levels_of(Encoding::srgb);
  for (std::size_t x = 0; x < row.size(); ++x) {
    const std::array block{upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]};
    const std::int32_t differences = (block[0] ^ block[1]) | (block[0] ^ block[2]) | (block[0] ^ block[3]);
    const auto mean = [&](unsigned c) {
      const auto value = [&](int i) { return levels.value[texel_channel(block[i], c)]; };
      const unsigned sum = value(0) + value(1) + value(2) + value(3);
      return levels.level[(sum + 2 * LevelTables::fraction) / (4 * LevelTables::fraction)];
    };
    if (texel_channel(differences, 3) == 0) {
      row[x] = pack_texel(mean(0), mean(1), mean(2), texel_channel(block[0], 3));
    } else {
      row[x] = mean_of_block(upper + 2 * x, static_cast<int>(lower - upper), {0, 0}, {2, 2}, Encoding::srgb);
    }
  }
}

/// Taking a large texture's memory a page at a time costs as much as decoding it. Both hints may be refused.
void map_at_once([[maybe_unused]] void* start, [[maybe_unused]] std::size_t length) {
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t page = 1 << 16;  // The largest in use.
  if (length < 4 * page || std::align(page, page, start, length) == nullptr) return;
  madvise(start, length / page * page, MADV_HUGEPAGE);
  madvise(start, length / page * page, MADV_POPULATE_WRITE);
#endif
}

bool are_all_opaque(std::span<const std::int32_t> texels) {
  std::int32_t common_bits = -1;
#pragma omp simd reduction(& : common_bits)
  for (std::size_t i = 0; i < texels.size(); ++i) common_bits &= texels[i];
  return texel_channel(common_bits, 3) == 255;
}

std::size_t count_of_texels(Size size) { return static_cast<std::size_t>(size.width) * size.height; }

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

bool is_normal_map(const Image& image) {
  const auto normals = std::ranges::count_if(image.pixels, [](Pixel p) {
    const glm::vec3 normal = glm::vec3(p.r, p.g, p.b) / 127.5F - 1.0F;
    return p.b > std::min(p.r, p.g) + 16 && normal.z > 0 && std::abs(glm::length(normal) - 1) < 0.25F;
  });
  // What no face uses is often left black or white.
  const auto unused =
      std::ranges::count_if(image.pixels, [](Pixel p) { return p.r == p.g && p.g == p.b && (p.r == 0 || p.r == 255); });
  return 2 * normals > std::ssize(image.pixels) - unused;
}

Texture blank_texture(Size size, std::size_t spare) {
  Texture texture{.size = size, .levels = 1, .has_alpha = true};
  const std::size_t count = count_of_texels(size) * 4 / 3 + size.width + size.height + spare;
  texture.texels.reserve(count);
  map_at_once(texture.texels.data(), count * sizeof(std::int32_t));
  texture.texels.resize(count);
  return texture;
}

Texture texture_of(const Image& image) {
  Texture texture = blank_texture(image.size);
  std::ranges::transform(image.pixels, texture.texels.begin(), [](Pixel p) { return pack_texel(p.r, p.g, p.b, p.a); });
  return texture;
}

Image image_of(const Texture& texture) {
  Image image(texture.size);
  std::ranges::transform(std::span(texture.texels).first(image.pixels.size()), image.pixels.begin(),
                         [](std::int32_t texel) {
                           const auto [r, g, b, a] = std::bit_cast<std::array<std::uint8_t, 4>>(texel);
                           return Pixel{b, g, r, a};
                         });
  return image;
}

void add_mipmaps(Texture& texture, Encoding encoding) {
  std::size_t end = count_of_texels(texture.size);
  texture.has_alpha = texture.has_alpha && !are_all_opaque(std::span(texture.texels).first(end));
  for (glm::ivec2 size(texture.size.width, texture.size.height); size != glm::ivec2(1); ++texture.levels) {
    const glm::ivec2 half = glm::max(size / 2, 1);
    const std::size_t start = end;
    end += count_of_texels({half.x, half.y});
    texture.level_start[texture.levels] = static_cast<std::int32_t>(start);
    const std::int32_t* above = &texture.texels[texture.level_start[texture.levels - 1]];
    parallel_for(half.y, [&](std::size_t y) {
      const std::span row(&texture.texels[start + y * half.x], half.x);
      if (size == 2 * half) {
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
  texture.texels.resize(end);
}

}  // namespace raydial
