#include "render/draw.hpp"

#include "render/denoise.hpp"
#include "render/finishing.hpp"

namespace raydial::render {
namespace {

Framing framing_of(const Scene& scene, const RenderOptions& options) {
  return {options.camera.value_or(scene.camera), scene.render.size, options.region};
}

/// `plan` says where the samples go.
int take_all_samples(Engine& engine, IndirectLight& indirect, const Shot& shot, const RenderOptions& options,
                     Sweep plan, int* told) {
  plan.samples = shot.prepared->scene->render.samples;
  plan.stop = options.stop;
  const int taken = take_samples(engine, indirect, shot, plan, options.progress, options.seconds);
  if (told != nullptr) *told = taken;
  return taken;
}

/// Neither the filter nor the glow may see where a region ends, so it is cut from the whole picture.
Shot shot_to_expose(Engine& engine, const Shot& wanted, Framing framing, bool is_finished) {
  if (!framing.region || !(wants_denoising(wanted) || (is_finished && needs_whole_film(wanted)))) return wanted;
  framing.region.reset();
  return {engine, wanted.prepared, framing};
}

template <class Picture>
Picture draw_through_film(Engine& engine, IndirectLight& indirect, const Shot& wanted, const RenderOptions& options,
                          int* samples_taken) {
  const Shot shot = shot_to_expose(engine, wanted, framing_of(*wanted.prepared->scene, options), true);
  const ExposedFilm film = denoised_if_wanted(engine, shot, expose(engine, indirect, shot, options, samples_taken));
  Picture picture;
  develop(engine, shot, film.sums, film.samples, picture);
  return cut_to(options.region, std::move(picture));
}

}  // namespace

ExposedFilm expose(Engine& engine, IndirectLight& indirect, const Shot& shot, const RenderOptions& options,
                   int* samples_taken, std::span<TileShares> shares) {
  ExposedFilm film;
  Sweep plan{.film = &film.sums};
  plan.shares = shares;
  if (wants_denoising(shot)) plan.guides = &film.guides;
  film.samples = take_all_samples(engine, indirect, shot, options, plan, samples_taken);
  return film;
}

ExposedFilm denoised_if_wanted(Engine& engine, const Shot& shot, ExposedFilm film) {
  if (!wants_denoising(shot)) return film;
  const TileSink keep = [&](const TileJob& job, const TileColors& tile) { film.sums[shot.tile_of(job)] = tile; };
  denoise(engine, shot, film.sums, film.samples, {}, keep, {.guides = &film.guides});
  return {std::move(film.sums)};
}

Shot linear_shot(Engine& engine, const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options) {
  Framing framing = framing_of(*prepared->scene, options);
  framing.true_depth = true;
  Shot shot = shot_to_expose(engine, Shot(engine, prepared, framing), framing, false);
  if (lies_on_white(*prepared->scene)) shot.flat.backdrop.kind = Background::gradient;  // There is no curve here.
  return shot;
}

Image draw_image(Engine& engine, IndirectLight& indirect, const std::shared_ptr<const PreparedScene>& prepared,
                 const RenderOptions& options, int* samples_taken) {
  const Shot shot(engine, prepared, framing_of(*prepared->scene, options));
  if (wants_denoising(shot) || needs_whole_film(shot)) {
    return draw_through_film<Image>(engine, indirect, shot, options, samples_taken);
  }
  Image image(shot.region.size);
  take_all_samples(engine, indirect, shot, options, {.image = &image}, samples_taken);
  return image;
}

image::DeepImage draw_deep_image(Engine& engine, IndirectLight& indirect,
                                 const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options,
                                 int* samples_taken) {
  const Shot shot(engine, prepared, framing_of(*prepared->scene, options));
  return draw_through_film<image::DeepImage>(engine, indirect, shot, options, samples_taken);
}

LinearRgbaImage draw_linear(Engine& engine, IndirectLight& indirect,
                            const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options,
                            int* samples_taken) {
  const Shot shot = linear_shot(engine, prepared, options);
  const ExposedFilm film = denoised_if_wanted(engine, shot, expose(engine, indirect, shot, options, samples_taken));
  return cut_to(options.region, mean_of(shot, film.sums, film.samples));
}

}  // namespace raydial::render
