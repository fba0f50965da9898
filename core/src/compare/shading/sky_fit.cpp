#include "compare/shading/formula_search.hpp"

namespace raydial::compare {

Formula with_their_sky(const ShadingSamples& background, Formula formula) {
  constexpr double fits = 0.8, gradient_fits = 0.7, level_step = 0.5;
  constexpr int iterations = 10;
  formula.sky.reset();
  if (share_right(background, formula) > fits) return formula;
  std::array<double, 6> levels{};
  for (int c = 0; c < 3; ++c) {
    std::vector<int> channel;
    for (const Pixel pixel : background.theirs) channel.push_back(std::array{pixel.r, pixel.g, pixel.b}.at(c));
    std::ranges::sort(channel);
    levels.at(c) = channel[channel.size() / 2];
  }
  Formula other = formula;
  const auto residuals = [&](std::vector<float>& errors) {
    other.sky = {to_float3({levels[0], levels[1], levels[2]}), to_float3({levels[3], levels[4], levels[5]})};
    background.measure(other, errors);
  };
  std::vector<float> errors;
  residuals(errors);
  if (share_right(background, other) > fits) return other;
  std::vector<Unknown> unknowns;
  for (double& level : levels) unknowns.push_back({&level, level_step});
  minimise(unknowns, residuals, background.noise, iterations);
  residuals(errors);
  return share_right(background, other) > gradient_fits ? other : formula;
}

}  // namespace raydial::compare
