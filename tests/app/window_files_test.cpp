// No work is lost, and no file holds the window up.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Window, ReloadsAndKeepsTheLastGoodScene) {
  act("key Left");
  const Image before = screenshot();
  folder.write("a.toml", scene_text + "colour = ");
  ASSERT_TRUE(eventually([&] { return shows("error"); }));
  EXPECT_EQ(screenshot(), before);
  folder.write("a.toml", scene_text + "color = [0, 1, 0]\n");
  EXPECT_TRUE(eventually([&] { return screenshot() != before; }));
  EXPECT_FALSE(shows("error"));
  EXPECT_GT(saved_with_view().camera.yaw, 0);
}

TEST_F(Window, KeepsItsSceneWhenTheFileIsDeletedAndSavesItAgain) {
  const Image before = screenshot();
  const Scene scene = load_scene(folder / "a.toml").scene;
  fs::remove(folder / "a.toml");
  ASSERT_TRUE(eventually([&] { return says("is gone from the disk"); }));
  EXPECT_EQ(screenshot(), before);
  ASSERT_TRUE(press_until("ctrl+s", [&] { return fs::exists(folder / "a.toml"); }));
  EXPECT_EQ(load_scene(folder / "a.toml").scene.objects, scene.objects);
}

TEST_F(Window, PacksItsSceneAndKeepsAnEarlierPack) {
  for (const char* name : {"a.zip", "a-2.zip"}) {
    choose({"File", "Pack for sending…"});
    wait_for_dialog();
    ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / name); }));
    ASSERT_TRUE(eventually([&] { return says(name); }));
  }
  EXPECT_EQ(fresh(load_scene(folder / "a.zip").scene, {32, 24}), fresh(load_scene(folder / "a.toml").scene, {32, 24}));
  EXPECT_TRUE(is_titled("a.toml"));
}

TEST_F(Desktop, ExportsATurntableThatLoopsAndAsksBeforeReplacingIt) {
  start({"a.toml", "--size", "32x18", "--set", "render.fps=1"});
  const auto export_turntable = [&](const std::string& type) {
    act("key ctrl+e");
    wait_for_dialog();
    const glm::ivec2 corner = in("dialog", Vec2(0));
    click("A turntable");
    click("Type/" + type);
    EXPECT_EQ(in("dialog", Vec2(0)), corner) << "the dialog stays where it is";
    click("dialog/Export…");
  };
  export_turntable("Frames");
  ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / "a-0006.png"); }));
  EXPECT_NE(load_image(folder / "a-0001.png"), load_image(folder / "a-0004.png"));
  EXPECT_THAT(saved().views, testing::IsEmpty()) << "the scene gets no path";
  EXPECT_FALSE(fs::exists(folder / "a-0007.png"));
  folder.write("a-0003.png", "earlier");
  export_turntable("Frames");
  ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / "a-2-0006.png"); }));
  EXPECT_EQ(platform::read_bytes(folder / "a-0003.png"), "earlier");
  EXPECT_TRUE(eventually([&] { return says("/a-2-"); })) << "the export is over";
  SKIP_WITHOUT("ffmpeg");
  export_turntable("MP4");
  EXPECT_TRUE(press_until("Return", [&] { return fs::exists(folder / "a.mp4"); }));
}

TEST_F(Desktop, TheExportDialogShowsItsCropAndRemembersItsSize) {
  start({"a.toml", "--set", "world.sky=1,1,1"});
  act("key ctrl+e");
  wait_for_dialog();
  const auto is_cropped = [&] {
    return color_at(in("picture", {0.06, 0.05})).r < color_at(in("picture", {0.5, 0.05})).r / 2;
  };
  EXPECT_FALSE(is_cropped());
  click("dialog/Square");
  EXPECT_TRUE(eventually(is_cropped));
  act("key Escape");
  wait_for_dialog(false);
  act("key ctrl+e");
  wait_for_dialog();
  click("dialog/Export…");
  ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / "a.png"); }));
  EXPECT_EQ(load_image(folder / "a.png").size, (Size{1080, 1080}));
}

TEST_F(Window, OffersUnsavedEditsAfterAKillAndKeepsAFileThatChangedSince) {
  click("picture");
  press("Delete");
  const Image edited = screenshot();
  ASSERT_TRUE(eventually([&] { return has_kept_edits(); }));
  program->kill(SIGKILL);
  const std::string newer = scene_text + "color = [0, 1, 0]\n";
  folder.write("a.toml", newer);
  start();
  wait_for_dialog();
  act("key Return");
  wait_for_dialog(false);
  EXPECT_TRUE(eventually([&] { return screenshot() == edited; }));
  act("key ctrl+s");
  ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / "a-2.toml"); }));
  EXPECT_EQ(platform::read_bytes(folder / "a.toml"), newer);
  EXPECT_EQ(load_scene(folder / "a-2.toml").scene.objects.size(), 1);
}

TEST_F(Window, NeverSavesOverWhatAnotherWindowSaved) {
  click("picture");
  press("Delete");
  ASSERT_TRUE(eventually([&] { return has_kept_edits(); }));
  save_scene(load_scene(folder / "a.toml", {.settings = {"render.samples=3"}}).scene, folder / "a.toml");
  wait_for_dialog();
  act("key Escape");  // Keeps the edits.
  wait_for_dialog(false);
  act("key ctrl+s");
  ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / "a-2.toml"); }));
  EXPECT_EQ(load_scene(folder / "a.toml").scene.render.samples, 3);
  EXPECT_EQ(load_scene(folder / "a-2.toml").scene.objects.size(), 1);
}

TEST_F(Desktop, OpensOnAMissingOrBrokenFileAndShowsItOnceMended) {
  fs::remove(folder / "a.toml");
  open_window({"a.toml"});
  focus();
  ASSERT_TRUE(eventually([&] { return shows("error"); }));
  folder.write("a.toml", scene_text + "colour = ");
  ASSERT_TRUE(eventually([&] { return says("a.toml:13"); }));
  folder.write("a.toml", scene_text);
  wait_for_picture();
  EXPECT_EQ(screenshot(), fresh(load_scene(folder / "a.toml").scene));
}

TEST_F(Desktop, ABadFlagStillEndsWithItsMessageInTheTerminal) {
  const Outcome outcome = run(folder.path(), command_for({"a.toml", "--set", "camera.yew=1"}));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::HasSubstr("did you mean 'yaw'?"));
  EXPECT_EQ(log(), "") << "no frame is shown first";
}

TEST_F(Desktop, ALongExportShowsItsProgressAndCanBeCancelled) {
  start({"a.toml", "--size", "4000x4000", "--samples", "60000"});
  act("key ctrl+e");
  wait_for_dialog();
  click("dialog/Export…");
  ASSERT_TRUE(press_until("Return", [&] { return shows("activities/Cancel"); }));
  settle();
  click("activities/Cancel");
  EXPECT_TRUE(eventually([&] { return !shows("activities"); }));
  EXPECT_FALSE(fs::exists(folder / "a.png"));
}

TEST_F(Desktop, AnswersAndQuitsWhileAHeavySceneIsTraced) {
  Scene scene = load_scene(folder / "a.toml").scene;
  scene.render.bounces = 64;
  scene.render.samples = 100'000;
  scene.materials["default"].transmission = 1;
  for (int i = 0; i < 200; ++i) {
    scene.objects.push_back({.position = Vec3(i % 7 - 3, i / 7 % 5 - 2, -(i / 35)), .radius = 0.6});
  }
  save_scene(scene, folder / "a.toml");
  open_window({"a.toml"});
  focus();
  ASSERT_TRUE(eventually([&] { return log().ends_with('\n') && !log().ends_with(" 0 0\n"); }));
  act("key F1");
  wait_for_dialog();
  act("key Escape");
  wait_for_dialog(false);
  act("key ctrl+q");
  EXPECT_TRUE(eventually([&] { return !program->running(); }));
}

TEST_F(Window, AsksBeforeQuittingAndSurvivesBeingShrunk) {
  act("search --name Raydial windowsize 1 1");
  ASSERT_TRUE(eventually([&] { return landmarks().find("picture").value_or(Region()).size.width < 10; }));
  act("search --name Raydial windowsize 1280 720");
  ASSERT_TRUE(eventually([&] { return place_of("picture").size.width == 920; }));
  wait_for_picture();
  click("picture");
  act("key Delete ctrl+q");
  wait_for_dialog();
  EXPECT_TRUE(program->running());
  EXPECT_TRUE(press_until("Return", [&] { return !program->running(); }));
  EXPECT_THAT(platform::read_bytes(folder / "a.toml"), testing::Not(testing::HasSubstr("sphere")));
  EXPECT_EQ(load_scene(folder / "a.toml").scene.objects.size(), 1);
}

}  // namespace
}  // namespace raydial
