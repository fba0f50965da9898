// Moving the camera, and editing.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Window, ADragAKeyAndASliderEachChangeThePicture) {
  const Image first = screenshot();
  EXPECT_EQ(first, fresh(load_scene(folder / "a.toml").scene));
  drag(700, 600, 800, 600);
  EXPECT_NE(screenshot(), first);
  act("key Home");
  EXPECT_EQ(screenshot(), first);
  drag(700, 600, 800, 600);
  EXPECT_EQ(screenshot(), fresh(saved()));
  const Camera orbited = saved().camera;
  EXPECT_NEAR(orbited.yaw, -200 * 100 / 672.0, 0.01);
  act("key w");
  EXPECT_LT(glm::length(saved().camera.position), glm::length(orbited.position));
  drag(1100, 478, 1010, 478);
  const Scene scene = saved();
  EXPECT_EQ(scene.materials.at("default").diffuse, 0);
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Desktop, AColoursSwatchHasTheLevelsThatThePictureWouldShow) {
  start({"a.toml", "--set", "materials.default.color=0.5,0.2,0"});
  EXPECT_TRUE(eventually([&] { return screen().at(1252, 430) == Pixel{0, 124, 188}; }));
}

TEST_F(Window, TypingNeverMovesTheCamera) {
  act("mousemove 1235 190 click 1 sleep 0.3 key w a s d ctrl+a 4 5 Return sleep 0.2");
  const Camera camera = saved().camera;
  EXPECT_EQ(camera, (Camera{.position = {0, 0, 6}, .fov = 45}));
}

TEST_F(Window, SelectsDragsALightAndUndoes) {
  const Image first = screenshot();
  act("mousemove 460 360 click 1");
  EXPECT_EQ(screenshot(), first) << "overlays stay out of screenshots";
  act("key Delete");
  EXPECT_EQ(saved().objects.at(0).shape, Shape::box);
  drag(751, 69, 460, 360);
  EXPECT_THAT(saved().lights[0].position, near({0, 0, 2}, 0.02));
  act("key ctrl+z ctrl+z");
  EXPECT_EQ(screenshot(), first);
  act("key ctrl+shift+z");
  EXPECT_EQ(saved().objects.size(), 1);
}

TEST_F(Window, TheExplainTabKeepsItsSlidersInSightAndTheyStayLive) {
  act("mousemove 480 330 keydown alt click 1 keyup alt");
  const auto sum = [&] { return part_of(screen(), {930, 472, {340, 40}}); };
  ASSERT_TRUE(eventually([&] { return screen().at(940, 530) == Pixel{134, 88, 56}; })) << "Its material";
  settle();
  const Image before = sum();
  EXPECT_EQ(screen().at(1265, 500), screen().at(1275, 500)) << "the tab has no scroll bar of its own";
  drag(1100, 602, 1010, 602);
  EXPECT_EQ(saved().materials.at("default").diffuse, 0);
  EXPECT_TRUE(eventually([&] { return sum() != before; }));
}

TEST_F(Desktop, OrbitsAZUpSceneOverItsPole) {
  start({"a.toml", "--set", "world.up=z", "--set", "camera.position=0,-6,0"});
  drag(800, 150, 800, 150 + 504);  // Three quarters of the height are 150 degrees.
  const Scene scene = saved();
  EXPECT_NEAR(scene.camera.pitch, -150, 0.01);
  EXPECT_GT(scene.camera.position.y, 4);
  EXPECT_THAT(Vec3(Projector(scene.camera, scene.world, {2, 2}).project({0, 0, 0}).value_or(Vec2(0)), 0),
              near({1, 1, 0}));
}

TEST_F(Desktop, TheWheelZoomsAnOrthographicCameraAndKeepsItAboveTheFloor) {
  folder.write("a.toml", scene_text + "[[objects]]\nshape = \"plane\"\nposition = [0, -1, 0]\n");
  start({"a.toml", "--set", "camera.projection=orthographic", "--set", "camera.position=0,4,4", "--set",
         "camera.pitch=-45"});
  const auto ray_at = [](const Scene& scene, const Vec2& pixel) {
    return Projector(scene.camera, scene.world, {920, 672}).ray(pixel);
  };
  const Scene before = saved();
  act("mousemove 600 324 click --repeat 12 --delay 1 5");
  const Scene after = saved();
  EXPECT_NEAR(after.camera.extent, before.camera.extent / std::pow(0.87, 12), 1e-6);
  const Ray pointed = ray_at(after, {600.5, 300.5});
  EXPECT_THAT(glm::cross(ray_at(before, {600.5, 300.5}).origin - pointed.origin, pointed.direction), near(Vec3(0)));
  EXPECT_GT(ray_at(after, {460, 672}).origin.y, -1);
}

}  // namespace
}  // namespace raydial
