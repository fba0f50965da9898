// All that is inside the window, with no knowledge of SDL: it takes input, and gives Dear ImGui's drawing and the
// pictures. It owns the document and the panels, and connects them.
#pragma once

#include "document/scene_at_time.hpp"
#include "panels/bars.hpp"
#include "panels/dialogs.hpp"
#include "panels/tabs.hpp"
#include "viewport/viewport.hpp"
#include "widgets/file_browser.hpp"

namespace raydial::ui {

class Workspace {
 public:
  /// `data` holds the examples. `tell` is given the first file's errors or warnings.
  Workspace(const Hardware& hardware, const fs::path& data, const Wake& wake, const Files::Tell& tell);

  void open(const fs::path& file, std::vector<std::string> settings) { files_.open(file, std::move(settings)); }
  void drop(const fs::path& file);
  void ask_to_quit();
  /// Unsaved edits are offered again at the next start, unless the user has chosen to quit without them. When this
  /// returns, nothing that is still running holds any of the user's work.
  void close();

  /// To be called several times a second. Returns whether to draw.
  bool tick();

  /// Between Dear ImGui's NewFrame and Render. Its units must be the screen's pixels.
  std::vector<Layer> draw(const Input& input);

  /// Whether the next frame should follow at once.
  [[nodiscard]] bool animating() const { return playback_.playing || viewport_.is_flying() || tour_.is_moving(); }
  [[nodiscard]] bool quitting() const { return quitting_; }
  [[nodiscard]] std::string title() const;
  /// The scale chosen in the View menu, if any, which overrides the desktop's.
  [[nodiscard]] std::optional<double> chosen_scale() const { return scale_; }
  /// The number of the newest request for a picture, and that of the one on show.
  [[nodiscard]] long request() const { return view_.request(); }
  [[nodiscard]] const Frame* shown_frame() const { return view_.frame().get(); }
  [[nodiscard]] long shown_request() const { return view_.frame() ? view_.frame()->request : 0; }

 private:
  // In menus.cpp.
  std::vector<Action> file_actions();
  std::vector<Action> edit_actions();
  std::vector<Action> combining_actions(Shape shape);
  Action addition(const std::string& label, const std::function<void()>& add);
  std::vector<Action> shape_actions();
  std::vector<Action> light_actions();
  std::vector<Action> view_actions();
  std::vector<Action> scale_actions();
  std::vector<Action> inspect_actions();
  void frame_selection();
  void stand_up(QuarterTurn turn);

  void reset_for_new_scene();
  void start_export();
  std::vector<Activity> activities();
  void take_screenshot();
  void cancel_or_quit();
  void take_keys(const Input& input);
  void draw_side_panel();
  std::vector<Layer> lay_out();
  /// Returns whether one was open.
  bool draw_dialogs(const Input& input);

  Document document_;
  Messages messages_;
  Modes modes_;
  Playback playback_;
  Menus menus_;
  Editor editor_{document_};
  Examples examples_;
  Files files_;
  LiveView view_;
  PinnedPixel pin_;
  Comparer comparer_;
  Exporter exporter_;
  Terms terms_;
  Tour tour_;
  Measurer measurer_;
  Ruler ruler_;
  SceneAtTime scene_at_time_;
  Opener opener_{document_, messages_, files_, comparer_, modes_};

  Viewport viewport_;
  CameraSection camera_section_{editor_, view_, modes_, playback_};
  LightsSection lights_section_{editor_, opener_, menus_.lights};
  MaterialSection material_section_{editor_, opener_};
  ModelSection model_section_{editor_};
  RenderSection render_section_;
  WorldSection world_section_{editor_, view_};
  ObjectList object_list_{editor_, menus_.shapes, [this] { frame_selection(); }};
  InspectTab inspect_tab_{editor_, view_, modes_, measurer_, ruler_, [this](QuarterTurn turn) { stand_up(turn); }};
  ObjectSection object_section_{editor_};
  ExplainTab explain_tab_{document_, pin_, modes_, material_section_, lights_section_};
  CompareTab compare_tab_{editor_, comparer_, pin_, opener_};
  MenuBar menu_bar_{editor_, menus_};
  StatusLine status_line_{document_, messages_, view_};
  Timeline timeline_{editor_, view_, playback_, [this] { start_export(); }};
  TermsBar terms_bar_{document_, terms_};
  TourBar tour_bar_{tour_};
  Banners banners_{editor_, messages_, view_, modes_, examples_, opener_};
  HelpDialog help_dialog_{menus_};
  ExportDialog export_dialog_{editor_, messages_, exporter_};
  QuestionDialog question_dialog_{editor_, messages_.questions};
  FileBrowser browser_;

  std::optional<double> scale_ = remembered_scale();
  Stopwatch since_progress_;
  bool wants_screenshot_ = false;
  bool was_typing_ = false;
  bool quitting_ = false;
};

}  // namespace raydial::ui
