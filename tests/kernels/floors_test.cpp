#include "support/scenes.hpp"

namespace raydial {
namespace {

/// A unit ball on a floor at a height of -1, under an even sky of 1.
Scene ball_on(Floor floor, const Vec3& from, const Vec3& to, Indirect method, int samples) {
  Scene scene = looking(from, to);
  scene.world.floor = floor;
  scene.render.indirect = method;
  scene.render.samples = samples;
  scene.objects = {{Shape::sphere}};
  scene.lights = {{LightType::ambient}};
  return scene;
}

glm::vec4 over_nothing(Scene scene) {
  scene.world.background = Background::transparent;
  return Renderer(scene).render_linear_rgba().pixels[0];
}

class EachFloor : public testing::TestWithParam<Indirect> {};
INSTANTIATE_TEST_SUITE_P(With, EachFloor, testing::Values(Indirect::none, Indirect::path));

TEST_P(EachFloor, ScalesAndFadesItsShadow) {
  Scene scene = ball_on(Floor::shadow, {1.5, 5, 0}, {1.5, -1, 0}, GetParam(), 16);
  const float whole = over_nothing(scene).a;
  scene.world.shadow_strength = 0.5;
  EXPECT_NEAR(over_nothing(scene).a, whole / 2, 1e-5);
  scene.world.shadow_fade = 0.5;
  EXPECT_NEAR(over_nothing(scene).a, whole / 2 * std::exp(-1 / 3.0), 1e-3);
  EXPECT_GT(whole, 0.1);
}

TEST_P(EachFloor, TakesTheShadowOfAnAreaLight) {
  // The square hides the middle quarter of the light. The small ball only sets the floor's height.
  Scene scene = ball_on(Floor::shadow, {0, 0.2, 3}, Vec3(0), GetParam(), 256);
  scene.objects = {{.shape = Shape::square, .position = {0, 0.5, 0}, .side = 0.5},
                   {.position = {2, 0.1, 0}, .radius = 0.1}};
  scene.lights = {{.type = LightType::area, .position = {0, 1, 0}}};
  EXPECT_NEAR(over_nothing(scene).a, 0.2395 / 0.5541, 0.025);
}

TEST_P(EachFloor, MirrorsTheObjectsAndNothingElse) {
  Scene scene = ball_on(Floor::shadow, {0, 2, 8}, {0, -2, 0}, GetParam(), 4);
  scene.materials["default"] = {.color = Color(0), .specular = 0, .emission = {1, 0, 0}};
  scene.world.sky = {0, 0, 1};
  scene.world.shadow_strength = 0;
  scene.world.floor_reflection = 0.25;
  EXPECT_THAT(light_of(scene), near(Color(0.25, 0, 0.75)));
  EXPECT_EQ(over_nothing(scene), glm::vec4(0.25, 0, 0, 0.25));
  scene.world.floor = Floor::backdrop;
  scene.world.floor_color = Color(0);
  EXPECT_THAT(light_of(scene), near(Color(0.25, 0, 0)));
  scene.world.floor = Floor::shadow;
  scene.camera.look_at = {3, -2, 0};
  EXPECT_THAT(light_of(scene), near(Color(0, 0, 1)));
}

TEST_P(EachFloor, AsABackdropIsBehindTheSubjectFromEverySide) {
  for (const Vec3& from : {Vec3(0, 1, 8), Vec3(-8, 1, -3)}) {
    Scene scene = ball_on(Floor::backdrop, from, {0, 6, 0}, GetParam(), 1);
    scene.world.floor_color = {0.2, 0.4, 0.6};
    scene.render.bounces = 1;
    const Vec3 level = from * Vec3(-1, 0, -1);
    scene.lights = {{.type = LightType::directional, .direction = level}};
    const glm::vec4 wall = over_nothing(scene);
    EXPECT_THAT(Color(wall), near(scene.world.floor_color, GetParam() == Indirect::path ? 0.45 : 1e-3));
    EXPECT_GE(wall.r, 0.199);
    EXPECT_EQ(wall.a, 1);
  }
}

TEST(Backdrop, LosesNoLightIfWhiteAndLetsNoneThroughIfBlack) {
  Scene scene = ball_on(Floor::backdrop, {0, 2, 8}, Vec3(0), Indirect::path, 32);
  scene.camera.fov = 60;
  scene.render.size = {16, 16};
  scene.render.bounces = 24;
  scene.render.estimator = Estimator::plain;
  EXPECT_NEAR(light_of(scene).r, 1, 0.01);
  // A shadow ray to the environment must be stopped wherever a path would be.
  scene.world.floor_color = Color(0);
  scene.lights = {{.type = LightType::environment, .file = "studio"}};
  scene.camera = looking({0, -0.99, 0.3}, {0, -0.98, 0}).camera;
  EXPECT_LT(light_of(scene).r, 0.01);
}

TEST(ShadowFloor, HasNoBlotches) {
  Scene scene = ball_on(Floor::shadow, {1.8, 5, 0.01}, {1.8, -1, 0}, Indirect::path, 16);
  scene.world.sky = Color(1);
  scene.camera.fov = 1;
  scene.render.size = {64, 64};
  const LinearImage picture = Renderer(scene).render_linear();
  double squares = 0;
  for (int y = 0; y < 64; ++y) {
    for (int x = 4; x < 64; ++x) squares += std::pow(picture.at(x, y).r - picture.at(x - 4, y).r, 2) / (64 * 60);
  }
  EXPECT_LT(std::sqrt(squares), 0.004);
  EXPECT_LT(picture.at(32, 32).r, 0.95);
}

}  // namespace
}  // namespace raydial
