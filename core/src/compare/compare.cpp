// First the crop and the camera are fitted, from outlines and hues. With those fixed the shading is fitted, then each
// part of the picture is judged, and only then are the numbers named.
#include "compare/compare.hpp"

#include "base/stopwatch.hpp"
#include "compare/investigation.hpp"
#include "compare/judging/account.hpp"
#include "compare/pixels/crops.hpp"
#include "compare/pixels/strays.hpp"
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
  Likeness alike;
  const auto matches = [&](const Imitation& imitation) {
    return alike.matching >= matching_share &&
           std::ranges::count(find_flaws(context.engine(), find_parts(context, plain, imitation), imitation), true) ==
               0;
  };
  const auto matches_by_pixel = [&] {
    alike = likeness(context.engine(), result.ours, result.theirs, picture.lossy);
    const Lattice lattice(crop, most_judged_points);
    const Image ours = Lattice({0, 0, crop.size}, most_judged_points).sample(result.ours);
    return matches({.lattice = lattice, .ours = ours, .theirs = lattice.sample(colors), .lossy = picture.lossy});
  };
  result.in_noise = is_noisy(plain.prepared());
  if (!result.in_noise) render::sweep(context.engine(), shot, {.image = &result.ours});
  bool is_match = !result.in_noise && matches_by_pixel();
  if (!is_match && (!context.is_rt() || !follows_formula(plain.prepared()))) {
    // Textures, soft shadows and indirect light are only right with more samples.
    const Imitation smooth = imitate_as_it_stands(context, plain, renders.within(crop), colors, picture.lossy);
    result.ours = smooth.lattice.step == 1 ? smooth.ours : draw_briefly(context, shot);
    if (result.in_noise) alike = enlarged(smooth.likeness, smooth.lattice.step, crop.size);
    is_match = result.in_noise ? matches(smooth) : matches_by_pixel();
  }
  if (is_match) result.verdict = Verdict::match;
  result.matching_pixels = result.best_matching_pixels = alike.matching;
  result.fitted = result.ours;
  result.difference = difference_picture(result.ours, result.theirs, alike);
  return result;
}

/// A picture of one colour holds nothing to fit, and many causes would give it.
std::optional<Finding> blank_finding(const Comparison& plain) {
  const std::optional<Pixel> color = only_color(plain.theirs);
  if (!color || only_color(plain.ours)) return std::nullopt;
  const bool is_black = level_difference(*color, Pixel()) <= level_tolerance;
  return finding_of(Cause::blank, {},
                    is_black ? "black" : fmt::format("the colour {},{},{}", color->r, color->g, color->b));
}

Attempt plain_attempt(const SearchContext& context, PlainRenders& renders, const Region& crop, const Picture& picture,
                      const Image& colors) {
  const CameraGuess plain = plain_guess(context, crop);
  return {{.guess = plain, .outlines = 0},
          &colors,
          follows_formula(plain.prepared())
              ? imitate_by_formula(context, plain, {}, colors, picture.lossy)
              : imitate_as_it_stands(context, plain, renders.within(crop), colors, picture.lossy)};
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

Verdict verdict_on(std::span<const Finding> findings, bool is_complete) {
  const auto has = [&](Finding::Kind kind) { return std::ranges::count(findings, kind, &Finding::kind) > 0; };
  if (has(Finding::Kind::bug)) return Verdict::bug;
  if (has(Finding::Kind::doubt) || !is_complete) return Verdict::unsure;
  return findings.empty() ? Verdict::match : Verdict::convention;
}

/// `result` is the plain comparison, within the account's crop.
Comparison with_account(const SearchContext& context, Comparison result, const Account& account) {
  const Imitation& imitation = account.attempt.imitation;
  const Size size = result.theirs.size;
  result.findings = trusted_findings(context, account);
  result.verdict = verdict_on(result.findings, account.is_complete());
  result.best_matching_pixels = imitation.likeness.matching;
  // With no findings, only a fraction of a pixel and the rounding of levels were fitted.
  if (result.findings.empty()) result.matching_pixels = result.best_matching_pixels;
  result.outlines_fit = account.attempt.camera.outlines < good_outlines;
  if (!account.is_complete()) {
    result.leftovers = find_leftovers(context, account, view_with(context, result.findings, size));
  }
  Likeness shown = imitation.likeness;
  // In noise, a small part may be wrong within cells that are right.
  for (const Part& part : imitation.noise ? account.flawed_parts() : std::vector<Part>()) {
    for (const glm::ivec2 point : part.points) shown.differs.at(point.x, point.y) = 1;
  }
  result.fitted = enlarged(imitation.ours, imitation.lattice.step, size);
  result.difference = difference_picture(result.fitted, result.theirs, enlarged(shown, imitation.lattice.step, size));
  return result;
}

}  // namespace

Comparison compare(Inspector& inspector, const Traceable& scene, const std::optional<io::RtSettings>& rt,
                   const Picture& picture, const std::function<void(double)>& progress) {
  // How much work the search will take is not known, so the share only nears the end.
  const Stopwatch watch;
  SearchContext context(inspector.engine(), scene.prepared, rt, [&] { progress(1 - std::exp(-watch.seconds())); });
  PlainRenders plain_renders(context);
  const Region whole = opaque_part(picture.image);
  Comparison result = compare_plainly(context, plain_renders, whole, picture, picture.image);
  if (result.verdict == Verdict::match) return result;
  if (const std::optional<Finding> blank = blank_finding(result)) {
    result.verdict = Verdict::bug;
    result.findings = {*blank};
    return result;
  }

  context.add_other_readings();
  const Investigation investigation = investigate(context, picture, plain_renders);
  if (!is_related(context, investigation, result)) {
    // It may still be this scene without its largest things.
    const Account plain(context, plain_attempt(context, plain_renders, whole, picture, picture.image));
    if (plain.is_complete()) return with_account(context, std::move(result), plain);
    result.verdict = Verdict::unrelated;
    return result;
  }
  const Region& crop = investigation.best.camera.guess.viewpoint.crop;
  const Image& colors = *investigation.best.colors;
  if (crop.size != result.theirs.size || &colors != &picture.image) {
    result = compare_plainly(context, plain_renders, crop, picture, colors);
    if (result.verdict == Verdict::match) return result;
  }
  const auto plain = [&] { return plain_attempt(context, plain_renders, crop, picture, colors); };
  return with_account(context, std::move(result), best_account(context, investigation.best, plain));
}

}  // namespace raydial::compare
