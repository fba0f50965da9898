// What the user can ask for by menu or key. Each is declared once; the menus, the keys and the F1 list all walk these.
#pragma once

#include <functional>

#include "document/editor.hpp"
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

struct Menus {
  std::vector<Action> file;
  std::vector<Action> edit;
  std::vector<Action> shapes;
  std::vector<Action> lights;
  std::vector<Action> view;
  std::vector<Action> inspect;
  std::vector<Action> help;
};

/// As in "Ctrl+Shift+Z".
std::string keys_text(const Action& action);

/// An item of a menu. Returns whether the user chose it.
bool menu_item(const Action& action);

/// Shows once `ImGui::OpenPopup(id)` has been called, and has the editor run the chosen action.
void popup_menu(const char* id, const std::vector<Action>& actions, Editor& editor);

}  // namespace raydial::ui
