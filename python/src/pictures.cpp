#include "pictures.hpp"

#include <fmt/format.h>

#include <limits>

#include "arrays.hpp"
#include "errors.hpp"
#include "facade/basics.hpp"

namespace raydial::python {
namespace {

/// `channels_of(pixel)` gives at least as many numbers as there are channels. With 1, the array has two dimensions.
template <class Number, class From>
py::object array_of_pixels(const Raster<From>& image, int channels, const auto& channels_of) {
  const auto [width, height] = image.size;
  const auto [array, numbers] = new_array<Number>(channels == 1 ? py::tuple(py::make_tuple(height, width))
                                                                : py::tuple(py::make_tuple(height, width, channels)));
  auto to = numbers.begin();
  for (const From& pixel : image.pixels) {
    const auto values = channels_of(pixel);
    for (int c = 0; c < channels; ++c) *to++ = values[c];
  }
  return array;
}

template <class To, class Number>
Raster<To> pixels_of_array(py::handle source, Number opaque, const auto& pixel_of) {
  const ArrayView<Number> array(source);
  const auto& shape = array.shape();
  const py::ssize_t channels = shape.size() == 2 ? 1 : shape.size() == 3 ? shape[2] : 0;
  if ((channels != 1 && channels != 3 && channels != 4) || std::min(shape[0], shape[1]) < 1 ||
      std::max(shape[0], shape[1]) > limits::picture_side) {
    throw UsageError(fmt::format("a picture cannot have the shape ({})", fmt::join(shape, ", ")), {}, 0,
                     fmt::format("it has rows and columns, from 1 to {}, of 1, 3 or 4 channels", limits::picture_side));
  }
  Raster<To> image({static_cast<int>(shape[1]), static_cast<int>(shape[0])});
  const Number* from = array.numbers().data();
  const int step = channels == 1 ? 0 : 1;
  for (To& pixel : image.pixels) {
    pixel = pixel_of(from[0], from[step], from[2 * step], channels == 4 ? from[3] : opaque);
    from += channels;
  }
  return image;
}

}  // namespace

py::object levels_array(const Image& image, bool with_alpha) {
  return array_of_pixels<std::uint8_t>(image, with_alpha ? 4 : 3, [](Pixel p) {
    return std::array{p.r, p.g, p.b, p.a};
  });
}

py::object light_array(const LinearRgbaImage& image, bool with_alpha) {
  return array_of_pixels<float>(image, with_alpha ? 4 : 3, std::identity());
}

py::dict channel_arrays(const image::Layers& layers) {
  py::dict arrays;
  for (const auto& [name, values] : layers.channels) {
    const auto [array, numbers] = new_array<float>(py::make_tuple(layers.size.height, layers.size.width));
    std::ranges::copy(values, numbers.begin());
    arrays[to_text(name)] = array;
  }
  return arrays;
}

py::object depth_array(const LinearRgbaImage& view) {
  return array_of_pixels<float>(view, 1, [](const glm::vec4& pixel) {
    return std::array{pixel.x > 0 ? pixel.x : std::numeric_limits<float>::infinity()};
  });
}

py::object normals_array(const LinearRgbaImage& view) {
  return array_of_pixels<float>(view, 3, [](const glm::vec4& pixel) {
    const glm::vec3 color(pixel);
    return color == glm::vec3(0) ? color : 2.0F * color - 1.0F;
  });
}

Image image_from_levels(py::handle array) {
  using Level = std::uint8_t;
  return pixels_of_array<Pixel, Level>(array, 255, [](Level r, Level g, Level b, Level a) {
    return Pixel{b, g, r, a};
  });
}

LinearRgbaImage image_from_light(py::handle array) {
  return pixels_of_array<glm::vec4>(array, 1.0F,
                                    [](float r, float g, float b, float a) { return glm::vec4(r, g, b, a); });
}

}  // namespace raydial::python
