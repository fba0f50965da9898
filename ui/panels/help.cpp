#include "actions.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 15> gestures{{
    {"Left drag", "Orbit"},
    {"Middle drag, Shift+drag", "Pan"},
    {"Right drag", "Look around"},
    {"Wheel", "Towards the cursor"},
    {"Ctrl+wheel", "Field of view"},
    {"W A S D", "Fly; faster with Shift"},
    {"Q E", "Down and up"},
    {"Arrows", "Yaw and pitch"},
    {"Z X", "Roll"},
    {"Click", "Select"},
    {"Double click", "Orbit around this point"},
    {"Alt+click", "Explain this pixel"},
    {"Click a number", "Type it; or drag it"},
    {"Drop a file", "Open it; a picture is compared"},
    {"Esc", "Cancel, or else quit"},
}};

void entry(std::string_view keys, std::string_view meaning, float column) {
  const float left = ImGui::GetCursorPosX();
  text(keys, colors::accent);
  ImGui::SameLine(0, 0);
  ImGui::SetCursorPosX(left + em(column));
  text(meaning);
}

void list_actions(std::initializer_list<Menu> listed, float column) {
  for (const Menu menu : listed) {
    for (const Action& action : actions(menu)) {
      if (!action.keys.empty()) entry(keys_text(action), action.label, column);
    }
  }
}

}  // namespace

void draw_help(Context& context) {
  if (!begin_dialog("help", context.shows_help, "Mouse and keys", {62, 0})) return;
  ImGui::BeginGroup();
  for (const auto& [keys, meaning] : gestures) entry(keys, meaning, 10.2F);
  ImGui::EndGroup();
  ImGui::SameLine(em(25));
  ImGui::BeginGroup();
  list_actions({Menu::view, Menu::help}, 3.2F);
  ImGui::EndGroup();
  ImGui::SameLine(em(41));
  ImGui::BeginGroup();
  list_actions({Menu::file, Menu::edit}, 8.4F);
  ImGui::EndGroup();
  ImGui::Spacing();
  if (ImGui::Button("Close", {em(6), 0})) context.shows_help = false;
  ImGui::EndPopup();
}

}  // namespace raydial::ui
