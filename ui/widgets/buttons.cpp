// Buttons, and choices among a few things or many.
#include <algorithm>
#include <cmath>

#include "widgets/chevron.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

bool button(const char* label, float width) {
  const bool pressed = ImGui::Button(label, {width, 0});
  landmarks().note_last_item(label);
  return pressed;
}

bool checkbox(const char* label, bool& value) {
  const bool changed = ImGui::Checkbox(label, &value);
  landmarks().note_last_item(label);
  return changed;
}

bool toggle_button(const char* label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? colors::chosen : colors::field);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? IM_COL32(56, 122, 224, 255) : colors::hovered);
  const bool pressed = button(label, width);
  ImGui::PopStyleColor(2);
  return pressed;
}

bool segment(const char* label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? colors::raised : colors::field);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? colors::raised : colors::hovered);
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, colors::raised);
  ImGui::PushStyleColor(ImGuiCol_Text, on ? IM_COL32_WHITE : colors::label);
  const bool pressed = button(label, width);
  ImGui::PopStyleColor(4);
  return pressed;
}

float share_of_row(int items) {
  const auto count = static_cast<float>(items);
  return std::floor((ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count);
}

int drop_down(const char* id, std::span<const std::string> items, int current) {
  int picked = -1;
  const Vec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
  const Vec2 arrow = vec(ImGui::GetCursorScreenPos()) + Vec2(size.x - size.y / 2, size.y / 2);
  const float room = static_cast<float>(size.x - size.y) - ImGui::GetStyle().FramePadding.x;
  const std::string shown =
      current >= 0 && current < std::ssize(items) ? label_of(shortened(items[current], room)) : "";
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_open =
      ImGui::BeginCombo(id, shown.c_str(), ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
  draw_chevron(arrow, true, list);
  if (!is_open) {
    landmarks().note_last_item("list");
    return picked;
  }
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(items.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const IdScope scope(i);
      if (ImGui::Selectable(label_of(items[i]).c_str(), i == current)) picked = i;
      landmarks().note_last_item(items[i]);
    }
  }
  ImGui::EndCombo();
  return picked;
}

void same_line_if_room(const std::string& label) {
  ImGui::SameLine();
  const float width = ImGui::CalcTextSize(label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
  if (width > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
}

int choice_buttons(const char* id, std::span<const std::string> items, int current) {
  const IdScope scope(id);
  if (items.size() > most_buttons) return drop_down("##list", items, current);
  const float share = share_of_row(static_cast<int>(items.size()));
  const bool are_even = std::ranges::all_of(items, [&](const std::string& item) {
    return ImGui::CalcTextSize(item.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x <= share;
  });
  int picked = -1;
  ImGui::BeginGroup();
  for (int i = 0; i < std::ssize(items); ++i) {
    const IdScope own(i);
    const std::string label = label_of(items[i]);
    if (i > 0) same_line_if_room(label);
    if (segment(label.c_str(), i == current, are_even ? share : 0)) picked = i;
  }
  ImGui::EndGroup();
  return picked;
}

}  // namespace raydial::ui
