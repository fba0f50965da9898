// The scenes that follow the books, and the conventions that they rest on.
#include "support/scenes.hpp"

namespace raydial {
namespace {

TEST(Books, EverySceneOpensWithNoWarningAndShowsSomething) {
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(asset("books"))) {
    if (entry.is_directory()) continue;
    const auto [scene, warnings] = load_scene(entry.path(), {{"render.size=32x18", "render.samples=1"}});
    EXPECT_THAT(warnings, testing::IsEmpty()) << entry.path();
    EXPECT_NE(scene.description, "") << entry.path();
    const Image image = Renderer(scene).render();
    EXPECT_THAT(image.pixels, testing::Contains(testing::Ne(image.pixels.front()))) << entry.path();
    ++count;
  }
  EXPECT_EQ(count, 19);
}

TEST(Books, TheSkyBlendsByTheHeightOfTheUnitDirection) {
  Scene scene = load_scene(asset("books/weekend/01-sky.toml"), {{"render.size=1x1"}}).scene;
  scene.camera.look_at = {0, 3, -4};
  EXPECT_THAT(light_of(scene), near(glm::mix(Color(1), Color(0.5, 0.7, 1), 0.8)));
}

// Over a level floor, the mean of the sky's height weighted by the cosine is 2/3.
TEST(Books, TheSkyLightsTheSceneAndShowsInMirrorsAsItDoesBehindThem) {
  Scene scene = load_scene(asset("books/weekend/03-diffuse.toml"), {{"render.size=8x8"}}).scene;
  scene.camera = {.position = {0, 3, 4}, .look_at = Vec3(0), .fov = 0.01};
  scene.objects = {{.shape = Shape::plane, .material = "grey"}};
  const auto half_sky = [](double height) { return 0.5 * glm::mix(Color(1), Color(0.5, 0.7, 1), (height + 1) / 2); };
  EXPECT_THAT(light_of(scene), near(half_sky(2 / 3.0), 5e-4));
  scene.materials["grey"].reflection = 1;
  EXPECT_THAT(light_of(scene), near(half_sky(0.6)));
}

TEST(Books, Gamma2IsTheSquareRoot) {
  Scene scene = looking(Vec3(0), {0, 0, -1});
  scene.world.sky = {0.04, 0.16, 0.64};
  scene.render.transfer = Transfer::gamma2;
  EXPECT_EQ(Renderer(scene).render().at(0, 0), (Pixel{.b = 204, .g = 102, .r = 51}));
}

// The ray through this pixel meets the ball at (0, 0, -1), where N.L is 9 / sqrt(217) and R.V is the same.
TEST(Books, TheLitSphereFollowsPhongsModel) {
  const Scene scene = load_scene(asset("books/challenge/01-lit-sphere.toml"), {{"render.size=1x1"}}).scene;
  EXPECT_THAT(light_of(scene), near(Color(0.2, 0.7, 0.7) * (0.1 + 0.9 * 9 / std::sqrt(217))));
}

}  // namespace
}  // namespace raydial
