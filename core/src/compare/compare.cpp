// First the crop and the camera are fitted, from outlines and hues. With those fixed the shading is fitted, and only
// then are the numbers named.
#include "compare/compare.hpp"

#include "base/stopwatch.hpp"
#include "compare/investigation.hpp"
#include "compare/pixels/crops.hpp"
#include "scene/schema/settings.hpp"

namespace raydial::compare {
namespace {

/// The scene as it stands, against one part of the picture.
Comparison compare_plainly(const SearchContext& context, PlainRenders& renders, const Region& crop,
                           const Picture& picture, const Image& colors) {
  const CameraGuess plain = plain_guess(context, crop);
  Comparison result{.theirs = cropped(colors, crop)};
  if (crop.size != colors.size) result.crop = crop;
  const render::Shot shot = context.shot(plain, Lattice(crop, std::numeric_limits<int>::max()), {});
  render::sweep(context.engine(), shot, {.image = &result.ours});
  Likeness alike = likeness(context.engine(), result.ours, result.theirs, picture.lossy);
  if (alike.matching < matching_share && (!context.is_rt() || !follows_formula(plain.prepared()))) {
    // Textures, soft shadows and indirect light are only right with more samples.
    const Imitation smooth = imitate_as_it_stands(context, plain, renders.within(crop), colors, picture.lossy);
    const int step = smooth.lattice.step;
    result.in_noise = is_noisy(plain.prepared());
    result.ours = step == 1 ? smooth.ours : draw_briefly(context, shot);
    alike = result.in_noise ? enlarged(smooth.likeness, step, crop.size)
                            : likeness(context.engine(), result.ours, result.theirs, picture.lossy);
  }
  result.matching_pixels = result.best_matching_pixels = alike.matching;
  result.match = alike.matching >= matching_share;
  result.difference = difference_picture(result.ours, result.theirs, alike);
  return result;
}

/// The view that Raydial has with these findings' settings.
Projector view_with(const SearchContext& context, std::span<const Finding> findings, Size size) {
  Scene scene{.world = context.scene().world, .camera = context.scene().camera};
  const std::vector<std::string> settings = settings_of(findings);
  for (const std::string& setting : settings) {
    if (setting.starts_with("camera.") || setting.starts_with("world.")) {
      apply_setting(scene, schema::Setting(setting), {});
    }
    if (setting.starts_with("world.handedness") && context.is_rt() && io::is_vertical(scene.camera)) {
      scene.camera.yaw = io::rt_vertical_yaw(scene.world.handedness);
    }
  }
  return {scene.camera, scene.world, size};
}

}  // namespace

Comparison compare(Inspector& inspector, const Traceable& scene, const std::optional<io::RtSettings>& rt,
                   const Picture& picture, const std::function<void(double)>& progress) {
  // How much work the search will take is not known, so the share only nears the end.
  const Stopwatch watch;
  SearchContext context(inspector.engine(), scene.prepared, rt, [&] { progress(1 - std::exp(-watch.seconds())); });
  PlainRenders plain_renders(context);
  Comparison result = compare_plainly(context, plain_renders, opaque_part(picture.image), picture, picture.image);
  if (result.match) return result;

  context.add_other_readings();
  const Investigation investigation = investigate(context, picture, plain_renders);
  const auto& [camera, colors, imitation, moved_lamps] = investigation.best;
  const Region& crop = camera.guess.viewpoint.crop;
  result.unrelated = !is_related(context, investigation, result);
  if (result.unrelated) return result;
  if (crop.size != result.theirs.size || colors != &picture.image) {
    result = compare_plainly(context, plain_renders, crop, picture, *colors);
  }
  if (result.match) return result;

  result.findings = camera_findings(context, camera.guess);
  std::ranges::copy(imitation.findings, std::back_inserter(result.findings));
  result.best_matching_pixels = imitation.likeness.matching;
  result.outlines_fit = camera.outlines < good_outlines;
  if (result.findings.empty()) {
    // Only a fraction of a pixel and the rounding of levels were fitted.
    result.matching_pixels = result.best_matching_pixels;
    result.match = result.matching_pixels >= matching_share;
    result.difference =
        difference_picture(result.ours, result.theirs, enlarged(imitation.likeness, imitation.lattice.step, crop.size));
  }
  if (result.best_matching_pixels < matching_share) {
    result.leftovers = find_leftovers(context, camera.guess, imitation, view_with(context, result.findings, crop.size));
  }
  return result;
}

}  // namespace raydial::compare
