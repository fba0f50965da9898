// Moving the camera, and editing.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Window, ADragAKeyAndASliderEachChangeThePicture) {
  const Image first = screenshot();
  EXPECT_EQ(first, fresh(load_scene(folder / "a.toml").scene));
  orbit();
  EXPECT_NE(screenshot(), first);
  act("key Home");
  EXPECT_EQ(screenshot(), first);

  orbit();
  const Scene orbited = saved_with_view();
  EXPECT_EQ(screenshot(), fresh(orbited));
  EXPECT_NEAR(orbited.camera.yaw, -200 * 100 / 672.0, 0.01);
  act("key w");
  EXPECT_LT(glm::length(saved_with_view().camera.position), glm::length(orbited.camera.position));

  slide("Diffuse", End::low);
  const Scene scene = saved();
  EXPECT_EQ(scene.materials.at("default").diffuse, 0);
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Window, TheCameraLightAndPhongSlidersAreAllInSight) {
  for (const char* name :
       {"Camera/Position/0", "Camera/Yaw/slider", "Camera/FOV/slider", "Keep this view", "Lights/Position/0",
        "Lights/Intensity/slider", "Ambient/slider", "Diffuse/slider", "Specular/slider", "Shininess/slider"}) {
    const Region place = place_of(name);
    EXPECT_LE(place.y + place.size.height, place_of("status").y) << name;
  }
}

TEST_F(Desktop, AColoursSwatchHasTheLevelsThatThePictureWouldShow) {
  start({"a.toml", "--set", "materials.default.color=0.5,0.2,0"});
  EXPECT_TRUE(eventually([&] { return color_at(in("Material/swatch")) == Pixel{0, 124, 188}; }));
}

TEST_F(Window, TypingNeverMovesTheCamera) {
  type_in("FOV/0", "w a s d ctrl+a 4 5");
  EXPECT_EQ(saved_with_view().camera, (Camera{.position = {0, 0, 6}, .fov = 45}));
}

TEST_F(Window, SelectsDragsALightAndUndoes) {
  const Image first = screenshot();
  click("picture");
  EXPECT_EQ(screenshot(), first) << "overlays stay out of screenshots";
  act("key Delete");
  EXPECT_EQ(saved().objects.at(0).shape, Shape::box);
  drag(in("light 0"), in("picture") - in("light 0"));
  EXPECT_THAT(saved().lights[0].position, near({0, 0, 2}, 0.02));
  act("key ctrl+z ctrl+z");
  EXPECT_EQ(screenshot(), first);
  act("key ctrl+shift+z");
  EXPECT_EQ(saved().objects.size(), 1);
}

TEST_F(Window, TheExplainTabKeepsItsSlidersInSightAndTheyStayLive) {
  point_at(seen_at({0.2, 0.3, 0.9}));
  act("keydown alt click 1 keyup alt");
  ASSERT_TRUE(eventually([&] { return shows("panel/Sum"); }));
  settle();
  const Region label = place_of("panel/Sum");
  const auto sum = [&] { return part_of(screen(), {label.x, label.y, {340, 2 * label.size.height}}); };
  const Image before = sum();
  EXPECT_TRUE(shows("Its material") && shows("Shininess/slider"));
  slide("Diffuse", End::low);
  EXPECT_EQ(saved().materials.at("default").diffuse, 0);
  EXPECT_TRUE(eventually([&] { return sum() != before; }));
}

TEST_F(Window, TheExplainTabUnfoldsTheStepsOfTheHit) {
  point_at(seen_at({0.2, 0.3, 0.9}));
  act("keydown alt click 1 keyup alt");
  ASSERT_TRUE(eventually([&] { return shows("Hit steps"); }));
  EXPECT_FALSE(says("the centre"));
  click("Hit steps");
  EXPECT_TRUE(eventually([&] { return says("the centre"); }));
}

TEST_F(Window, TheBooksMaterialsAreUnderMore) {
  click("Material/More");
  click("Material/Model/list");
  click("Fuzzed mirror");
  slide("Fuzz", End::high);
  const Scene scene = saved();
  EXPECT_EQ(scene.materials.at("default").model, MaterialModel::fuzzed_mirror);
  EXPECT_EQ(scene.materials.at("default").fuzz, 1);
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Desktop, OrbitsAZUpSceneOverItsPole) {
  start({"a.toml", "--set", "world.up=z", "--set", "camera.position=0,-6,0"});
  drag(in("picture", {0.95, 0.2}),
       {0, 3 * place_of("picture").size.height / 4});  // Three quarters of the height are 150 degrees.
  const Scene scene = saved_with_view();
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
  const Scene before{.camera = {.position = {0, 4, 4}, .pitch = -45, .projection = Projection::orthographic}};
  const glm::ivec2 pixel(600, 300);
  point_at(in("picture", Vec2(0)) + pixel);
  act("click --repeat 12 --delay 1 5");
  const Scene after = saved_with_view();
  EXPECT_NEAR(after.camera.extent, before.camera.extent / std::pow(0.87, 12), 1e-6);
  const Ray pointed = ray_at(after, Vec2(pixel) + 0.5);
  EXPECT_THAT(glm::cross(ray_at(before, Vec2(pixel) + 0.5).origin - pointed.origin, pointed.direction), near(Vec3(0)));
  EXPECT_GT(ray_at(after, {460, 672}).origin.y, -1);
}

}  // namespace
}  // namespace raydial
