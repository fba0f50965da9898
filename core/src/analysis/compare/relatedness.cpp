#include "analysis/compare/relatedness.hpp"

#include "analysis/compare/edges.hpp"

namespace raydial {
namespace {

std::size_t edge_count(const Image& picture) {
  return find_edges(Lattice({0, 0, picture.size}, 500'000).sample(picture)).size();
}

/// One ball looks like any other from the right place, so the more of the camera was fitted, the more else must agree.
bool outlines_agree(const CameraFit& fit, double price, double drawn_alike) {
  const double doubt = fit.outlines + 3 * price + 0.4 * fit.layout.hues - 0.1 * std::clamp(fit.things - 2, 0, 3);
  if (doubt < 0.85 || (fit.layout.hues < 0.15 && price < 0.2 && fit.things >= 2)) return true;
  if (fit.outlines < 0.4 && fit.layout.hues < 0.4 && fit.things >= 3) return true;
  return fit.outlines < 0.3 && drawn_alike > 0.9;
}

}  // namespace

bool is_related(const Studio& studio, const Investigation& investigation, const Comparison& plain) {
  constexpr std::size_t few_edges = 15;
  const Imitation& imitation = investigation.best.imitation;
  const double drawn_alike = drawn_share_alike(imitation.ours, imitation.theirs, imitation.likeness);
  const bool is_plain_camera = investigation.best.camera.guess.price(studio) < 0.1;
  // These two faults draw outlines of their own.
  const auto is_acne = [&](const Finding& finding) { return finding.name == "shadow_acne" && !plain.in_noise; };
  if (std::ranges::any_of(imitation.findings, is_acne)) return true;
  if (imitation.formula.has(Trait::wraps) && drawn_alike > 0.8) return true;

  if (edge_count(plain.theirs) < few_edges) {
    if (drawn_alike > 0.8 && is_plain_camera) return true;
    const bool ours_has_few = plain.in_noise || edge_count(plain.ours) < 4 * few_edges;
    return ours_has_few && (investigation.witnesses[0].layout.hues < 0.5 || drawn_alike > 0.5);
  }
  return std::ranges::any_of(investigation.witnesses, [&](const CameraFit& fit) {
    return outlines_agree(fit, fit.guess.price(studio), drawn_alike);
  });
}

}  // namespace raydial
