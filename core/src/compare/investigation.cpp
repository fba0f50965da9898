#include "compare/investigation.hpp"

#include "compare/pixels/crops.hpp"
#include "compare/shading/formula_search.hpp"

namespace raydial::compare {
namespace {

constexpr double solved_mismatch = 0.005, small_mismatch = 0.03;  // Shares of the pixels.

const Image& likely_colors(const Picture& picture) { return picture.in_srgb ? *picture.in_srgb : picture.image; }

double mismatch(const Attempt& attempt) {
  return 1 - attempt.imitation.likeness.matching + attempt.imitation.likeness.blurred;
}

/// Outlines cannot tell a flip of a symmetric scene, the far root, a moved lamp, or whose colours a file holds.
/// Shading can.
class FormulaInvestigator {
 public:
  FormulaInvestigator(const SearchContext& context, const Picture& picture)
      : context_(context), picture_(picture), colors_(likely_colors(picture)) {
    if (!picture.lossy && is_speckled(colors_)) cleaned_ = without_specks(colors_);
  }

  Investigation run() {
    constexpr double rival_outlines = 0.05, rival_cost = 0.25, chance_outlines = 0.8;  // Of cameras.
    constexpr double hopeless_gap = 0.3, most_left = 0.7, clearly_simpler = 0.002, as_well = 0.0005;
    constexpr double for_a_rival = 0.5, for_moved_lamps = 0.8, for_far_root = 0.85;  // The share that must be right.
    const CameraFits fits = find_cameras(context_, clean_colors());
    const CameraFit& first = fits.trusted[0];
    std::vector<Start> starts;
    for (const CameraFit& camera : fits.trusted) {
      if (camera.outlines <= first.outlines + rival_outlines && camera.cost <= first.cost + rival_cost) {
        starts.push_back(start(camera, colors_));
      }
    }
    std::ranges::stable_sort(starts, {}, &Start::cost);
    Attempt best = finish(starts[0]);
    const auto is_open = [&] {
      return mismatch(best) > solved_mismatch && fits.witnesses[0].outlines < chance_outlines;
    };
    const auto offer = [&](Start other, double least_share_right) {
      if (other.cost > starts[0].cost + hopeless_gap) return false;
      Attempt attempt = finish(other);
      const bool is_better = mismatch(attempt) < most_left * mismatch(best) &&
                             share_right(other.sets.surfaces, attempt.imitation.formula) >= least_share_right;
      if (is_better) best = std::move(attempt);
      return is_better;
    };

    // With few outlines, another camera may only have stood in for another shading.
    if (fits.simplest.guess.penalty(context_) < best.camera.guess.penalty(context_) - clearly_simpler) {
      Start simple = start(fits.simplest, colors_);
      if (Attempt attempt = finish(simple); mismatch(attempt) < mismatch(best) + as_well) {
        best = std::move(attempt);
        starts[0] = std::move(simple);
      }
    }
    if (const std::optional<CameraFit> other = better_neighbour(best)) {
      starts[0] = start(*other, colors_);
      best = finish(starts[0]);
    }
    if (is_open() && picture_.in_srgb) offer(start(best.camera, picture_.image), for_a_rival);
    if (is_open() && starts.size() > 1) offer(starts[1], for_a_rival);
    if (is_open() && context_.has_shape({Shape::sphere})) {
      CameraFit far_side = best.camera;
      far_side.guess.hit_rule = HitRule::far_root;
      offer(start(far_side, *best.colors), for_far_root);
    }
    if (is_open() && mismatch(best) > small_mismatch && can_fit_lamp_places(first.guess.prepared())) {
      const auto [moved, reading, findings, loss] = with_moved_lamps(starts[0]);
      if (!findings.empty() && offer(moved, for_moved_lamps)) {
        best.moved_lamps = reading;
        best.imitation.findings.insert(best.imitation.findings.begin(), findings.begin(), findings.end());
      }
    }
    return {std::move(best), fits.witnesses};
  }

 private:
  struct Start {
    CameraFit camera;
    const Image* colors;
    SampleSets sets;
    Formula formula;
    double cost;
  };

  struct MovedLamps {
    Start start;
    std::shared_ptr<const Reading> reading;
    std::vector<Finding> findings;
    double loss = infinity;
  };

  [[nodiscard]] const Image& clean_colors() const { return cleaned_ ? *cleaned_ : colors_; }

  [[nodiscard]] Start start(const CameraFit& camera, const Image& colors) const {
    constexpr double loss_floor = 0.02, camera_weight = 4;
    SampleSets sets(context_, camera.guess, &colors == &colors_ ? clean_colors() : colors, picture_.lossy);
    const Formula formula = rough_formula(context_, sets);
    const double cost = std::log(sets.everywhere.loss(formula) + loss_floor) +
                        camera_weight * (camera.guess.penalty(context_) + camera.outlines);
    return {camera, &colors, std::move(sets), formula, cost};
  }

  /// Leaves the loose formula in the start.
  [[nodiscard]] Attempt finish(Start& from) const {
    constexpr double free_of_specks = 0.996;
    const Setup& setup = from.camera.guess;
    from.formula = loose_formula(context_, from.sets, from.formula);
    Imitation imitation =
        imitate_by_formula(context_, setup, settled_formula({context_, from.sets.surfaces}, from.sets, from.formula),
                           *from.colors, picture_.lossy);
    if (setup.hit_rule == HitRule::far_root) {
      std::erase_if(imitation.findings, [](const Finding& finding) {
        return is_named(finding, Cause::outward_curves) || is_named(finding, Cause::no_self_shadows);
      });
    }
    if (cleaned_ && imitation.likeness.matching < free_of_specks && shows_shadow_acne(context_, setup, imitation)) {
      imitation.findings.push_back(finding_of(Cause::speckled));
    }
    return {from.camera, from.colors, std::move(imitation)};
  }

  /// Caps hardly change an outline, and nor does a flip of a symmetric scene.
  [[nodiscard]] std::optional<CameraFit> better_neighbour(const Attempt& attempt) const {
    constexpr double most_mismatch = 0.2, cost_if_none_match = 1.002, penalty_weight = 10;
    constexpr int points = 150'000;
    const CameraGuess& guess = attempt.camera.guess;
    const io::RtSettings& chosen = guess.reading->rt;
    std::vector<CameraFit> fits{attempt.camera};
    for (const Reading& reading : context_.readings()) {
      const int changes = (reading.rt.caps != chosen.caps ? 1 : 0) +
                          (reading.rt.cone_anchor != chosen.cone_anchor ? 1 : 0) +
                          (reading.rt.cylinder_anchor != chosen.cylinder_anchor ? 1 : 0);
      if (changes == 1 && reading.rt.size == chosen.size) fits.emplace_back(attempt.camera).guess.reading = &reading;
    }
    for (int axis = 0; axis < 2; ++axis) {
      if (guess.own_flips()[axis]) fits.emplace_back(attempt.camera).guess.viewpoint.flips[axis] ^= true;
    }
    // Where the shading is far off, it cannot tell.
    if (fits.size() == 1 || mismatch(attempt) > most_mismatch) return std::nullopt;
    std::vector<double> costs;
    for (const CameraFit& fit : fits) {
      const Imitation drawn =
          imitate_by_formula(context_, fit.guess, attempt.imitation.formula, clean_colors(), picture_.lossy, points);
      costs.push_back((cost_if_none_match - drawn.likeness.matching + drawn.likeness.blurred) *
                      (1 + penalty_weight * fit.guess.penalty(context_)));
    }
    const auto best = std::ranges::min_element(costs) - costs.begin();
    return best > 0 ? std::optional(fits[best]) : std::nullopt;
  }

  /// Fits the lamps' places under a formula, and then a new formula to those places and their shadows.
  [[nodiscard]] MovedLamps move_lamps(const Start& from, const Formula& formula) const {
    std::vector<Finding> findings = fit_lamp_places(context_.scene(), from.sets.surfaces, formula);
    if (findings.empty()) return {from};
    CameraFit camera = from.camera;
    const auto reading =
        std::make_shared<const Reading>(context_.changed(*camera.guess.reading, settings_of(findings)));
    camera.guess.reading = reading.get();
    Start moved = start(camera, *from.colors);
    moved.formula = loose_formula(context_, moved.sets, moved.formula);
    const double loss = moved.sets.everywhere.loss(moved.formula);
    return {std::move(moved), reading, std::move(findings), loss};
  }

  /// Places and causes each mislead the search for the other, so they take turns for as long as that gains.
  [[nodiscard]] MovedLamps with_moved_lamps(const Start& from) const {
    constexpr int most_turns = 4;
    MovedLamps best = move_lamps(from, from.formula);
    for (const Formula& plain : plain_formulas(from.sets.surfaces)) {
      if (MovedLamps other = move_lamps(from, plain); other.loss < best.loss) best = std::move(other);
    }
    for (int turn = 0; turn < most_turns && !best.findings.empty(); ++turn) {
      MovedLamps next = move_lamps(best.start, best.start.formula);
      if (!(next.loss < best.loss)) break;
      best = std::move(next);
    }
    return best;
  }

  const SearchContext& context_;
  const Picture& picture_;
  const Image& colors_;
  std::optional<Image> cleaned_;  ///< Of its specks.
};

/// Noise hides outlines, so the scene's own camera is tried first.
Investigation investigate_by_rendering(const SearchContext& context, const Picture& picture,
                                       PlainRenders& plain_renders) {
  constexpr double cost_slack = 0.05, most_left = 0.5;
  const Image& colors = likely_colors(picture);
  const auto attempt = [&](const CameraFit& camera, const BriefRender& render) -> Attempt {
    return {camera, &colors, imitate_by_rendering(context, camera.guess, render, colors, picture.lossy)};
  };
  const Region whole = opaque_part(colors);
  Attempt plain = attempt({plain_guess(context, whole), {0, 0}, 0}, plain_renders.within(whole));
  if (mismatch(plain) < small_mismatch) return {plain, {plain.camera}};
  const CameraFits fits = find_cameras(context, colors);
  Attempt best = std::move(plain);
  best.camera.outlines = fits.trusted[0].outlines;
  const auto cost = [&](const Attempt& of) { return mismatch(of) + of.camera.guess.penalty(context); };
  // Blur and reflections mislead the outlines, so the picture itself must repay the camera's penalty.
  for (const CameraFit& fitted : {fits.trusted[0], fits.witnesses[1]}) {
    const bool is_plain = fitted.guess.penalty(context) == 0 && same_region(fitted.guess.viewpoint.crop, whole);
    if (is_plain || mismatch(best) < small_mismatch) continue;
    Attempt other = attempt(fitted, {context, fitted.guess});
    if (cost(other) < cost(best) + cost_slack && mismatch(other) < most_left * mismatch(best)) best = std::move(other);
  }
  return {std::move(best), fits.witnesses};
}

}  // namespace

Investigation investigate(const SearchContext& context, const Picture& picture, PlainRenders& plain_renders) {
  if (follows_formula(*context.readings()[0].prepared)) return FormulaInvestigator(context, picture).run();
  return investigate_by_rendering(context, picture, plain_renders);
}

}  // namespace raydial::compare
