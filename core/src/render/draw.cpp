#include "render/draw.hpp"

#include "render/denoise.hpp"

namespace raydial {
namespace {

Framing framing_of(const Scene& scene, const RenderOptions& options) {
  return {options.camera.value_or(scene.camera), scene.render.size, options.region};
}

/// A progress function for the part of the work from `start` to `end`.
std::function<void(double)> part_of(const std::function<void(double)>& whole, double start, double end) {
  if (!whole) return {};
  return [&whole, start, end](double share) { whole(start + share * (end - start)); };
}

/// The filter looks far around each pixel, so a region is cut from the whole picture.
void draw_denoised(Engine& engine, IndirectLight& indirect, const Shot& shot, const RenderOptions& options,
                   const TileSink& sink) {
  Framing framing = framing_of(*shot.prepared->scene, options);
  framing.region.reset();
  const Shot whole(engine, shot.prepared, framing);
  Film film;
  take_samples(engine, indirect, whole, {.samples = shot.prepared->scene->render.samples, .film = &film},
               options.progress);
  denoise(engine, whole, film, shot.prepared->scene->render.samples, {}, sink);
}

}  // namespace

// All samples go in one sweep, in which a tile's sum stays in the CPU's cache, unless each has its own photons.
void take_samples(Engine& engine, IndirectLight& indirect, const Shot& shot, Sweep plan,
                  const std::function<void(double)>& progress) {
  const int samples = plan.samples;
  const double solving = uses_radiosity(*shot.prepared) ? 0.8 : 0;
  Film own_film;
  plan.samples = uses_photons(*shot.prepared) ? 1 : samples;
  if (plan.film == nullptr && plan.samples < samples) plan.film = &own_film;
  for (; plan.first_sample < samples; plan.first_sample += plan.samples) {
    const auto cache = indirect.for_sample(engine, shot.prepared, plan.first_sample, {}, part_of(progress, 0, solving));
    plan.cache = cache.get();
    const auto share_at = [&](int sample) { return solving + (1 - solving) * sample / samples; };
    plan.progress = part_of(progress, share_at(plan.first_sample), share_at(plan.first_sample + plan.samples));
    sweep(engine, shot, plan);
  }
}

Image draw_image(Engine& engine, IndirectLight& indirect, const std::shared_ptr<const PreparedScene>& prepared,
                 const RenderOptions& options) {
  const Shot shot(engine, prepared, framing_of(*prepared->scene, options));
  Image image(shot.region.size);
  if (wants_denoising(shot)) {
    draw_denoised(engine, indirect, shot, options,
                  [&](const TileJob& job, const TileColors& tile) { write_tile(engine, shot, job, tile, 1, image); });
  } else {
    take_samples(engine, indirect, shot, {.samples = prepared->scene->render.samples, .image = &image},
                 options.progress);
  }
  return image;
}

LinearRgbaImage draw_linear(Engine& engine, IndirectLight& indirect,
                            const std::shared_ptr<const PreparedScene>& prepared, const RenderOptions& options) {
  Framing framing = framing_of(*prepared->scene, options);
  framing.true_depth = true;
  const Shot shot(engine, prepared, framing);
  if (wants_denoising(shot)) {
    LinearRgbaImage image(shot.region.size);
    draw_denoised(engine, indirect, shot, options,
                  [&](const TileJob& job, const TileColors& tile) { write_tile(shot, job, tile, 1, image); });
    return image;
  }
  Film film;
  take_samples(engine, indirect, shot, {.samples = prepared->scene->render.samples, .film = &film}, options.progress);
  return mean_of(shot, film, prepared->scene->render.samples);
}

}  // namespace raydial
