#include "compare/relatedness.hpp"

#include "compare/edges.hpp"

namespace raydial {
namespace {

std::size_t edge_count(const Image& picture) {
  return find_edges(Lattice({0, 0, picture.size}, 500'000).sample(picture)).size();
}

/// Whether most of what the objects cover has their hues. Planes are left out, since they would outweigh the rest.
bool objects_keep_their_hues(const Studio& studio, const Attempt& attempt) {
  const Imitation& imitation = attempt.imitation;
  const Setup& setup = attempt.camera.guess;
  const int rows = std::min(imitation.lattice.size.height, 100);
  // A fitted formula could hide an object that is missing, by leaving it unlit.
  const Formula plain = Formula().with(Trait::swapped_channels, imitation.formula.has(Trait::swapped_channels));
  const FormulaShader shader(plain, setup.prepared());
  const bool has_formula = follows_formula(setup.prepared());
  std::atomic<int> balance = 0;
  studio.for_each(rows, [&](Tracer& tracer, int row) {
    const int j = row * imitation.lattice.size.height / rows;
    const Spots spots = look(tracer, setup, imitation.lattice.row(j), ShadowDetail::full);
    for (int i = 0; i < imitation.lattice.size.width; ++i) {
      if (!spots.all[i].hit() || setup.prepared().flat.geometry->primitives[spots.all[i].primitive].traits.endless) {
        continue;
      }
      const Pixel theirs = imitation.theirs.at(i, j);
      const Pixel ours = has_formula ? shader.pixel(spots.all[i], spots.lamps_at(i)) : imitation.ours.at(i, j);
      const bool is_missing = theirs == Pixel() && level_difference(ours, theirs) > 24;
      balance += is_missing || other_hue(ours, theirs) ? -2 : 1;
    }
  });
  return balance >= 0;
}

/// One ball looks like any other from the right place, so the more of the camera was fitted, the more else must agree.
bool outlines_agree(const CameraFit& fit, double price, double drawn_alike, bool hues_agree) {
  const bool is_fitted = fit.guess.fov == nullptr || price >= 0.05;
  if (is_fitted && fit.things <= 2 && !(hues_agree && fit.outlines < 0.3)) return false;
  const double hue_weight = !is_fitted || fit.things > 2 ? 0.4 : fit.things == 2 ? 1 : 2.5;
  const double doubt = fit.outlines + 3 * price + hue_weight * fit.layout.hues - 0.1 * std::clamp(fit.things - 2, 0, 3);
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
    return ours_has_few && is_plain_camera && (investigation.best.camera.layout.hues < 0.3 || drawn_alike > 0.5);
  }
  const bool hues_agree = objects_keep_their_hues(studio, investigation.best);
  return std::ranges::any_of(investigation.witnesses, [&](const CameraFit& fit) {
    return outlines_agree(fit, fit.guess.price(studio), drawn_alike, hues_agree);
  });
}

}  // namespace raydial
