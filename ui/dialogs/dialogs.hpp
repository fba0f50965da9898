// The dialogs, each in a file of its name. Those that are open close on Esc.
#pragma once

#include "dialogs/file_browser.hpp"
#include "menus/menus.hpp"

namespace raydial::ui {

class HelpDialog {
 public:
  explicit HelpDialog(const Menus& menus) : menus_(menus) {}
  void open() { is_open_ = true; }
  [[nodiscard]] bool is_open() const { return is_open_; }
  void draw(const Input& input);

 private:
  const Menus& menus_;
  bool is_open_ = false;
};

class ExportDialog {
 public:
  ExportDialog(Session& session, Exporter& exporter)
      : editor_(session.editor), messages_(session.messages), view_(session.view), exporter_(exporter) {}
  /// `stem` is what the files' names begin with, and a turntable goes round `pivot`.
  void open(const std::string& stem, const Vec3& pivot, const Playback& playback);
  [[nodiscard]] bool is_open() const { return is_open_; }
  [[nodiscard]] Size picture_size() const { return plan_.render.size; }
  void draw(const Input& input);

 private:
  void draw_types();
  void draw_fields();
  void draw_type_options();
  void draw_settings();
  [[nodiscard]] std::string summary(bool is_video) const;
  void ask_for_name();
  [[nodiscard]] std::string ending() const;

  Editor& editor_;
  Messages& messages_;
  const LiveView& view_;
  Exporter& exporter_;
  ExportPlan plan_;
  RenderSettings render_settings_;  ///< The scene's, when this was last opened.
  std::string stem_;
  std::map<exporting::Field, std::size_t> counts_;  ///< Of the scene's looks, variants and views.
  std::array<int, 2> types_{};                      ///< The one chosen for a still, and the one for frames.
  bool has_ffmpeg_ = false;
  bool is_open_ = false;
};

/// Shows the first of the questions that wait for an answer.
class QuestionDialog {
 public:
  QuestionDialog(Editor& editor, std::deque<Question>& questions) : editor_(editor), questions_(questions) {}
  void draw(const Input& input, bool may_show);

 private:
  Editor& editor_;
  std::deque<Question>& questions_;
};

/// All of them together.
class Dialogs {
 public:
  Dialogs(Session& session, Files& files, const Menus& menus)
      : session_(session),
        source_(files.source),
        help_(menus),
        export_(session, files.exporter),
        question_(session.editor, session.messages.questions) {}

  /// Opens those that have been asked for. Returns whether one was open, and so has had the keys.
  bool draw(const Input& input);

 private:
  Session& session_;
  const Source& source_;
  HelpDialog help_;
  ExportDialog export_;
  QuestionDialog question_;
  FileBrowser browser_;
};

}  // namespace raydial::ui
