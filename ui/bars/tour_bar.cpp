#include <fmt/format.h>

#include "bars/bars.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

float TourBar::height() { return ImGui::GetFrameHeightWithSpacing() + em(3); }

void TourBar::draw() {
  const bool is_wide = ImGui::GetContentRegionAvail().x > em(36);
  const float width = is_wide ? em(4) : 0;
  if (button("Back", width)) tour_.step_back();
  ImGui::SameLine();
  if (toggle_button("Step", true, width)) tour_.step_on();
  tooltip("Enter. The next ray of this pixel. Click any pixel of the grid to trace that one.");
  ImGui::SameLine();
  if (button(tour_.playing() ? "Pause###play" : "Play###play", std::max(width, em(3.1F)))) {
    tour_.toggle_playing();
  }
  tooltip("Space. Traces pixel after pixel, faster and faster, until the grid is full.");
  ImGui::SameLine();
  if (button("Fill", width)) tour_.fill();
  tooltip("Fills the grid at once. Then move the camera's sliders, and watch the picture follow.");
  ImGui::SameLine();
  if (button("Clear", width)) tour_.clear();
  if (is_wide) {
    ImGui::SameLine(0, em(1));
    std::vector<std::string> labels;
    for (const int columns : Tour::widths) labels.push_back(fmt::format("{} pixels wide", columns));
    ImGui::SetNextItemWidth(em(8));
    const auto current = static_cast<int>(std::ranges::find(Tour::widths, tour_.grid().width) - Tour::widths.begin());
    if (const int picked = drop_down("##grid", labels, current); picked >= 0) tour_.set_width(Tour::widths.at(picked));
  }
  ImGui::SameLine(0, is_wide ? em(1) : -1);
  if (button("Close", width)) tour_.close();
  const auto steps = tour_.taken();
  if (steps.empty()) return text("Tracing…", colors::faint);
  if (is_wide) ImGui::Spacing();
  bold(fmt::format("{} of {}", steps.size(), tour_.step_count()), colors::faint);
  ImGui::SameLine(em(4.6F));
  if (steps.back().kind == TourStep::Kind::color) {
    swatch(Color(steps.back().color.r, steps.back().color.g, steps.back().color.b) / 255.0);
    ImGui::SameLine();
  }
  paragraph(steps.back().caption);
}

}  // namespace raydial::ui
