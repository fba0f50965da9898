// Smooths the grain of a picture with few samples. The build links one of two filters behind this header.
#pragma once

#include "render/denoiser_name.hpp"
#include "render/sweep.hpp"

namespace raydial::render {

/// Gets each finished tile, as one sample, on any thread.
using TileSink = std::function<void(const TileJob& job, const TileColors& colors)>;

/// The shot must be of a whole picture. Returns false if stopped.
bool denoise(Engine& engine, const Shot& shot, const Film& film, int samples, const Stop& stop, const TileSink& sink);

inline bool wants_denoising(const Shot& shot) {
  return shot.prepared->scene->render.denoise && shot.flat.pass == Pass::light;
}

}  // namespace raydial::render
