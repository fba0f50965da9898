#include "bars/bars.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

namespace {

bool begin_menu(const char* label, bool enabled) {
  if (ImGui::BeginMenu(label, enabled)) return true;
  landmarks().note_last_item(label);
  return false;
}

}  // namespace

void MenuBar::draw_actions(const std::vector<Action>& actions) {
  for (const Action& action : actions) {
    const IdScope scope(static_cast<int>(&action - actions.data()));
    if (action.starts_group) ImGui::Separator();
    if (action.choices) {
      if (!choices_.contains(action.label)) choices_[action.label] = action.choices();
      if (!begin_menu(action.label.c_str(), !choices_[action.label].empty())) continue;
      draw_actions(choices_[action.label]);
      ImGui::EndMenu();
      continue;
    }
    if (menu_item(action)) editor_.later(action.run);
    if (!action.help || !ImGui::IsItemHovered()) continue;
    if (helped_.first != &action) helped_ = {&action, action.help()};
    tooltip(helped_.second);
  }
}

void MenuBar::draw() {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.3F)});
  const bool shown = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar();
  if (!shown) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.4F)});
  landmarks().enter(Landmarks::Level::part, "menu");
  bool is_open = false;
  const auto menu = [&](const char* title, std::initializer_list<const std::vector<Action>*> groups) {
    if (!begin_menu(title, true)) return;
    is_open = true;
    for (const auto* actions : groups) {
      if (actions != *groups.begin()) ImGui::Separator();
      draw_actions(*actions);
    }
    ImGui::EndMenu();
  };
  menu("File", {&menus_.file});
  menu("Edit", {&menus_.edit});
  menu("Add", {&menus_.shapes, &menus_.lights});
  menu("View", {&menus_.view});
  menu("Inspect", {&menus_.inspect});
  menu("Help", {&menus_.help});
  if (!is_open) {
    choices_.clear();
    helped_ = {};
  }
  ImGui::PopStyleVar();
  ImGui::EndMainMenuBar();
}

}  // namespace raydial::ui
