// What divides a panel: sections, folds, rows and tabs.
#include <algorithm>
#include <cmath>

#include "widgets/chevron.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

/// A line that a click folds and unfolds, with a chevron and `title` on it. Returns whether it was clicked.
bool folding_line(const char* title, bool is_open, ImU32 color) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const float height = ImGui::GetFrameHeight();
  const bool clicked = ImGui::InvisibleButton(title, {std::max(ImGui::GetContentRegionAvail().x, 1.0F), height});
  draw_chevron(corner + Vec2(em(0.3F), height / 2), is_open);
  ImGui::GetWindowDrawList()->AddText(im(corner + Vec2(em(1), ImGui::GetStyle().FramePadding.y)),
                                      ImGui::GetColorU32(ImGui::IsItemHovered() ? colors::text : color), title);
  return clicked;
}

/// At the right end of the last item.
void draw_line_end(const std::string& words, ImU32 color) {
  ImGui::GetWindowDrawList()->AddText({std::floor(ImGui::GetItemRectMax().x - ImGui::CalcTextSize(words.c_str()).x),
                                       ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
                                      color, words.c_str());
}

}  // namespace

bool section(const char* title, bool* more) {
  constexpr float switch_lines = 3.2F;
  const IdScope scope(title);
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y) {
    const Vec2 left = vec(ImGui::GetCursorScreenPos());
    ImGui::GetWindowDrawList()->AddRectFilled(im(left), im(left + Vec2(ImGui::GetContentRegionAvail().x, 1)),
                                              colors::field);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.2F));
  }
  const bool was_open = ImGui::GetStateStorage()->GetBool(ImGui::GetID("open"), true);
  push_bold();
  const bool clicked = folding_line(title, was_open, colors::text);
  ImGui::PopFont();
  // The switch is the heading's right end, not an item of its own on top of it.
  const Area switch_area{{ImGui::GetItemRectMax().x - em(switch_lines), ImGui::GetItemRectMin().y},
                         {em(switch_lines), em(1)}};
  const bool on_switch = more != nullptr && was_open && ImGui::GetMousePos().x > switch_area.corner.x;
  landmarks().enter(Landmarks::Level::heading, title);
  landmarks().note_last_item("heading");
  if (clicked && on_switch) *more = !*more;
  const bool is_open = clicked && !on_switch ? !was_open : was_open;
  ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), is_open);
  if (more != nullptr && is_open) {
    const char* word = *more ? "Less" : "More";
    if (ImGui::IsItemVisible()) landmarks().note(word, switch_area);
    draw_line_end(word, on_switch && ImGui::IsItemHovered() ? colors::text : colors::accent);
  }
  return is_open;
}

bool fold(const char* title, std::string_view note) {
  const ImGuiID id = ImGui::GetID(title);
  const bool was_open = ImGui::GetStateStorage()->GetBool(id);
  const bool is_open = folding_line(title, was_open, colors::label) != was_open;
  ImGui::GetStateStorage()->SetBool(id, is_open);
  landmarks().note_last_item(title);
  draw_line_end(std::string(note), colors::faint);
  return is_open;
}

void row(std::string_view label, std::string_view help, std::string_view note, float label_lines) {
  const float left = ImGui::GetCursorPosX();
  landmarks().enter(Landmarks::Level::row, "");
  ImGui::AlignTextToFramePadding();
  const float room = em(label_lines) - ImGui::GetStyle().ItemInnerSpacing.x;
  const bool is_long = ImGui::CalcTextSize(std::string(label).c_str()).x > room;
  if (is_long) push_small();
  text(label, colors::label);
  if (is_long) ImGui::PopFont();
  landmarks().enter(Landmarks::Level::row, label);
  tooltip(help, note);
  ImGui::SameLine(left + em(label_lines));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

int tab_bar(std::span<const char* const> names, int current) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() + em(0.2F));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner + Vec2(0, size.y - 1)), im(corner + size), colors::field);
  // In a narrow panel, equal widths would clip the longest.
  double spare = size.x;
  for (const char* name : names) spare -= ImGui::CalcTextSize(name).x;
  spare /= static_cast<double>(names.size());
  int picked = -1;
  for (int i = 0; i < std::ssize(names); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const double width = std::max(std::floor(ImGui::CalcTextSize(names[i]).x + spare), 1.0);
    if (ImGui::InvisibleButton(names[i], im({width, size.y}))) picked = i;
    landmarks().note_last_item(names[i]);
    const Vec2 low = vec(ImGui::GetItemRectMin());
    list.AddText(im(low + Vec2(std::floor(spare / 2), 0)),
                 i == current || ImGui::IsItemHovered() ? colors::text : colors::faint, names[i]);
    if (i == current) {
      list.AddRectFilled(im(low + Vec2(0, size.y - em(0.13F))), ImGui::GetItemRectMax(), colors::accent);
    }
  }
  return picked;
}

}  // namespace raydial::ui
