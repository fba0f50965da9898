// The fast estimator, held against answers known on paper and against the plain one.
#include "integrators/cache/learner.hpp"
#include "render/shot.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// A closed box, seen from inside, whose walls reflect `albedo` and glow with 1.
Scene glowing_room(double albedo, int bounces) {
  Scene scene{.camera = {.position = {0.3, 0.2, 1}, .yaw = 20},
              .render = {.size = {32, 32}, .samples = 16, .indirect = Indirect::path, .bounces = bounces}};
  scene.materials["default"] = {.color = Color(albedo), .specular = 0, .emission = Color(1)};
  scene.objects.push_back({.shape = Shape::box, .size = {4, 3, 5}});
  return scene;
}

/// A room with one small window under an even sky, and a glossy ball in it.
Scene room_with_window() {
  Scene scene{.world = {.sky = Color(20)},
              .camera = {.position = {0, 0, 1.8}, .yaw = -20},
              .render = {.size = {48, 32}, .samples = 16, .indirect = Indirect::path}};
  scene.lights.push_back({.type = LightType::environment});
  scene.materials["default"] = {.color = Color(0.7), .specular = 0};
  scene.materials["ball"] = {.color = {0.8, 0.3, 0.2}, .model = MaterialModel::pbr, .roughness = 0.2};
  scene.objects = {{.shape = Shape::difference, .name = "room"},
                   {.shape = Shape::box, .parent = "room", .size = Vec3(4.2)},
                   {.shape = Shape::box, .parent = "room", .size = Vec3(4)},
                   {.shape = Shape::box, .parent = "room", .position = {-2, 0.5, 0}, .size = Vec3(0.8)},
                   {.position = {1, -1.3, -1}, .material = "ball", .radius = 0.7}};
  return scene;
}

LinearImage estimated(Scene scene, Estimator estimator, int samples) {
  scene.render.estimator = estimator;
  scene.render.samples = samples;
  return Renderer(scene).render_linear();
}

double mean_green(const LinearImage& image) {
  double sum = 0;
  for (const glm::vec3& pixel : image.pixels) sum += pixel.y;
  return sum / static_cast<double>(image.pixels.size());
}

double distance_between(const LinearImage& a, const LinearImage& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::pow(a.pixels[i].y - b.pixels[i].y, 2);
  return std::sqrt(sum / static_cast<double>(a.pixels.size()));
}

TEST(RadianceCache, HoldsTheLightOfJustSoManyBounces) {
  for (const int bounces : {4, 8, 20}) {
    const double series = (1 - std::pow(0.8, bounces + 1)) / (1 - 0.8);
    EXPECT_NEAR(mean_green(estimated(glowing_room(0.8, bounces), Estimator::fast, 16)), series, 0.02 * series)
        << bounces;
  }
}

TEST(RadianceCache, GivesARoomFarLessNoiseAndTheSameLight) {
  const Scene scene = room_with_window();
  const LinearImage truth = estimated(scene, Estimator::plain, 2048);
  const LinearImage fast = estimated(scene, Estimator::fast, 16);
  EXPECT_LT(distance_between(fast, truth), 0.4 * distance_between(estimated(scene, Estimator::plain, 16), truth));
  EXPECT_NEAR(mean_green(fast), mean_green(truth), 0.05 * mean_green(truth));
}

TEST(RadianceCache, OnlyGuidesLateSamplesWhichThenHaveNoBias) {
  Scene scene = room_with_window();
  scene.render.size = {16, 16};
  const double late =
      2 * mean_green(estimated(scene, Estimator::fast, 2048)) - mean_green(estimated(scene, Estimator::fast, 1024));
  const double truth = mean_green(estimated(scene, Estimator::plain, 8192));
  EXPECT_NEAR(late, truth, 0.015 * truth);
  Engine engine;
  const render::Shot shot(engine, render::prepare_on(engine, scene), {scene.camera, scene.render.size});
  RadianceLearner learner(shot.flat, shot.camera);
  EXPECT_TRUE(learner.stage_for(engine, 1023, {})->cache->ends_paths);
  EXPECT_FALSE(learner.stage_for(engine, 1024, {})->cache->ends_paths);
}

TEST(RadianceCache, LetsNoLightThroughAThinWall) {
  Scene scene = glowing_room(0.8, 8);
  scene.materials["default"].emission = Color(0);
  scene.objects.push_back(
      {.shape = Shape::square, .position = {0, 0, -1}, .rotation = EulerAngles{0, 90, 0}, .side = 9});
  scene.lights.push_back({.intensity = 100, .position = {0, 0, -1.5}});
  EXPECT_EQ(mean_green(estimated(scene, Estimator::fast, 16)), 0);
}

TEST(RadianceCache, KeepsTheSidesOfAWallApartInTheCellsThatItRunsThrough) {
  Scene scene = glowing_room(0.7, 8);
  scene.materials["default"].emission = Color(0);
  scene.camera = {.position = {0, 0, 2.4}, .projection = Projection::orthographic, .extent = 2};
  scene.objects.push_back({.shape = Shape::box, .size = {0.02, 4, 6}});
  scene.lights.push_back({.position = {-0.8, 0.8, 0.5}});
  Renderer renderer(scene);
  const double lit = mean_green(renderer.render_linear({.region = Region{0, 0, {15, 32}}}));
  EXPECT_LT(mean_green(renderer.render_linear({.region = Region{17, 0, {15, 32}}})), 0.002 * lit);
}

TEST(RadianceCache, DependsOnNeitherThreadsNorRegions) {
  Scene scene = room_with_window();
  scene.render.samples = 20;
  const Image whole = Renderer(scene, {.threads = 1}).render();
  Renderer renderer(scene, {.threads = 3});
  EXPECT_EQ(renderer.render(), whole);
  const Image part = renderer.render({.region = Region{21, 13, {9, 1}}});
  for (int x = 0; x < part.size.width; ++x) EXPECT_EQ(part.at(x, 0), whole.at(21 + x, 13));
}

TEST(RadianceCache, LeavesASceneInTheOpenAlone) {
  Scene scene = room_with_window();
  scene.objects = {{.material = "ball"}, {.shape = Shape::plane, .position = {0, -1, 0}}};
  EXPECT_EQ(estimated(scene, Estimator::fast, 4), estimated(scene, Estimator::plain, 4));
}

TEST(RadianceCache, IsToldOfByExplain) {
  Scene scene = glowing_room(0.5, 8);
  scene.render.samples = 1;
  const LinearImage image = Renderer(scene).render_linear();
  int endings = 0;
  for (int x = 0; x < 8; ++x) {
    const inspect::Explanation explanation = explained(scene, {x, 9});
    EXPECT_THAT(explanation.first.color, near(Vec3(image.at(x, 9)), 1e-4));
    const auto& cache = explanation.first.hit.value().cache;
    if (!cache) continue;
    ++endings;
    EXPECT_THAT(cache->light, near(Color(2), 0.25)) << "the glow, and all its bounces";
  }
  EXPECT_GE(endings, 6);
}

}  // namespace
}  // namespace raydial
