#include "widgets/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "facade/basics.hpp"
#include "widgets/toolkit.hpp"

namespace raydial::ui {
namespace {

constexpr double tooltip_delay = 0.35;

/// As many decimals as a field has room for.
const char* format_for(double value) {
  const double size = std::abs(value);
  return size >= 1e6 || (size < 0.01 && size > 0) ? "%.2g" : size >= 1000 ? "%.0f" : size >= 1 ? "%.4g" : "%.3g";
}

}  // namespace

void text(std::string_view words, ImU32 color) {
  Toolkit::current().fonts.note(words);
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(), words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
  landmarks().note_last_item(words);
}

void paragraph(std::string_view words, ImU32 color, float width) {
  // Dear ImGui would also break a line after the point of a number.
  if (width == 0) width = ImGui::GetContentRegionAvail().x;
  std::string wrapped;
  std::size_t line_start = 0;
  for (const std::string_view word : split(words, ' ')) {
    const std::size_t gap = wrapped.size();
    wrapped.append(word.data() == words.data() ? "" : " ").append(word);
    if (gap > line_start && ImGui::CalcTextSize(&wrapped[line_start]).x > width) wrapped[gap] = '\n';
    line_start = wrapped.rfind('\n') + 1;
  }
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width + 1);  // For a word longer than the line.
  text(wrapped, color);
  ImGui::PopTextWrapPos();
}

void bold(std::string_view words, ImU32 color) {
  push_bold();
  text(words, color);
  ImGui::PopFont();
}

std::string label_of(std::string_view words) {
  Toolkit::current().fonts.note(words);
  std::string label;
  for (const char c : words) label += c == '#' ? "#\u200B" : std::string(1, c == '\n' ? ' ' : c);
  return label;
}

void track_mouse_rest() {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || ImGui::IsAnyItemActive()) {
    Toolkit::current().mouse_moved_at = ImGui::GetTime();
  }
}

void tooltip(std::string_view words, std::string_view note) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
      ImGui::GetTime() - Toolkit::current().mouse_moved_at < tooltip_delay) {
    return;
  }
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::BeginTooltip();
  paragraph(words, colors::text, em(20));
  if (!note.empty()) paragraph(note, colors::warning, em(20));
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

bool section(const char* title, bool* more) {
  constexpr float switch_lines = 3.2F;
  const IdScope scope(title);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleColor(ImGuiCol_Header, colors::backdrop);
  ImGui::PushStyleColor(ImGuiCol_HeaderHovered, colors::backdrop);
  push_bold();
  // The switch is the heading's right end, not an item of its own on top of it.
  const bool on_switch = more != nullptr && ImGui::GetMousePos().x > ImGui::GetWindowPos().x + right - em(switch_lines);
  const ImVec2 top = ImGui::GetCursorScreenPos();
  const bool was_open = ImGui::GetStateStorage()->GetBool(ImGui::GetID("open"), true);
  ImGui::SetNextItemOpen(was_open);
  const bool clicked = ImGui::CollapsingHeader(title) != was_open;
  ImGui::PopFont();
  ImGui::PopStyleColor(2);
  landmarks().enter(Landmarks::Level::heading, title);
  if (clicked && on_switch && was_open) *more = !*more;
  const bool is_open = clicked && !(on_switch && was_open) ? !was_open : was_open;
  ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), is_open);
  if (more != nullptr && is_open) {
    const char* word = *more ? "Less" : "More";
    landmarks().note(word, {{ImGui::GetWindowPos().x + right - em(switch_lines), top.y}, {em(switch_lines), em(1)}});
    ImGui::GetWindowDrawList()->AddText({ImGui::GetWindowPos().x + right - ImGui::CalcTextSize(word).x - em(0.25F),
                                         top.y + ImGui::GetStyle().FramePadding.y},
                                        on_switch && ImGui::IsItemHovered() ? colors::text : colors::accent, word);
  }
  return is_open;
}

bool fold(const char* title, std::string_view note) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - em(0.25F);
  const bool is_open = ImGui::TreeNodeEx(
      title, ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding);
  landmarks().note_last_item(title);
  const std::string words(note);
  ImGui::GetWindowDrawList()->AddText({std::floor(right - ImGui::CalcTextSize(words.c_str()).x),
                                       ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
                                      colors::faint, words.c_str());
  return is_open;
}

void row(std::string_view label, std::string_view help, std::string_view note, float label_lines) {
  const float left = ImGui::GetCursorPosX();
  landmarks().enter(Landmarks::Level::row, "");
  ImGui::AlignTextToFramePadding();
  text(label, IM_COL32(184, 190, 200, 255));
  landmarks().enter(Landmarks::Level::row, label);
  tooltip(help, note);
  ImGui::SameLine(left + em(label_lines));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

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
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? colors::chosen : ImGui::GetColorU32(ImGuiCol_FrameBgHovered));
  const bool pressed = button(label, width);
  ImGui::PopStyleColor(2);
  return pressed;
}

float share_of_row(int items) {
  const auto count = static_cast<float>(items);
  return std::floor((ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count);
}

int drop_down(const char* id, std::span<const std::string> items, int current) {
  int picked = -1;
  if (!ImGui::BeginCombo(id, current >= 0 && current < std::ssize(items) ? label_of(items[current]).c_str() : "",
                         ImGuiComboFlags_HeightLarge)) {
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
    if (toggle_button(label.c_str(), i == current, are_even ? share : 0)) picked = i;
  }
  ImGui::EndGroup();
  return picked;
}

bool text_field(const char* id, std::string& value, const std::string& hint) {
  // The caller's value stays the old one while the user types, so what has been typed is kept here.
  auto& draft = Toolkit::current().draft;
  const ImGuiID own = ImGui::GetID(id);
  std::string shown = draft.first == own ? draft.second : value;
  Toolkit::current().fonts.note(shown + hint);
  ImGui::InputTextWithHint(id, hint.c_str(), &shown, ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive()) {
    draft = {own, shown};
  } else if (draft.first == own) {
    draft = {};
  }
  return ImGui::IsItemDeactivated() && std::exchange(value, shown) != shown;
}

bool number_fields(std::span<double> values, double speed, bool axes, float reserved) {
  const auto count = static_cast<float>(values.size());
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = std::floor((ImGui::GetContentRegionAvail().x - reserved - (count - 1) * gap) / count);
  bool changed = false;
  ImGui::BeginGroup();
  for (int i = 0; i < std::ssize(values); ++i) {
    const IdScope scope(i);
    if (i > 0) ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(width);
    if (values[i] == 0) values[i] = 0;  // Not "-0".
    // Where a decimal comma is usual, people type one. Dear ImGui would drop it, and 0,5 would become 5.
    if (ImGui::TempInputIsActive(ImGui::GetID("##number"))) {
      std::ranges::replace(ImGui::GetIO().InputQueueCharacters, ImWchar{','}, ImWchar{'.'});
    }
    if (ImGui::DragScalar("##number", ImGuiDataType_Double, &values[i], static_cast<float>(speed), nullptr, nullptr,
                          format_for(values[i]), ImGuiSliderFlags_NoRoundToFormat)) {
      changed = true;
      // A drag's last digits are noise; typed ones are meant.
      if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) values[i] = rounded_like(values[i], speed, 2);
    }
    landmarks().note_last_item(std::to_string(i));
    const ImVec2 low = ImGui::GetItemRectMin();
    if (axes && i < 3) {
      ImGui::GetWindowDrawList()->AddRectFilled({low.x, low.y + em(0.2F)},
                                                {low.x + em(0.13F), ImGui::GetItemRectMax().y - em(0.2F)},
                                                ImGui::GetColorU32(colors::axes[i]));
    }
  }
  ImGui::EndGroup();
  return changed;
}

void pane(const char* id, const Area& area, const Vec2& padding, std::optional<ImU32> background,
          const std::function<void()>& draw) {
  if (area.size.x < 1 || area.size.y < 1) return;
  ImGui::SetNextWindowPos(im(area.corner));
  ImGui::SetNextWindowSize(im(area.size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, background.value_or(0));
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse | (background ? 0 : ImGuiWindowFlags_NoBackground));
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  landmarks().enter(Landmarks::Level::part, "");
  landmarks().note(id, area);
  landmarks().enter(Landmarks::Level::part, id);
  draw();
  ImGui::End();
}

bool begin_dialog(const char* id, bool wanted, std::string_view title, ImVec2 size) {
  if (wanted && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(size.x), room.x), std::min(em(size.y), room.y)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1), em(0.9F)});
  const bool open = ImGui::BeginPopupModal(
      id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (open && wanted) {
    landmarks().enter(Landmarks::Level::part, "");
    landmarks().note("dialog", {vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowSize())});
    landmarks().enter(Landmarks::Level::part, "dialog");
    bold(title);
    ImGui::Spacing();
  } else if (open) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  return open && wanted;
}

ImGuiID held_item() { return ImGui::GetActiveID(); }

void close_menus() { ImGui::ClosePopupsExceptModals(); }

void swatch(const Color& color) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float side = em(0.9F);
  ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + 1}, {at.x + side, at.y + 1 + side}, colors::faint);
  ImGui::GetWindowDrawList()->AddRectFilled({at.x + 1, at.y + 2}, {at.x + side - 1, at.y + side}, packed(color));
  ImGui::Dummy({side, side});
}

}  // namespace raydial::ui
