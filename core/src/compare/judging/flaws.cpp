// Whether a part plainly differs: by its stray pixels or, in noise, by its mean light.
#include "compare/judging/parts.hpp"
#include "compare/pixels/flood.hpp"
#include "compare/pixels/noise.hpp"
#include "compare/pixels/strays.hpp"

namespace raydial::compare {
namespace {

std::vector<bool> flaws_by_strays(Engine& engine, std::span<const Part> parts, const Imitation& imitation) {
  constexpr double fewest_strays = 4, stray_share = 1.0 / 3;
  // Shares of the picture. The first allows for a small picture that was enlarged, and the second for a mouse pointer.
  constexpr double least_flaw = 1e-5, least_blot = 5e-4;
  const Raster<std::uint8_t> strays = find_strays(engine, imitation.ours, imitation.theirs, imitation.lossy);
  const auto is_stray = [&](glm::ivec2 point) { return strays.at(point.x, point.y) != 0; };
  const auto all = static_cast<double>(strays.pixels.size());
  std::vector<bool> flaws;
  for (const Part& part : parts) {
    double count = 0;
    double blot = 0;  // Those amid others.
    for (const glm::ivec2 point : part.points) {
      if (!is_stray(point)) continue;
      ++count;
      blot += std::ranges::all_of(four_neighbours(point), is_stray) ? 1 : 0;
    }
    const bool is_mostly_stray = count > stray_share * static_cast<double>(part.points.size());
    flaws.push_back((is_mostly_stray && count >= std::max(fewest_strays, least_flaw * all)) ||
                    blot >= std::max(fewest_strays, least_blot * all));
  }
  return flaws;
}

std::vector<bool> flaws_in_noise(std::span<const Part> parts, const Imitation& imitation) {
  // A picture has hundreds of parts, and the noise of a few samples is far from normal.
  constexpr double fewest_points = 8, standard_errors = 5, allowed_levels = 12;
  const Response response(imitation.noise.value_or(Transfer::linear));
  std::vector<LightSums> sums(parts.size());
  LightSums whole;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const glm::ivec2 point : parts[i].points) {
      sums[i].add(light_at(imitation.ours, imitation.theirs, response, point.x, point.y));
    }
    if (parts[i].object != no_object) whole.add(sums[i]);
  }
  std::vector<bool> flaws;
  for (LightSums& part : sums) {
    // So few pixels may look calmer than they are.
    part.variance = glm::max(part.variance, whole.variance * part.count / std::max(whole.count, 1.0));
    flaws.push_back(part.count >= fewest_points && part.gap(response, standard_errors) > allowed_levels);
  }
  return flaws;
}

}  // namespace

std::vector<bool> find_flaws(Engine& engine, std::span<const Part> parts, const Imitation& imitation) {
  return imitation.noise ? flaws_in_noise(parts, imitation) : flaws_by_strays(engine, parts, imitation);
}

}  // namespace raydial::compare
