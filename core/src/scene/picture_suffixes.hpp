// What may follow a picture's name, to say that its levels mean something else than its map expects.
#pragma once

#include <array>
#include <string_view>

namespace raydial::image {

/// They have no gamma, though the map is usually read as sRGB.
constexpr std::string_view linear_levels_suffix = "#linear";
/// They are normals whose green points down.
constexpr std::string_view directx_suffix = "#directx";
/// White stands for 0, as in a picture of gloss that serves as roughness.
constexpr std::string_view inverted_suffix = "#inverted";

/// Empty if the name has none.
constexpr std::string_view levels_suffix_of(std::string_view name) {
  for (const std::string_view suffix : std::array{linear_levels_suffix, directx_suffix, inverted_suffix}) {
    if (name.ends_with(suffix)) return suffix;
  }
  return {};
}

}  // namespace raydial::image
