#include "export/frame_files.hpp"
#include "render/sweep.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

class EveryMethod : public testing::TestWithParam<Indirect> {};

TEST_P(EveryMethod, GivesTheVerySamePixelsOnAnyThreadsAndInRegions) {
  Scene scene = random_scene(5, true);
  scene.render.samples = 2;
  scene.render.indirect = GetParam();
  scene.camera.aperture = 0.05;
  const LinearImage whole = Renderer(scene, {.threads = 1}).render_linear();
  for (const glm::vec3& pixel : whole.pixels) ASSERT_TRUE(std::isfinite(pixel.r + pixel.g + pixel.b));
  Renderer other(scene, {.threads = 3});
  for (const Region& region : {Region{0, 0, whole.size}, Region{13, 7, {37, 21}}, Region{82, 50, {1, 1}}}) {
    const LinearImage part = other.render_linear({.region = region});
    for (int y = 0; y < region.size.height; ++y) {
      ASSERT_TRUE(std::equal(&part.at(0, y), &part.at(0, y) + region.size.width, &whole.at(region.x, region.y + y)));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryMethod,
                         testing::Values(Indirect::none, Indirect::occlusion, Indirect::radiosity, Indirect::photons,
                                         Indirect::path));

TEST(Renderer, FillsPicturesOfAnySize) {
  for (const Size size : {Size{1, 1}, {3, 17}, {17, 3}, {31, 33}}) {
    const Scene scene{.world = {.sky = {1, 0, 0}}, .render = {.size = size}};
    EXPECT_THAT(Renderer(scene).render().pixels,
                testing::AllOf(testing::SizeIs(size.width * size.height), testing::Each(Pixel{.r = 255})));
  }
}

TEST(Renderer, KeepsItsSceneWhenGivenABadOne) {
  Scene scene = random_scene(0, false);
  Renderer renderer(scene);
  const Image before = renderer.render();
  scene.objects[1].position.x = NAN;
  EXPECT_THROW(renderer.set_scene(scene), Error);
  EXPECT_THROW(renderer.render({.region = Region{80, 0, {9, 9}}}), UsageError);
  EXPECT_EQ(renderer.render(), before);
}

TEST(Renderer, SolvesRadiosityAnewWhenTheSectionMoves) {
  Scene scene = looking({0, 2, 6}, Vec3(0));
  scene.camera.fov = 40;
  scene.render = {.size = {40, 30}, .samples = 1, .indirect = Indirect::radiosity, .bounces = 1};
  scene.objects = {{.shape = Shape::square, .position = {0, -1, 0}, .side = 3},
                   {.shape = Shape::square, .rotation = EulerAngles{0, 90, 0}, .color = {1, 0, 0}}};
  scene.lights = {{.position = {0, 2, 5}}};
  scene.world.section = Section{{0.4, 0, 0}, {1, 0, 0}};
  Renderer renderer(scene);
  renderer.render();
  // Most of the red wall goes, and its light on the floor must go too.
  scene.world.section->point.x = -0.3;
  renderer.set_scene(scene);
  EXPECT_EQ(renderer.render(), Renderer(scene).render());
}

TEST(Relighting, RetracesOnlyWhatAnEditTouches) {
  Engine engine;
  Scene scene = random_scene(2, true);
  render::RelightMemory memory;
  std::shared_ptr<const PreparedScene> prepared;
  const auto stale = [&] {
    prepared = render::prepare_on(engine, scene, prepared.get());
    const render::Shot shot(engine, prepared, {scene.camera, scene.render.size});
    memory.update(engine.kernels(), shot, scene.camera);
    const std::pair found(!memory.has_hits(), memory.stale_lights());
    render::sweep(engine, shot, {.memory = &memory});
    return found;
  };
  EXPECT_EQ(stale(), std::pair(true, 4));
  scene.materials["default"].specular = scene.lights[1].intensity = scene.objects[2].color.r = 0.123;
  EXPECT_EQ(stale(), std::pair(false, 0));
  scene.lights[1].position.x += 1;
  EXPECT_EQ(stale(), std::pair(false, 1));
  const MeshBvh* bvh = prepared->geometry->flat.meshes[0].bvh;
  scene.objects.back().position.x += 1;
  EXPECT_EQ(stale(), std::pair(true, 4));
  EXPECT_EQ(prepared->geometry->flat.meshes[0].bvh, bvh);
}

TEST(Denoising, BringsFewSamplesNearerToMany) {
  Scene scene = load_scene(asset("examples/11-cornell-box.toml"), {{"render.size=96x96", "render.samples=256"}}).scene;
  const Image converged = Renderer(scene).render();
  scene.render.samples = 4;
  scene.render.estimator = Estimator::plain;
  EXPECT_LT(share_alike(Renderer(scene).render(), converged, 10), 0.5);
  scene.render.denoise = true;
  const Image denoised = Renderer(scene).render();
  EXPECT_GT(share_alike(denoised, converged, 10), 0.89);
  EXPECT_EQ(Renderer(scene).render({.region = Region{40, 50, {2, 2}}}).at(0, 0), denoised.at(40, 50));
}

TEST(Frames, AreListedAndNamed) {
  EXPECT_THAT(exporting::parse_frames("105,1-6x2,3"), testing::ElementsAre(1, 3, 5, 105));
  for (const char* bad : {"", "0", "5-1", "1-", "1x2", "1-9x0", "1.5", "1-1e9"}) {
    EXPECT_THROW(exporting::parse_frames(bad), UsageError) << bad;
  }
  EXPECT_EQ(exporting::frame_file("a#/b-####.png", 12), "a#/b-0012.png");
}

}  // namespace
}  // namespace raydial
