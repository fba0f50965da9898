// What the widgets keep from one frame to the next. Dear ImGui's context points to it.
#pragma once

#include <deque>

#include "background/thumbnails.hpp"
#include "widgets/fonts.hpp"
#include "widgets/landmarks.hpp"
#include "widgets/layer.hpp"

namespace raydial::ui {

class Toolkit {
 public:
  /// Dear ImGui's context must exist.
  Toolkit(const std::filesystem::path& font_folder, Simd simd, const Wake& wake);
  Toolkit(const Toolkit&) = delete;
  Toolkit& operator=(const Toolkit&) = delete;

  static Toolkit& current() { return *static_cast<Toolkit*>(ImGui::GetIO().UserData); }

  /// To be called between frames. Returns true if it has replaced the fonts, for another scale or more characters.
  bool refresh(float scale);

  /// To be called once the frame has been painted.
  void finish_frame();

  Fonts fonts;
  Thumbnails thumbnails;
  std::deque<Layer> pictures;  ///< Those that this frame's draw lists point to.
  Area picture_area;           ///< Where the live picture is.
  Landmarks landmarks;
  double mouse_moved_at = 0;
  /// The field that is being typed in, and its text so far.
  std::pair<ImGuiID, std::string> draft;

 private:
  float scale_ = 0;
};

}  // namespace raydial::ui
