// The strips above and below the picture and the banners that float over it, each in a file of its name.
#pragma once

#include "menus/menus.hpp"
#include "widgets/area.hpp"

namespace raydial::ui {

class MenuBar {
 public:
  MenuBar(Editor& editor, const Menus& menus) : editor_(editor), menus_(menus) {}
  void draw();

 private:
  void draw_actions(const std::vector<Action>& actions);

  Editor& editor_;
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

/// Notices, errors, progress, the scene's description and the active tool.
class Banners {
 public:
  Banners(Session& session, Files& files, Toolbox& tools) : session_(session), files_(files), tools_(tools) {}
  void draw(const Area& area, std::span<const Activity> activities);

 private:
  void draw_description(float width);
  void draw_tools();
  void draw_error(const std::string& error, float width);
  void draw_refusal(const std::string& folder, float width);

  Session& session_;
  Files& files_;
  Toolbox& tools_;
  std::set<std::string> declined_folders_;
};

/// All of them together.
class Bars {
 public:
  Bars(Session& session, Studies& studies, Files& files, Toolbox& tools, const Menus& menus)
      : banners(session, files, tools),
        session_(session),
        studies_(studies),
        menu_bar_(session.editor, menus),
        timeline_(session),
        terms_bar_(session.document, studies.terms),
        tour_bar_(studies.tour) {}

  /// Draws the menu bar and the status line, and returns the room between them.
  Area draw_frame();
  /// Draws the strips that are open at the foot of `room`, and returns what is left of it.
  Area draw_strips(Area room);

  Banners banners;

 private:
  const Session& session_;
  const Studies& studies_;
  MenuBar menu_bar_;
  Timeline timeline_;
  TermsBar terms_bar_;
  TourBar tour_bar_;
};

}  // namespace raydial::ui
