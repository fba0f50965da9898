// Pictures of one size side by side, in place of the live one.
#pragma once

#include <span>
#include <string>

#include "widgets/layer.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {

struct Exhibit {
  std::shared_ptr<const Image> image;
  std::string caption;
  ImU32 color = colors::label;
};

/// As large as fits, in its middle.
Area fitted_in(const Area& room, Size size);

/// Fills the room but for the pictures, which lie under all that Dear ImGui draws. They are in rows from the top left.
void fill_around(const Area& room, std::span<const Area> pictures);

/// Draws the captions and what surrounds the pictures, and returns the place of each.
std::vector<Area> draw_gallery(const Area& room, Size size, std::span<const Exhibit> exhibits);

std::vector<Layer> layers_of(std::span<const Exhibit> exhibits, std::span<const Area> places);

/// A line in the middle of the room, while there is no picture.
void draw_empty_gallery(const Area& room, std::string_view words);

}  // namespace raydial::ui
