// What the user can ask for by menu or key. Each is declared once; the menus, the keys and the F1 list all walk this.
#pragma once

#include "context.hpp"
#include "input.hpp"

namespace raydial::ui {

enum class Menu { file, edit, view, help };

inline constexpr std::array menus{Menu::file, Menu::edit, Menu::view, Menu::help};

struct Action {
  using Test = bool (*)(const Context&);

  const char* label;
  std::vector<Keystroke> keys;
  void (*run)(Context&);
  Test enabled = [](const Context& /*always*/) { return true; };
  Test ticked = [](const Context& /*never*/) { return false; };
  bool starts_group = false;

  Action& only_if(Test test) {
    enabled = test;
    return *this;
  }
  Action& ticked_if(Test test) {
    ticked = test;
    return *this;
  }
  Action& after_line() {
    starts_group = true;
    return *this;
  }
};

const std::vector<Action>& actions(Menu menu);

/// As in "Ctrl+Shift+Z".
std::string keys_text(const Action& action);

}  // namespace raydial::ui
