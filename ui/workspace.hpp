// All that is inside the window, with no knowledge of SDL: it takes input, and gives Dear ImGui's drawing and the
// pictures. It owns the parts, lays them out and gives each its turn.
#pragma once

#include "bars/bars.hpp"
#include "dialogs/dialogs.hpp"
#include "panels/side_panel.hpp"
#include "search/search_box.hpp"
#include "viewport/viewport.hpp"

namespace raydial::ui {

class Workspace {
 public:
  /// `data` holds the examples. `tell` is given the first file's errors or warnings.
  Workspace(const Hardware& hardware, const fs::path& data, const Wake& wake, const Reader::Tell& tell);

  /// Opens the first, and lets the user step through the others.
  void open(const std::vector<fs::path>& files, const Settings& settings) { files_.folder.open(files, settings); }
  /// The picture is compared with the scene that is opened next, or lights it.
  void open_after_scene(const fs::path& picture) { files_.opener.open_after_scene(picture); }
  void drop(const std::vector<fs::path>& files) {
    session_.editor.later([this, files] { files_.opener.open_all(files); });
  }
  void ask_to_quit() {
    session_.editor.later([this] { files_.ask_to_quit(); });
  }
  [[nodiscard]] bool quitting() const { return files_.quitting(); }
  /// When this returns, nothing that is still running holds any of the user's work.
  void close() { files_.close(); }

  /// To be called several times a second. Returns whether to draw.
  bool tick();
  /// Between Dear ImGui's NewFrame and Render. Its units must be the screen's pixels.
  std::vector<Layer> draw(const Input& input);
  /// Whether the next frame should follow at once.
  [[nodiscard]] bool animating() const {
    return session_.playback.playing || viewport_.steering.is_flying() || studies_.tour.is_moving();
  }

  [[nodiscard]] std::string title() const;
  [[nodiscard]] const Session& session() const { return session_; }

 private:
  void start_afresh();
  std::vector<Activity> activities();
  std::vector<Layer> lay_out(const Input& input);
  std::vector<Layer> lay_out_lesson(const Input& input);
  void show_scene();
  /// Takes back the innermost thing that is going on, and never more than one.
  void cancel();
  void take_keys(const Input& input);

  Session session_;
  Studies studies_{session_};
  Files files_;
  Toolbox tools_{session_, studies_};
  Classroom classroom_{session_};
  Menus menus_{session_, studies_, files_, tools_, classroom_};
  Viewport viewport_{session_, studies_, tools_};
  SidePanel panel_{session_, studies_, tools_, files_.opener, menus_};
  Bars bars_{session_, studies_, files_, tools_, menus_};
  Dialogs dialogs_{session_, files_, menus_};
  SearchBox search_{session_, menus_, files_.opener};
  Stopwatch since_progress_;
  bool was_typing_ = false;
  bool scene_rests_ = false;  ///< Its picture has been given up for a lesson's.
};

}  // namespace raydial::ui
