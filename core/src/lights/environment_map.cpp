#include "lights/environment_map.hpp"

#include <bit>
#include <glm/glm.hpp>
#include <numbers>
#include <numeric>
#include <span>

#include "base/parallel.hpp"

namespace raydial::inline lights {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr std::array<int, EnvironmentMap::roughest> blurred_widths{128, 64, 64, 48, 48, 48};
/// A clear sky has no detail to keep, and is made anew for each frame while its time is dragged.
constexpr std::array<int, EnvironmentMap::roughest> blurred_sky_widths{64, 32, 32, 32, 32, 32};
constexpr int widest_table = 512;

float brightness(const glm::vec3& color) { return (color.r + color.g + color.b) / 3; }

/// From straight up.
float row_angle(int y, int height) { return pi * (static_cast<float>(y) + 0.5F) / static_cast<float>(height); }

/// A length is cut into `count` parts, and into `from_count` others. Calls `visit(other, share)` for the others that
/// make up one part.
void for_each_covered(int index, int count, int from_count, const auto& visit) {
  const double scale = static_cast<double>(from_count) / count;
  for (int i = static_cast<int>(index * scale); i < from_count && i < (index + 1) * scale; ++i) {
    visit(i, static_cast<float>((std::min(i + 1.0, (index + 1) * scale) - std::max<double>(i, index * scale)) / scale));
  }
}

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
  for (int x = 0; x < width; ++x) turns[x] = std::cos(2 * pi * static_cast<float>(x) / static_cast<float>(width));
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

/// The cell that lies `index` steps along a Hilbert curve through a square whose side is a power of two.
glm::ivec2 hilbert_cell(int side, int index) {
  glm::ivec2 cell(0);
  for (int size = 1; size < side; size *= 2, index /= 4) {
    const glm::ivec2 quarter(index / 2 % 2, (index ^ index / 2) % 2);
    if (quarter.y == 0) {
      cell = quarter.x == 1 ? glm::ivec2(size - 1 - cell.y, size - 1 - cell.x) : glm::ivec2(cell.y, cell.x);
    }
    cell += size * quarter;
  }
  return cell;
}

/// Adds so many entries. `weights` are by cell, and include the cell's size. Their grid is twice as wide as it is high.
void list_cells(DirectionTable& table, const Raster<float>& weights, const std::vector<glm::ivec2>& curve,
                int entries) {
  table.width = weights.size.width;
  table.height = weights.size.height;
  table.pdfs.resize(weights.pixels.size());
  const double total = std::accumulate(weights.pixels.begin(), weights.pixels.end(), 0.0);
  if (!(total > 0) || entries == 0) return;
  const float pdf_step = static_cast<float>(weights.pixels.size()) / static_cast<float>(table.peak_entries + entries);
  double so_far = table.peak_entries;
  for (const int left : {0, table.height}) {
    for (const glm::ivec2& cell : curve) {
      so_far += weights.at(left + cell.x, cell.y) * (entries / total);
      for (; static_cast<double>(table.cells.size()) + 0.5 < so_far;
           table.cells.push_back(cell.y << 16 | (left + cell.x))) {
        table.pdfs[weights.index(left + cell.x, cell.y)] += pdf_step;
      }
    }
  }
}

struct RowLight {
  float peak = 0;  ///< Of all channels.
  double sum = 0;  ///< Of the texels' brightness, times their size.
};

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

/// The sum of a packed texel's channels, in the map's units.
float channel_sum(std::uint32_t texel) {
  constexpr unsigned bits = EnvironmentMap::mantissa_bits;
  constexpr unsigned mask = (1U << bits) - 1;
  return std::ldexp(static_cast<float>((texel & mask) + (texel >> bits & mask) + (texel >> 2 * bits & mask)),
                    static_cast<int>(texel >> 3 * bits));
}

/// The texels that hold a thousandth of all light, or are a thousand times as bright as the mean. There are none if
/// together they give little.
DirectionTable peaks_of(const EnvironmentMap& map, std::span<const RowLight> rows) {
  constexpr double entries = DirectionTable::most_entries;
  const int width = map.widths[0];
  const int height = map.heights[0];
  double total = 0;
  for (const RowLight& row : rows) total += row.sum;
  if (!(total > 0)) return {};
  DirectionTable table;
  table.least_listings =
      static_cast<float>(std::clamp(1000 * entries * (pi / 2) / width / height, 2.0, entries / 1000));
  for (int y = 0; y < height; ++y) {
    const float rate = table.row_rates.emplace_back(
        static_cast<float>(entries / total * map.unit / 3 * std::sin(row_angle(y, height))));
    // Packing may round a channel up.
    if (3.1F * (rows[y].peak / map.unit + 1) * rate < table.least_listings) continue;
    for (int x = 0; x < width; ++x) {
      const float listings = channel_sum(map.texels[static_cast<std::size_t>(y) * (width + 2) + x + 1]) * rate;
      if (listings < table.least_listings) continue;
      table.cells.insert(table.cells.end(), static_cast<std::size_t>(listings), y << 16 | x);
    }
  }
  table.peak_entries = static_cast<int>(table.cells.size());
  return table.peak_entries > entries / 50 ? table : DirectionTable();
}

LinearImage without_peaks(LinearImage grid, const LinearImage& picture, const DirectionTable& peaks) {
  const auto size = static_cast<float>(grid.pixels.size()) / static_cast<float>(picture.pixels.size());
  for (int i = 0; i < peaks.peak_entries; ++i) {
    if (i > 0 && peaks.cells[i] == peaks.cells[i - 1]) continue;
    const glm::ivec2 texel(peaks.cells[i] & 0xFFFF, peaks.cells[i] >> 16);
    for_each_covered(texel.y, picture.size.height, grid.size.height, [&](int y, float down) {
      for_each_covered(texel.x, picture.size.width, grid.size.width, [&](int x, float across) {
        grid.at(x, y) -= picture.at(texel.x, texel.y) * (size * down * across);
      });
    });
  }
  return grid;
}

/// A lookup blends neighbouring texels, so a bright one shines into the cells around it.
Raster<float> spread_brightness(const LinearImage& grid) {
  Raster<float> spread(grid.size);
  const int width = grid.size.width;
  parallel_for(grid.size.height, [&](std::size_t row) {
    const int y = static_cast<int>(row);
    const auto column = [&](int x) {
      return brightness(grid.at(x, std::max(y - 1, 0)) + 6.0F * grid.at(x, y) +
                        grid.at(x, std::min(y + 1, grid.size.height - 1)));
    };
    for (int x = 0; x < width; ++x) {
      spread.at(x, y) = (column((x + width - 1) % width) + 6 * column(x) + column((x + 1) % width)) / 64;
    }
  });
  return spread;
}

/// The peaks must be listed already.
void add_tables(EnvironmentMap& map, const LinearImage& picture, const LinearImage& grid) {
  Raster<float> light = spread_brightness(grid);
  const int height = light.size.height;
  const auto weighted = [&](const auto& weight) {
    Raster<float> weights(light.size);
    for (int y = 0; y < height; ++y) {
      const float sine = std::sin(row_angle(y, height));
      const float cosine = std::cos(row_angle(y, height));
      for (int x = 0; x < light.size.width; ++x) {
        weights.at(x, y) = std::max(weight(light.at(x, y), cosine), 0.0F) * sine;
      }
    }
    return weights;
  };
  const auto mean_of = [](const Raster<float>& weights) {
    return static_cast<float>(std::accumulate(weights.pixels.begin(), weights.pixels.end(), 0.0) * (pi / 2) /
                              static_cast<double>(weights.pixels.size()));
  };
  map.mean = mean_of(weighted([](float own, float /*cosine*/) { return own; }));
  const Raster<float> from_above = weighted([](float own, float cosine) { return own * cosine; });
  map.on_floor = 4 * mean_of(from_above);
  std::vector<glm::ivec2> curve(static_cast<std::size_t>(height) * height);
  parallel_for(curve.size(), [&](std::size_t i) { curve[i] = hilbert_cell(height, static_cast<int>(i)); });
  list_cells(map.floor, from_above, curve, DirectionTable::most_entries);

  const bool has_peaks = map.bright.peak_entries > 0;
  if (has_peaks) light = spread_brightness(without_peaks(grid, picture, map.bright));
  const Raster<float> excess = weighted([&](float own, float /*cosine*/) { return own - map.mean; });
  if (has_peaks) {
    const float share = std::min(1.0F, mean_of(excess) / std::max(map.mean, map.unit));
    list_cells(map.bright, excess, curve, static_cast<int>(share * DirectionTable::most_entries));
  } else if (mean_of(excess) > 0.1F * map.mean) {
    list_cells(map.bright, excess, curve, DirectionTable::most_entries);
  }
}

}  // namespace

Float3 texel_direction(Size size, int x, int y) {
  const float turn = 2 * pi * ((static_cast<float>(x) + 0.5F) / static_cast<float>(size.width) - 0.5F);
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
