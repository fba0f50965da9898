#include <nlohmann/json.hpp>

#include "compare/compare.hpp"

namespace raydial::compare {

nlohmann::ordered_json comparison_json(const Comparison& comparison, double milliseconds) {
  using Json = nlohmann::ordered_json;
  Json differences = Json::array();
  for (const Leftover& leftover : comparison.leftovers) {
    differences.push_back({{"object", leftover.object.empty() ? Json() : Json(leftover.object)},
                           {"line", leftover.line},
                           {"cause", leftover.kind},
                           {"share", leftover.share},
                           {"pixel", {leftover.pixel.x, leftover.pixel.y}}});
  }
  Json findings = Json::array();
  for (const Finding& finding : comparison.findings) {
    findings.push_back({{"name", finding.name},
                        {"kind", name_of(finding.kind)},
                        {"words", finding.words},
                        {"hint", finding.hint},
                        {"settings", finding.settings}});
  }
  const std::optional<Region>& crop = comparison.crop;
  return {{"match", comparison.verdict == Verdict::match},
          {"correct", comparison.correct()},
          {"result", name_of(comparison.verdict)},
          {"matching_pixels", comparison.matching_pixels},
          {"best", {{"settings", comparison.settings()}, {"matching_pixels", comparison.best_matching_pixels}}},
          {"faults", comparison.faults()},
          {"findings", findings},
          {"crop", crop ? Json{crop->x, crop->y, crop->size.width, crop->size.height} : Json()},
          {"differences", differences},
          {"verdict", verdict(comparison)},
          {"search_ms", milliseconds}};
}

}  // namespace raydial::compare
