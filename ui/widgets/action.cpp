#include "widgets/action.hpp"

#include <fmt/format.h>

#include "widgets/widgets.hpp"

namespace raydial::ui {

std::string keys_text(const Action& action) {
  constexpr std::array names{"Esc", "Enter", "Tab", "Space", "Home", "Del", "F1", "F2", "F12", "PgUp", "PgDn"};
  std::vector<std::string> all;
  for (const Keystroke& stroke : action.keys) {
    const int code = static_cast<int>(stroke.key);
    const std::string name = stroke.key < Key::escape ? std::string(1, static_cast<char>(std::toupper(code)))
                                                      : names.at(code - static_cast<int>(Key::escape));
    all.push_back(fmt::format("{}{}{}", stroke.ctrl ? "Ctrl+" : "", stroke.shift ? "Shift+" : "", name));
  }
  return fmt::format("{}", fmt::join(all, ", "));
}

bool menu_item(const Action& action) {
  const bool chosen =
      ImGui::MenuItem(label_of(action.label).c_str(), keys_text(action).c_str(), action.ticked(), action.enabled());
  landmarks().note_last_item(action.label);
  return chosen;
}

const Action* popup_menu(const char* id, const std::vector<Action>& actions) {
  const Action* chosen = nullptr;
  if (!ImGui::BeginPopup(id)) return chosen;
  for (const Action& action : actions) {
    if (!action.choices && menu_item(action)) chosen = &action;
  }
  ImGui::EndPopup();
  return chosen;
}

}  // namespace raydial::ui
