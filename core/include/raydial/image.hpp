// Pictures in memory.
#pragma once

#include <cstdint>
#include <raydial/scene.hpp>
#include <vector>

namespace raydial {

/// Pixels in rows from the top left, with no gaps.
template <class Pixel>
struct Raster {
  Size size;
  std::vector<Pixel> pixels;

  Raster() = default;
  explicit Raster(Size of) : size(of), pixels(index(0, of.height)) {}

  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size.width) + static_cast<std::size_t>(x);
  }
  [[nodiscard]] Pixel& at(int x, int y) { return pixels[index(x, y)]; }
  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[index(x, y)]; }
  bool operator==(const Raster&) const = default;
};

/// Eight bits a channel, in the byte order that screens take.
struct Pixel {
  std::uint8_t b = 0;
  std::uint8_t g = 0;
  std::uint8_t r = 0;
  std::uint8_t a = 255;
  bool operator==(const Pixel&) const = default;
};

/// A picture for the screen: exposure and transfer are applied. Alpha is straight.
using Image = Raster<Pixel>;

/// Linear light, before exposure and transfer.
using LinearImage = Raster<glm::vec3>;

/// The same with alpha, by which the light is premultiplied.
using LinearRgbaImage = Raster<glm::vec4>;

struct Region {
  int x = 0;
  int y = 0;
  Size size;
};

}  // namespace raydial
