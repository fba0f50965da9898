// The strips above and below the picture and the banners that float over it, each in a file of its name.
#pragma once

#include "document/editor.hpp"
#include "document/examples.hpp"
#include "document/opener.hpp"
#include "document/terms.hpp"
#include "document/tour.hpp"
#include "widgets/action.hpp"
#include "widgets/canvas.hpp"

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

class StatusLine {
 public:
  StatusLine(const Document& document, const Messages& messages, const LiveView& view)
      : document_(document), messages_(messages), view_(view) {}
  void draw() const;

 private:
  const Document& document_;
  const Messages& messages_;
  const LiveView& view_;
};

class Timeline {
 public:
  Timeline(Editor& editor, LiveView& view, Playback& playback, std::function<void()> start_export)
      : editor_(editor), view_(view), playback_(playback), start_export_(std::move(start_export)) {}
  [[nodiscard]] float height() const;
  void draw();
  /// If nothing moves yet, a model's first clip is chosen.
  void toggle_playing();

 private:
  /// The selected model if it has clips, or else the first that has; or -1.
  [[nodiscard]] int animated_object() const;
  void choose_clip(int object, int clip);
  void draw_clips(int object);
  void go_to(double time);
  void set_key();
  void draw_buttons();
  void draw_track();

  Editor& editor_;
  LiveView& view_;
  Playback& playback_;
  std::function<void()> start_export_;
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

/// Notices, errors, progress, the scene's description and the handles' switches.
class Banners {
 public:
  Banners(Editor& editor, Messages& messages, const LiveView& view, Modes& modes, const Examples& examples,
          Opener& opener)
      : editor_(editor), messages_(messages), view_(view), modes_(modes), examples_(examples), opener_(opener) {}
  void draw(const Area& area, std::span<const Activity> activities);

 private:
  void draw_description(float width);

  Editor& editor_;
  Messages& messages_;
  const LiveView& view_;
  Modes& modes_;
  const Examples& examples_;
  Opener& opener_;
};

}  // namespace raydial::ui
