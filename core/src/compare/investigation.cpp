#include "compare/investigation.hpp"

#include "compare/crops.hpp"
#include "compare/formula_search.hpp"
#include "compare/lamp_places.hpp"

namespace raydial {
namespace {

const Image& likely_colors(const Picture& picture) { return picture.in_srgb ? *picture.in_srgb : picture.image; }

double mismatch(const Attempt& attempt) { return 1 - attempt.imitation.likeness.matching; }

/// Outlines cannot tell a flip of a symmetric scene, the far root, a moved lamp, or whose colours a file holds.
/// Shading can.
class FormulaInvestigator {
 public:
  FormulaInvestigator(const Studio& studio, const Picture& picture)
      : studio_(studio), picture_(picture), colors_(likely_colors(picture)) {
    if (!picture.lossy && is_speckled(colors_)) cleaned_ = without_specks(colors_);
  }

  Investigation run() {
    const CameraFits fits = find_cameras(studio_, clean_colors());
    const CameraFit& first = fits.trusted[0];
    std::vector<Start> starts;
    for (const CameraFit& camera : fits.trusted) {
      if (camera.outlines <= first.outlines + 0.05 && camera.cost <= first.cost + 0.25) {
        starts.push_back(start(camera, colors_));
      }
    }
    std::ranges::stable_sort(starts, {}, &Start::cost);
    Attempt best = finish(starts[0]);
    const auto is_open = [&] { return mismatch(best) > 0.005 && fits.witnesses[0].outlines < 0.8; };
    const auto offer = [&](Start other, double least_share_right) {
      if (other.cost > starts[0].cost + 0.3) return false;
      Attempt attempt = finish(other);
      const bool is_better = mismatch(attempt) < 0.7 * mismatch(best) &&
                             share_right(other.book.surfaces, attempt.imitation.formula) >= least_share_right;
      if (is_better) best = std::move(attempt);
      return is_better;
    };

    // With few outlines, another camera may only have stood in for another shading.
    if (fits.simplest.guess.price(studio_) < best.camera.guess.price(studio_) - 0.002) {
      Start simple = start(fits.simplest, colors_);
      if (Attempt attempt = finish(simple); mismatch(attempt) < mismatch(best) + 0.0005) {
        best = std::move(attempt);
        starts[0] = std::move(simple);
      }
    }
    if (const std::optional<CameraFit> other = better_neighbour(best)) {
      starts[0] = start(*other, colors_);
      best = finish(starts[0]);
    }
    if (is_open() && picture_.in_srgb) offer(start(best.camera, picture_.image), 0.5);
    if (is_open() && starts.size() > 1) offer(starts[1], 0.5);
    if (is_open() && studio_.has_shape({Shape::sphere})) {
      CameraFit far_side = best.camera;
      far_side.guess.hits = Hits::far_root;
      offer(start(far_side, *best.colors), 0.85);
    }
    if (is_open() && mismatch(best) > 0.03 && can_fit_lamp_places(first.guess.prepared())) {
      const auto [moved, reading, findings, loss] = with_moved_lamps(starts[0]);
      if (!findings.empty() && offer(moved, 0.8)) {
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
    SwatchBook book;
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
    SwatchBook book(studio_, camera.guess, &colors == &colors_ ? clean_colors() : colors, picture_.lossy);
    const Formula formula = rough_formula(studio_, book);
    const double cost =
        std::log(book.everywhere.loss(formula) + 0.02) + 4 * (camera.guess.price(studio_) + camera.outlines);
    return {camera, &colors, std::move(book), formula, cost};
  }

  /// Leaves the loose formula in the start.
  [[nodiscard]] Attempt finish(Start& from) const {
    const Setup& setup = from.camera.guess;
    from.formula = loose_formula(studio_, from.book, from.formula);
    Imitation imitation = imitate_by_formula(studio_, setup, settled_formula(studio_, from.book, from.formula),
                                             *from.colors, picture_.lossy);
    if (setup.hits == Hits::far_root) {
      std::erase_if(imitation.findings, [](const Finding& finding) {
        return finding.name == "normal_not_turned_inside" || finding.name == "no_self_shadows";
      });
    }
    if (cleaned_ && imitation.likeness.matching < 0.996 && shows_shadow_acne(studio_, setup, imitation)) {
      imitation.findings.push_back(
          {Finding::Kind::bug, "shadow_acne", "your surfaces are speckled with shadow acne",
           "Start each shadow ray a little off the surface: origin = point + normal * EPSILON"});
    }
    return {from.camera, from.colors, std::move(imitation)};
  }

  /// Caps hardly change an outline, and nor does a flip of a symmetric scene.
  [[nodiscard]] std::optional<CameraFit> better_neighbour(const Attempt& attempt) const {
    const CameraGuess& guess = attempt.camera.guess;
    const RtSettings& chosen = guess.reading->rt;
    std::vector<CameraFit> fits{attempt.camera};
    for (const Reading& reading : studio_.readings()) {
      const int changes = (reading.rt.caps != chosen.caps ? 1 : 0) +
                          (reading.rt.cone_anchor != chosen.cone_anchor ? 1 : 0) +
                          (reading.rt.cylinder_anchor != chosen.cylinder_anchor ? 1 : 0);
      if (changes == 1 && reading.rt.size == chosen.size) fits.emplace_back(attempt.camera).guess.reading = &reading;
    }
    for (int axis = 0; axis < 2; ++axis) {
      if (guess.own_flips()[axis]) fits.emplace_back(attempt.camera).guess.viewpoint.flips[axis] ^= true;
    }
    // Where the shading is far off, it cannot tell.
    if (fits.size() == 1 || mismatch(attempt) > 0.2) return std::nullopt;
    std::vector<double> costs;
    for (const CameraFit& fit : fits) {
      const Imitation drawn =
          imitate_by_formula(studio_, fit.guess, attempt.imitation.formula, clean_colors(), picture_.lossy, 150'000);
      costs.push_back((1.002 - drawn.likeness.matching) * (1 + 10 * fit.guess.price(studio_)));
    }
    const auto best = std::ranges::min_element(costs) - costs.begin();
    return best > 0 ? std::optional(fits[best]) : std::nullopt;
  }

  /// Fits the lamps' places under a formula, and then a new formula to those places and their shadows.
  [[nodiscard]] MovedLamps move_lamps(const Start& from, const Formula& formula) const {
    std::vector<Finding> findings = fit_lamp_places(studio_.scene(), from.book.surfaces, formula);
    if (findings.empty()) return {from};
    CameraFit camera = from.camera;
    const auto reading = std::make_shared<const Reading>(studio_.changed(*camera.guess.reading, settings_of(findings)));
    camera.guess.reading = reading.get();
    Start moved = start(camera, *from.colors);
    moved.formula = loose_formula(studio_, moved.book, moved.formula);
    const double loss = moved.book.everywhere.loss(moved.formula);
    return {std::move(moved), reading, std::move(findings), loss};
  }

  /// Places and traits each mislead the search for the other, so they take turns for as long as that gains.
  [[nodiscard]] MovedLamps with_moved_lamps(const Start& from) const {
    MovedLamps best = move_lamps(from, from.formula);
    for (const Formula& plain : plain_formulas(from.book.surfaces)) {
      if (MovedLamps other = move_lamps(from, plain); other.loss < best.loss) best = std::move(other);
    }
    for (int turn = 0; turn < 4 && !best.findings.empty(); ++turn) {
      MovedLamps next = move_lamps(best.start, best.start.formula);
      if (!(next.loss < best.loss)) break;
      best = std::move(next);
    }
    return best;
  }

  const Studio& studio_;
  const Picture& picture_;
  const Image& colors_;
  std::optional<Image> cleaned_;  ///< Of its specks.
};

/// Noise hides outlines, so the scene's own camera is tried first.
Investigation investigate_by_rendering(const Studio& studio, const Picture& picture, PlainRenders& plain_renders) {
  const Image& colors = likely_colors(picture);
  const auto attempt = [&](const CameraFit& camera, const BriefRender& render) -> Attempt {
    return {camera, &colors, imitate_by_rendering(studio, camera.guess, render, colors, picture.lossy)};
  };
  const Region whole = opaque_part(colors);
  Attempt plain = attempt({plain_guess(studio, whole), {0, 0}, 0}, plain_renders.within(whole));
  if (mismatch(plain) < 0.03) return {plain, {plain.camera}};
  const CameraFits fits = find_cameras(studio, colors);
  Attempt best = std::move(plain);
  best.camera.outlines = fits.trusted[0].outlines;
  const auto cost = [&](const Attempt& of) { return mismatch(of) + of.camera.guess.price(studio); };
  // Blur and reflections mislead the outlines, so the picture itself must repay the camera's price.
  for (const CameraFit& fitted : {fits.trusted[0], fits.witnesses[1]}) {
    const bool is_plain = fitted.guess.price(studio) == 0 && same_region(fitted.guess.viewpoint.crop, whole);
    if (is_plain || mismatch(best) < 0.03) continue;
    Attempt other = attempt(fitted, {studio, fitted.guess});
    if (cost(other) < cost(best) + 0.05 && mismatch(other) < 0.5 * mismatch(best)) best = std::move(other);
  }
  return {std::move(best), fits.witnesses};
}

}  // namespace

Investigation investigate(const Studio& studio, const Picture& picture, PlainRenders& plain_renders) {
  if (follows_formula(*studio.readings()[0].prepared)) return FormulaInvestigator(studio, picture).run();
  return investigate_by_rendering(studio, picture, plain_renders);
}

}  // namespace raydial
