// The command search. A setting that is chosen in it stays over the picture as a row of its own, so it need not be
// found in the panel.
#pragma once

#include "menus/menus.hpp"
#include "search/commands.hpp"
#include "widgets/area.hpp"

namespace raydial::ui {

class SearchBox {
 public:
  SearchBox(Session& session, const Menus& menus, Opener& opener) : session_(session), menus_(menus), opener_(opener) {}

  void draw(const Area& picture, const Input& input);
  /// Returns whether one was on show.
  bool put_setting_away() { return std::exchange(draw_setting_, {}) != nullptr; }

 private:
  void open();
  void find();
  void draw_box(const Input& input);
  /// Returns whether one was clicked.
  bool draw_found(bool follows_keys);
  void draw_help();
  void draw_setting(const Area& picture);

  Session& session_;
  const Menus& menus_;
  Opener& opener_;
  std::vector<Command> commands_;
  std::string typed_;
  std::vector<int> found_;
  int lit_ = 0;                         ///< The place in `found_` that Enter takes.
  std::pair<int, std::string> helped_;  ///< A command, and its help.
  std::function<void()> draw_setting_;
};

}  // namespace raydial::ui
