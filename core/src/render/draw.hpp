// Draws a whole picture, start to finish. The public Renderer is a thin shell around this.
#pragma once

#include "image/decoded.hpp"
#include "render/sampling_rounds.hpp"

namespace raydial::render {

/// What is kept from one picture to the next, so that only what differs is built again.
struct Easel {
  explicit Easel(const Hardware& hardware) : engine(hardware) {}

  void set_scene(Scene scene) { prepared = prepare_on(engine, std::move(scene), prepared.get()); }

  Engine engine;
  IndirectLight indirect;
  std::shared_ptr<const PreparedScene> prepared;
  int samples_taken = 0;
};

/// `samples_taken`, if given, is told what `take_samples` returns.
Image draw_image(Engine& engine, IndirectLight& indirect, const std::shared_ptr<const PreparedScene>& prepared,
                 const RenderOptions& options, int* samples_taken = nullptr);

image::DeepImage draw_deep_image(Engine& engine, IndirectLight& indirect,
                                 const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options,
                                 int* samples_taken = nullptr);

/// The light before any finishing.
LinearRgbaImage draw_linear(Engine& engine, IndirectLight& indirect,
                            const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options,
                            int* samples_taken = nullptr);

// The steps of `draw_linear`.

/// It is of the whole picture if that is to be denoised.
Shot linear_shot(Engine& engine, const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options);

struct ExposedFilm {
  Film sums;
  int samples = 1;
  FilmGuides guides;  ///< Empty unless they were gathered with these sums.
};

ExposedFilm expose(Engine& engine, IndirectLight& indirect, const Shot& shot, const RenderOptions& options,
                   int* samples_taken, std::span<TileShares> shares = {});

ExposedFilm denoised_if_wanted(Engine& engine, const Shot& shot, ExposedFilm film);

/// For a picture that is either the whole one or that region already.
template <class Value>
Raster<Value> cut_to(const std::optional<Region>& wanted, Raster<Value> picture) {
  if (!wanted || picture.size == wanted->size) return picture;
  Raster<Value> part(wanted->size);
  for (int y = 0; y < part.size.height; ++y) {
    std::copy_n(&picture.at(wanted->x, wanted->y + y), part.size.width, &part.at(0, y));
  }
  return part;
}

}  // namespace raydial::render
