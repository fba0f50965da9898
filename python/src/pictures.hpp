// Pictures as numpy arrays of rows, columns and channels.
#pragma once

#include <raydial/image.hpp>

#include "facade/files.hpp"
#include "text.hpp"

namespace raydial::python {

py::object levels_array(const Image& image, bool with_alpha);
py::object light_array(const LinearRgbaImage& image, bool with_alpha);

/// By the channels' names.
py::dict channel_arrays(const image::Layers& layers);

// These two take the view of that name, drawn over a transparent background.
py::object depth_array(const LinearRgbaImage& view);
py::object normals_array(const LinearRgbaImage& view);

// These two take one channel, three or four.
Image image_from_levels(py::handle array);
LinearRgbaImage image_from_light(py::handle array);

}  // namespace raydial::python
