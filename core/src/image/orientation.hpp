// Turns pictures upright whose files hold them in another order.
#pragma once

#include <raydial/image.hpp>
#include <string_view>

namespace raydial::image {

/// Where in the upright picture a file starts, and how it goes on.
struct Orientation {
  bool from_right = false;
  bool from_bottom = false;
  bool by_columns = false;
  bool operator==(const Orientation&) const = default;
};

/// By its number in TIFF and EXIF, from 1 to 8.
Orientation numbered_orientation(int number);

/// What a block of EXIF data says. It may have its "Exif" in front, or not.
Orientation exif_orientation(std::string_view exif);

template <class Value>
Raster<Value> upright(Raster<Value> stored, Orientation order) {
  if (order == Orientation()) return stored;
  Raster<Value> turned(order.by_columns ? Size{stored.size.height, stored.size.width} : stored.size);
  for (int y = 0; y < turned.size.height; ++y) {
    for (int x = 0; x < turned.size.width; ++x) {
      const int across = order.from_right ? turned.size.width - 1 - x : x;
      const int down = order.from_bottom ? turned.size.height - 1 - y : y;
      turned.at(x, y) = order.by_columns ? stored.at(down, across) : stored.at(across, down);
    }
  }
  return turned;
}

}  // namespace raydial::image
