// Text and tooltips.
#include <algorithm>
#include <limits>

#include "facade/basics.hpp"
#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

constexpr double tooltip_delay = 0.35;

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

std::string shortened(std::string_view words, float width) {
  std::string kept(words);
  std::ranges::replace(kept, '\n', ' ');
  Toolkit::current().fonts.note(kept);
  if (ImGui::CalcTextSize(kept.c_str()).x <= width) return kept;
  const char* end = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(width - ImGui::CalcTextSize("…").x, 0.0F), 0,
                                  kept.c_str(), nullptr, &end);
  return std::string(trim(std::string_view(kept.c_str(), end))) + "…";
}

void track_mouse_rest() {
  const ImGuiIO& io = ImGui::GetIO();
  double& moved_at = Toolkit::current().mouse_moved_at;
  if (vec(io.MouseDelta) != Vec2(0)) moved_at = ImGui::GetTime();
  // What has just been used needs no explaining, and its tooltip would cover what the click has changed.
  if (ImGui::IsAnyItemActive()) moved_at = std::numeric_limits<double>::infinity();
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

}  // namespace raydial::ui
