#include "lights/direction_tables.hpp"

#include <glm/glm.hpp>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "lights/latitudes.hpp"

namespace raydial::inline lights {
namespace {

float brightness(const glm::vec3& color) { return (color.r + color.g + color.b) / 3; }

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

/// The sum of a packed texel's channels, in the map's units.
float channel_sum(std::uint32_t texel) {
  constexpr unsigned bits = EnvironmentMap::mantissa_bits;
  constexpr unsigned mask = (1U << bits) - 1;
  return std::ldexp(static_cast<float>((texel & mask) + (texel >> bits & mask) + (texel >> 2 * bits & mask)),
                    static_cast<int>(texel >> 3 * bits));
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

void describe_runs(DirectionTable& table, Size picture) {
  constexpr int probes = 64;
  for (int run = 0; run < DirectionTable::run_count && !table.cells.empty(); ++run) {
    Float3 sum;
    for (int i = 0; i < probes; ++i) {
      const std::size_t entry =
          table.cells.size() * (run * probes + i) / (std::size_t{probes} * DirectionTable::run_count);
      const Size size = std::cmp_less(entry, table.peak_entries) ? picture : Size{table.width, table.height};
      sum += texel_direction(size, table.cells[entry] & 0xFFFF, table.cells[entry] >> 16);
    }
    const Float3 mean = sum * (1.0F / probes);
    const float spread = std::sqrt(std::max(1 - dot(mean, mean), 0.0F));
    table.runs[run] = {mean, 0.02F + 0.3F * spread};
  }
}

}  // namespace

DirectionTable peaks_of(const EnvironmentMap& map, std::span<const RowLight> rows) {
  constexpr double entries = DirectionTable::most_entries;
  const int width = map.widths[0];
  const int height = map.heights[0];
  double total = 0;
  for (const RowLight& row : rows) total += row.sum;
  if (!(total > 0)) return {};
  DirectionTable table;
  table.least_listings =
      static_cast<float>(std::clamp(1000 * entries * (half_turn / 2) / width / height, 2.0, entries / 1000));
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
    return static_cast<float>(std::accumulate(weights.pixels.begin(), weights.pixels.end(), 0.0) * (half_turn / 2) /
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
  describe_runs(map.bright, picture.size);
}

}  // namespace raydial::inline lights
