#include "compare/lamp_places.hpp"

#include <fmt/format.h>

#include "base/rounding.hpp"
#include "base/text.hpp"
#include "scene/names.hpp"

namespace raydial {

namespace {

struct Places {
  std::vector<Vec3> of_lamps;
  double cost = 0;
};

/// Moves the lamps from `first` up to `end`. The others stand where `own` has them.
Places fit_places(const Scene& own, Swatches swatches, Formula formula, std::size_t first, std::size_t end) {
  std::vector<Vec3> places;
  for (const Lamp& lamp : swatches.prepared->flat.lights.lamps) {
    const bool moves = places.size() >= first && places.size() < end;
    places.push_back(moves ? to_vec3(lamp.position)
                           : own.lights[lamp.source].position - swatches.prepared->geometry->origin);
  }
  const double step = 0.002 * swatches.usual_distance();
  std::vector<Unknown> unknowns;
  for (std::size_t i = 3 * first; i < 3 * end; ++i) unknowns.push_back({&places[i / 3][static_cast<int>(i % 3)], step});
  Spots& spots = swatches.spots;
  const auto relight = [&] {
    for (std::size_t i = 0; i < spots.incidences.size(); ++i) {
      const Spot& spot = spots.all[i / spots.lamps];
      const Blockers blockers = spots.incidences[i].blockers;
      spots.incidences[i] = incidence_of(spot, to_float3(places[i % spots.lamps]) - spot.point);
      spots.incidences[i].blockers = blockers;
    }
  };
  // A lamp's distance and the steepness of its falloff stand in for each other.
  if (formula[Term::falloff_exponent] > 2) {
    formula[Term::strength] /= std::pow(swatches.usual_distance(), formula[Term::falloff_exponent] - 2);
    formula[Term::falloff_exponent] = 2;
    formula.pinned[static_cast<std::size_t>(Term::falloff_exponent)] = true;
  }
  for (int turn = 0; turn < 3; ++turn) swatches.fit(formula, 15, unknowns, relight);
  return {places, (swatches.loss(formula) + 0.2) * std::pow(1.3, end - first)};
}

}  // namespace

bool can_fit_lamp_places(const PreparedScene& prepared) {
  constexpr std::size_t most_lamps = 3;
  const Lights& lights = prepared.flat.lights;
  return !lights.lamps.empty() && lights.lamps.size() <= most_lamps && !lights.camera_yaw &&
         std::ranges::none_of(lights.lamps, &Lamp::distant);
}

std::array<Formula, 2> plain_formulas(const Swatches& swatches) {
  const Formula even = Formula().with(Trait::ambient_gain).with(Trait::diffuse_gain);
  Formula fading = even.with(Trait::falloff);
  fading[Term::strength] = std::pow(swatches.usual_distance(), fading[Term::falloff_exponent]);
  fading.pinned[static_cast<std::size_t>(Term::falloff_exponent)] = true;
  return {even, fading};
}

std::vector<Finding> fit_lamp_places(const Scene& own, const Swatches& swatches, const Formula& formula) {
  const std::vector<Lamp>& lamps = swatches.prepared->flat.lights.lamps;
  const double distance = swatches.usual_distance();
  std::vector fits{fit_places(own, swatches, formula, 0, lamps.size())};
  for (std::size_t lamp = 0; lamp < lamps.size() && lamps.size() > 1; ++lamp) {
    fits.push_back(fit_places(own, swatches, formula, lamp, lamp + 1));
  }
  const std::vector<Vec3> places = std::ranges::min(fits, {}, &Places::cost).of_lamps;
  std::vector<Finding> findings;
  for (std::size_t lamp = 0; lamp < lamps.size(); ++lamp) {
    const int index = lamps[lamp].source;
    const Vec3& given = own.lights[index].position;
    const Vec3 fitted = places[lamp] + swatches.prepared->geometry->origin;
    const Vec3 place = glm::mix(rounded_like(fitted, distance, 3) + 0.0, given,
                                glm::lessThan(glm::abs(fitted - given), Vec3(0.005 * distance)));
    if (place == given) continue;
    findings.push_back({Finding::Kind::choice,
                        "light_moved",
                        fmt::format("your light {} stands at {}", light_names(own)[index], exact_text(place, ",")),
                        "Unless it was moved or the file has changed since, check how its position is read.",
                        {fmt::format("lights.{}.position={}", index, exact_text(place, ","))}});
  }
  return findings;
}

}  // namespace raydial
