#include "lights/environment_map.hpp"

#include <bit>
#include <glm/glm.hpp>

#include "base/parallel.hpp"
#include "lights/direction_tables.hpp"
#include "lights/latitudes.hpp"

namespace raydial::inline lights {
namespace {

constexpr std::array<int, EnvironmentMap::roughest> blurred_widths{128, 64, 64, 48, 48, 48};
/// A clear sky has no detail to keep, and is made anew for each frame while its time is dragged.
constexpr std::array<int, EnvironmentMap::roughest> blurred_sky_widths{64, 32, 32, 32, 32, 32};
constexpr int widest_table = 512;

/// Each texel is the mean of what it covers, by area.
LinearImage resized(const LinearImage& from, int width) {
  LinearImage to({width, width / 2});
  parallel_for(to.size.height, [&](std::size_t row) {
    const int y = static_cast<int>(row);
    for_each_covered(y, to.size.height, from.size.height, [&](int j, float down) {
      for (int x = 0; x < width; ++x) {
        for_each_covered(x, width, from.size.width,
                         [&](int i, float across) { to.at(x, y) += from.at(i, j) * (down * across); });
      }
    });
  });
  return to;
}

/// By a GGX lobe that is seen head-on. A weight depends only on the two rows and on how far apart the columns are.
LinearImage blurred(const LinearImage& sharp, float roughness) {
  const auto [width, height] = sharp.size;
  const float alpha2 = std::pow(roughness, 4.0F);
  std::vector<float> turns(width);
  for (int x = 0; x < width; ++x) {
    turns[x] = std::cos(2 * half_turn * static_cast<float>(x) / static_cast<float>(width));
  }
  LinearImage soft(sharp.size);
  parallel_for(height, [&, width = width, height = height](std::size_t row) {
    const int y = static_cast<int>(row);
    float total = 0;
    for (int j = 0; j < height; ++j) {
      const float along = std::cos(row_angle(y, height)) * std::cos(row_angle(j, height));
      const float area = std::sin(row_angle(j, height));
      const float around = std::sin(row_angle(y, height)) * area;
      for (int shift = 0; shift < width; ++shift) {
        const float cosine = along + around * turns[shift];
        const float peak = alpha2 / ((1 + cosine) / 2 * (alpha2 - 1) + 1);
        if (peak * peak * cosine < 2e-4F) continue;
        const float weight = peak * peak * cosine * area;
        total += weight;
        const auto add = [&](int to, int from, int count) {
          float* sums = &soft.at(to, y).x;
          const float* values = &sharp.at(from, j).x;
#pragma omp simd
          for (int i = 0; i < 3 * count; ++i) sums[i] += weight * values[i];
        };
        add(0, shift, width - shift);
        if (shift > 0) add(width - shift, 0, shift);
      }
    }
    for (int x = 0; x < width; ++x) soft.at(x, y) /= total;
  });
  return soft;
}

std::int32_t packed(const glm::vec3& color, float unit) {
  constexpr int bits = EnvironmentMap::mantissa_bits;
  const glm::vec3 steps = glm::max(color, 0.0F) / unit;
  const float peak = std::max({steps.r, steps.g, steps.b}) * (1 + 1.0F / (1 << bits));
  const int exponent = std::clamp((std::bit_cast<std::int32_t>(peak) >> 23) - 126 - bits, 0, 31);
  const glm::uvec3 mantissa(glm::min(steps / static_cast<float>(1U << exponent) + 0.5F, (1 << bits) - 1.0F));
  return static_cast<std::int32_t>(mantissa.r | mantissa.g << bits | mantissa.b << 2 * bits |
                                   static_cast<unsigned>(exponent) << 3 * bits);
}

void add_level(EnvironmentMap& map, int level, const LinearImage& picture) {
  const int width = picture.size.width;
  const std::size_t start = map.texels.size();
  map.starts[level] = static_cast<std::int32_t>(start);
  map.widths[level] = width;
  map.heights[level] = picture.size.height;
  map.texels.resize(start + static_cast<std::size_t>(width + 2) * picture.size.height);
  parallel_for(picture.size.height, [&](std::size_t y) {
    std::int32_t* row = &map.texels[start + y * (width + 2)];
    for (int x = 0; x < width; ++x) row[x + 1] = packed(picture.at(x, static_cast<int>(y)), map.unit);
    row[0] = row[width];
    row[width + 1] = row[1];
  });
}

std::vector<RowLight> light_by_row(const LinearImage& picture) {
  std::vector<RowLight> rows(picture.size.height);
  parallel_for(rows.size(), [&](std::size_t y) {
    const float* values = &picture.at(0, static_cast<int>(y)).x;
    float peak = 0;
    float sum = 0;
#pragma omp simd reduction(max : peak) reduction(+ : sum)
    for (int i = 0; i < 3 * picture.size.width; ++i) {
      peak = values[i] > peak ? values[i] : peak;
      sum += values[i] > 0 ? values[i] : 0;
    }
    rows[y] = {peak, sum / 3.0 * std::sin(row_angle(static_cast<int>(y), picture.size.height))};
  });
  return rows;
}

}  // namespace

Float3 texel_direction(Size size, int x, int y) {
  const float turn = 2 * half_turn * ((static_cast<float>(x) + 0.5F) / static_cast<float>(size.width) - 0.5F);
  const float angle = row_angle(y, size.height);
  return {std::sin(angle) * std::cos(turn), std::cos(angle), std::sin(angle) * std::sin(turn)};
}

EnvironmentMap::EnvironmentMap(EnvironmentSource made_from, const LinearImage& picture) : source(std::move(made_from)) {
  const std::vector<RowLight> rows = light_by_row(picture);
  peak = std::max(std::ranges::max(rows, {}, &RowLight::peak).peak, 1e-12F);
  unit = std::ldexp(1.0F, std::ilogb(peak) - 29 - mantissa_bits);
  add_level(*this, 0, picture);
  const auto side = static_cast<int>(std::bit_ceil(static_cast<unsigned>(picture.size.width)));
  const LinearImage grid = resized(picture, std::clamp(side, blurred_widths[0], widest_table));
  // The computed environments are painted to suit the grid.
  if (std::holds_alternative<std::shared_ptr<const LinearImage>>(source)) bright = peaks_of(*this, rows);
  const auto& widths_by_level = std::holds_alternative<ClearSky>(source) ? blurred_sky_widths : blurred_widths;
  const LinearImage small = resized(grid, widths_by_level[0]);
  std::array<LinearImage, roughest + 1> levels;
  parallel_for(levels.size(), [&](std::size_t level) {
    if (level == 0) return add_tables(*this, picture, grid);
    levels[level] = blurred(resized(small, widths_by_level[level - 1]), static_cast<float>(level) / roughest);
  });
  for (int level = 1; level <= roughest; ++level) add_level(*this, level, levels[level]);
  texels.resize(texels.size() + 2);  // Lookups read four at a time.
}

}  // namespace raydial::inline lights
