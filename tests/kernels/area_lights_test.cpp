#include <numbers>

#include "placement/rigs.hpp"
#include "render/engine.hpp"
#include "render/prepare.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

const Light ceiling_panel{.type = LightType::area, .name = "panel", .position = {0, 1, 0}};

/// The middle of a white floor, in 256 pixels that all show the same point.
Scene under_panel(const Light& light, Indirect method, int samples = 16) {
  Scene scene = looking({0, 0.5, 3}, Vec3(0));
  scene.render.size = {16, 16};
  scene.render.samples = samples;
  scene.render.indirect = method;
  scene.objects = {{Shape::plane}};
  scene.lights = {light};
  return scene;
}

class AreaLights : public testing::TestWithParam<Indirect> {};
INSTANTIATE_TEST_SUITE_P(With, AreaLights, testing::Values(Indirect::none, Indirect::path));

TEST_P(AreaLights, GiveTheirFormFactorFromOneSide) {
  Light light = ceiling_panel;
  EXPECT_NEAR(light_of(under_panel(light, GetParam())).r, 0.5541, 0.003);
  light.shape = AreaShape::disk;
  EXPECT_NEAR(light_of(under_panel(light, GetParam())).r, 0.5, 0.003);
  light.direction = {0, 1, 0};
  EXPECT_EQ(light_of(under_panel(light, GetParam())).r, 0);
}

TEST_P(AreaLights, CountOnlyThePartAboveTheHorizon) {
  // An endless wall that goes on below the floor fills half of the floor's view.
  const Light wall{.type = LightType::area, .position = {0, 0, -1}, .direction = {0, 0, 1}, .size = Vec2(400)};
  EXPECT_NEAR(light_of(under_panel(wall, GetParam(), 64)).r, 0.5, 0.006);
}

TEST_P(AreaLights, AreAsBrightWhenTinyAndFar) {
  const Light speck{.type = LightType::area, .intensity = 1e8, .position = {0, 10, 0}, .size = Vec2(1e-3)};
  EXPECT_NEAR(light_of(under_panel(speck, GetParam(), 1)).r, 1 / std::numbers::pi, 0.001);
}

TEST_P(AreaLights, ShineFromTheSurfaceThatTheyLieIn) {
  Scene scene = under_panel(ceiling_panel, GetParam());
  scene.objects.push_back({.shape = Shape::plane, .position = {0, 1, 0}, .color = Color(0)});
  EXPECT_NEAR(light_of(scene).r, 0.5541, 0.003);
}

TEST_P(AreaLights, CastSoftShadows) {
  // A black square that hides the middle quarter of the light: 0.2395 is the form factor of that part.
  Scene scene = under_panel(ceiling_panel, GetParam(), 64);
  scene.objects.push_back({.shape = Shape::square, .position = {0, 0.5, 0}, .color = Color(0), .side = 0.5});
  EXPECT_NEAR(light_of(scene).r, 0.5541 - 0.2395, 0.012);
}

TEST_P(AreaLights, ShowInMirrorsAndToTheCameraOnlyIfSeen) {
  Scene scene = under_panel({.type = LightType::area, .color = {1, 2, 3}, .position = {0, 1, -6}}, GetParam());
  for (const Material& mirror : {Material{.specular = 0, .reflection = 1},
                                 Material{.model = MaterialModel::pbr, .metallic = 1, .roughness = 0}}) {
    scene.materials["default"] = mirror;
    EXPECT_THAT(light_of(scene), near(Color(1, 2, 3), 0.06));  // The tails of the smoothest lobe miss it.
  }
  scene.camera.look_at = scene.lights[0].position;
  scene.world.sky = Color(0.5);
  EXPECT_THAT(light_of(scene), near(Color(0.5)));
  scene.lights[0].seen = true;
  EXPECT_THAT(light_of(scene), near(Color(1, 2, 3)));
  scene.world.background = Background::transparent;
  EXPECT_EQ(Renderer(scene).render_linear_rgba().pixels[0], glm::vec4(1, 2, 3, 1));
}

TEST_P(AreaLights, AreExplainedInTermsThatSumToThePixel) {
  Scene scene = under_panel(ceiling_panel, GetParam(), 1);
  scene.render.size = {1, 1};
  const inspect::RayExplanation ray = explained(scene).first;
  const inspect::LightExplanation& light = ray.hit->lights.at(0);
  EXPECT_EQ(light.name, "panel");
  EXPECT_NEAR(light.falloff, 0.5541, GetParam() == Indirect::path ? 0.1 : 1e-3);
  Color sum = light.terms.at(0).value;
  for (const inspect::NamedColor& found : ray.hit->lights_found) sum += found.value;
  EXPECT_THAT(sum, near(light_of(scene), 1e-5));
}

TEST(AreaLight, LightsAGlossyRoomAsAGlowingSquareDoes) {
  Scene scene = under_panel(ceiling_panel, Indirect::path, 128);
  scene.camera.fov = 40;
  scene.render.estimator = Estimator::plain;
  scene.render.bounces = 3;
  scene.materials["default"] = {.color = Color(0.7), .model = MaterialModel::pbr, .metallic = 0.5, .roughness = 0.3};
  scene.materials["black"] = {.color = Color(0), .specular = 0};
  scene.materials["glow"] = {.color = Color(0), .specular = 0, .emission = Color(1)};
  scene.objects.push_back({.position = {0, 0.3, 0}, .radius = 0.3});
  scene.objects.push_back({.shape = Shape::plane, .position = {0, 3.001, 0}, .material = "black"});
  // Two, so that a bounce must choose between them.
  scene.lights = {ceiling_panel, ceiling_panel};
  scene.lights[0].position = {-1, 3, 0};
  scene.lights[1].position = {2, 3, -1};
  const double by_lights = light_of(scene).r;
  for (const Light& light : std::exchange(scene.lights, {})) {
    scene.objects.push_back({.shape = Shape::square, .position = light.position, .material = "glow"});
  }
  EXPECT_NEAR(by_lights / light_of(scene).r, 1, 0.02);
}

TEST(Highlight, LandsOnThePointThatWasAskedFor) {
  Scene scene = looking({1, 2, 6}, {0.3, 0.5, 0.8});
  scene.materials["default"] = {.color = Color(0), .specular = 1, .shininess = 5000};
  scene.objects = {{Shape::sphere}};
  Inspector inspector;
  const Vec3 sight = *scene.camera.look_at - scene.camera.position;
  const Pick pick = inspector.pick(inspector.prepare(scene), scene.camera.position, sight).value();
  for (const Light& light : {Light{.position = {0, -5, 0}}, Light{.type = LightType::directional},
                             Light{.type = LightType::spot, .position = {5, 0, 0}, .with_camera = true}}) {
    scene.lights = {placement::with_highlight_at(light, {pick.point, pick.normal, sight}, {Vec3(-1), Vec3(1)},
                                                 scene.camera, Up::y)};
    EXPECT_GT(light_of(scene).r, 0.99);
    EXPECT_NEAR(glm::length(scene.lights[0].position), glm::length(light.position), 1e-3);
  }
}

TEST_P(AreaLights, AndAllOthersHaveSharesThatSumToThePicture) {
  using enum LightType;
  Scene scene = under_panel(ceiling_panel, GetParam());
  scene.camera = {.position = {0, 0.9, 1}, .pitch = -50, .fov = 40};
  scene.render.estimator = Estimator::plain;
  scene.materials["glow"] = {.emission = Color(2)};
  scene.objects.push_back({.material = "glow", .radius = 0.2});
  scene.lights.insert(scene.lights.end(), {{.position = {1, 2, 3}}, {ambient}, {daylight}});
  Engine engine;
  const render::Shot shot(engine, render::prepare_on(engine, scene), {scene.camera, scene.render.size});
  std::vector<TileColors> lights(scene.lights.size() + 1);
  engine.for_each(1, {}, [&](Tracer& tracer, int tile) {
    LightShares shares{lights};
    TileJob job = shot.job(tile);
    job.shares = &shares;
    const TileColors& picture = tracer.trace(job)[0];
    for (int slot = 0; slot < tile_pixels; ++slot) {
      float sum = 0;
      for (const TileColors& light : lights) sum += light.channels[1][slot];
      ASSERT_NEAR(sum, picture.channels[1][slot], 1e-4 * sum);
    }
  });
  for (const TileColors& light : lights) EXPECT_GT(std::ranges::max(light.channels[1]), 0.05);
}

}  // namespace
}  // namespace raydial
