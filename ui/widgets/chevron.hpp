#pragma once

#include <array>

#include <glm/common.hpp>

#include "widgets/widgets.hpp"

namespace raydial::ui {

/// Points down, or else to the right.
inline void draw_chevron(const Vec2& middle, bool points_down, ImDrawList& list = *ImGui::GetWindowDrawList()) {
  const double arm = ImGui::GetFontSize() / 4.5;
  const Vec2 along = points_down ? Vec2(0, arm / 2) : Vec2(arm / 2, 0);
  const Vec2 across = points_down ? Vec2(arm, 0) : Vec2(0, arm);
  const Vec2 tip = glm::floor(middle) + 0.5 + along;
  const std::array points{im(tip - 2.0 * along - across), im(tip), im(tip - 2.0 * along + across)};
  list.AddPolyline(points.data(), points.size(), ImGui::GetColorU32(colors::faint), 0, ImGui::GetFontSize() / 11);
}

}  // namespace raydial::ui
