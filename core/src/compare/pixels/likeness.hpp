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
};

/// A pixel matches if it is within `level_tolerance` of ours or, as on an anti-aliased edge, between our neighbours.
/// A `lossy` picture gets more room, and the most near edges, where JPEG rings.
Likeness likeness(Engine& engine, const Image& ours, const Image& theirs, bool lossy);

/// For a picture that is `step` times as large.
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
