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
    if (menu_item(action)) {
      if (&actions != &menus_.help) menus_.leave_lesson();
      editor_.later(action.run);
    }
    if (!action.help || !ImGui::IsItemHovered()) continue;
    if (helped_.first != &action) helped_ = {&action, action.help()};
    tooltip(helped_.second);
  }
}

/// It looks like the field that it opens.
void MenuBar::draw_search_button() {
  const Vec2 size(em(14), em(1.25F));
  const Vec2 corner(ImGui::GetWindowWidth() - size.x - em(0.625F), std::floor((ImGui::GetWindowHeight() - size.y) / 2));
  if (corner.x < ImGui::GetCursorPosX()) return;
  ImGui::SetCursorScreenPos(im(corner));
  if (ImGui::InvisibleButton("search", im(size))) modes_.wants_search = true;
  landmarks().note_last_item("Search");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size), ImGui::IsItemHovered() ? colors::field : colors::panel);
  push_small();
  const Vec2 padding(em(0.5F), std::floor((size.y - ImGui::GetFontSize()) / 2));
  list.AddText(im(corner + padding), colors::faint, "Search everything");
  list.AddText(im(corner + Vec2(size.x - padding.x - ImGui::CalcTextSize("Ctrl+K").x, padding.y)), colors::faint,
               "Ctrl+K");
  ImGui::PopFont();
}

void MenuBar::draw() {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.3F)});
  const bool shown = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar();
  if (!shown) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.4F)});
  landmarks().enter(Landmarks::Level::part, "menu");
  bool is_open = false;
  for (const Menus::Menu& menu : menus_.all()) {
    if (!begin_menu(menu.title, true)) continue;
    is_open = true;
    for (const auto* actions : menu.groups) {
      if (actions != menu.groups.front()) ImGui::Separator();
      draw_actions(*actions);
    }
    ImGui::EndMenu();
  }
  draw_search_button();
  if (!is_open) {
    choices_.clear();
    helped_ = {};
  }
  ImGui::PopStyleVar();
  ImGui::EndMainMenuBar();
}

}  // namespace raydial::ui
