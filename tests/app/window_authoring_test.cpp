// The window saves what was authored, and only that.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Desktop, LookingAroundIsNotSavedUntilTheViewIsKept) {
  Scene scene = load_scene(folder / "a.toml").scene;
  scene.camera.look_at = Vec3(0, 0.5, 0);
  save_scene(scene, folder / "a.toml");
  start();
  const Image first = screenshot();
  orbit();
  press("w 5");
  EXPECT_FALSE(says("Unsaved edits"));
  EXPECT_EQ(saved().camera, scene.camera);
  click("Keep this view");
  EXPECT_TRUE(says("Unsaved edits"));
  const Scene kept = saved();
  EXPECT_NE(kept.camera.yaw, 0);
  EXPECT_EQ(screenshot(), fresh(kept));
  act("key ctrl+z");
  EXPECT_EQ(screenshot(), first);
  EXPECT_EQ(saved().camera, scene.camera);
}

TEST_F(Window, ALensThatIsTypedAfterALookAroundLeavesTheScenesCameraWhereItIs) {
  orbit();
  type_in("FOV/0", "4 0");
  EXPECT_EQ(saved().camera, (Camera{.position = {0, 0, 6}, .fov = 40}));
  EXPECT_NE(saved_with_view().camera.yaw, 0) << "and the view too";
}

TEST_F(Window, ATypedCameraIsAskedAboutOnQuitting) {
  type_in("Camera/Position/2", "9");
  act("key ctrl+q");
  wait_for_dialog();
  EXPECT_TRUE(press_until("Return", [&] { return !program->running(); }));
  EXPECT_EQ(load_scene(folder / "a.toml").scene.camera.position, Vec3(0, 0, 9));
}

TEST_F(Desktop, TheCommandLineIsSavedOnlyWhereItWasThenEdited) {
  const Scene written = load_scene(folder / "a.toml").scene;
  start({"a.toml", "--size", "32x18", "--samples", "2", "--set", "objects.1.color=0,0,1", "--set", "camera.fov=70"});
  click("picture");
  press("Delete");
  Scene scene = saved();
  EXPECT_EQ(scene.render, written.render);
  EXPECT_EQ(scene.camera, written.camera);
  EXPECT_THAT(scene.objects, testing::ElementsAre(written.objects[1]));
  EXPECT_TRUE(eventually([&] { return says("2 samples"); })) << "they still hold for this run";

  type_in("Samples/0", "3");
  scene = saved();
  EXPECT_EQ(scene.render.samples, 3);
  EXPECT_EQ(scene.render.size, written.render.size);
  scene.description = "Reloaded";
  save_scene(scene, folder / "a.toml");
  ASSERT_TRUE(eventually([&] { return says("Reloaded a.toml"); }));
  EXPECT_EQ(saved().render, scene.render);
}

TEST_F(Window, EscOnlyCancels) {
  click("picture");
  ASSERT_TRUE(says("is selected"));
  press("Escape Escape Escape");
  EXPECT_FALSE(says("is selected") || shows("dialog"));
  EXPECT_TRUE(program->running());
}

TEST_F(Desktop, OutlivesItsTerminalUnderNohup) {
  environment.emplace_back("nohup");
  start();
  program->send(SIGHUP);
  click("picture");
  EXPECT_TRUE(says("is selected"));
}

TEST_F(Desktop, AnExportNeverReplacesAPictureThatTheSceneReads) {
  save_image(Image({2, 2}), folder / "a.png");
  const std::string texture = platform::read_bytes(folder / "a.png");
  folder.write("a.toml", scene_text + "[materials.default]\ntexture = \"a.png\"\n");
  start({"a.toml", "--size", "32x18"});
  act("key ctrl+e");
  wait_for_dialog();
  click("dialog/Export…");
  click("dialog/Save");
  ASSERT_TRUE(eventually([&] { return shows("dialog/Replace") || shows("error"); }));
  settle();
  if (shows("dialog/Replace")) click("dialog/Replace");
  EXPECT_TRUE(eventually([&] { return shows("error"); }));
  EXPECT_EQ(platform::read_bytes(folder / "a.png"), texture);
}

}  // namespace
}  // namespace raydial
