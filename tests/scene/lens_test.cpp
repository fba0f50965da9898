// Focal lengths, the shifted lens of an upright camera, and the setting that orbits.
#include <raydial/inspect.hpp>

#include "scene/camera.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

TEST(Lens, FiftyMillimetresSpanTheAnglesOfAPhotographersTable) {
  Scene scene;
  apply_setting(scene, "camera.focal_length=50");
  EXPECT_NEAR(scene.camera.fov, 26.99, 0.01);
  const TempFolder folder;
  scene = folder.load("a.toml", "version = 1\ncamera = { focal_length = 50, fov_axis = \"horizontal\" }").scene;
  EXPECT_NEAR(scene.camera.fov, 39.60, 0.01);
  EXPECT_NEAR(focal_length(scene.camera), 50, 1e-9);
  save_scene(scene, folder / "b.toml");
  EXPECT_EQ(load_scene(folder / "b.toml").scene.camera, scene.camera);
}

TEST(OrbitSetting, CarriesTheCameraAboutTheSubjectAndKeepsItInTheMiddle) {
  for (const Up up : {Up::y, Up::z}) {
    const Mat3 axes = from_y_up(up);
    const Vec3 middle(1, 2, 3);
    for (const auto& [angles, wanted] : {std::pair("90", Vec3(4, 0, 0)), std::pair("180, 30", Vec3(0, 2, -3.4641)),
                                         std::pair("0,200", Vec3(0, 4, 0))}) {
      Scene scene;
      scene.world.up = up;
      scene.objects.push_back({.position = middle});
      scene.camera = {.position = middle + axes * Vec3(0, 0, 4), .look_at = middle};
      apply_setting(scene, std::string("orbit=") + angles);
      EXPECT_NEAR(glm::distance(scene.camera.position, middle + axes * wanted), 0, 1e-4) << angles;
      const Projector view(scene.camera, scene.world, {200, 100});
      EXPECT_NEAR(glm::distance(*view.project(middle), Vec2(100, 50)), 0, 1e-6) << angles;
    }
  }
  Scene scene;
  for (const char* bad : {"orbit=", "orbit=left", "orbit=1,", "orbit=1,2,3"}) {
    EXPECT_THROW(apply_setting(scene, bad), UsageError) << bad;
  }
}

TEST(Lens, AnUprightCameraKeepsVerticalsParallelAndItsTargetInTheMiddle) {
  for (const Up up : {Up::y, Up::z}) {
    const Mat3 axes = from_y_up(up);
    const Camera camera{.position = axes * Vec3(1, 1, 5), .roll = 9, .look_at = axes * Vec3(0, 4, 0), .upright = true};
    const Projector view(camera, {.up = up}, {200, 100});
    EXPECT_NEAR(view.project(axes * Vec3(2, 0, 0))->x, view.project(axes * Vec3(2, 7, 0))->x, 1e-9);
    EXPECT_NEAR(glm::distance(*view.project(*camera.look_at), Vec2(100, 50)), 0, 1e-9);
    const Ray ray = view.ray({30, 80});
    EXPECT_NEAR(glm::distance(*view.project(ray.origin + ray.direction), Vec2(30, 80)), 0, 1e-9);
  }
}

TEST(Lens, AnUprightCameraLooksWhereItsPitchSaysAtAnyPitch) {
  for (int pitch = -180; pitch <= 180; pitch += 5) {
    const Projector shifted({.pitch = 1.0 * pitch, .upright = true}, {}, {64, 64});
    EXPECT_THAT(shifted.ray({32, 32}).direction, near(Projector({.pitch = 1.0 * pitch}, {}, {64, 64}).forward, 1e-9));
  }
}

TEST(Lens, TheKernelsPickingAndExplainAgreeUnderAShift) {
  Scene scene{.camera = {.position = {0, 0, 6}, .pitch = 25, .upright = true},
              .render = {.size = {64, 48}, .samples = 1},
              .objects = {{.shape = Shape::box, .position = {2, 3, 0}, .size = {1, 4, 1}}}};
  Inspector inspector;
  const Traceable traceable = inspector.prepare(scene);
  const CameraView sight{scene.camera, scene.render.size};
  // The coarse picture has pixels of another shape, as a preview may.
  for (const Size size : {sight.size, Size{32, 16}}) {
    const Raster<int> objects = inspector.object_map(traceable, sight, size, {0, 0, size});
    EXPECT_GT(std::ranges::count(objects.pixels, 0), 20);
    for (int i = 0; i < size.width * size.height; ++i) {
      const Vec2 pixel =
          (Vec2(glm::ivec2(i % size.width, i / size.width)) + 0.5) * Vec2(64, 48) / Vec2(size.width, size.height);
      ASSERT_EQ(objects.pixels[i] == 0, inspector.pick(traceable, sight, pixel).has_value()) << i;
    }
  }
  const Projector view(scene.camera, scene.world, sight.size);
  EXPECT_THAT(explained(scene, {45, 10}).first.ray.direction, near(view.ray({45.5, 10.5}).direction, 1e-5));
}

TEST(Lens, AnUprightCameraFramesWhatItIsGiven) {
  Camera camera{.yaw = 30, .pitch = -35, .upright = true};
  const Bounds bounds{{-1, 0, -2}, {1, 5, 2}};
  frame_bounds(camera, {}, bounds, {100, 60});
  double furthest = 0;
  for (int i = 0; i < 8; ++i) {
    const Vec2 offset = glm::abs(*Projector(camera, {}, {100, 60}).project(bounds.corner(i)) / Vec2(50, 30) - 1.0);
    furthest = std::max({furthest, offset.x, offset.y});
  }
  EXPECT_NEAR(furthest, 1 / 1.08, 1e-6);
}

}  // namespace
}  // namespace raydial
