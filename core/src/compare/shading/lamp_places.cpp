#include "compare/shading/formula_search.hpp"

#include <fmt/format.h>

#include "base/rounding.hpp"
#include "base/text.hpp"
#include "scene/names.hpp"

namespace raydial::compare {
namespace {

constexpr double step_share = 0.002, unmoved_share = 0.005;  // Of the usual distance to a lamp.

constexpr int digits_of_a_place = 3;

struct Places {
  std::vector<Vec3> of_lamps;
  double cost = 0;
};

/// Moves the lamps from `first` up to `end`. The others stand where `own` has them.
Places fit_places(const Scene& own, ShadingSamples samples, Formula formula, std::size_t first, std::size_t end) {
  constexpr int turns = 3, iterations = 15;
  constexpr double loss_floor = 0.2, loss_per_moved_lamp = 1.3;
  std::vector<Vec3> places;
  for (const Lamp& lamp : samples.prepared->flat.lights.lamps) {
    const bool moves = places.size() >= first && places.size() < end;
    places.push_back(moves ? to_vec3(lamp.position)
                           : own.lights[lamp.source].position - samples.prepared->geometry->origin);
  }
  const double step = step_share * samples.usual_distance();
  std::vector<Unknown> unknowns;
  for (std::size_t i = 3 * first; i < 3 * end; ++i) unknowns.push_back({&places[i / 3][static_cast<int>(i % 3)], step});
  PixelHits& hits = samples.hits;
  const auto relight = [&] {
    for (std::size_t i = 0; i < hits.incidences.size(); ++i) {
      const PixelHit& hit = hits.all[i / hits.lamps];
      const Blockers blockers = hits.incidences[i].blockers;
      hits.incidences[i] = incidence_of(hit, to_float3(places[i % hits.lamps]) - hit.point);
      hits.incidences[i].blockers = blockers;
    }
  };
  // A lamp's distance and the steepness of its falloff stand in for each other.
  if (formula[Parameter::falloff_exponent] > 2) {
    formula[Parameter::strength] /= std::pow(samples.usual_distance(), formula[Parameter::falloff_exponent] - 2);
    formula[Parameter::falloff_exponent] = 2;
    formula.pinned[static_cast<std::size_t>(Parameter::falloff_exponent)] = true;
  }
  for (int turn = 0; turn < turns; ++turn) samples.fit(formula, iterations, unknowns, relight);
  return {places, (samples.loss(formula) + loss_floor) * std::pow(loss_per_moved_lamp, end - first)};
}

}  // namespace

bool can_fit_lamp_places(const PreparedScene& prepared) {
  constexpr std::size_t most_lamps = 3;
  const Lights& lights = prepared.flat.lights;
  return !lights.lamps.empty() && lights.lamps.size() <= most_lamps && !lights.camera_yaw &&
         std::ranges::none_of(lights.lamps, &Lamp::distant);
}

std::array<Formula, 2> plain_formulas(const ShadingSamples& samples) {
  const Formula even = Formula().with(Cause::ambient_gain).with(Cause::diffuse_gain);
  Formula fading = even.with(Cause::falloff);
  fading[Parameter::strength] = std::pow(samples.usual_distance(), fading[Parameter::falloff_exponent]);
  fading.pinned[static_cast<std::size_t>(Parameter::falloff_exponent)] = true;
  return {even, fading};
}

std::vector<Finding> fit_lamp_places(const Scene& own, const ShadingSamples& samples, const Formula& formula) {
  const std::vector<Lamp>& lamps = samples.prepared->flat.lights.lamps;
  const double distance = samples.usual_distance();
  std::vector fits{fit_places(own, samples, formula, 0, lamps.size())};
  for (std::size_t lamp = 0; lamp < lamps.size() && lamps.size() > 1; ++lamp) {
    fits.push_back(fit_places(own, samples, formula, lamp, lamp + 1));
  }
  const std::vector<Vec3> places = std::ranges::min(fits, {}, &Places::cost).of_lamps;
  std::vector<Finding> findings;
  for (std::size_t lamp = 0; lamp < lamps.size(); ++lamp) {
    const int index = lamps[lamp].source;
    const Vec3& given = own.lights[index].position;
    const Vec3 fitted = places[lamp] + samples.prepared->geometry->origin;
    const Vec3 place = glm::mix(rounded_like(fitted, distance, digits_of_a_place) + 0.0, given,
                                glm::lessThan(glm::abs(fitted - given), Vec3(unmoved_share * distance)));
    if (place == given) continue;
    const std::string at = exact_text(place, ",");
    findings.push_back(
        finding_of(Cause::lamp_moved, {fmt::format("lights.{}.position={}", index, at)}, light_names(own)[index], at));
  }
  return findings;
}

}  // namespace raydial::compare
