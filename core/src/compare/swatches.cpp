#include "compare/swatches.hpp"

#include <map>

namespace raydial {
namespace {

/// Spots of one kind say the same about a formula.
std::uint32_t kind_of(const Spot& spot, std::span<const Incidence> lamps) {
  std::uint32_t kind = spot.primitive % 12;
  float gloss = 0;
  for (const Incidence& in : lamps.first(std::min<std::size_t>(lamps.size(), 2))) {
    kind = 4 * kind + (in.cosine <= 0 ? 1 : in.blockers.other || in.blockers.itself ? 2 : in.blockers.beyond ? 3 : 0);
  }
  for (const Incidence& in : lamps) gloss = std::max(gloss, in.cosine > 0 && !in.blockers.other ? in.r_dot_v : 0);
  return 3 * kind + (gloss > 0.995F ? 2 : gloss > 0.95F ? 1 : 0);
}

using Place = std::pair<int, int>;  // A row of the lattice, and a point in it.

/// The steps follow the golden ratio, so that they do not line up with the rows.
void take_evenly(const std::vector<Swatches>& rows, const std::vector<Place>& places, double wanted, Swatches& taken) {
  const auto all = static_cast<double>(places.size());
  const double count = std::min(std::ceil(wanted), all);
  for (double i = 0; i < count; ++i) {
    const auto [row, index] = places[static_cast<std::size_t>((i + glm::fract(0.618034 * i)) * all / count)];
    taken.add(rows[row], index);
  }
}

}  // namespace

void Swatches::add(const Swatches& from, std::size_t index) {
  spots.add(from.spots, index);
  theirs.push_back(from.theirs[index]);
}

void Swatches::measure(const Formula& formula, std::vector<float>& errors) const {
  const FormulaShader shader(formula, *prepared);
  const bool wraps = formula.has(Trait::wraps);
  const auto error = [&](float ours, float level) {
    if (wraps) return std::remainder(ours - level, 256.0F);
    return std::clamp(ours, level <= 3 ? 0 : -1e4F, level >= 250 ? 255 : 1e4F) - level;
  };
  errors.resize(3 * theirs.size());
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    const Float3 ours = shader.levels(spots.all[i], spots.lamps_at(i));
    errors[3 * i] = error(ours.x, theirs[i].r);
    errors[3 * i + 1] = error(ours.y, theirs[i].g);
    errors[3 * i + 2] = error(ours.z, theirs[i].b);
  }
}

void Swatches::fit(Formula& formula, int iterations, std::vector<Unknown> unknowns,
                   const std::function<void()>& apply) const {
  std::array<double, term_count> values{};
  std::vector<Term> terms;
  for (int i = 0; i < static_cast<int>(Term::first_lamp) + std::min<int>(spots.lamps, most_lamp_gains); ++i) {
    const TermInfo& term = info(static_cast<Term>(i));
    if (!formula.has(term.trait) || formula.pinned[i]) continue;
    const auto scaled = [&](double value) { return term.logarithmic ? std::log(value) : value; };
    terms.push_back(static_cast<Term>(i));
    values.at(i) = scaled(formula[terms.back()]);
    unknowns.push_back({&values.at(i), 0.004, scaled(term.low), scaled(term.high)});
  }
  const auto store = [&] {
    for (const Term term : terms) {
      const double value = values.at(static_cast<std::size_t>(term));
      formula[term] = info(term).logarithmic ? std::exp(value) : value;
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

double Swatches::loss(const Formula& formula) const {
  std::vector<float> errors;
  measure(formula, errors);
  return robust_loss(errors, noise);
}

double Swatches::usual_distance() const {
  std::vector<float> distances{1};
  for (const Incidence& in : spots.incidences) distances.push_back(in.distance);
  std::ranges::sort(distances);
  return distances[distances.size() / 2];
}

std::vector<float> worst_channels(std::span<const float> errors) {
  std::vector<float> worst(errors.size() / 3);
  for (std::size_t i = 0; i < errors.size(); ++i) worst[i / 3] = std::max(worst[i / 3], std::abs(errors[i]));
  return worst;
}

double share_right(const Swatches& swatches, const Formula& formula) {
  std::vector<float> errors;
  swatches.measure(formula, errors);
  const std::vector<float> worst = worst_channels(errors);
  const auto right = std::ranges::count_if(worst, [&](float error) { return error <= 2.4 * swatches.noise; });
  return worst.empty() ? 1 : static_cast<double>(right) / static_cast<double>(worst.size());
}

SwatchBook::SwatchBook(const Studio& studio, const Setup& setup, const Image& picture, bool lossy)
    : everywhere{&setup.prepared(), lossy ? 2.5 : 1.5}, background(everywhere), surfaces(everywhere) {
  const Lattice lattice(setup.viewpoint.crop, 110'000);
  const int width = lattice.size.width;
  const int height = lattice.size.height;
  const Image points = lattice.sample(picture);
  std::vector<Swatches> rows(height);
  studio.for_each(height, [&](Tracer& tracer, int j) {
    rows[j].spots = look(tracer, setup, lattice.row(j), ShadowDetail::full);
    rows[j].theirs.assign(&points.at(0, j), &points.at(0, j) + width);
  });

  std::vector<Place> all;
  std::vector<Place> misses;
  std::vector<Place> rims;
  std::map<std::uint32_t, std::vector<Place>> kinds;
  const int reach = lattice.step == 1 ? 2 : 1;
  for (int j = reach; j < height - reach; ++j) {
    const Spots& row = rows[j].spots;
    for (int i = reach; i < width - reach; ++i) {
      if (!row.all[i].is_plain) continue;
      all.emplace_back(j, i);
      const bool is_near_outline = row.parted(i, row, i - reach) || row.parted(i, row, i + reach) ||
                                   row.parted(i, rows[j - reach].spots, i) || row.parted(i, rows[j + reach].spots, i);
      if (row.all[i].hit()) {
        (is_near_outline ? rims : kinds[kind_of(row.all[i], row.lamps_at(i))]).emplace_back(j, i);
      } else if (!is_near_outline) {
        misses.emplace_back(j, i);
      }
    }
  }
  // Objects of a few pixels are all outline.
  std::size_t inner = 0;
  for (const auto& [kind, places] : kinds) inner += places.size();
  if (3 * inner < rims.size()) kinds[~0U] = rims;
  take_evenly(rows, all, 12'000, everywhere);
  take_evenly(rows, misses, 400, background);
  double roots = 0;
  for (const auto& [kind, places] : kinds) roots += std::sqrt(places.size());
  const double wanted = 1400 / std::sqrt(std::max<double>(rows[0].spots.lamps, 1));
  for (const auto& [kind, places] : kinds) {
    take_evenly(rows, places, wanted * std::sqrt(places.size()) / roots, surfaces);
  }
}

}  // namespace raydial
