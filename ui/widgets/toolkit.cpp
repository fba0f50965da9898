#include "widgets/toolkit.hpp"

#include <cmath>

#include "widgets/theme.hpp"

namespace raydial::ui {

Toolkit::Toolkit(const std::filesystem::path& font_folder, Simd simd, const Wake& wake)
    : fonts(font_folder, wake), thumbnails(simd, wake) {
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = this;
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  io.ConfigInputTextCursorBlink = false;  // An idle window draws nothing.
}

bool Toolkit::refresh(float scale) {
  constexpr float font_size = 16;
  if (!fonts.have_grown() && scale == scale_) return false;
  scale_ = scale;
  fonts.load(std::round(font_size * scale));
  apply_style(scale);
  return true;
}

void Toolkit::finish_frame() {
  pictures.clear();
  thumbnails.finish_frame(ImGui::IsAnyMouseDown());  // A drag needs every core.
}

}  // namespace raydial::ui
