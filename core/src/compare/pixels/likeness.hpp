// How alike two pictures of one size are. "Ours" is Raydial's, with one sample a pixel; "theirs" is the user's.
#pragma once

#include <raydial/image.hpp>

#include "render/engine.hpp"

namespace raydial::compare {

constexpr int level_tolerance = 3;
constexpr double matching_share = 0.99;

inline int level_difference(Pixel a, Pixel b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// False if either is too dark to tell.
bool other_hue(Pixel a, Pixel b);

struct Likeness {
  Raster<std::uint8_t> differs;
  double matching = 0;  ///< The share of pixels that do not differ.
  /// The share that match only as blur beside an edge. It is no fault, but of two cameras the one with less is nearer.
  double blurred = 0;
};

/// How many pixels along each side go unjudged, since a crop may keep a little of the window's frame.
int frame_margin(Size size);

/// A pixel matches if it is within `level_tolerance` of ours or, as on an anti-aliased edge, between our neighbours.
/// It gets more room near an edge, and a `lossy` picture gets more still.
Likeness likeness(Engine& engine, const Image& ours, const Image& theirs, bool lossy);

/// For a picture that is `step` times as large.
template <class Cell>
Raster<Cell> enlarged(const Raster<Cell>& small, int step, Size size) {
  Raster<Cell> large(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      large.at(x, y) = small.at(std::min(x / step, small.size.width - 1), std::min(y / step, small.size.height - 1));
    }
  }
  return large;
}
Likeness enlarged(const Likeness& likeness, int step, Size size);

/// The share that match, of the pixels that are not black in both.
double drawn_share_alike(const Image& ours, const Image& theirs, const Likeness& likeness);

/// Whether many lone pixels are far darker than their neighbours.
bool is_speckled(const Image& picture);

/// Fills in dark specks from their neighbours, and leaves all else.
Image without_specks(const Image& picture);

/// Whether theirs is ours but for specks of shadow, none darker than `unlit`: ours with only its ambient light.
bool has_shadow_acne(const Image& ours, const Image& unlit, const Image& theirs, const Likeness& likeness);

/// Grey where they match, and from amber to red by how much they differ.
Image difference_picture(const Image& ours, const Image& theirs, const Likeness& likeness);

}  // namespace raydial::compare
