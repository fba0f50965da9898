// Smooths the grain of a picture with few samples. The build links one of two filters behind this header.
#pragma once

#include "render/sweep.hpp"

namespace raydial {

/// Noise-free pictures of the same view, whose edges the filter keeps.
struct Guides {
  LinearImage albedo;
  LinearImage normal;  ///< From -1 to 1; zero for the background.
  LinearImage depth;
};

/// Nothing if stopped.
std::optional<Guides> trace_guides(Engine& engine, const Shot& shot, const Stop& stop);

/// Filters in place. Returns false if stopped.
bool denoise(Engine& engine, LinearImage& image, const Guides& guides, const Stop& stop);

std::string_view denoiser_name();

inline bool wants_denoising(const Shot& shot) {
  return shot.prepared->scene->render.denoise && shot.flat->pass == Pass::light;
}

}  // namespace raydial
