// The samples that a picture's pixels are the mean of, one by one.
#pragma once

#include <raydial/inspect.hpp>

namespace raydial::inspect {

/// One sample of every pixel.
struct SampleLayer {
  Vec2 offset{0};  ///< Where it lies in each pixel, from 0 to 1, to the right and down.
  LinearImage light;
};

/// The first `count` that the renderer takes. It is meant for a small picture.
std::vector<SampleLayer> sample_layers(Inspector& inspector, const Traceable& scene, const CameraView& view, int count);

/// All that lies within one pixel, as a picture that is `side` pixels wide and high.
Image magnified_pixel(Inspector& inspector, const Traceable& scene, const CameraView& view, glm::ivec2 pixel, int side);

}  // namespace raydial::inspect
