// All that `compare` can suspect of another program: what it is called, how it is told, and what it takes to be
// believed.
#pragma once

#include <fmt/format.h>

#include "compare/compare.hpp"

namespace raydial::compare {

/// One for each row of the table in hypotheses.cpp, in its order.
// clang-format off
enum class Cause {
  // The switches of a `Formula`, in the order in which a verdict names them.
  swapped_channels,
  other_shadows, shadows_beyond_light, no_self_shadows, partial_shadows, ambient_dropped, shadows_dim_all,
  backs_count_as_shadowed, backs_untested,
  normal_not_normalised, one_sided_flats, flats_face_light, outward_curves, normals_reversed,
  cosine_unclamped, cosine_absolute, cosine_ignored, cosine_power, cosine_by_angle, half_lambert, cosine_floor,
  ambient_flat, ambient_also_flat, ambient_color_ignored, ambient_times_lights, lamp_ambient, ambient_gain,
  light_color_ignored, light_ratio_ignored, diffuse_flat, diffuse_also_flat, diffuse_gain, lamps_differ, flats_differ,
  inverse_square, long_light_vector, falloff, soft_falloff, linear_fade,
  highlight, blinn, other_highlight, highlight_tinted, highlight_bare, highlight_white, highlight_times_cosine,
  highlight_in_shadow, highlight_unclamped,
  brightest_wins, falloff_capped, lamp_capped, sum_capped, wraps, scaled_to_fit,
  colors_decoded, no_gamma, srgb, gamma, reinhard, wide_gamut, rounded_down,
  // What those come to at some values.
  added_shadows, no_ambient, no_diffuse, lamps_left_out, no_falloff, linear_falloff, no_highlight,
  // Shading that has a search of its own.
  background, lamp_moved, speckled, darkened, no_bounces, few_bounces, other_fuzz,
  // What a picture lacks.
  blank, missing_object, missing_shadow, missing_highlight, missing_reflection, own_highlight,
  // The rules for the field of view.
  fov_as_given, fov_not_halved, fov_in_degrees, fov_in_degrees_not_halved, screen_halved, screen_doubled,
  fov_without_tangent, fov_through_atan, screen_two_wide, screen_one_wide, narrows_with_pitch, widens_with_pitch,
  // The rest of the camera, and the shapes.
  fov_differs, fov_not_given, fov_axis, aspect_missing, aspect_inverted, aspect_differs,
  off_centre, part_of_view, other_frame,
  mirrored, upside_down, other_camera, camera_moved, looks_backwards, looks_along_z, looks_against_z, pitch_reversed,
  yaw_reversed, rolled, rolled_while_vertical, turned, turned_and_moved, skewed,
  sizes_are_radii, sizes_are_diameters, cylinder_anchor, cone_anchor, caps, far_root, near_root, one_sided_planes,
};

/// The numbers of a `Formula`.
enum class Parameter {
  shadow_light, shadow_dimming, cosine_exponent, least_cosine, flat_ambient, lamp_ambient, ambient,
  unmixed_light, diffuse, flat_diffuse, flat_specular,
  strength,  ///< Of a lamp at a distance of 1.
  falloff_exponent, linear_falloff, square_falloff, reach, specular, shininess, gamma, gamut, rounding,
  first_lamp,  ///< The gains of the next lamps follow it.
};
// clang-format on

constexpr int shading_cause_count = static_cast<int>(Cause::rounded_down) + 1;

struct ParameterRange {
  Parameter term{};
  double neutral = 0;  ///< Without its cause.
  double start = 0, low = 0, high = 0;
  bool logarithmic = false;
  Cause cause{};
};

struct Hypothesis {
  Cause cause;
  /// How much better the picture must fit with it than without. A camera's is added to the share of edges that lie on
  /// none of ours. Each unit of a formula's multiplies the loss by `loss_per_penalty`.
  double penalty;
  Finding::Kind kind{};
  std::string_view name;      ///< Scripts depend on it. Empty if it only qualifies another, or is within the tolerance.
  std::string_view sentence;  ///< With a {} for each thing that was fitted.
  std::string_view hint;

  std::array<std::optional<ParameterRange>, 2> terms;
  bool is_doubtful = false;  ///< It can stand in for much else, so it must fit to the level to be believed.
  std::optional<Cause> needs;
  /// For a rule for the field of view: half the screen's width at a distance of 1, from angles in radians. A negative
  /// result turns the picture by half a turn.
  double (*half_span)(double fov, double pitch) = nullptr;
};

constexpr double loss_per_penalty = 1.025;

std::span<const Hypothesis> hypotheses();
inline const Hypothesis& hypothesis(Cause cause) { return hypotheses()[static_cast<std::size_t>(cause)]; }
/// Those that a formula can have.
inline std::span<const Hypothesis> shading_hypotheses() { return hypotheses().first(shading_cause_count); }
const ParameterRange& range_of(Parameter term);
/// The right one first.
std::span<const Hypothesis> fov_rules();
/// Of each list, a formula has one at most.
const std::vector<std::vector<Cause>>& rivals();

/// `fitted` fills in the sentence.
Finding finding_of(Cause cause, std::vector<std::string> settings = {}, const auto&... fitted) {
  const Hypothesis& row = hypothesis(cause);
  return {row.kind, std::string(row.name), fmt::format(fmt::runtime(row.sentence), fitted...), std::string(row.hint),
          std::move(settings)};
}

/// Their words as one clause.
std::string listed(std::span<const Finding> findings);
/// Such as "sphere-2 (line 7)". `line` is 0 if it is not known.
std::string object_words(std::string_view name, int line);

inline bool is_named(const Finding& finding, Cause cause) { return finding.name == hypothesis(cause).name; }

}  // namespace raydial::compare
