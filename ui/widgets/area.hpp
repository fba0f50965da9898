// Places in the window, in Dear ImGui's units, which are pixels.
#pragma once

#include <imgui.h>
#include <raydial/scene.hpp>

namespace raydial::ui {

inline ImVec2 im(const Vec2& v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 vec(const ImVec2& v) { return {v.x, v.y}; }

struct Area {
  Vec2 corner{0};
  Vec2 size{0};
};

}  // namespace raydial::ui
