// First the crop and the camera are fitted, from outlines and hues. With those fixed the shading is fitted, and only
// then are the numbers named.
#include "analysis/compare.hpp"

#include "analysis/compare/camera_search.hpp"
#include "analysis/compare/crops.hpp"
#include "analysis/compare/edges.hpp"
#include "analysis/compare/findings.hpp"
#include "analysis/compare/formula_search.hpp"
#include "analysis/compare/leftovers.hpp"
#include "base/stopwatch.hpp"
#include "scene/settings.hpp"

namespace raydial {
namespace {

/// The scene as it stands, against one part of the picture.
Comparison compare_plainly(const Studio& studio, const Region& crop, const Picture& picture, const Image& colors) {
  const CameraGuess plain = plain_guess(studio, crop);
  Comparison result{.theirs = cropped(colors, crop)};
  if (crop.size != colors.size) result.crop = crop;
  const Shot shot = studio.shot(plain, Lattice(crop, std::numeric_limits<int>::max()), {});
  sweep(studio.engine(), shot, {.image = &result.ours});
  Likeness alike = likeness(studio.engine(), result.ours, result.theirs, picture.lossy);
  if (alike.matching < matching_share && (!studio.is_rt() || !follows_formula(plain.prepared()))) {
    // Textures, soft shadows and indirect light are only right with more samples.
    const Imitation smooth = imitate_by_rendering(studio, plain, colors, picture.lossy, false);
    const int step = smooth.lattice.step;
    result.in_noise = is_noisy(plain.prepared());
    result.ours = step == 1 ? smooth.ours : draw_briefly(studio, shot);
    alike = likeness(studio.engine(), result.ours, result.theirs, picture.lossy);
    if (result.in_noise) alike = enlarged(smooth.likeness, step, crop.size);
  }
  result.matching_pixels = result.best_matching_pixels = alike.matching;
  result.match = alike.matching >= matching_share;
  result.difference = difference_picture(result.ours, result.theirs, alike);
  return result;
}

struct Attempt {
  CameraFit camera;
  const Image* colors;
  Imitation imitation;
};

class Investigation {
 public:
  Investigation(const Studio& studio, const Picture& picture)
      : studio_(studio), picture_(picture), colors_(picture.in_srgb ? *picture.in_srgb : picture.image) {}

  Attempt run() { return follows_formula(*studio_.readings()[0].prepared) ? fit_formula() : try_renderings(); }

  CameraFit closest;

 private:
  struct Start {
    CameraFit camera;
    const Image* colors;
    SwatchBook book;
    Formula formula;
    double cost;
  };

  [[nodiscard]] Start start(const CameraFit& camera, const Image& colors) const {
    SwatchBook book(studio_, camera.guess, &colors == &colors_ && cleaned_ ? *cleaned_ : colors, picture_.lossy);
    const Formula formula = rough_formula(studio_, book);
    const double cost =
        std::log(book.everywhere.loss(formula) + 0.02) + 4 * (camera.guess.price(studio_) + camera.outlines);
    return {camera, &colors, std::move(book), formula, cost};
  }

  [[nodiscard]] Attempt finish(const Start& from) const {
    const Setup& setup = from.camera.guess;
    Formula formula = find_formula(studio_, from.book, from.formula);
    Imitation imitation = imitate_by_formula(studio_, setup, formula, *from.colors, picture_.lossy);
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

  /// Outlines cannot tell a flip of a symmetric scene, the far root, or whose colours the file holds. Shading can.
  Attempt fit_formula() {
    if (!picture_.lossy && is_speckled(colors_)) cleaned_ = without_specks(colors_);
    const CameraFits fits = find_cameras(studio_, cleaned_ ? *cleaned_ : colors_);
    const std::vector<CameraFit>& cameras = fits.trusted;
    closest = fits.closest;
    std::vector<Start> starts;
    for (const CameraFit& camera : cameras) {
      if (camera.outlines > cameras[0].outlines + 0.05 || camera.cost > cameras[0].cost + 0.25) continue;
      starts.push_back(start(camera, colors_));
    }
    std::ranges::stable_sort(starts, {}, &Start::cost);

    Attempt best = finish(starts[0]);
    const auto offer = [&](const Start& other, double least_share_right) {
      if (best.imitation.likeness.matching >= 0.995 || other.cost > starts[0].cost + 0.3) return;
      Attempt attempt = finish(other);
      const bool is_better = 1 - attempt.imitation.likeness.matching < 0.7 * (1 - best.imitation.likeness.matching);
      if (is_better && share_right(other.book.surfaces, attempt.imitation.formula) >= least_share_right)
        best = std::move(attempt);
    };
    if (picture_.in_srgb && best.imitation.likeness.matching < 0.995) offer(start(best.camera, picture_.image), 0.5);
    if (starts.size() > 1) offer(starts[1], 0.5);
    if (studio_.has_shape({Shape::sphere}) && best.imitation.likeness.matching < 0.995) {
      CameraFit far_side = best.camera;
      far_side.guess.hits = Hits::far_root;
      offer(start(far_side, *best.colors), 0.85);
    }
    return best;
  }

  /// Noise hides outlines, so the scene's own camera is tried first.
  Attempt try_renderings() {
    const auto attempt = [&](const CameraFit& camera) -> Attempt {
      return {camera, &colors_, imitate_by_rendering(studio_, camera.guess, colors_, picture_.lossy, true)};
    };
    Attempt plain = attempt(closest = {plain_guess(studio_, opaque_part(colors_)), {0, 0}, 0});
    if (plain.imitation.likeness.matching >= 0.95) return plain;
    const CameraFits fits = find_cameras(studio_, colors_);
    const CameraFit& fitted = fits.trusted[0];
    closest = fits.closest;
    if (fitted.guess.price(studio_) > 0 ||
        !same_region(fitted.guess.viewpoint.crop, plain.camera.guess.viewpoint.crop)) {
      Attempt other = attempt(fitted);
      if (other.imitation.likeness.matching > plain.imitation.likeness.matching) return other;
    }
    plain.camera.layout = fitted.layout;
    plain.camera.outlines = fitted.outlines;
    return plain;
  }

  const Studio& studio_;
  const Picture& picture_;
  const Image& colors_;
  std::optional<Image> cleaned_;  ///< Of its specks.
};

/// One ball looks like any other from the right place, so the more of the camera was fitted, the more else must agree.
bool is_related(const Studio& studio, const CameraFit& fit, const Imitation& imitation, const Comparison& plain) {
  constexpr int thumbnail_points = 500'000;
  constexpr std::size_t few_edges = 15;
  const Lattice thumbnail({0, 0, plain.ours.size}, thumbnail_points);
  if (find_edges(thumbnail.sample(plain.theirs)).size() < few_edges && !plain.in_noise &&
      find_edges(thumbnail.sample(plain.ours)).size() > 4 * few_edges) {
    return false;
  }
  const double price = fit.guess.price(studio);
  const double doubt = fit.outlines + 3 * price + 0.4 * fit.layout.hues - 0.1 * std::clamp(fit.things - 2, 0, 3);
  if (doubt < 0.85 || (fit.layout.hues < 0.1 && price < 0.2)) return true;
  if (fit.outlines < 0.4 && fit.layout.hues < 0.4 && fit.things >= 3) return true;
  return fit.outlines < 0.3 && drawn_share_alike(imitation.ours, imitation.theirs, imitation.likeness) > 0.9;
}

/// The view that Raydial has with these findings' settings.
Projector view_with(const Studio& studio, std::span<const Finding> findings, Size size) {
  Scene scene{.world = studio.scene().world, .camera = studio.scene().camera};
  const std::vector<std::string> settings = settings_of(findings);
  for (const std::string& setting : settings) {
    // The .rt reader turns a camera that looks straight up or down, to keep +x on its right.
    if (setting.starts_with("world.handedness") && studio.is_rt() && std::abs(scene.camera.pitch) == 90)
      scene.camera.yaw += 180;
    if (setting.starts_with("camera.") || setting.starts_with("world.")) apply_setting(scene, Setting(setting), {});
  }
  return {scene.camera, scene.world, size};
}

}  // namespace

Comparison compare(Engine& engine, const std::shared_ptr<const PreparedScene>& prepared,
                   const std::optional<RtSettings>& rt, const Picture& picture,
                   const std::function<void(double)>& progress) {
  // How much work the search will take is not known, so the share only nears the end.
  const Stopwatch watch;
  Studio studio(engine, prepared, rt, [&] { progress(1 - std::exp(-watch.seconds())); });
  Comparison result = compare_plainly(studio, opaque_part(picture.image), picture, picture.image);
  if (result.match) return result;

  studio.add_other_readings();
  Investigation investigation(studio, picture);
  const auto [camera, colors, imitation] = investigation.run();
  const Region& crop = camera.guess.viewpoint.crop;
  result.unrelated = !is_related(studio, investigation.closest, imitation, result);
  if (result.unrelated) return result;
  if (crop.size != result.theirs.size || colors != &picture.image)
    result = compare_plainly(studio, crop, picture, *colors);
  if (result.match) return result;

  result.findings = camera_findings(studio, camera.guess);
  std::ranges::copy(imitation.findings, std::back_inserter(result.findings));
  result.best_matching_pixels = imitation.likeness.matching;
  result.outlines_fit = camera.outlines < 0.3;
  if (result.findings.empty()) {
    // Only a fraction of a pixel and the rounding of levels were fitted.
    result.matching_pixels = result.best_matching_pixels;
    result.match = result.matching_pixels >= matching_share;
    result.difference =
        difference_picture(result.ours, result.theirs, enlarged(imitation.likeness, imitation.lattice.step, crop.size));
  }
  if (result.best_matching_pixels < matching_share) {
    result.leftovers = find_leftovers(studio, camera.guess, imitation, view_with(studio, result.findings, crop.size));
  }
  return result;
}

}  // namespace raydial
