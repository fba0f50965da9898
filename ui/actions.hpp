// What the user can ask for by menu or key. Each is declared once; the menus, the keys and the F1 list all walk this.
#pragma once

#include "context.hpp"
#include "input.hpp"

namespace raydial::ui {

enum class Menu { file, edit, view, help };

struct Action {
  Menu menu;
  const char* label;
  std::vector<Keystroke> keys;
  void (*run)(Context&);
  bool (*enabled)(const Context&) = nullptr;
  bool (*checked)(const Context&) = nullptr;
  bool starts_group = false;
};

const std::vector<Action>& actions();

/// As in "Ctrl+Shift+Z".
std::string keys_text(const Action& action);

/// A picture is compared with the scene, and anything else is opened.
void open_any(Context& context, const fs::path& file);

void add_shape(Context& context, Shape shape);
void add_light(Context& context, LightType type);
void browse_for_comparison(Context& context);

const std::vector<std::string>& picture_extensions();

}  // namespace raydial::ui
