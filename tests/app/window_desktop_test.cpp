// Scales, Wayland, keyboards, scripts and small screens.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Desktop, FollowsXftDpiUnlessTheViewMenuSaysOtherwise) {
  set_resources(display, "Xft.dpi:\t144\n");
  start();
  const Scene scene = load_scene(folder / "a.toml").scene;
  EXPECT_EQ(screenshot(), fresh(scene, {1280 - 540, 720 - 2 * 38}));
  choose({"View", "Scale", "100%"});
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Desktop, RunsOnWaylandInRealPixels) {
  SKIP_WITHOUT("Wayland");
  fs::permissions(folder.path(), fs::perms::owner_all);
  const std::string runtime = "XDG_RUNTIME_DIR=" + folder.path().string();
  const Process compositor(folder.path(), {"DISPLAY=" + display, runtime, "weston", "--no-config", "--socket=way",
                                           "--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman",
                                           "--width=640", "--height=360", "--scale=2"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "way"); }));
  environment = {runtime, "WAYLAND_DISPLAY=way"};
  open_window({"a.toml"});
  wait_for_picture();
  act("search --class Weston windowmove 0 0 windowfocus");
  point_at(in("picture", empty_corner));
  // Every pixel of the picture reaches the screen as it is.
  const Image picture = fresh(load_scene(folder / "a.toml").scene, {1280 - 624, 720 - 2 * 50});
  const Image middle = part_of(picture, {150, 200, {400, 250}});
  EXPECT_TRUE(eventually([&] { return part_of(screen(), {150, 250, {400, 250}}) == middle; }));
  act("click 1");  // Weston gives a window the keyboard at its first click.
  click("picture");
  act("key Delete");
  EXPECT_EQ(saved().objects.at(0).shape, Shape::box);
  EXPECT_EQ(program->kill(SIGTERM).status, 0);
  program.reset();  // Before its compositor.
}

TEST_F(Desktop, OnAzertyLettersGoByLabelAndMovingKeysByPosition) {
  SKIP_WITHOUT("setxkbmap");
  ASSERT_EQ(run(folder.path(), {"setxkbmap", "-display", display, "fr"}).status, 0);
  start();
  const auto shows_markers = [&] { return shows("light 0"); };
  act("key comma");  // Where a US keyboard has M.
  settle();
  EXPECT_TRUE(eventually(shows_markers));
  act("key m");
  EXPECT_TRUE(eventually([&] { return !shows_markers(); }));
  act("key z");  // Where a US keyboard has W.
  const Camera flown = saved_with_view().camera;
  EXPECT_LT(flown.position.z, 6);
  EXPECT_EQ(flown.roll, 0);
  type_in("FOV/0", "shift+parenleft ctrl+a shift+quotedbl shift+agrave");
  point_at(in("picture"));
  settle();
  act("click 1 key Delete ctrl+z");
  const Scene scene = saved();
  EXPECT_EQ(scene.camera.fov, 30);
  EXPECT_EQ(scene.objects.size(), 2);
}

TEST_F(Window, NumberFieldsTakeADecimalComma) {
  type_in("FOV/0", "4 5 comma 5");
  EXPECT_EQ(saved().camera.fov, 45.5);
}

TEST_F(Window, OpensDroppedFilesAndShowsTheirNamesInAnyScript) {
  // The selection's name is in the status line. Characters that the font lacks are drawn as question marks.
  const auto status_for = [&](const std::string& name) {
    const Scene scene{.camera = {.position = {0, 0, 6}}, .objects = {{.name = name}}};
    save_scene(scene, folder / (name + ".toml"));
    drop_file(display, folder / (name + ".toml"));
    EXPECT_TRUE(eventually([&] {
      return fs::exists(folder / "state/raydial/recent") &&
             platform::read_bytes(folder / "state/raydial/recent").find(name) != std::string::npos;
    }));
    settle();
    wait_for_picture();
    click("picture");
    return [this] { return part_of(screen(), {in("status").x + 160, place_of("status").y, {480, 24}}); };
  };
  const Image unknown = status_for("????")();
  const Image cyrillic = status_for("шары")();
  EXPECT_NE(cyrillic, unknown);
  SKIP_WITHOUT("Chinese-font");
  const auto chinese = status_for("红色的球");
  EXPECT_TRUE(eventually([&] { return chinese() != unknown; }));
}

TEST_F(Window, KeepsItsPictureAndItsSlidersInASmallWindow) {
  act("search --name Raydial windowsize 640 480");
  ASSERT_TRUE(eventually([&] { return screenshot().size == Size{328, 432}; }));
  slide("FOV", End::low);
  EXPECT_EQ(saved().camera.fov, 5);
}

}  // namespace
}  // namespace raydial
