#include "compare/shading/samples.hpp"

#include <map>

#include "compare/pixels/edges.hpp"

namespace raydial::compare {
namespace {

constexpr double rounding_noise = 1.5, jpeg_noise = 2.5;  // In levels.
constexpr int lattice_points = 110'000, spread_samples = 12'000, background_samples = 400, surface_samples = 1'400;
constexpr std::size_t most_rims_per_inner = 3;

/// Hits of one kind say the same about a formula.
std::uint32_t kind_of(const PixelHit& hit, std::span<const Incidence> lamps) {
  enum Lighting : std::uint32_t { lit, facing_away, shadowed, blocked_beyond, lightings };
  constexpr std::uint32_t primitive_classes = 12, gloss_classes = 3;
  constexpr float near_highlight = 0.95F, in_highlight = 0.995F;  // R·V
  std::uint32_t kind = hit.primitive % primitive_classes;
  float gloss = 0;
  for (const Incidence& in : lamps.first(std::min<std::size_t>(lamps.size(), 2))) {
    const Lighting lighting = in.cosine <= 0                            ? facing_away
                              : in.blockers.other || in.blockers.itself ? shadowed
                              : in.blockers.beyond                      ? blocked_beyond
                                                                        : lit;
    kind = lightings * kind + lighting;
  }
  for (const Incidence& in : lamps) gloss = std::max(gloss, in.cosine > 0 && !in.blockers.other ? in.r_dot_v : 0);
  return gloss_classes * kind + (gloss > in_highlight ? 2 : gloss > near_highlight ? 1 : 0);
}

using Place = std::pair<int, int>;  // A row of the lattice, and a point in it.

void take_evenly(const std::vector<ShadingSamples>& rows, const std::vector<Place>& places, double wanted,
                 ShadingSamples& taken) {
  const auto all = static_cast<double>(places.size());
  const double count = std::min(std::ceil(wanted), all);
  for (double i = 0; i < count; ++i) {
    const auto [row, index] = places[static_cast<std::size_t>(jittered(i) * all / count)];
    taken.add(rows[row], index);
  }
}

}  // namespace

void ShadingSamples::add(const ShadingSamples& from, std::size_t index) {
  hits.add(from.hits, index);
  theirs.push_back(from.theirs[index]);
}

void ShadingSamples::measure(const Formula& formula, std::vector<float>& errors) const {
  constexpr float clipped_black = 3, clipped_white = 250, farthest = 1e4F;
  const FormulaShader shader(formula, *prepared);
  const bool wraps = formula.has(Cause::wraps);
  const auto error = [&](float ours, float level) {
    if (wraps) return std::remainder(ours - level, 256.0F);
    return std::clamp(ours, level <= clipped_black ? 0 : -farthest, level >= clipped_white ? 255 : farthest) - level;
  };
  errors.resize(3 * theirs.size());
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    const Float3 ours = shader.levels(hits.all[i], hits.lamps_at(i));
    errors[3 * i] = error(ours.x, theirs[i].r);
    errors[3 * i + 1] = error(ours.y, theirs[i].g);
    errors[3 * i + 2] = error(ours.z, theirs[i].b);
  }
}

void ShadingSamples::fit(Formula& formula, int iterations, std::vector<Unknown> unknowns,
                         const std::function<void()>& apply) const {
  constexpr double step = 0.004;
  std::array<double, parameter_count> values{};
  std::vector<Parameter> terms;
  for (int i = 0; i < static_cast<int>(Parameter::first_lamp) + std::min<int>(hits.lamps, most_lamp_gains); ++i) {
    const ParameterRange& term = range_of(static_cast<Parameter>(i));
    if (!formula.has(term.cause) || formula.pinned[i]) continue;
    const auto scaled = [&](double value) { return term.logarithmic ? std::log(value) : value; };
    terms.push_back(static_cast<Parameter>(i));
    values.at(i) = scaled(formula[terms.back()]);
    unknowns.push_back({&values.at(i), step, scaled(term.low), scaled(term.high)});
  }
  const auto store = [&] {
    for (const Parameter term : terms) {
      const double value = values.at(static_cast<std::size_t>(term));
      formula[term] = range_of(term).logarithmic ? std::exp(value) : value;
    }
    apply();
  };
  const auto residuals = [&](std::vector<float>& errors) {
    store();
    measure(formula, errors);
  };
  minimise(unknowns, residuals, noise, iterations);
  store();
}

double ShadingSamples::loss(const Formula& formula) const {
  std::vector<float> errors;
  measure(formula, errors);
  return robust_loss(errors, noise);
}

double ShadingSamples::usual_distance() const {
  std::vector<float> distances{1};
  for (const Incidence& in : hits.incidences) distances.push_back(in.distance);
  std::ranges::sort(distances);
  return distances[distances.size() / 2];
}

std::vector<float> worst_channels(std::span<const float> errors) {
  std::vector<float> worst(errors.size() / 3);
  for (std::size_t i = 0; i < errors.size(); ++i) worst[i / 3] = std::max(worst[i / 3], std::abs(errors[i]));
  return worst;
}

double share_right(const ShadingSamples& samples, const Formula& formula) {
  std::vector<float> errors;
  samples.measure(formula, errors);
  const std::vector<float> worst = worst_channels(errors);
  const auto right =
      std::ranges::count_if(worst, [&](float error) { return error <= tolerated_noises * samples.noise; });
  return worst.empty() ? 1 : static_cast<double>(right) / static_cast<double>(worst.size());
}

SampleSets::SampleSets(const SearchContext& context, const Setup& setup, const Image& picture, bool lossy)
    : everywhere{&setup.prepared(), lossy ? jpeg_noise : rounding_noise}, background(everywhere), surfaces(everywhere) {
  const Lattice lattice(setup.viewpoint.crop, lattice_points);
  const int width = lattice.size.width;
  const int height = lattice.size.height;
  const Image points = lattice.sample(picture);
  std::vector<ShadingSamples> rows(height);
  context.for_each(height, [&](Tracer& tracer, int j) {
    rows[j].hits = trace_pixels(tracer, setup, lattice.row(j), ShadowDetail::full);
    rows[j].theirs.assign(&points.at(0, j), &points.at(0, j) + width);
  });

  std::vector<Place> all;
  std::vector<Place> misses;
  std::vector<Place> rims;
  std::map<std::uint32_t, std::vector<Place>> kinds;
  const int reach = lattice.step == 1 ? 2 : 1;
  for (int j = reach; j < height - reach; ++j) {
    const PixelHits& row = rows[j].hits;
    for (int i = reach; i < width - reach; ++i) {
      if (!row.all[i].is_plain) continue;
      all.emplace_back(j, i);
      const bool is_near_outline = row.parted(i, row, i - reach) || row.parted(i, row, i + reach) ||
                                   row.parted(i, rows[j - reach].hits, i) || row.parted(i, rows[j + reach].hits, i);
      if (row.all[i].found()) {
        (is_near_outline ? rims : kinds[kind_of(row.all[i], row.lamps_at(i))]).emplace_back(j, i);
      } else if (!is_near_outline) {
        misses.emplace_back(j, i);
      }
    }
  }
  // Objects of a few pixels are all outline.
  std::size_t inner = 0;
  for (const auto& [kind, places] : kinds) inner += places.size();
  if (most_rims_per_inner * inner < rims.size()) kinds[~0U] = rims;
  take_evenly(rows, all, spread_samples, everywhere);
  take_evenly(rows, misses, background_samples, background);
  double roots = 0;
  for (const auto& [kind, places] : kinds) roots += std::sqrt(places.size());
  const double wanted = surface_samples / std::sqrt(std::max<double>(rows[0].hits.lamps, 1));
  for (const auto& [kind, places] : kinds) {
    take_evenly(rows, places, wanted * std::sqrt(places.size()) / roots, surfaces);
  }
}

}  // namespace raydial::compare
