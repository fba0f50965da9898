// The strips above and below the picture and the banners that float over it, each in a file of its name.
#pragma once

#include "menus/menus.hpp"
#include "widgets/area.hpp"

namespace raydial::ui {

class MenuBar {
 public:
  MenuBar(Session& session, const Menus& menus) : editor_(session.editor), modes_(session.modes), menus_(menus) {}
  void draw();

 private:
  void draw_actions(const std::vector<Action>& actions);
  void draw_search_button();

  Editor& editor_;
  Modes& modes_;
  const Menus& menus_;
  std::map<std::string, std::vector<Action>> choices_;  ///< Of the open menu's own menus, by label.
  std::pair<const Action*, std::string> helped_;        ///< The one under the mouse, and its help.
};

void draw_status_line(const Document& document, const LiveView& view);

class Timeline {
 public:
  explicit Timeline(Session& session)
      : session_(session), editor_(session.editor), view_(session.view), playback_(session.playback) {}
  [[nodiscard]] float height() const;
  void draw();

 private:
  void draw_clips(int object);
  void go_to(double time);
  void set_key();
  void draw_buttons();
  void draw_track();

  Session& session_;
  Editor& editor_;
  LiveView& view_;
  Playback& playback_;
  bool was_playing_ = false;  ///< In the last frame.
  double span_ = 1;           ///< The seconds that the track shows, held still during a drag.
  int held_key_ = -1;
};

class TermsBar {
 public:
  TermsBar(const Document& document, Terms& terms) : document_(document), terms_(terms) {}
  [[nodiscard]] static float height();
  void draw();

 private:
  const Document& document_;
  Terms& terms_;
};

class TourBar {
 public:
  explicit TourBar(Tour& tour) : tour_(tour) {}
  [[nodiscard]] static float height();
  void draw();

 private:
  Tour& tour_;
};

/// A thumbnail for each of the files that are stepped through.
class FolderStrip {
 public:
  FolderStrip(Editor& editor, Folder& folder) : editor_(editor), folder_(folder) {}
  [[nodiscard]] static float height();
  void draw();

 private:
  Editor& editor_;
  Folder& folder_;
  fs::path scrolled_to_;
};

/// Notices, errors, progress, the scene's description and the active tool.
class Banners {
 public:
  Banners(Session& session, const Studies& studies, Files& files, Toolbox& tools)
      : session_(session), studies_(studies), files_(files), tools_(tools) {}
  void draw(const Area& area, std::span<const Activity> activities);

 private:
  void draw_description(float width);
  void draw_tools();
  void draw_error(const std::string& error, float width);
  void draw_refusal(const std::string& folder, float width);
  void draw_missing(const std::vector<std::string>& files, float width);

  Session& session_;
  const Studies& studies_;
  Files& files_;
  Toolbox& tools_;
  std::set<std::string> declined_folders_;
  std::vector<std::string> declined_files_;
};

/// All of them together.
class Bars {
 public:
  Bars(Session& session, Studies& studies, Files& files, Toolbox& tools, const Menus& menus)
      : banners(session, studies, files, tools),
        session_(session),
        studies_(studies),
        folder_(files.folder),
        menu_bar_(session, menus),
        timeline_(session),
        terms_bar_(session.document, studies.terms),
        tour_bar_(studies.tour),
        folder_strip_(session.editor, files.folder) {}

  /// Draws the menu bar and the status line, and returns the room between them. A lesson has its own `status`.
  Area draw_frame(const std::function<void()>& status = {});
  /// Draws the strips that are open at the foot of `room`, and returns what is left of it.
  Area draw_strips(Area room);

  Banners banners;

 private:
  const Session& session_;
  const Studies& studies_;
  const Folder& folder_;
  MenuBar menu_bar_;
  Timeline timeline_;
  TermsBar terms_bar_;
  TourBar tour_bar_;
  FolderStrip folder_strip_;
};

}  // namespace raydial::ui
