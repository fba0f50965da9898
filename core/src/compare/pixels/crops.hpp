// Where in a screenshot the rendered picture may lie.
#pragma once

#include <raydial/image.hpp>

namespace raydial::compare {

inline bool same_region(const Region& a, const Region& b) { return a.x == b.x && a.y == b.y && a.size == b.size; }
inline Vec2 center_of(const Region& r) { return {r.x + r.size.width / 2.0, r.y + r.size.height / 2.0}; }
inline double area_of(Size size) { return static_cast<double>(size.width) * size.height; }

/// The window within a see-through drop shadow, or else the whole picture.
Region opaque_part(const Image& picture);

/// The opaque part, and then the rectangles within it that straight lines or plain margins mark out, the likeliest
/// first. A horizon makes such a line too, so only the scene can tell which is right. `expected` is the scene's size.
std::vector<Region> possible_crops(const Image& picture, Size expected);

/// The region less its top `bar` rows, if those are plain but for some marks, as a title bar is.
std::optional<Region> crop_below_bar(const Image& picture, const Region& region, int bar);

Image cropped(const Image& picture, const Region& crop);

}  // namespace raydial::compare
