// Drives the real program under Xvfb. The tests find things by the names in its file of landmarks.
#pragma once

#include <fmt/format.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "app/desktop.hpp"
#include "app/lacking.hpp"
#include "app/landmarks.hpp"
#include "app/process.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "platform/disk.hpp"
#include "scene/camera.hpp"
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

  [[nodiscard]] std::string log() const {
    return fs::exists(folder / "log") ? platform::read_bytes(folder / "log") : "";
  }

  [[nodiscard]] std::vector<std::string> command_for(const std::vector<std::string>& arguments) const {
    std::vector<std::string> command{"DISPLAY=" + display,
                                     "RAYDIAL_FRAME_LOG=log",
                                     "RAYDIAL_LANDMARKS=landmarks",
                                     "RAYDIAL_SCALE=",
                                     "GDK_SCALE=",
                                     "SDL_MOUSE_DOUBLE_CLICK_TIME=60000",
                                     "ASAN_OPTIONS=detect_leaks=0",
                                     "XDG_STATE_HOME=" + (folder / "state").string()};
    command.insert(command.end(), environment.begin(), environment.end());
    command.emplace_back(RAYDIAL_PROGRAM);
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
  }

  /// Returns once the window has drawn a frame, with a picture or without.
  void open_window(const std::vector<std::string>& arguments) {
    fs::remove(folder / "log");
    fs::remove(folder / "landmarks");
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

  void focus() const {
    point_at(in("picture", empty_corner));
    act("search --name Raydial$ windowfocus");
    settle();
  }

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

  [[nodiscard]] LandmarkFile landmarks() const { return LandmarkFile(folder / "landmarks"); }
  [[nodiscard]] bool shows(const std::string& name) const { return landmarks().find(name).has_value(); }
  [[nodiscard]] bool says(const std::string& words) const { return landmarks().mentions(words); }

  /// Waits for it to be in sight.
  [[nodiscard]] Region place_of(const std::string& name) const {
    std::optional<Region> found;
    if (!eventually([&] { return (found = landmarks().find(name)).has_value(); })) {
      throw std::runtime_error("the window does not show " + name);
    }
    return *found;
  }

  /// A point of it, as shares of its width and height.
  [[nodiscard]] glm::ivec2 in(const std::string& name, const Vec2& share = Vec2(0.5)) const {
    const Region region = place_of(name);
    return Vec2(region.x, region.y) + share * Vec2(region.size.width, region.size.height);
  }

  /// Where a point of the scene is seen through the scene's own camera.
  [[nodiscard]] glm::ivec2 seen_at(const Vec3& point) const {
    const Scene scene = load_scene(folder / "a.toml").scene;
    return in("picture", Vec2(0)) +
           glm::ivec2(Projector(scene.camera, scene.world, place_of("picture").size).project(point).value());
  }

  /// Until all input so far has been taken and its changes are made. Dear ImGui lays a new menu or dialog out in its
  /// first frames, and takes no click there before, so this also has a few drawn.
  void settle() const {
    constexpr int sdl_f7 = 0x40000040;
    for (const int key : {0, 1}) {
      std::optional<Stopwatch> since_sent;
      ASSERT_TRUE(eventually([&] {
        // A key is lost if it comes before the window has the focus.
        if (!since_sent || since_sent->seconds() > 2) {
          act(fmt::format("key F{}", 7 + key));
          since_sent.emplace();
        }
        const LandmarkFile frame = landmarks();
        return frame.released_key == sdl_f7 + key && frame.is_settled;
      }));
    }
  }

  void press(const std::string& keys) const {
    act("key " + keys);
    settle();
  }

  void point_at(glm::ivec2 place) const { act(fmt::format("mousemove {} {}", place.x, place.y)); }

  void click_at(glm::ivec2 place) const {
    point_at(place);
    settle();
    act("click 1");
    settle();
  }

  /// What has just come may still be finding its place.
  void click(const std::string& name) const {
    ASSERT_TRUE(eventually([&] {
      const Region before = place_of(name);
      point_at({before.x + before.size.width / 2, before.y + before.size.height / 2});
      settle();
      const Region after = landmarks().find(name).value_or(before);  // A submenu that has opened loses its name.
      return after.x == before.x && after.y == before.y && after.size == before.size;
    })) << name;
    act("click 1");
    settle();
  }

  /// No other two clicks make one, since `settle` puts keys between them.
  void double_click_at(glm::ivec2 place) const {
    point_at(place);
    settle();
    act("click --repeat 2 --delay 30 1");
    settle();
  }

  void choose(std::initializer_list<const char*> menu_path) const {
    for (const std::string step : menu_path) click("menu/" + step);
  }

  void type_in(const std::string& field, const std::string& keys) const {
    click(field);
    press("ctrl+a " + keys + " Return");
  }

  /// Types plain words.
  void type(std::string_view words) const {
    std::string keys;
    for (const char c : words) {
      keys += c == ' '   ? "space "
              : c == '.' ? "period "
              : c == '/' ? "slash "
              : c == '-' ? "minus "
                         : std::string{c, ' '};
    }
    press(keys);
  }

  /// Takes the first thing that the command search finds.
  void search(std::string_view words) const {
    press("ctrl+k");
    type(words);
    press("Return");
  }

  [[nodiscard]] Image screen() const { return grab_screen(display); }

  [[nodiscard]] Pixel color_at(glm::ivec2 place) const { return screen().at(place.x, place.y); }

  void wait_for_dialog(bool is_open = true) const {
    ASSERT_TRUE(eventually([&] { return shows("dialog") == is_open; }));
    settle();
  }

  /// Leaves the button down.
  void pull(glm::ivec2 from, glm::ivec2 by) const {
    point_at(from);
    settle();
    act("mousedown 1");
    for (const glm::ivec2 place : {from + by / 2, from + by}) {
      point_at(place);
      settle();
    }
  }

  void drag(glm::ivec2 from, glm::ivec2 by) const {
    pull(from, by);
    act("mouseup 1");
    settle();
  }

  void orbit() const { drag(in("picture", empty_corner), {100, 0}); }

  enum class End { low, high };

  void slide(const std::string& row, End end) const {
    const Region slider = place_of(row + "/slider");
    drag(in(row + "/slider"), {(end == End::low ? -1 : 1) * (slider.size.width / 2 + 5), 0});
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

  /// The scene as it is seen, with the view for its camera.
  Scene saved_with_view() {
    press("ctrl+Home");
    return saved();
  }

  Scene saved() {
    const auto before = fs::last_write_time(folder / "a.toml");
    act("key ctrl+s");
    EXPECT_TRUE(eventually([&] { return fs::last_write_time(folder / "a.toml") != before; }));
    settle();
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

  static constexpr Vec2 empty_corner{0.76, 0.86};  ///< Of the picture.

  TempFolder folder;
  /// On a busy machine xdotool may hold a key for long, and it must not repeat.
  Process server{
      folder.path(),
      {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset", "-ardelay", "60000"}};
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
