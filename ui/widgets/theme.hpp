// The window's colours, spacing and fonts.
#pragma once

#include <imgui.h>

#include <array>
#include <raydial/scene.hpp>

namespace raydial::ui {

/// The greys have no tint, which would change how the picture's colours look beside them.
namespace colors {
constexpr ImU32 text = IM_COL32(232, 232, 234, 255);
constexpr ImU32 label = IM_COL32(182, 182, 186, 255);
constexpr ImU32 faint = IM_COL32(150, 150, 155, 255);
constexpr ImU32 panel = IM_COL32(36, 36, 38, 255);
constexpr ImU32 backdrop = IM_COL32(24, 24, 26, 255);
constexpr ImU32 field = IM_COL32(52, 52, 55, 255);
constexpr ImU32 hovered = IM_COL32(66, 66, 70, 255);
constexpr ImU32 raised = IM_COL32(86, 86, 92, 255);
constexpr ImU32 accent = IM_COL32(98, 162, 255, 255);
constexpr ImU32 chosen = IM_COL32(40, 104, 204, 255);
constexpr ImU32 selection = IM_COL32(255, 170, 60, 255);
constexpr ImU32 warning = IM_COL32(240, 196, 100, 255);
constexpr ImU32 error = IM_COL32(255, 118, 108, 255);
constexpr ImU32 good = IM_COL32(126, 211, 145, 255);
constexpr ImU32 camera_ray = IM_COL32(240, 240, 245, 255);
constexpr ImU32 light_ray = IM_COL32(255, 214, 90, 255);
constexpr ImU32 mirror_ray = IM_COL32(110, 205, 255, 255);
constexpr ImU32 glass_ray = IM_COL32(130, 235, 190, 255);
constexpr std::array<ImU32, 3> axes{IM_COL32(244, 100, 100, 255), IM_COL32(124, 214, 104, 255),
                                    IM_COL32(100, 156, 255, 255)};
}  // namespace colors

inline ImU32 packed(const Color& color) {
  return ImGui::ColorConvertFloat4ToU32(
      {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b), 1});
}

/// A length in lines of text, in whole pixels.
inline float em(float lines) { return static_cast<float>(static_cast<int>(lines * ImGui::GetFontSize())); }

/// Sets Dear ImGui's colours and spacing.
void apply_style(float scale);

void push_bold();
void push_small();
float small_font_size();

}  // namespace raydial::ui
