// The window's loop. It sleeps until there is input or a new picture.

#include "commands.hpp"
#include "facade/system.hpp"
#include "files/listing.hpp"
#include "terminal.hpp"
#include "widgets/toolkit.hpp"
#include "window/frame_log.hpp"
#include "window/imgui_bridge.hpp"
#include "window/keyboard.hpp"
#include "window/screen.hpp"
#include "workspace.hpp"

namespace raydial::app {
namespace {

constexpr int tick_ms = 120;
// Without a GPU nothing else paces the frames, and they would starve the tracing.
constexpr double shortest_frame_ms = 12;
constexpr double tooltip_ms = 400;
constexpr double hidden_ms = 1000;
constexpr double idle_ms = 2000;
constexpr int frames_to_settle = 3;  // Dear ImGui sizes a new window in its second frame.

/// Beside the program when it is installed, and inside its folder when it is built.
fs::path data_folder() {
  const std::unique_ptr<char, void (*)(void*)> base(SDL_GetBasePath(), SDL_free);
  const fs::path program = base ? base.get() : "./";
  std::error_code ignored;
  return (fs::exists(program / "share/raydial", ignored) ? program / "share/raydial"
                                                         : program / RAYDIAL_DATA_FROM_PROGRAM)
      .lexically_normal();
}

class Loop {
 public:
  Loop(const Options& options, const fs::path& data, const std::vector<fs::path>& files)
      : screen_(files.front().filename().string() + " - Raydial", data / "raydial.png"),
        bridge_(screen_.window(), screen_.renderer()),
        toolkit_(data / "fonts", options.hardware.simd, [this] { wake(); }),
        workspace_(
            options.hardware, data, [this] { wake(); }, std::bind_front(&Loop::tell, this)) {
    if (!options.pictures.empty()) workspace_.open_after_scene(options.pictures.front());
    workspace_.open(files, {.overrides = options.settings, .allow = options.allow});
    if (!options.settings.empty()) wait_for_reading();
    if (status_ == done) SDL_ShowWindow(screen_.window());
  }

  [[noreturn]] void run() {
    while (!workspace_.quitting() && !platform::is_interrupted() && status_ == done) {
      const bool busy = frames_owed_ > 0 || workspace_.animating();
      const double since_drawn = log_.now() - drawn_at_;
      SDL_WaitEventTimeout(nullptr, busy ? std::max(static_cast<int>(shortest_frame_ms - since_drawn), 0) : tick_ms);
      const bool urgent = take_events();
      const long shown = workspace_.session().view.shown_request();
      if (workspace_.tick()) {
        frames_owed_ = std::max(frames_owed_, workspace_.session().view.shown_request() == shown ? 2 : 1);
      }
      if (tooltip_due_ && log_.now() > *tooltip_due_) {
        tooltip_due_.reset();
        frames_owed_ = frames_to_settle;
      }
      const bool due =
          workspace_.session().view.shown_request() != shown || log_.now() - drawn_at_ >= shortest_frame_ms - 1;
      if (urgent || (due && (frames_owed_ > 0 || workspace_.animating()))) draw();
      if (log_.now() - drawn_at_ > idle_ms && std::exchange(trimmed_after_, drawn_at_) != drawn_at_) {
        platform::return_free_memory();
      }
    }
    SDL_HideWindow(screen_.window());
    workspace_.close();
    // Taking things down in order would wait for whatever is being traced or read, and none of that is wanted any more.
    std::fflush(nullptr);
    std::_Exit(status_);
  }

 private:
  /// A bad setting is found only as the file is read, and a window should not flash up before its error. A file that
  /// is slow to read gets its window all the same, for the progress bar.
  void wait_for_reading() {
    for (const Stopwatch watch; !has_read_ && watch.milliseconds() < hidden_ms; SDL_Delay(2)) workspace_.tick();
  }

  /// A bad file can be mended while the window waits, but a bad flag cannot.
  void tell(const std::vector<Diagnostic>& found, bool is_bad_usage) {
    print(found);
    has_read_ = true;
    if (is_bad_usage) status_ = bad_usage;
  }

  void wake() {
    SDL_Event event{.type = SDL_USEREVENT};
    if (!woken_.exchange(true)) SDL_PushEvent(&event);
  }

  /// Each press and release gets a frame of its own, so that the quickest click or drag is seen in the right order.
  /// Returns whether that frame is needed now.
  bool take_events() {
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
      const bool is_step = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP ||
                           event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
      if (is_step && pointer_changed_) return true;
      SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
      if (event.type == SDL_POLLSENTINEL) continue;
      if (event.type == SDL_USEREVENT) {
        woken_ = false;
        frames_owed_ = std::max(frames_owed_, 1);
        continue;
      }
      handle(event);
      if (is_step) return true;
    }
    return false;
  }

  void handle(const SDL_Event& event) {
    frames_owed_ = frames_to_settle;
    tooltip_due_ = log_.now() + tooltip_ms;
    if (!input_at_) input_at_ = log_.now();
    pointer_changed_ |= event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEWHEEL || event.type == SDL_TEXTINPUT;
    bridge_.take(event, screen_.density());
    keyboard_.take(event);
    if (event.type == SDL_KEYUP) log_.note_release(event.key.keysym.sym);
    if (event.type == SDL_QUIT) workspace_.ask_to_quit();
    if (event.type == SDL_DROPFILE) dropped_.emplace_back(event.drop.file);
    if (event.type == SDL_DROPCOMPLETE) workspace_.drop(std::exchange(dropped_, {}));
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
  }

  void draw() {
    drawn_at_ = log_.now();
    frames_owed_ = std::max(frames_owed_ - 1, 0);
    pointer_changed_ = false;
    if (toolkit_.refresh(static_cast<float>(workspace_.session().modes.scale.value_or(screen_.scale())))) {
      bridge_.forget_fonts();
      frames_owed_ = frames_to_settle;
    }
    bridge_.begin_frame();
    if (log_.wants_landmarks()) toolkit_.landmarks.start_frame();
    screen_.draw(workspace_.draw(keyboard_.next_frame()));
    bridge_.draw();
    toolkit_.finish_frame();
    SDL_RenderPresent(screen_.renderer());
    if (const std::string title = workspace_.title(); std::exchange(title_, title) != title) {
      SDL_SetWindowTitle(screen_.window(), title.c_str());
    }
    log_.write(std::exchange(input_at_, {}).value_or(drawn_at_), workspace_.session(), toolkit_.landmarks);
  }

  Screen screen_;
  ImguiBridge bridge_;
  Keyboard keyboard_;
  FrameLog log_;
  std::atomic<bool> woken_ = false;
  ui::Toolkit toolkit_;
  ui::Workspace workspace_;
  ExitStatus status_ = done;
  bool has_read_ = false;
  std::string title_;
  std::vector<fs::path> dropped_;  ///< Files that are dropped together come one by one.
  int frames_owed_ = frames_to_settle;
  bool pointer_changed_ = false;
  double drawn_at_ = 0;
  double trimmed_after_ = 0;  ///< The `drawn_at_` of the last rest in which memory was returned.
  std::optional<double> input_at_;
  std::optional<double> tooltip_due_;
};

}  // namespace

ExitStatus run_window(const Options& options) {
  const fs::path data = data_folder();
  std::vector<fs::path> names(options.files.begin(), options.files.end());
  if (names.empty()) names = {data / "welcome.toml"};
  const std::vector<fs::path> files = ui::files_meant_by(names);
  platform::catch_interruptions();
  std::optional<Loop> loop;
  try {
    loop.emplace(options, data, files);
  } catch (const Error& /*no window*/) {
    Options opening = options;
    opening.files = {files.front().string()};
    load(opening);  // If the file is bad too, that is the first thing to mend.
    throw;
  }
  loop->run();
}

}  // namespace raydial::app
