// Whether a picture shows the scene at all. To call it unrelated ends all help, so any one good sign is enough.
#include <atomic>

#include "compare/investigation.hpp"
#include "compare/pixels/edges.hpp"
#include "compare/pixels/palette.hpp"

namespace raydial::compare {
namespace {

constexpr double half_alike = 0.5, mostly_alike = 0.8, nearly_all_alike = 0.9;  // Of the pixels that are not black.
constexpr double close_hues = 0.15, good_hues = 0.3, fair_hues = 0.4;           // As in `LayoutCost::hues`.
constexpr std::size_t few_edges = 15, several_edges = 60;
constexpr double fitted_camera_penalty = 0.05;  ///< From here on, a camera counts as made to fit.
constexpr double partial_outlines = 0.65;       ///< The share of edges that may miss under a camera that was not.

// Doubt starts as the share of edges that miss. It grows with the camera's penalty and with wrong hues, which count
// most where one thing is all there is, and shrinks with each thing beyond a few whose outline fits.
constexpr double most_doubt = 0.85, doubt_per_penalty = 3, trust_per_thing = 0.1;
constexpr double usual_hue_weight = 0.4, pair_hue_weight = 1, lone_hue_weight = 2.5;
constexpr int few_things = 2, most_further_things = 3;

std::size_t edge_count(const Image& picture) {
  constexpr int points = 500'000;
  return find_edges(Lattice({0, 0, picture.size}, points).sample(picture)).size();
}

/// Whether most of what the objects cover has their hues. Planes are left out, since they would outweigh the rest.
bool objects_keep_their_hues(const SearchContext& context, const Attempt& attempt) {
  constexpr int most_rows = 100, plainly_lit = 24, weight_of_a_miss = 2;
  const Imitation& imitation = attempt.imitation;
  const Setup& setup = attempt.camera.guess;
  const int rows = std::min(imitation.lattice.size.height, most_rows);
  // A fitted formula could hide an object that is missing, by leaving it unlit.
  const Formula plain = Formula().with(Cause::swapped_channels, imitation.formula.has(Cause::swapped_channels));
  const FormulaShader shader(plain, setup.prepared());
  const bool has_formula = follows_formula(setup.prepared());
  std::atomic<int> balance = 0;
  context.for_each(rows, [&](Tracer& tracer, int row) {
    const int j = row * imitation.lattice.size.height / rows;
    const PixelHits hits = trace_pixels(tracer, setup, imitation.lattice.row(j), ShadowDetail::full);
    for (int i = 0; i < imitation.lattice.size.width; ++i) {
      if (!hits.all[i].found() || setup.prepared().flat.geometry->primitives[hits.all[i].primitive].traits.endless) {
        continue;
      }
      const Pixel theirs = imitation.theirs.at(i, j);
      const Pixel ours = has_formula ? shader.pixel(hits.all[i], hits.lamps_at(i)) : imitation.ours.at(i, j);
      const bool is_missing = theirs == Pixel() && level_difference(ours, theirs) > plainly_lit;
      balance += is_missing || other_hue(ours, theirs) ? -weight_of_a_miss : 1;
    }
  });
  return balance >= 0;
}

/// One ball looks like any other from the right place, so the more of the camera was fitted, the more else must agree.
bool outlines_agree(const CameraFit& fit, double penalty, double drawn_alike, bool hues_agree) {
  const bool is_fitted = fit.guess.fov == nullptr || penalty >= fitted_camera_penalty;
  const bool has_few_things = fit.things <= few_things;
  if (is_fitted && has_few_things && !(hues_agree && fit.outlines < good_outlines)) return false;

  // Any one of these accounts will do.
  const double hue_weight = !is_fitted || !has_few_things ? usual_hue_weight
                            : fit.things == few_things    ? pair_hue_weight
                                                          : lone_hue_weight;
  const double doubt = fit.outlines + doubt_per_penalty * penalty + hue_weight * fit.layout.hues -
                       trust_per_thing * std::clamp(fit.things - few_things, 0, most_further_things);
  const bool by_hues = fit.layout.hues < close_hues && penalty < far_fetched_penalty && fit.things >= few_things;
  const bool by_many_things = fit.outlines < fair_outlines && fit.layout.hues < fair_hues && !has_few_things;
  const bool by_pixels = fit.outlines < good_outlines && drawn_alike > nearly_all_alike;
  const bool by_own_camera = !is_fitted && !has_few_things && fit.outlines < partial_outlines;
  return doubt < most_doubt || by_hues || by_many_things || by_pixels || by_own_camera;
}

}  // namespace

bool is_related(const SearchContext& context, const Investigation& investigation, const Comparison& plain) {
  const Imitation& imitation = investigation.best.imitation;
  const double drawn_alike = drawn_share_alike(imitation.ours, imitation.theirs, imitation.likeness);
  const bool is_plain_camera = investigation.best.camera.guess.freedom(context) < plain_camera_penalty;
  // These two faults draw outlines of their own.
  const auto is_acne = [&](const Finding& finding) { return is_named(finding, Cause::speckled) && !plain.in_noise; };
  if (std::ranges::any_of(imitation.findings, is_acne)) return true;
  if (imitation.formula.has(Cause::wraps) && drawn_alike > mostly_alike) return true;

  if (edge_count(plain.theirs) < few_edges) {
    if (drawn_alike > mostly_alike && is_plain_camera) return true;
    const bool ours_has_few = plain.in_noise || edge_count(plain.ours) < several_edges;
    return ours_has_few && is_plain_camera &&
           (investigation.best.camera.layout.hues < good_hues || drawn_alike > half_alike);
  }
  if (share_a_palette(plain.ours, plain.theirs)) return true;
  const bool hues_agree = objects_keep_their_hues(context, investigation.best);
  return std::ranges::any_of(investigation.witnesses, [&](const CameraFit& fit) {
    return outlines_agree(fit, fit.guess.freedom(context), drawn_alike, hues_agree);
  });
}

}  // namespace raydial::compare
