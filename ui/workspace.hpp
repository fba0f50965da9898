// The whole window, but for the system's side of it: it takes input, and gives Dear ImGui's drawing and the pictures.
#pragma once

#include "viewport/viewport.hpp"

namespace raydial::ui {

class Workspace {
 public:
  /// `data` holds the examples. `wake` may be called from any thread when there is something new to draw.
  Workspace(const Hardware& hardware, const fs::path& data, const std::function<void()>& wake);

  void open(const fs::path& file, std::vector<std::string> settings) { context_.files.open(file, std::move(settings)); }
  void drop(const fs::path& file);
  void ask_to_quit();
  /// Unsaved edits are offered again at the next start, unless the user has chosen to quit without them.
  void close();

  /// To be called several times a second. Returns whether to draw.
  bool tick();

  /// Between Dear ImGui's NewFrame and Render. `density` is the screen's pixels to one of its units.
  std::vector<Layer> draw(const Input& input, float density);

  [[nodiscard]] bool animating() const { return context_.animating; }
  [[nodiscard]] bool quitting() const { return context_.quitting; }
  [[nodiscard]] std::string title() const;
  /// The number of the newest request for a picture, and that of the one on show.
  [[nodiscard]] long request() const { return request_; }
  [[nodiscard]] long shown_request() const { return context_.frame ? context_.frame->request : 0; }

 private:
  struct Compared {
    std::shared_ptr<const Picture> picture;
    std::shared_ptr<const Comparison> result;
  };

  std::vector<Layer> lay_out(float density);
  void take_keys(const Input& input, bool had_popup);
  void cancel_or_quit();
  void keep_comparison_fresh();
  void take_screenshot();

  Context context_;
  Viewport viewport_;
  Job<Compared> comparison_;
  FileWatch picture_watch_;
  Stopwatch since_watching_;
  bool was_typing_ = false;
  long request_ = 0;
  LiveRenderer renderer_;
};

}  // namespace raydial::ui
