#include "compare/pixels/noise.hpp"

#include "image/srgb.hpp"

namespace raydial::compare {
namespace {

/// Chance puts a cell's mean further off than this many standard errors about once in 2,000 times.
constexpr double standard_errors = 3.5;

Size cells_over(Size size, int side) { return {(size.width + side - 1) / side, (size.height + side - 1) / side}; }

}  // namespace

void LightSums::add(const LightSums& other) {
  count += other.count;
  ours += other.ours;
  theirs += other.theirs;
  variance += other.variance;
}

double LightSums::gap(const Response& response, double room) const {
  const Vec3 slack = room * glm::sqrt(variance);
  const Vec3 nearest = glm::clamp(ours, theirs - slack, theirs + slack);
  const Vec3 gaps = glm::abs(response.levels(nearest / count) - response.levels(ours / count));
  return std::max({gaps.r, gaps.g, gaps.b});
}

LightSums light_at(const Image& ours, const Image& theirs, const Response& response, int x, int y) {
  const auto difference = [&](int i) { return response.light(theirs.at(i, y)) - response.light(ours.at(i, y)); };
  // Neighbours differ by their noise alone, whatever else is wrong.
  const Vec3 jitter = difference(x) - difference(std::min(x ^ 1, ours.size.width - 1));
  return {1, response.light(ours.at(x, y)), response.light(theirs.at(x, y)), jitter * jitter / 2.0};
}

Response::Response(Transfer transfer) : transfer_(transfer) {
  for (int i = 0; i < 256; ++i) {
    const double level = i / 255.0;
    lights_.at(i) = static_cast<float>(transfer == Transfer::linear   ? level
                                       : transfer == Transfer::gamma2 ? level * level
                                                                      : image::srgb_to_linear(level));
  }
}

Vec3 Response::levels(const Vec3& light) const {
  const Vec3 value = glm::clamp(light, 0.0, 1.0);
  if (transfer_ == Transfer::linear) return 255.0 * value;
  if (transfer_ == Transfer::gamma2) return 255.0 * glm::sqrt(value);
  return 255.0 * Vec3(image::linear_to_srgb(value.r), image::linear_to_srgb(value.g), image::linear_to_srgb(value.b));
}

Pixel Response::pixel(const Vec3& light) const {
  const glm::u8vec3 bytes = levels(light) + 0.5;
  return {bytes.b, bytes.g, bytes.r};
}

Image block_means(const Image& picture, const Lattice& lattice, const Response& response) {
  Image means(lattice.size);
  const int reach = lattice.step / 2;
  for (int j = 0; j < lattice.size.height; ++j) {
    for (int i = 0; i < lattice.size.width; ++i) {
      const glm::ivec2 middle = lattice.pixel(i, j);
      Vec3 sum(0);
      for (int y = middle.y - reach; y <= middle.y + reach; ++y) {
        for (int x = middle.x - reach; x <= middle.x + reach; ++x) sum += response.light(picture.at(x, y));
      }
      means.at(i, j) = response.pixel(sum / static_cast<double>(lattice.step * lattice.step));
    }
  }
  return means;
}

NoisyLikeness likeness_in_noise(const Image& ours, const Image& theirs, const Response& response) {
  // Large cells catch a small, even error that the noise of small ones hides.
  constexpr int cells_in_a_block = 4, smallest_side = 6, cells_across = 50;
  const auto [width, height] = ours.size;
  const int side = std::max(smallest_side, width / cells_across);
  Raster<LightSums> cells(cells_over(ours.size, side));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) cells.at(x / side, y / side).add(light_at(ours, theirs, response, x, y));
  }
  Raster<LightSums> blocks(cells_over(cells.size, cells_in_a_block));
  for (int j = 0; j < cells.size.height; ++j) {
    for (int i = 0; i < cells.size.width; ++i) {
      blocks.at(i / cells_in_a_block, j / cells_in_a_block).add(cells.at(i, j));
    }
  }

  NoisyLikeness result{{Raster<std::uint8_t>(ours.size), 1}};
  const auto all = static_cast<double>(ours.pixels.size());
  for (int j = 0; j < cells.size.height; ++j) {
    for (int i = 0; i < cells.size.width; ++i) {
      LightSums cell = cells.at(i, j);
      const LightSums& block = blocks.at(i / cells_in_a_block, j / cells_in_a_block);
      // So few pixels may look calmer than they are.
      cell.variance = glm::max(cell.variance, block.variance * cell.count / block.count);
      const double gap = cell.gap(response, 0);
      result.error += gap * cell.count / all;
      if (gap <= level_tolerance ||
          std::max(cell.gap(response, standard_errors), block.gap(response, standard_errors)) <= level_tolerance) {
        continue;
      }
      result.matching -= cell.count / all;
      for (int y = j * side; y < std::min((j + 1) * side, height); ++y) {
        std::fill_n(&result.differs.at(i * side, y), std::min(side, width - i * side), 1);
      }
    }
  }
  result.matching = std::max(result.matching, 0.0);
  return result;
}

}  // namespace raydial::compare
