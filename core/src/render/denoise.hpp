// Smooths the grain of a picture with few samples.
#pragma once

#include "render/denoiser_name.hpp"
#include "render/sweep.hpp"

namespace raydial::render {

/// Gets each finished tile, as one sample, on any thread.
using TileSink = std::function<void(const TileJob& job, const TileColors& colors)>;

enum class Denoiser {
  built_in,  ///< Quick enough for the window.
  best,      ///< Open Image Denoise if it is there.
};

struct Denoising {
  /// Those that the sweeps of this film have gathered. What they lack is traced, and kept in them.
  FilmGuides* guides = nullptr;
  Denoiser denoiser = Denoiser::best;
};

/// The shot must be of a whole picture. Returns false if stopped. The sink may write over its tile of the film.
bool denoise(Engine& engine, const Shot& shot, const Film& film, int samples, const Stop& stop, const TileSink& sink,
             const Denoising& how = {});

/// Traces as many more samples of the guides as a film of `samples` needs. Returns false if stopped.
bool complete_guides(Engine& engine, const Shot& shot, int samples, const Stop& stop, FilmGuides& guides);

inline bool wants_denoising(const Shot& shot) {
  return shot.prepared->scene->render.denoise && shot.flat.pass == Pass::light;
}

}  // namespace raydial::render
