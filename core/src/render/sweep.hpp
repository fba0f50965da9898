// Runs the kernels over the tiles of a shot.
#pragma once

#include "render/relight_memory.hpp"

namespace raydial::render {

/// The sum of the samples so far, tile by tile.
using Film = std::vector<TileColors>;

/// What `LightShares` points to, for one tile.
struct TileShares {
  std::vector<TileColors> lights;
  std::array<float, tile_pixels> floor_shadow{};
  int samples = 0;  ///< In these sums. Unlike the film's, they are not levelled if the work is stopped.
};

/// What a denoiser needs beside the film. Clear it whenever the film starts anew.
using FilmGuides = std::vector<TileGuides>;

struct Sweep {
  int first_sample = 0;
  int samples = 1;
  Film* film = nullptr;    ///< Holds the samples before `first_sample`. Not needed for a picture made in one sweep.
  Image* image = nullptr;  ///< Gets the mean of all samples so far.
  const LightCache* cache = nullptr;
  RelightMemory* memory = nullptr;  ///< Serves the first sample. It must be up to date.
  Stop stop;
  std::function<void(double)> progress;
  std::span<int> taken;  ///< If given, each tile's samples so far, in place of `first_sample`. It is kept up to date.
  const RadianceCache* radiance = nullptr;
  std::span<TileShares> shares;  ///< If given, one for each tile.
  FilmGuides* guides = nullptr;
};

/// Resizes the film and the image as needed. Returns false if stopped, leaving them half done.
bool sweep(Engine& engine, const Shot& shot, const Sweep& plan);

LinearRgbaImage mean_of(const Shot& shot, const Film& film, int samples);
LinearImage without_alpha(const LinearRgbaImage& image);

/// Keeps the image's memory, if that is enough.
void resize(Image& image, Size size);

/// Puts a tile's mean into an image of the shot's region, as far as it lies in there.
void write_tile(const Engine& engine, const Shot& shot, const TileJob& job, const TileColors& sum, int samples,
                Image& image);
void write_tile(const Shot& shot, const TileJob& job, const TileColors& sum, int samples, LinearRgbaImage& image);

}  // namespace raydial::render
