// Each name has a picture in tests/analysis/hypotheses_test.cpp.
#include "compare/hypotheses/hypotheses.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raydial::compare {
namespace {

constexpr Hypothesis fitting(Hypothesis row, ParameterRange first, std::optional<ParameterRange> second = {}) {
  first.cause = row.cause;
  if (second) second->cause = row.cause;
  row.terms = {first, second};
  return row;
}

constexpr Hypothesis doubtful(Hypothesis row) {
  row.is_doubtful = true;
  return row;
}

constexpr Hypothesis needing(Cause other, Hypothesis row) {
  row.needs = other;
  return row;
}

constexpr Hypothesis spanning(Hypothesis row, double (*half_span)(double, double)) {
  row.half_span = half_span;
  return row;
}

// clang-format off
constexpr auto hypothesis_table = [] {
  using enum Cause;
  using enum Finding::Kind;
  constexpr bool logarithmic = true;
  constexpr double degrees = 180 / std::numbers::pi;
  constexpr auto face_the_ray = "if (dot(normal, ray) > 0) normal = -normal";
  constexpr auto clamp_cosine = "diffuse = fmax(dot(N, L), 0)";
  constexpr auto right_ambient = "ambient = object_color * ambient_color * ambient_ratio";
  constexpr auto right_diffuse = "diffuse = object_color * light_color * ratio * dot(N, L)";
  constexpr auto add_each_light = "Every light adds its own share: color += diffuse, inside the loop";
  constexpr auto clamp_last = "Raydial clamps only the final colour.";
  constexpr auto right_depth = "The book's max_depth counts the camera's ray too, and is 50: if (depth <= 0) return black";
  constexpr auto right_span = "half_width = tan(fov / 2 * M_PI / 180)";
  constexpr auto right_basis = "right = normalize(cross(world_up, forward))";
  constexpr auto right_aspect = "half_height = half_width * height / width, in floating point: as integers, 800 / 600 is 1";
  constexpr auto right_ray = "ray = forward + u * right + v * up, where forward is the camera's direction in the file";
  constexpr auto right_root = "Take the smaller root, t = (-b - sqrt(discriminant)) / (2 * a), and the larger only if that is negative";
  // {cause, penalty, kind, name, sentence, hint}, and for a parameter {which, neutral, start, low, high}
  return std::to_array<Hypothesis>({
    {swapped_channels, 1, bug, "swapped_channels", "your red and blue are swapped", "A BMP file holds each pixel as blue, green, red, and an int as r << 16 | g << 8 | b"},

    {other_shadows, 0.8, bug, "no_shadows", "your picture has no shadows", "Send a ray from the point to each light, and skip the light if it hits something first."},
    {shadows_beyond_light, 1, bug, "shadow_beyond_light", "objects behind your lights cast shadows", "A shadow ray must stop at the light: if (t > 0 && t < length(light - point))"},
    {no_self_shadows, 1, bug, "no_self_shadows", "your objects cast no shadows on themselves", "Test the shadow ray against its own object too, from point + normal * EPSILON"},
    fitting({partial_shadows, 1, choice, "partial_shadows", "your shadows keep {:g}% of the light"}, {Parameter::shadow_light, 0, 0.5, 0, 1}),
    {ambient_dropped, 1, bug, "ambient_dropped_in_shadows", "your shadows lose the ambient light too", "color = ambient; if (!in_shadow) color += diffuse"},
    fitting({shadows_dim_all, 1, choice, "shadows_dim_everything", "each shadow multiplies the whole colour by {:g}", "In Raydial a shadow takes away only its own light."},
            {Parameter::shadow_dimming, 1, 0.5, 0, 1}),
    {backs_count_as_shadowed, 0.5},
    {backs_untested, 0.5},  // No shadow ray leaves a side that faces away.

    {normal_not_normalised, 1, bug, "normal_not_normalised", "your normals are not normalised, so round things are brighter by their radius", "normal = (point - center) / radius"},
    {one_sided_flats, 0.8, bug, "plane_lit_from_one_side", "your planes are lit only on the side that their normal points to", face_the_ray},
    {flats_face_light, 1, bug, "plane_lit_from_behind", "your planes are lit even if the light is behind them", face_the_ray},
    {outward_curves, 1, bug, "normal_not_turned_inside", "your normals point outwards even when seen from inside", face_the_ray},
    doubtful({normals_reversed, 1, bug, "light_reversed", "your surfaces are lit from the wrong side", "L = normalize(light - point); normal = normalize(point - center)"}),
    {cosine_unclamped, 1, bug, "cosine_not_clamped", "your N·L is not clamped, so sides that face away lose light", clamp_cosine},
    {cosine_absolute, 1, bug, "cosine_absolute", "you take the size of N·L, so sides that face away are lit too", clamp_cosine},
    {cosine_ignored, 1, bug, "cosine_ignored", "your light does not depend on N·L", clamp_cosine},
    doubtful(fitting({cosine_power, 3, doubt, "cosine_power", "your N·L is raised to the power {:g}", clamp_cosine}, {Parameter::cosine_exponent, 1, 2, 0.2, 6, logarithmic})),
    doubtful({cosine_by_angle, 1, choice, "cosine_by_angle", "your light falls with the angle itself, not with its cosine", clamp_cosine}),
    doubtful({half_lambert, 1, choice, "half_lambert", "your light wraps round objects, as (1 + N·L) / 2", clamp_cosine}),
    doubtful(fitting({cosine_floor, 2, choice, "cosine_floor", "your N·L never falls below {:g}"}, {Parameter::least_cosine, 0, 0.2, 0, 0.5})),

    {ambient_flat, 1, bug, "ambient_not_multiplied", "your ambient light is added without being multiplied by the object's colour", right_ambient},
    doubtful(fitting({ambient_also_flat, 1, doubt, "ambient_not_multiplied", "{:g} times the ambient light is added without the object's colour", right_ambient},
                     {Parameter::flat_ambient, 0, 0.5, 0, 4})),
    {ambient_color_ignored, 1, bug, "ambient_color_ignored", "you ignore the ambient light's colour", right_ambient},
    doubtful({ambient_times_lights, 1, choice, "ambient_times_lights", "your ambient light is multiplied by the lights", "Add it once, outside the loop over the lights."}),
    doubtful(fitting({lamp_ambient, 2, choice, "ambient_of_each_light", "wherever a light is not blocked, {:g} of it is added whatever N·L is"}, {Parameter::lamp_ambient, 0, 0.2, 0, 1})),
    fitting({ambient_gain, 1.2, choice, "ambient_coefficient", "your ambient light is {:g} times as strong"}, {Parameter::ambient, 1, 1, 0, 100}),

    {light_color_ignored, 0.8, choice, "light_color_ignored", "you ignore the lights' colours", "miniRT's mandatory part does. For the bonus: diffuse = object_color * light_color * ratio * dot(N, L)"},
    {light_ratio_ignored, 1, bug, "light_ratio_ignored", "you ignore the lights' brightness", right_diffuse},
    doubtful({diffuse_flat, 1, bug, "diffuse_not_multiplied", "your lights are added without being multiplied by the object's colour", right_diffuse}),
    doubtful(fitting({diffuse_also_flat, 2, doubt, "light_mixed_in", "{:g} times the light is added without the object's colour", right_diffuse}, {Parameter::unmixed_light, 0, 0.3, 0, 4})),
    fitting({diffuse_gain, 1.2, choice, "diffuse_coefficient", "your diffuse light is {:g} times as strong"}, {Parameter::diffuse, 1, 1, 0, 1000}),
    doubtful(fitting({lamps_differ, 3, doubt, "lights_differ", "your lights, in the file's order, are {} times as strong", add_each_light}, {Parameter::first_lamp, 1, 1, 0, 100})),
    doubtful(fitting({flats_differ, 3, choice, "flat_shapes_differ", "your flat shapes {}", "If that is not meant, check that their normals are normalised."},
                     {Parameter::flat_diffuse, 1, 1, 0, 10}, {{Parameter::flat_specular, 1, 1, 0, 10}})),
    {inverse_square, 0.8, choice, "falloff", "your lights fade with the square of the distance"},
    {long_light_vector, 1, bug, "light_vector_not_normalised", "your L is not normalised, so things grow brighter with distance", "L = normalize(light - point)"},
    fitting({falloff, 1.5, choice, "falloff", "your lights change with distance as {:g} / d^{:g}"},
            {Parameter::strength, 1, 1, 1e-6, 1e12, logarithmic}, {{Parameter::falloff_exponent, 0, 2, -1.5, 4}}),
    fitting({soft_falloff, 3, choice, "falloff", "your lights fade with distance, as 1 / ({})"},
            {Parameter::linear_falloff, 0, 0.01, 1e-7, 10, logarithmic}, {{Parameter::square_falloff, 0, 0.001, 1e-10, 10, logarithmic}}),
    fitting({linear_fade, 2.5, choice, "falloff", "your lights fade with distance, as 1 - d / {:g}"}, {Parameter::reach, 1e6, 100, 1e-3, 1e6, logarithmic}),

    fitting({highlight, 1.5, choice, "highlight", "your surfaces have a {} highlight of strength {:g} and shininess {:g}"},
            {Parameter::specular, 0, 0.3, 0, 4}, {{Parameter::shininess, 32, 32, 4, 4000, logarithmic}}),
    needing(highlight, {blinn, 0.5}),
    {other_highlight, 1, choice, "highlight_model", "your highlight is Blinn's where the scene has Phong's, or the reverse", "Phong's is pow(dot(R, V), shininess), and Blinn's is pow(dot(N, H), shininess)."},
    {highlight_tinted, 1, choice, "highlight_tinted", "your highlight takes the object's colour", "Raydial's has the light's colour alone."},
    {highlight_bare, 1, choice, "highlight_ignores_ratio", "your highlight does not depend on the light's brightness"},
    {highlight_white, 1, choice, "highlight_white", "your highlight is white, whatever the light's colour"},
    {highlight_times_cosine, 1, choice, "highlight_times_cosine", "your highlight is multiplied by N·L"},
    {highlight_in_shadow, 1, bug, "highlight_in_shadow", "your highlight shows where the light does not reach", "Skip it if (in_shadow || dot(N, L) <= 0)"},
    {highlight_unclamped, 1, bug, "highlight_not_clamped", "a second highlight shows where R·V is negative", "pow(fmax(dot(R, V), 0), shininess)"},

    {brightest_wins, 1, doubt, "lights_not_added", "you keep the brightest light in place of their sum", "color += light, not fmax(color, light)"},
    needing(falloff, {falloff_capped, 1, choice, "falloff_capped", "your lights grow no brighter close up"}),
    {lamp_capped, 1, choice, "light_capped", "each light is capped at 1", clamp_last},
    {sum_capped, 1, choice, "light_capped", "your light is capped at 1 before it multiplies the object's colour", clamp_last},
    {wraps, 1, bug, "channels_wrap", "your channels wrap round past 255", "level = fmin(fmax(level, 0), 255), before packing the colour"},
    doubtful({scaled_to_fit, 1, choice, "scaled_to_fit", "colours that are too bright are scaled down, not clamped"}),
    doubtful({colors_decoded, 1, choice, "colors_decoded", "you undo the gamma of the file's colours before you shade with them"}),
    {no_gamma, 1, bug, "no_gamma", "your colours are not gamma-corrected", "For a gamma of 2: level = 255 * sqrt(color)"},
    {srgb, 0.8, choice, "gamma", "your colours are gamma-corrected"},
    fitting({Cause::gamma, 1.2, choice, "gamma", "your colours are gamma-corrected, by a gamma of {:g}"}, {Parameter::gamma, 1, 2, 1.6, 2.8, logarithmic}),
    doubtful({reinhard, 1, choice, "tone_mapped", "your colours are compressed as c / (1 + c)"}),
    doubtful(fitting({wide_gamut, 3, choice, "color_profile", "your screenshot has the colours of a wide-gamut screen", "Have your program write the picture, or save it as a PNG with its colour profile."},
                     {Parameter::gamut, 0, 1, 0.3, 1.5})),
    fitting({rounded_down, 0.3}, {Parameter::rounding, 0, 0.5, 0, 2}),

    {added_shadows, 0, choice, "shadows", "your picture has shadows"},
    {no_ambient, 0, bug, "no_ambient", "your picture has no ambient light"},
    {no_diffuse, 0, bug, "no_diffuse", "your picture has no diffuse light", "Perhaps you take the far root, or every shadow ray hits its own surface: start it at point + normal * EPSILON"},
    {lamps_left_out, 0, bug, "lights_left_out", "your lights, in the file's order, are {} times as strong", add_each_light},
    {no_falloff, 0, choice, "falloff", "your lights do not fade with distance"},
    {linear_falloff, 0, choice, "falloff", "your lights fade with distance, as {:g} / d"},
    {no_highlight, 0, choice, "highlight", "your surfaces have no highlight", "miniRT's mandatory part has none, but this scene asks for them: color += specular * pow(fmax(dot(R, V), 0), shininess)"},

    {background, 0, choice, "background", "your background is {}"},
    {lamp_moved, 0, doubt, "light_moved", "your light {} stands at {}", "Unless it was moved or the file has changed since, check how its position is read."},
    {speckled, 0, bug, "shadow_acne", "your surfaces are speckled with shadow acne", "Start each shadow ray a little off the surface: origin = point + normal * EPSILON"},
    {darkened, 0.02, bug, "shadow_acne", "your surfaces are {:.0f}% too dark, as shadow acne makes them", "Unless your albedo is lower than the scene's, a ray hits the surface that it starts on. Skip hits with t < 0.001"},
    {no_bounces, 0.02, bug, "too_few_bounces", "your rays stop at the first surface", right_depth},
    {few_bounces, 0, bug, "too_few_bounces", "your rays stop after {}, which is too few", right_depth},
    {other_fuzz, 0, choice, "other_fuzz", "your fuzz is drawn from {}"},

    {blank, 0, bug, "blank_picture", "your picture is {} all over", "Either no ray hits anything, or the colours never reach the picture. Print one pixel's ray, hit and levels, which run to 255."},
    {missing_object, 0, bug, "missing_object", "your picture lacks {}", "Unless the file has changed since, check that every line is read, that the loop reaches every object, and that the nearest hit wins."},
    {missing_shadow, 0, bug, "missing_shadow", "your picture lacks {}", "A shadow ray from every surface to every light must be tested against every object."},
    {missing_highlight, 0, bug, "missing_highlight", "your picture lacks {}", "Every light adds specular * pow(fmax(dot(R, V), 0), shininess), on every shape."},
    {missing_reflection, 0, bug, "missing_reflection", "your picture lacks {}", "Trace ray - 2 * dot(ray, N) * N from point + N * EPSILON, and mix in the colour that it finds."},
    {own_highlight, 0, choice, "highlight", "your surfaces have a highlight of their own"},

    spanning({fov_as_given, 0}, [](double fov, double /*pitch*/) { return std::tan(fov / 2); }),
    spanning({fov_not_halved, 0.02, bug, "fov_not_halved", "your field of view is not halved before the tangent", right_span},
             [](double fov, double /*pitch*/) { return std::tan(fov); }),
    spanning({fov_in_degrees, 0.03, bug, "fov_in_degrees", "your field of view goes into tan in degrees, which it takes as radians", right_span},
             [](double fov, double /*pitch*/) { return std::tan(fov * degrees / 2); }),
    spanning({fov_in_degrees_not_halved, 0.04, bug, "fov_in_degrees", "your field of view goes into tan in degrees, which it takes as radians, and is not halved", right_span},
             [](double fov, double /*pitch*/) { return std::tan(fov * degrees); }),
    spanning({screen_halved, 0.03, bug, "screen_halved", "your screen is half as wide as the field of view asks", "width = 2 * tan(fov / 2 * M_PI / 180)"},
             [](double fov, double /*pitch*/) { return std::tan(fov / 2) / 2; }),
    spanning({screen_doubled, 0.035, bug, "screen_doubled", "your screen is twice as wide as the field of view asks", right_span},
             [](double fov, double /*pitch*/) { return std::tan(fov / 2) * 2; }),
    spanning({fov_without_tangent, 0.04, bug, "fov_without_tangent", "you use half the field of view itself in place of its tangent", right_span},
             [](double fov, double /*pitch*/) { return fov / 2; }),
    spanning({fov_through_atan, 0.045, bug, "fov_without_tangent", "your field of view goes through atan in place of tan", right_span},
             [](double fov, double /*pitch*/) { return std::atan(fov / 2); }),
    spanning({screen_two_wide, 0.04, bug, "fov_ignored", "your screen is 2 wide at a distance of 1, whatever the field of view", right_span},
             [](double /*fov*/, double /*pitch*/) { return 1.0; }),
    spanning({screen_one_wide, 0.04, bug, "fov_ignored", "your screen is 1 wide at a distance of 1, whatever the field of view", right_span},
             [](double /*fov*/, double /*pitch*/) { return 0.5; }),
    spanning({narrows_with_pitch, 0.025, bug, "camera_axes_not_normalised", "your view narrows as the camera tilts, since its right and up are not normalised", right_basis},
             [](double fov, double pitch) { return std::tan(fov / 2) * std::cos(pitch); }),
    spanning({widens_with_pitch, 0.025, bug, "camera_axes_not_normalised", "your view widens as the camera tilts, since its right and up are not normalised", right_basis},
             [](double fov, double pitch) { return std::tan(fov / 2) / std::cos(pitch); }),

    {fov_differs, 0.06, doubt, "fov_differs", "your {} field of view is {:g}° where the scene asks for {:g}°", "Unless it was zoomed or cut, check that half_width = tan(fov / 2 * M_PI / 180), with the screen at a distance of 1"},
    {fov_not_given, 0.002, choice, "fov_not_given", "your {} field of view is {:g}°", "The scene's file gives none."},
    {fov_axis, 0.008, choice, "fov_axis", "your field of view is the {} one", "The subject says horizontal: half_width = tan(fov / 2); half_height = half_width * height / width"},
    {aspect_missing, 0.02, bug, "aspect_ratio_missing", "you leave out the aspect ratio, so things are {:.0f}% too {}", right_aspect},
    {aspect_inverted, 0.04, bug, "aspect_ratio_inverted", "your aspect ratio is upside down, so things are {:.0f}% too {}", right_aspect},
    {aspect_differs, 0.07, doubt, "aspect_ratio_differs", "things are {:.0f}% too {}", "Unless the picture was stretched, check that half_height = half_width * height / width"},
    {off_centre, 0.12, doubt, "off_centre", "your view's middle is off the picture's by {},{} pixels", "Unless the picture was cut from a larger one, check that u = 2 * (x + 0.5) / width - 1, and v likewise"},
    {part_of_view, 0.024, choice, "part_of_view", "your picture seems to be cut from a larger one", "Only this part is judged. To have all of it judged, give the whole window."},
    {other_frame, 0, doubt, "other_frame", "your picture shows another part of the view, as if it were cut out or had margins", "If it is whole, check that u = 2 * (x + 0.5) / width - 1, and v likewise"},

    {mirrored, 0.003, choice, "mirrored", "your picture is mirrored", "The order in cross(up, forward) decides which way is right."},
    {upside_down, 0.006, bug, "upside_down", "your picture is upside down", "Rows run from the top down on a screen, but from the bottom up in a BMP file: v = 1 - 2 * (y + 0.5) / height"},
    {other_camera, 0.02, choice, "other_camera", "your picture is taken from camera {}"},
    {camera_moved, 0.2, doubt, "camera_moved", "your camera stands at {}", "Perhaps it was moved before the picture was taken, or the file has changed since."},
    {looks_backwards, 0.05, bug, "direction_reversed", "your camera looks backwards", right_ray},
    {looks_along_z, 0.05, bug, "direction_ignored", "your camera looks along +z, whatever its direction", right_ray},
    {looks_against_z, 0.05, bug, "direction_ignored", "your camera looks along -z, whatever its direction", right_ray},
    {pitch_reversed, 0.05, bug, "pitch_reversed", "your camera tilts the wrong way", right_ray},
    {yaw_reversed, 0.05, bug, "yaw_reversed", "your camera turns the wrong way", right_ray},
    {rolled, 0.08, doubt, "rolled", "your picture is rolled by {:g}°", "Keep the camera level: right = normalize(cross(world_up, forward)); up = cross(forward, right)"},
    {rolled_while_vertical, 0, choice, "rolled", "your picture is rolled by {:g}°", "A camera that looks straight up or down may have any side at the top."},
    {turned, 0.16, doubt, "camera_turned", "your camera looks {:g}° away from its direction{}",
     "Unless it was turned before the picture was taken, check that ray = forward + u * right + v * up, where forward is the camera's direction in the file"},
    {turned_and_moved, 0, doubt, "camera_turned", "your camera looks {:g}° away from its direction{}"},
    {skewed, 0.18, bug, "camera_skewed", "your camera's axes are not at right angles, so the view is skewed",
     "Build right and up with cross products, and turn a ray into a new vector: done in place, y and z use the new x."},

    {sizes_are_radii, 0.015, bug, "size", "you take diameters for radii", "radius = diameter / 2"},
    {sizes_are_diameters, 0.015, choice, "size", "you take sizes as diameters"},
    {cylinder_anchor, 0.008, choice, "cylinder_anchor", "your cylinders {}"},
    {cone_anchor, 0.008, choice, "cone_anchor", "your cones {}"},
    {caps, 0.005, choice, "caps", "your {} have {}"},
    {far_root, 0.03, bug, "far_root", "you draw the far side of your spheres", right_root},
    {near_root, 0.03, bug, "near_root_only", "your spheres cannot be seen from inside", right_root},
    {one_sided_planes, 0.03, bug, "plane_seen_from_one_side", "your planes can be seen from one side only", "if (fabs(dot(normal, ray)) > EPSILON), with the fabs"},
  });
}();
// clang-format on

static_assert(std::ranges::all_of(hypothesis_table, [](const Hypothesis& row) {
  return &row == &hypothesis_table.at(static_cast<std::size_t>(row.cause));
}));

}  // namespace

std::span<const Hypothesis> hypotheses() { return hypothesis_table; }

std::span<const Hypothesis> fov_rules() { return {&hypothesis(Cause::fov_as_given), &hypothesis(Cause::fov_differs)}; }

const ParameterRange& range_of(Parameter term) {
  static constexpr auto terms = [] {
    std::array<ParameterRange, static_cast<std::size_t>(Parameter::first_lamp) + 1> all{};
    for (const Hypothesis& row : hypothesis_table) {
      for (const std::optional<ParameterRange>& own : row.terms) {
        if (own) all.at(static_cast<std::size_t>(own->term)) = *own;
      }
    }
    return all;
  }();
  return terms.at(static_cast<std::size_t>(std::min(term, Parameter::first_lamp)));
}

const std::vector<std::vector<Cause>>& rivals() {
  using enum Cause;
  static const std::vector<std::vector<Cause>> lists{
      {other_shadows, shadows_beyond_light},
      {other_shadows, partial_shadows},
      {other_shadows, ambient_dropped, shadows_dim_all},
      {backs_count_as_shadowed, backs_untested},
      {one_sided_flats, flats_face_light},
      {cosine_unclamped, cosine_absolute, cosine_ignored, cosine_power, cosine_by_angle, half_lambert, cosine_floor},
      {diffuse_flat, diffuse_also_flat},
      {ambient_flat, ambient_also_flat},
      {diffuse_gain, lamps_differ},
      {diffuse_gain, falloff},
      {inverse_square, long_light_vector, falloff, soft_falloff, linear_fade},
      {highlight, other_highlight},
      {lamp_capped, sum_capped},
      {wraps, scaled_to_fit},
      {no_gamma, srgb, gamma},
      {no_gamma, reinhard}};
  return lists;
}

}  // namespace raydial::compare
