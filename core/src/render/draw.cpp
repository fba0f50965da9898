#include "render/draw.hpp"

#include "render/denoise.hpp"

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

/// The filter looks far around each pixel, so a region is cut from the whole picture.
void draw_denoised(Engine& engine, IndirectLight& indirect, const Shot& shot, const RenderOptions& options,
                   int* samples_taken, const TileSink& sink) {
  Framing framing = framing_of(*shot.prepared->scene, options);
  framing.region.reset();
  const Shot whole(engine, shot.prepared, framing);
  Film film;
  const int samples = take_all_samples(engine, indirect, whole, options, {.film = &film}, samples_taken);
  denoise(engine, whole, film, samples, {}, sink);
}

}  // namespace

Image draw_image(Engine& engine, IndirectLight& indirect, const std::shared_ptr<const PreparedScene>& prepared,
                 const RenderOptions& options, int* samples_taken) {
  const Shot shot(engine, prepared, framing_of(*prepared->scene, options));
  Image image(shot.region.size);
  if (wants_denoising(shot)) {
    draw_denoised(engine, indirect, shot, options, samples_taken,
                  [&](const TileJob& job, const TileColors& tile) { write_tile(engine, shot, job, tile, 1, image); });
  } else {
    take_all_samples(engine, indirect, shot, options, {.image = &image}, samples_taken);
  }
  return image;
}

LinearRgbaImage draw_linear(Engine& engine, IndirectLight& indirect,
                            const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options,
                            int* samples_taken) {
  Framing framing = framing_of(*prepared->scene, options);
  framing.true_depth = true;
  const Shot shot(engine, prepared, framing);
  if (wants_denoising(shot)) {
    LinearRgbaImage image(shot.region.size);
    draw_denoised(engine, indirect, shot, options, samples_taken,
                  [&](const TileJob& job, const TileColors& tile) { write_tile(shot, job, tile, 1, image); });
    return image;
  }
  Film film;
  const int samples = take_all_samples(engine, indirect, shot, options, {.film = &film}, samples_taken);
  return mean_of(shot, film, samples);
}

}  // namespace raydial::render
