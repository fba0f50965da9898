// For each name in compare's table, a picture that the reference tracer draws with just that habit.
#include "compare/hypotheses/hypotheses.hpp"

#include <numbers>

#include "image/srgb.hpp"
#include "io/rt/rt_grammar.hpp"
#include "support/reference.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using Hit = const PlainHit&;
using LampAtHit = const PlainHit::Lamp&;
using SceneEdit = std::function<void(Scene&)>;

struct Habit {
  std::string name;
  PlainShader shader;
  PlainScreen screen;
  SceneEdit theirs;  ///< Changes the scene for their picture alone.
  Mistakes mistakes;
  std::string more_lines;  ///< Of the scene's file.
  SceneEdit both;
};

void PrintTo(const Habit& habit, std::ostream* out) { *out << habit.name; }

bool reaches(LampAtHit lamp) { return lamp.n_dot_l > 0 && !lamp.is_behind_others && !lamp.is_behind_itself; }
Color full_light(LampAtHit lamp) { return lamp.color * lamp.ratio; }
Color shining(LampAtHit lamp) { return full_light(lamp) * (reaches(lamp) ? 1.0 : 0.0); }
Color lambert(LampAtHit lamp) { return shining(lamp) * lamp.n_dot_l; }
double gloss(LampAtHit lamp) { return 0.5 * std::pow(std::max(lamp.r_dot_v, 0.0), 8); }

Color over_lamps(Hit hit, const std::function<Color(LampAtHit)>& light) {
  Color sum(0);
  for (LampAtHit lamp : hit.lamps) sum += light(lamp);
  return sum;
}

Color right_color(Hit hit) { return hit.base * (hit.ambient + over_lamps(hit, lambert)); }

PlainShader with_diffuse(const std::function<Color(LampAtHit)>& light) {
  return [light](Hit hit) { return hit.base * (hit.ambient + over_lamps(hit, light)); };
}

PlainShader with_highlight(const std::function<Color(LampAtHit)>& light) {
  return [light](Hit hit) { return right_color(hit) + over_lamps(hit, light); };
}

Color on_a_p3_screen(Hit hit) {
  const Color levels = glm::min(right_color(hit), 1.0);
  const Color light =
      Color(image::srgb_to_linear(levels.r), image::srgb_to_linear(levels.g), image::srgb_to_linear(levels.b)) *
      Mat3(0.8225, 0.1775, 0, 0.0332, 0.9668, 0, 0.0171, 0.0724, 0.9105);
  return {image::linear_to_srgb(light.r), image::linear_to_srgb(light.g), image::linear_to_srgb(light.b)};
}

Color in_linear_light(Hit hit) {
  const auto decoded = [](const Color& color) { return glm::pow(color, Color(2.2)); };
  const Color lamps = over_lamps(hit, [&](LampAtHit lamp) { return lambert(lamp) / lamp.color * decoded(lamp.color); });
  return glm::pow(decoded(hit.base) * (hit.ambient + lamps), Color(1 / 2.2));
}

PlainScreen scaled_screen(double x, double y) {
  return [=](const Vec2& pixel) { return pixel * Vec2(x, y); };
}

// clang-format off
std::vector<Habit> habits() {
  constexpr double half_angle = std::numbers::pi / 6;
  const double tangent = std::tan(half_angle);
  const auto zoomed = [&](double half_span) { return scaled_screen(half_span / tangent, half_span / tangent); };
  const SceneEdit bright = [](Scene& s) { s.lights[1].intensity = s.lights[2].intensity = 1; };
  const SceneEdit wide = [](Scene& s) { s.camera.fov = 100; };
  const SceneEdit turned = [](Scene& s) { s.camera.yaw = 170; };
  const SceneEdit without_last = [](Scene& s) { s.objects.pop_back(); };
  const SceneEdit shadowless = [](Scene& s) { s.render.shadows = false; };
  const SceneEdit open_tube = [](Scene& s) { s.objects[2].caps = false; };
  return {
    {.name = "no_shadows", .mistakes = {"render.shadows"}},
    {.name = "shadows", .both = shadowless},
    {"no_self_shadows", with_diffuse([](LampAtHit l) { return full_light(l) * (l.is_behind_others ? 0 : std::max(l.n_dot_l, 0.0)); }), {}, {}, {}, "", open_tube},
    {"partial_shadows", with_diffuse([](LampAtHit l) { return full_light(l) * std::max(l.n_dot_l, 0.0) * (reaches(l) ? 1 : 0.4); })},
    {"shadows_dim_everything", [](Hit h) { return right_color(h) * std::pow(0.5, std::ranges::count_if(h.lamps, [](LampAtHit l) { return l.n_dot_l > 0 && !reaches(l); })); }},
    {"plane_lit_from_behind", [](Hit h) { return with_diffuse([&](LampAtHit l) { return h.is_flat && !l.is_behind_others ? full_light(l) * std::abs(l.n_dot_l) : lambert(l); })(h); }, {}, {}, {}, "L 0,-3,0 0.5"},
    {.name = "normal_not_turned_inside", .shader = [](Hit h) { return h.base == Color(1) ? h.ambient : right_color(h); }, .more_lines = "sp 0,0,0 40 255,255,255"},
    {"light_reversed", with_diffuse([](LampAtHit l) { return full_light(l) * (l.n_dot_l < 0 ? -l.n_dot_l : 0); }), {}, {}, {}, "L 0,-3,3 0.5"},
    {"cosine_absolute", with_diffuse([](LampAtHit l) { return l.n_dot_l < 0 ? full_light(l) * -l.n_dot_l : lambert(l); })},
    {"cosine_ignored", with_diffuse(shining)},
    {"cosine_power", with_diffuse([](LampAtHit l) { return lambert(l) * l.n_dot_l; })},
    {"cosine_by_angle", with_diffuse([](LampAtHit l) { return shining(l) * (1 - std::acos(l.n_dot_l) / (std::numbers::pi / 2)); })},
    {"half_lambert", with_diffuse([](LampAtHit l) { return (l.n_dot_l < 0 ? full_light(l) : shining(l)) * (1 + l.n_dot_l) / 2.0; })},
    {"cosine_floor", with_diffuse([](LampAtHit l) { return full_light(l) * (l.is_behind_others ? 0 : std::max(l.n_dot_l, 0.3)); })},
    {"ambient_of_each_light", with_diffuse([](LampAtHit l) { return lambert(l) + 0.2 * shining(l); })},
    {"light_mixed_in", [](Hit h) { return right_color(h) + 0.3 * over_lamps(h, lambert); }},
    {"falloff", with_diffuse([](LampAtHit l) { return lambert(l) * std::max(1 - l.distance / 15, 0.0); })},
    {"highlight_white", with_highlight([](LampAtHit l) { return Color(shining(l).r * gloss(l)); })},
    {.name = "highlight_model", .theirs = [](Scene& s) { s.materials["default"].highlight = Highlight::blinn; }, .both = [](Scene& s) { s.materials["default"] = {.specular = 0.5, .shininess = 20}; }},
    {"colors_decoded", in_linear_light},
    {.name = "ambient_color_ignored", .theirs = [](Scene& s) { s.lights[0].color = Color(1); }, .both = [](Scene& s) { s.lights[0].color = {1, 0.5, 0.2}; }},
    {.name = "ambient_times_lights", .shader = [](Hit h) { return h.base * (h.ambient * over_lamps(h, full_light) + over_lamps(h, lambert)); }, .both = bright},
    {.name = "ambient_coefficient", .theirs = [](Scene& s) { s.lights[0].intensity /= 2; }},
    {.name = "no_ambient", .theirs = [](Scene& s) { s.lights[0].intensity = 0; }},
    {.name = "light_ratio_ignored", .theirs = bright},
    {.name = "diffuse_not_multiplied", .shader = [](Hit h) { return h.base * h.ambient + over_lamps(h, lambert); }, .both = [](Scene& s) { s.objects[2].shape = Shape::sphere; }},
    {"diffuse_coefficient", with_diffuse([](LampAtHit l) { return 0.6 * lambert(l); })},
    {.name = "no_diffuse", .shader = [](Hit h) { return h.base * h.ambient; }, .more_lines = "L 0,1,-2.5 1"},
    {.name = "lights_differ", .theirs = [](Scene& s) { s.lights[1].intensity /= 2; }},
    {.name = "lights_left_out", .theirs = [](Scene& s) { s.lights.pop_back(); }},
    {"flat_shapes_differ", [](Hit h) { return h.base * (h.ambient + over_lamps(h, lambert) * (h.is_flat ? 0.5 : 1)); }},
    {"highlight", with_highlight([](LampAtHit l) { return shining(l) * gloss(l); })},
    {"highlight_tinted", with_diffuse([](LampAtHit l) { return lambert(l) + shining(l) * gloss(l); })},
    {"highlight_ignores_ratio", with_highlight([](LampAtHit l) { return shining(l) / l.ratio * gloss(l); })},
    {"highlight_times_cosine", with_highlight([](LampAtHit l) { return lambert(l) * gloss(l); })},
    {"highlight_in_shadow", with_highlight([](LampAtHit l) { return full_light(l) * gloss(l); })},
    {"highlight_not_clamped", with_highlight([](LampAtHit l) { return shining(l) * 0.5 * std::pow(l.r_dot_v, 8); })},
    {"lights_not_added", [](Hit h) { return h.base * glm::max(h.ambient, glm::max(lambert(h.lamps[0]), lambert(h.lamps[1]))); }},
    {"falloff_capped", with_diffuse([](LampAtHit l) { return lambert(l) * std::min(50 / (l.distance * l.distance), 1.0); })},
    {.name = "light_capped", .shader = [](Hit h) { return h.base * glm::min(h.ambient + over_lamps(h, lambert), 1.0); }, .both = bright},
    {.name = "scaled_to_fit", .shader = [](Hit h) { const Color c = right_color(h); return c / std::max({c.r, c.g, c.b, 1.0}); }, .both = bright},
    {.name = "no_gamma", .both = [](Scene& s) { s.render.transfer = Transfer::srgb; }},
    {"gamma", [](Hit h) { return glm::pow(right_color(h), Color(1 / 1.8)); }},
    {"tone_mapped", [](Hit h) { return right_color(h) / (1.0 + right_color(h)); }},
    {"color_profile", on_a_p3_screen},
    {.name = "background", .theirs = [](Scene& s) { s.world.sky = {0.2, 0.4, 0.8}; }, .both = [](Scene& s) { s.camera.pitch = -10; }},
    {.name = "light_moved", .theirs = [](Scene& s) { s.lights[1].position.y = 3; }},

    {.name = "screen_halved", .screen = zoomed(tangent / 2)},
    {.name = "screen_doubled", .screen = scaled_screen(2, 2), .both = [](Scene& s) { s.camera.fov = 50; }},
    {.name = "fov_without_tangent", .screen = zoomed(half_angle)},
    {.name = "fov_ignored", .screen = zoomed(1)},
    {.name = "camera_axes_not_normalised", .screen = scaled_screen(0.8, 0.8), .both = [](Scene& s) { s.camera.position = {0, 6.5, -8}; s.camera.pitch = -glm::degrees(std::acos(0.8)); }},
    {.name = "fov_differs", .theirs = [](Scene& s) { s.camera.fov = 68; }},
    {.name = "fov_axis", .mistakes = {"camera.fov_axis"}},
    {.name = "aspect_ratio_inverted", .screen = scaled_screen(1, 1.6 * 1.6)},
    {.name = "aspect_ratio_differs", .screen = scaled_screen(1, 1.15)},
    {.name = "off_centre", .screen = [](const Vec2& p) { return p + Vec2(7, 5); }},
    {.name = "part_of_view", .screen = [](const Vec2& p) { return 0.78 * p + Vec2(7, 5); }},
    {.name = "other_frame", .screen = [](const Vec2& p) { return 1.9 * p + Vec2(14, 10); }},
    {.name = "fov_not_given", .theirs = [](Scene& s) { s.camera.fov = 68; }, .both = [](Scene& s) { s.camera.fov = io::unstated_fov; }},
    {.name = "mirrored", .screen = scaled_screen(-1, 1)},
    {.name = "other_camera", .theirs = [](Scene& s) { s.camera = s.views.back().camera; }, .more_lines = "C -6,3,-7 0.6,-0.2,0.8 60"},
    {.name = "camera_moved", .theirs = [](Scene& s) { s.camera.position.x += 1.5; }},
    {.name = "direction_reversed", .theirs = [](Scene& s) { s.camera.yaw = 180; s.camera.pitch *= -1; }, .both = [](Scene& s) { s.camera.yaw = 0; s.camera.pitch *= -1; }},
    {.name = "direction_ignored", .theirs = [](Scene& s) { s.camera.pitch = 0; }, .both = wide},
    {.name = "pitch_reversed", .theirs = [](Scene& s) { s.camera.pitch *= -1; }, .both = [](Scene& s) { s.camera.pitch *= -1; }},
    {.name = "yaw_reversed", .theirs = [](Scene& s) { s.camera.yaw *= -1; }, .both = turned},
    {.name = "rolled", .theirs = [](Scene& s) { s.camera.roll = 20; }},
    {.name = "camera_turned", .theirs = [](Scene& s) { s.camera.yaw += 8; }},
    {.name = "camera_skewed", .screen = [](const Vec2& p) { return Vec2(p.x + 0.25 * p.y, p.y); }},
    {.name = "size", .mistakes = {"rt.size"}},
    {.name = "cylinder_anchor", .mistakes = {"rt.cylinder_anchor"}},
    {.name = "cone_anchor", .theirs = [](Scene& s) { s.objects.back().position.y += 1; s.objects.back().rotation = EulerAngles{.pitch = 180}; }, .more_lines = "co 0,2,-2 0,-1,0 1.5 2 40,220,90"},
    {.name = "caps", .theirs = open_tube},
    {.name = "near_root_only", .theirs = without_last, .mistakes = {"render.shadows"}, .more_lines = "sp 0,1,16 6 40,220,90\nsp 0,0,0 22 90,255,255", .both = shadowless},
    {.name = "plane_seen_from_one_side", .theirs = without_last, .mistakes = {"render.shadows"}, .more_lines = "sp 0,1,12 5 40,220,90\npl 0,0,8 0,0,1 90,255,255", .both = shadowless},
  };
}
// clang-format on

class Hypotheses : public testing::TestWithParam<Habit> {};

TEST_P(Hypotheses, IsNamedInAPictureWithThatHabit) {
  const Habit& habit = GetParam();
  const std::string lines =
      "A 0.2 255,255,255\nC 1,4,-9 0,-0.3,1 60\nL -3,6,-4 0.7\nL 1,3,6 0.4 255,200,120\npl 0,0,0 0,1,0 200,190,120\n"
      "sp -2,1.3,0 2.6 255,60,40\ncy 2.5,1.2,0 0.2,0.7,-0.7 2.4 2 40,90,255\n";
  Scene scene =
      TempFolder().load("a.rt", lines + habit.more_lines, {{"render.size=160x100", "render.samples=1"}}).scene;
  if (scene.views.size() == 1) scene.views.clear();  // It would keep the camera that `both` may change.
  if (habit.both) habit.both(scene);
  Scene theirs = scene;
  if (habit.theirs) habit.theirs(theirs);
  Inspector inspector;
  const compare::Comparison result = compare::compare(inspector, inspector.prepare(scene), io::RtSettings(),
                                                      {draw_with(theirs, habit.shader, habit.screen, habit.mistakes)});
  std::vector<std::string> names;
  for (const compare::Finding& finding : result.findings) names.push_back(finding.name);
  // These habits come with a second one.
  if (habit.name == "light_reversed") std::erase(names, "no_shadows");
  if (habit.name.starts_with("highlight_")) std::erase(names, "highlight");
  if (habit.name == "falloff_capped") std::erase(names, "falloff");
  if (habit.name == "colors_decoded") std::erase(names, "gamma");
  EXPECT_THAT(names, testing::ElementsAre(habit.name)) << compare::verdict(result);
  EXPECT_GT(result.best_matching_pixels, 0.99);
}

INSTANTIATE_TEST_SUITE_P(Each, Hypotheses, testing::ValuesIn(habits()),
                         [](const auto& test) { return test.param.name; });

TEST(HypothesisTable, HasAPictureForEveryName) {
  // `CompareOne` draws the mistakes, `CompareInNoise` too few bounces, `Books` the other fuzz, and `CompareParts` what
  // a picture lacks.
  std::set<std::string> drawn{"",
                              "too_few_bounces",
                              "other_fuzz",
                              "blank_picture",
                              "missing_object",
                              "missing_shadow",
                              "missing_highlight",
                              "missing_reflection"};
  for (const auto& names : {common_mistakes(), formula_mistakes()}) drawn.insert(names.begin(), names.end());
  for (const Habit& habit : habits()) drawn.insert(habit.name);
  for (const compare::Hypothesis& row : compare::hypotheses()) {
    EXPECT_TRUE(drawn.contains(std::string(row.name))) << row.name;
  }
}

}  // namespace
}  // namespace raydial
