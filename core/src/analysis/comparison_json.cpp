#include <nlohmann/json.hpp>

#include "analysis/json.hpp"

namespace raydial {

Json comparison_json(const Comparison& comparison, double milliseconds) {
  Json differences = Json::array();
  for (const Leftover& leftover : comparison.leftovers) {
    differences.push_back({{"object", leftover.object.empty() ? Json() : Json(leftover.object)},
                           {"line", leftover.line},
                           {"cause", leftover.kind},
                           {"share", leftover.share},
                           {"pixel", {leftover.pixel.x, leftover.pixel.y}}});
  }
  return {{"match", comparison.match},
          {"matching_pixels", comparison.matching_pixels},
          {"best", {{"settings", comparison.settings()}, {"matching_pixels", comparison.best_matching_pixels}}},
          {"faults", comparison.faults()},
          {"differences", differences},
          {"verdict", verdict(comparison)},
          {"search_ms", milliseconds}};
}

}  // namespace raydial
