#include "compare/exercises/mistakes.hpp"

#include <random>

#include "compare/camera/camera_guess.hpp"
#include "compare/imitation/imitation.hpp"

namespace raydial::compare {
namespace {

// clang-format off
constexpr auto mistake_table = [] {
  using enum Cause;
  using enum Topic;
  return std::to_array<Mistake>({
    {other_shadows, shading}, {shadows_beyond_light, shading}, {ambient_dropped, shading}, {speckled, shading},
    {normal_not_normalised, shading}, {one_sided_flats, shading}, {outward_curves, shading},
    {normals_reversed, shading}, {cosine_unclamped, shading}, {cosine_ignored, shading}, {ambient_flat, shading},
    {diffuse_flat, shading}, {light_ratio_ignored, shading},
    {long_light_vector, shading}, {wraps, shading}, {no_gamma, shading},
    {swapped_channels, shading}, {few_bounces, shading},
    {fov_not_halved, span}, {screen_halved, span},
    {aspect_missing, aspect}, {aspect_inverted, aspect},
    {upside_down, aim}, {pitch_reversed, aim},
    {sizes_are_radii, size},
    {far_root, roots}, {near_root, roots}, {one_sided_planes, roots},
  });
}();
// clang-format on

constexpr int every_pixel = std::numeric_limits<int>::max();

/// The scene's own camera and shapes, if the cause is not about those.
CameraGuess guess_with(const SearchContext& context, Cause cause, Size size) {
  CameraGuess guess = plain_guess(context, {0, 0, size});
  if (hypothesis(cause).half_span != nullptr) guess.fov = &hypothesis(cause);
  for (const Aspect aspect : {Aspect::missing, Aspect::inverted}) {
    if (cause_of(aspect) == cause) guess.aspect = aspect;
  }
  for (const HitRule rule : {HitRule::far_root, HitRule::near_root, HitRule::plane_fronts}) {
    if (cause_of(rule) == cause) guess.hit_rule = rule;
  }
  if (cause == Cause::pitch_reversed) guess.aim = Aim::pitch_reversed;
  if (cause == Cause::sizes_are_radii) {
    const auto readings = context.readings();
    const auto found = std::ranges::find_if(
        readings, [](const Reading& reading) { return reading.rt.size == io::SizeMeaning::radius; });
    if (found != readings.end()) guess.reading = &*found;
  }
  guess.follow_rules();
  guess.viewpoint.flips.y = cause == Cause::upside_down;
  return guess;
}

Image draw_by_formula(const SearchContext& context, const Setup& setup, const Formula& formula) {
  return imitate_by_formula(context, setup, formula, Image(setup.viewpoint.crop.size), false, every_pixel).ours;
}

Image draw_by_rendering(const SearchContext& context, const Setup& setup, std::span<const std::string> settings) {
  return draw_briefly(context, context.shot(setup, Lattice(setup.viewpoint.crop, every_pixel), settings));
}

/// Rounding decides on which side of its surface a shadow ray starts, and that is as good as chance.
Image draw_with_acne(const SearchContext& context, const Setup& setup) {
  constexpr unsigned one_in = 3;
  Formula unlit = Formula().with(Cause::diffuse_gain).with(Cause::highlight);
  unlit[Parameter::diffuse] = unlit[Parameter::specular] = 0;
  const Image dark = draw_by_formula(context, setup, unlit);
  Image picture = draw_by_formula(context, setup, {});
  std::mt19937 chance(static_cast<unsigned>(picture.pixels.size()));
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    if (chance() % one_in == 0) picture.pixels[i] = dark.pixels[i];
  }
  return picture;
}

/// For a scene that follows no formula. The renderer draws only what the camera or a setting can do.
std::optional<Image> render_mistake(const SearchContext& context, const Setup& setup, Cause cause,
                                    const Finding& finding, bool is_of_camera) {
  if (is_of_camera) {
    return setup.hit_rule == HitRule::nearest ? std::optional(draw_by_rendering(context, setup, {})) : std::nullopt;
  }
  if (!finding.settings.empty()) return draw_by_rendering(context, setup, finding.settings);
  if (cause != Cause::swapped_channels) return std::nullopt;
  Image picture = draw_by_rendering(context, setup, {});
  for (Pixel& pixel : picture.pixels) std::swap(pixel.r, pixel.b);
  return picture;
}

}  // namespace

std::span<const Mistake> teachable_mistakes() { return mistake_table; }

Image draw_rightly(const SearchContext& context, Size size) {
  const CameraGuess guess = plain_guess(context, {0, 0, size});
  return follows_formula(guess.prepared()) ? draw_by_formula(context, guess, {})
                                           : draw_by_rendering(context, guess, {});
}

std::optional<Suspect> draw_mistake(const SearchContext& context, Cause cause, Size size) {
  const CameraGuess guess = guess_with(context, cause, size);
  const Formula formula = static_cast<int>(cause) < shading_cause_count ? Formula().with(cause) : Formula();
  std::vector<Finding> findings = camera_findings(context, guess);
  const bool is_of_camera = !findings.empty();
  if (!is_of_camera) findings = formula_findings(context.scene(), formula);
  if (cause == Cause::speckled) findings = {finding_of(cause)};
  if (cause == Cause::few_bounces) findings = {finding_of(cause, {"render.bounces=1"}, "1 bounce")};
  // A field of view that goes past 180° also turns the picture over, and that makes two.
  if (findings.size() != 1 || findings[0].kind != Finding::Kind::bug) return std::nullopt;

  std::optional<Image> picture;
  if (!follows_formula(guess.prepared())) {
    picture = render_mistake(context, guess, cause, findings[0], is_of_camera);
  } else if (cause == Cause::speckled) {
    picture = draw_with_acne(context, guess);
  } else if (cause != Cause::few_bounces) {
    picture = draw_by_formula(context, guess, formula);
  }
  if (!picture) return std::nullopt;
  return Suspect{findings[0], std::move(*picture)};
}

}  // namespace raydial::compare
