#include "support/scenes.hpp"

namespace raydial {
namespace {

/// The origin of a white floor, seen from 45 degrees.
Scene floor_under(std::vector<Light> lights) {
  Scene scene = looking({0, 4, 4}, Vec3(0));
  scene.objects = {{Shape::plane}};
  scene.lights = std::move(lights);
  return scene;
}

TEST(Lights, AmbientScalesTheBase) {
  Scene scene = floor_under({{.type = LightType::ambient, .color = {1, 0.5, 1}, .intensity = 0.4}});
  scene.objects[0].color = {1, 1, 0.5};
  scene.materials["default"] = {.color = {0.5, 1, 1}, .ambient = 0.5, .emission = {0, 0, 2}};
  EXPECT_THAT(light_of(scene), near({0.1, 0.1, 2.1}));
}

TEST(Lights, DiffuseFollowsTheCosineAndFalloff) {
  EXPECT_THAT(light_of(floor_under({{.position = {4, 3, 0}}})), near(Color(0.6)));
  EXPECT_THAT(light_of(floor_under({{.intensity = 10, .position = {4, 3, 0}, .falloff = Falloff::square}})),
              near(Color(0.24)));
  EXPECT_THAT(light_of(floor_under({{.type = LightType::directional, .direction = {-6, -8, 0}}})), near(Color(0.8)));
  EXPECT_EQ(light_of(floor_under({{.position = {0, -3, 0}}})), Color(0));
}

TEST(Lights, FadeToNothingAtTheirRange) {
  for (const LightType type : {LightType::point, LightType::spot}) {
    Scene scene = floor_under({{.type = type, .position = {0, 2, 0}, .range = 4}});
    EXPECT_THAT(light_of(scene), near(Color(15 / 16.0)));
    scene.lights[0].falloff = Falloff::square;
    EXPECT_THAT(light_of(scene), near(Color(15 / 64.0)));
    scene.lights[0].range = 1.99;
    EXPECT_EQ(light_of(scene), Color(0));
  }
}

TEST(Lights, CastShadowsRightUpToTheirRange) {
  Scene scene = floor_under({{.position = {0, 2, 0}, .range = 2.01}});
  EXPECT_GT(light_of(scene).r, 0.015);
  scene.objects.push_back({.position = {0, 1.5, 0}, .radius = 0.1});
  EXPECT_EQ(light_of(scene), Color(0));
}

TEST(Lights, BeyondTheirRangeAreExplainedAsFadedAndNotAsBlocked) {
  Scene scene = floor_under({{.position = {0, 2, 0}, .range = 4}, {.position = {0, 5, 0}, .range = 4}});
  scene.objects.push_back({.position = {0, 3.5, 0}, .radius = 0.5});
  const auto lights = explained(scene).first.hit->lights;
  EXPECT_NEAR(lights.at(0).falloff, 15 / 16.0, 1e-4);
  EXPECT_EQ(lights.at(1).falloff, 0);
  EXPECT_FALSE(lights.at(1).blocked_by);
}

TEST(Lights, HighlightsArePhongsOrBlinns) {
  Scene scene = floor_under({{.position = {0, 5, 0}}});
  scene.materials["default"] = {.color = Color(0), .specular = 0.5, .shininess = 4};
  EXPECT_THAT(light_of(scene), near(Color(0.5 * 0.25), 1e-4));
  scene.materials["default"].highlight = Highlight::blinn;
  EXPECT_THAT(light_of(scene), near(Color(0.5 * std::pow(std::cos(glm::radians(22.5)), 4)), 1e-4));
}

TEST(Lights, ASpotFadesBySmoothstepInTheCosine) {
  const auto at_angle = [](double degrees) {
    const Vec3 direction(std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees)), 0);
    return light_of(floor_under({{.type = LightType::spot, .position = {0, 2, 0}, .direction = direction}})).r;
  };
  EXPECT_NEAR(at_angle(19), 1, 1e-4);
  EXPECT_NEAR(at_angle(25),
              glm::smoothstep(std::cos(glm::radians(30.0)), std::cos(glm::radians(20.0)), std::cos(glm::radians(25.0))),
              1e-3);
  EXPECT_EQ(at_angle(31), 0);
}

TEST(Lights, AHemisphereMixesByTheNormal) {
  Scene scene =
      floor_under({{.type = LightType::hemisphere, .color = {1, 0, 0}, .intensity = 2, .ground_color = {0, 1, 0}}});
  scene.objects[0].rotation = EulerAngles{0, 60, 0};
  EXPECT_THAT(light_of(scene), near({1.5, 0.5, 0}));
}

TEST(Lights, OnlyWhatIsBetweenCastsAShadow) {
  Scene scene = floor_under({{.position = {0, 8, 0}}});
  scene.objects.push_back({.position = {0, 10, 0}});
  scene.objects.push_back({.shape = Shape::plane, .position = {0, 8, 0}});
  EXPECT_THAT(light_of(scene), near(Color(1)));
  scene.objects[1].position.y = 5;
  EXPECT_EQ(light_of(scene), Color(0));
  scene.render.shadows = false;
  EXPECT_THAT(light_of(scene), near(Color(1)));
}

TEST(Lights, AHalfHiddenLightOfSomeSizeGivesHalfEvenWithSixteenSamples) {
  Scene scene = floor_under({{.position = {0, 10, 0}, .radius = 1}});
  scene.objects.push_back({.shape = Shape::square, .position = {5, 6, 0}, .side = 10});
  scene.render.size = {8, 8};
  scene.render.samples = 16;
  for (const glm::vec3& pixel : Renderer(scene).render_linear().pixels) EXPECT_NEAR(pixel.r, 0.5, 0.01);
}

TEST(Lights, OcclusionBesideASphereIsKnown) {
  Scene scene = looking({5, 1, 0}, {1.2, 0, 0});
  scene.objects = {{Shape::plane}, {.position = {0, 1, 0}}};
  scene.lights = {{.type = LightType::ambient}};
  scene.render.indirect = Indirect::occlusion;
  scene.render.samples = 1024;
  EXPECT_NEAR(light_of(scene).r, 0.738, 0.002);
}

TEST(Background, BlendsFromGroundToSky) {
  Scene scene = looking(Vec3(0), {4, 3, 0});
  scene.world = {.sky = {1, 0, 0}, .ground = Color(0, 1, 0)};
  EXPECT_THAT(light_of(scene), near({0.8, 0.2, 0}));
}

TEST(Views, ShowOneIngredientEach) {
  Scene scene =
      floor_under({{.type = LightType::ambient, .intensity = 0.1}, {.position = {0, 4, -4}}, {.position = {0, -1, 0}}});
  scene.materials["default"] = {.color = Color(0.5), .specular = 0.3};
  using enum RenderView;
  for (const auto& [view, wanted] : {std::pair(normals, Color(0.5, 1, 0.5)),
                                     {depth, Color(std::sqrt(32))},
                                     {albedo, Color(0.5)},
                                     {ambient, Color(0.05)},
                                     {diffuse, Color(0.5 * std::sqrt(0.5))},
                                     {specular, Color(0.3)},
                                     {indirect, Color(0)},
                                     {shadows, Color(0.5)}}) {
    scene.render.view = view;
    EXPECT_THAT(light_of(scene), near(wanted)) << static_cast<int>(view);
  }
}

TEST(Transfers, GiveTheLevelsOnPaper) {
  const auto level = [](double light, Transfer transfer, double exposure = 0) {
    Scene scene = looking(Vec3(0), {1, 0, 0});
    scene.world.sky = Color(light);
    scene.render.transfer = transfer;
    scene.render.exposure = exposure;
    return Renderer(scene).render().at(0, 0).r;
  };
  EXPECT_EQ(level(0.5, Transfer::linear), 128);
  EXPECT_EQ(level(0.1, Transfer::linear, 2), 102);
  EXPECT_EQ(level(0.5, Transfer::srgb), 188);
  EXPECT_EQ(level(0.002, Transfer::srgb), 7);
  EXPECT_EQ(level(9, Transfer::srgb), 255);
  EXPECT_EQ(level(0.54, Transfer::filmic), 188);
  EXPECT_EQ(level(1.04, Transfer::filmic), 241);
}

}  // namespace
}  // namespace raydial
