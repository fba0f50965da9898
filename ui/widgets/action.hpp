// What the user can ask for by menu or key. Each is declared once; the menus, the keys and the F1 list all walk these.
#pragma once

#include <functional>

#include "widgets/input.hpp"

namespace raydial::ui {

struct Action {
  using Test = std::function<bool()>;

  std::string label;
  std::vector<Keystroke> keys;
  std::function<void()> run;
  Test enabled = [] { return true; };
  Test ticked = [] { return false; };
  bool starts_group = false;
  /// If there are any, this only opens them as a menu. They are listed when it does.
  std::function<std::vector<Action>()> choices;
  std::function<std::string()> help;

  Action& only_if(Test test) {
    enabled = std::move(test);
    return *this;
  }
  Action& ticked_if(Test test) {
    ticked = std::move(test);
    return *this;
  }
  Action& after_line() {
    starts_group = true;
    return *this;
  }
};

inline Keystroke ctrl(char letter) { return {key(letter), true}; }
inline Keystroke ctrl_shift(char letter) { return {key(letter), true, true}; }

/// Turns a flag on and off, and is ticked while it is on.
inline Action flag_action(const char* label, std::vector<Keystroke> keys, bool& flag) {
  return Action{label, std::move(keys), [&flag] { flag = !flag; }}.ticked_if([&flag] { return flag; });
}

/// As in "Ctrl+Shift+Z".
std::string keys_text(const Action& action);

/// An item of a menu. Returns whether the user chose it.
bool menu_item(const Action& action);

/// Shows once `ImGui::OpenPopup(id)` has been called, and returns the action that is chosen, or null.
const Action* popup_menu(const char* id, const std::vector<Action>& actions);

}  // namespace raydial::ui
