// Drives the real program under Xvfb. The tests' places are those of the default layout at 1280x720.
#pragma once

#include <fmt/format.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "app/desktop.hpp"
#include "app/lacking.hpp"
#include "app/process.hpp"
#include "base/text.hpp"
#include "platform/disk.hpp"
#include "support/scenes.hpp"

namespace raydial {

using namespace std::chrono_literals;

inline const std::string scene_text =
    "version = 1\n[camera]\nposition = [0, 0, 6]\n[render]\nsamples = 1\n[[lights]]\nposition = [2, 2, 2]\n"
    "[[objects]]\ncolor = [1, 0, 0]\n[[objects]]\nshape = \"box\"\nposition = [-3, 0, 0]\n";

inline bool eventually(const std::function<bool()>& condition) {
  for (int i = 0; i < 3000; ++i, std::this_thread::sleep_for(20ms)) {
    if (condition()) return true;
  }
  return false;
}

/// A display with nothing on it yet.
class Desktop : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT("Xvfb");
    SKIP_WITHOUT("xdotool");
    ASSERT_TRUE(eventually([&] { return server.out().ends_with('\n'); }));
    display = ":" + std::string(trim(server.out()));
    folder.write("a.toml", scene_text);
  }

  void TearDown() override {
    if (!program) return;
    const Outcome outcome = program->kill(SIGTERM);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  [[nodiscard]] std::string log() const { return fs::exists(folder / "log") ? read_bytes(folder / "log") : ""; }

  [[nodiscard]] std::vector<std::string> command_for(const std::vector<std::string>& arguments) const {
    std::vector<std::string> command{
        "DISPLAY=" + display, "RAYDIAL_FRAME_LOG=log",       "RAYDIAL_SCALE=",
        "GDK_SCALE=",         "ASAN_OPTIONS=detect_leaks=0", "XDG_STATE_HOME=" + (folder / "state").string()};
    command.insert(command.end(), environment.begin(), environment.end());
    command.emplace_back(RAYDIAL_PROGRAM);
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
  }

  /// Returns once the window has drawn a frame, with a picture or without.
  void open_window(const std::vector<std::string>& arguments) {
    fs::remove(folder / "log");
    program.emplace(folder.path(), command_for(arguments));
    ASSERT_TRUE(eventually([&] { return !log().empty(); }));
  }

  /// Until the picture on show is that of the newest request.
  void wait_for_picture() const {
    ASSERT_TRUE(eventually([&] {
      const std::string lines = log();
      const auto words = split(trim(lines), ' ');
      return lines.ends_with('\n') && words.back() != "0" && words.back() == words[words.size() - 2];
    }));
  }

  void focus() const { act("mousemove 700 600 search --name Raydial$ windowfocus"); }

  void start(const std::vector<std::string>& arguments = {"a.toml"}) {
    open_window(arguments);
    wait_for_picture();
    focus();
  }

  [[nodiscard]] bool is_titled(const std::string& name) const {
    return run(folder.path(), {"DISPLAY=" + display, "xdotool", "search", "--name", name}).status == 0;
  }

  void act(const std::string& script) const {
    std::istringstream words(script);
    std::vector<std::string> command{"DISPLAY=" + display, "xdotool"};
    command.insert(command.end(), std::istream_iterator<std::string>(words), {});
    EXPECT_EQ(run(folder.path(), command).status, 0) << script;
  }

  /// Dear ImGui lays a new menu or dialog out in its first frames, and takes no click there before.
  void settle() const {
    for (int frame = 0; frame < 3; ++frame) {
      const std::size_t before = log().size();
      act("key shift");
      ASSERT_TRUE(eventually([&] { return log().size() > before; }));
    }
  }

  void click(int x, int y) const {
    act(fmt::format("mousemove {} {}", x, y));
    settle();
    act("click 1");
    settle();
  }

  [[nodiscard]] Image screen() const { return grab_screen(display); }

  /// Dialogs dim all else, such as the corner of the status line.
  void wait_for_dialog(bool is_open = true) const {
    ASSERT_TRUE(eventually([&] { return (screen().at(2, 718) != Pixel{28, 24, 22}) == is_open; }));
    settle();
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
    act("key F12");
    EXPECT_TRUE(eventually([&] { return fs::exists(file(next)); }));
    return load_image(file(next));
  }

  Scene saved() {
    const auto before = fs::last_write_time(folder / "a.toml");
    act("key ctrl+s");
    EXPECT_TRUE(eventually([&] { return fs::last_write_time(folder / "a.toml") != before; }));
    return load_scene(folder / "a.toml").scene;
  }

  [[nodiscard]] bool has_kept_edits() const {
    std::error_code ignored;
    const fs::directory_iterator kept(folder / "state/raydial/unsaved", ignored);
    return kept != fs::directory_iterator() && fs::exists(kept->path() / "scene.toml");
  }

  static Image fresh(Scene scene, Size size = {920, 672}) {
    scene.render.size = size;
    return Renderer(scene).render();
  }

  TempFolder folder;
  Process server{folder.path(),
                 {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"}};
  std::string display;
  std::vector<std::string> environment{"SDL_VIDEODRIVER=x11"};
  std::optional<Process> program;
};

/// With the window open on a ball and a box.
class Window : public Desktop {
 protected:
  void SetUp() override {
    Desktop::SetUp();
    if (!IsSkipped()) start();
  }
};

inline Image part_of(const Image& image, const Region& region) {
  Image part(region.size);
  for (int y = 0; y < region.size.height; ++y) {
    std::copy_n(&image.at(region.x, region.y + y), region.size.width, &part.at(0, y));
  }
  return part;
}

}  // namespace raydial
