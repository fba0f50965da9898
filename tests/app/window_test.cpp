// Drives the real program under Xvfb. Places are those of the default layout at 1280x720.
#include <fmt/format.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "app/process.hpp"
#include "base/text.hpp"
#include "io/disk.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

const std::string scene_text =
    "version = 1\n[camera]\nposition = [0, 0, 6]\n[render]\nsamples = 1\n[[lights]]\nposition = [2, 2, 2]\n"
    "[[objects]]\ncolor = [1, 0, 0]\n[[objects]]\nshape = \"box\"\nposition = [-3, 0, 0]\n";

bool eventually(const std::function<bool()>& condition) {
  for (int i = 0; i < 1500; ++i, std::this_thread::sleep_for(20ms)) {
    if (condition()) return true;
  }
  return false;
}

class Window : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(eventually([&] { return server.out().ends_with('\n'); }));
    display = "DISPLAY=:" + std::string(trim(server.out()));
    folder.write("a.toml", scene_text);
    start();
  }

  void TearDown() override {
    const Outcome outcome = program->kill(SIGTERM);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  void launch(const std::vector<std::string>& arguments) {
    fs::remove(folder / "log");
    std::vector<std::string> command{display,
                                     "SDL_VIDEODRIVER=x11",
                                     "RAYDIAL_SCALE=1",
                                     "RAYDIAL_FRAME_LOG=log",
                                     "ASAN_OPTIONS=detect_leaks=0",
                                     "XDG_STATE_HOME=" + (folder / "state").string(),
                                     RAYDIAL_PROGRAM};
    command.insert(command.end(), arguments.begin(), arguments.end());
    program.emplace(folder.path(), command);
    ASSERT_TRUE(
        eventually([&] { return fs::exists(folder / "log") && read_bytes(folder / "log").ends_with(" 1 1\n"); }));
  }

  void start() {
    launch({"a.toml"});
    act("mousemove 700 600 search --name ^a.toml.-.Raydial$ windowfocus");
  }

  void act(const std::string& script) const {
    std::istringstream words(script);
    std::vector<std::string> command{display, "xdotool"};
    command.insert(command.end(), std::istream_iterator<std::string>(words), {});
    EXPECT_EQ(run(folder.path(), command).status, 0) << script;
  }

  void drag(int x, int y, int to_x, int to_y) const {
    act(fmt::format("mousemove {} {} mousedown 1 mousemove {} {} sleep 0.05 mousemove {} {} mouseup 1", x, y,
                    (x + to_x) / 2, (y + to_y) / 2, to_x, to_y));
  }

  /// Presses a key until something has happened. A dialog may take a moment to come or go.
  [[nodiscard]] bool press_until(const std::string& key, const std::function<bool()>& done) const {
    for (int i = 0; i < 30 && !done(); ++i) {
      act("key " + key);
      for (int wait = 0; wait < 100 && !done(); ++wait) std::this_thread::sleep_for(20ms);
    }
    return done();
  }

  Image screenshot() {
    const auto file = [&](int number) { return folder / fmt::format("a-{:04}.bmp", number); };
    int next = 1;
    while (fs::exists(file(next))) ++next;
    EXPECT_TRUE(press_until("F12", [&] { return fs::exists(file(next)); }));
    return load_image(file(next));
  }

  Scene saved() {
    const auto before = fs::last_write_time(folder / "a.toml");
    EXPECT_TRUE(press_until("ctrl+s", [&] { return fs::last_write_time(folder / "a.toml") != before; }));
    return load_scene(folder / "a.toml").scene;
  }

  static Image fresh(Scene scene) {
    scene.render.size = {920, 672};
    return Renderer(scene).render();
  }

  TempFolder folder;
  Process server{folder.path(), {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"}};
  std::string display;
  std::optional<Process> program;
};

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
  drag(1100, 454, 1010, 454);
  const Scene scene = saved();
  EXPECT_EQ(scene.materials.at("default").diffuse, 0);
  EXPECT_EQ(screenshot(), fresh(scene));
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

TEST_F(Window, ReloadsAndKeepsTheLastGoodScene) {
  act("key Left");
  const Image before = screenshot();
  folder.write("a.toml", scene_text + "colour = ");
  std::this_thread::sleep_for(700ms);
  EXPECT_EQ(screenshot(), before);
  folder.write("a.toml", scene_text + "color = [0, 1, 0]\n");
  EXPECT_TRUE(eventually([&] { return screenshot() != before; }));
  EXPECT_GT(saved().camera.yaw, 0);
}

TEST_F(Window, KeepsItsSceneWhenTheFileIsDeletedAndSavesItAgain) {
  const Image before = screenshot();
  const Scene scene = load_scene(folder / "a.toml").scene;
  fs::remove(folder / "a.toml");
  std::this_thread::sleep_for(500ms);
  EXPECT_EQ(screenshot(), before);
  ASSERT_TRUE(press_until("ctrl+s", [&] { return fs::exists(folder / "a.toml"); }));
  EXPECT_EQ(load_scene(folder / "a.toml").scene.objects, scene.objects);
}

TEST_F(Window, ExportsATurntableThatLoops) {
  program->kill(SIGTERM);
  Scene scene = load_scene(folder / "a.toml").scene;
  scene.render.size = {32, 18};
  scene.render.fps = 1;
  save_scene(scene, folder / "a.toml");
  start();
  act("key ctrl+e sleep 1 mousemove 690 303 sleep 0.3 click 1 sleep 0.5 mousemove 480 463 sleep 0.3 click 1");
  ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / "a-0006.png"); }));
  EXPECT_NE(load_image(folder / "a-0001.png"), load_image(folder / "a-0004.png"));
  EXPECT_THAT(saved().views, testing::IsEmpty()) << "the scene gets no path";
  EXPECT_FALSE(fs::exists(folder / "a-0007.png"));
}

TEST_F(Window, StepsThroughTheExamples) {
  program->kill(SIGTERM);
  launch({});
  const auto shows = [&](const std::string& name) {
    return run(folder.path(), {display, "xdotool", "search", "--name", name, "windowfocus"}).status == 0;
  };
  ASSERT_TRUE(shows("welcome"));
  act("key n");
  ASSERT_TRUE(eventually([&] { return shows("01-normals"); }));
  act("key b");
  EXPECT_TRUE(eventually([&] { return shows("welcome"); }));
}

TEST_F(Window, OffersUnsavedEditsAfterAKill) {
  act("mousemove 460 360 click 1 key Delete");
  const Image edited = screenshot();
  ASSERT_TRUE(eventually([&] {
    std::error_code ignored;
    const fs::directory_iterator kept(folder / "state/raydial/unsaved", ignored);
    return kept != fs::directory_iterator() && fs::exists(kept->path() / "scene.toml");
  }));
  program->kill(SIGKILL);
  start();
  EXPECT_TRUE(eventually([&] {
    act("sleep 0.3 key Return sleep 0.3");
    return screenshot() == edited;
  }));
}

TEST_F(Window, AsksBeforeQuittingAndSurvivesBeingShrunk) {
  act("search --name Raydial windowsize 1 1 sleep 0.3 windowsize 1280 720 sleep 0.3");
  act("mousemove 460 360 click 1 key Delete Escape sleep 0.5");
  EXPECT_TRUE(program->running());
  EXPECT_TRUE(press_until("Return", [&] { return !program->running(); }));
  EXPECT_THAT(read_bytes(folder / "a.toml"), testing::Not(HasSubstr("sphere")));
  EXPECT_EQ(load_scene(folder / "a.toml").scene.objects.size(), 1);
}

}  // namespace
}  // namespace raydial
