#include "render/passes.hpp"

#include "render/id_passes.hpp"
#include "render/light_passes.hpp"

namespace raydial::render {
namespace {

constexpr int most_surface_samples = 64;  // They only smooth edges.

/// Along the ray through each pixel's middle, since a mean of depths would lie on no surface.
LinearRgbaImage depth_pass(Engine& engine, const Shot& shot) {
  Shot pinhole = surface_shot(shot, Pass::depth);
  pinhole.camera.aperture = 0;
  LinearRgbaImage depths = mean_of_samples(engine, pinhole, 1);
  for (glm::vec4& pixel : depths.pixels) pixel.x = pixel.a > 0 ? pixel.x : infinity;
  return depths;
}

LinearRgbaImage normal_pass(Engine& engine, const Shot& shot, int samples) {
  LinearRgbaImage normals = mean_of_samples(engine, surface_shot(shot, Pass::normals), samples);
  for (glm::vec4& pixel : normals.pixels) pixel = 2.0F * pixel - pixel.a;
  return normals;
}

}  // namespace

void add_channels(image::Layers& layers, const std::string& prefix, std::string_view letters,
                  const LinearRgbaImage& image) {
  for (int c = 0; c < std::ssize(letters); ++c) {
    std::vector<float>& values = layers.channels[prefix + letters[c]];
    values.resize(image.pixels.size());
    std::ranges::transform(image.pixels, values.begin(), [c](const glm::vec4& pixel) { return pixel[c]; });
  }
}

LinearRgbaImage mean_of_samples(Engine& engine, const Shot& shot, int samples) {
  Film film;
  sweep(engine, shot, {.samples = samples, .film = &film});
  return mean_of(shot, film, samples);
}

Shot surface_shot(Shot shot, Pass pass) {
  shot.flat.pass = pass;
  shot.flat.backdrop = {.kind = Background::transparent};
  shot.flat.wireframe = false;
  shot.flat.method = {};
  shot.depth.reset();
  return shot;
}

image::Layers draw_passes(Easel& easel, const PassChoice& choice, const RenderOptions& options) {
  const Scene& scene = *easel.prepared->scene;
  Engine& engine = easel.engine;
  const Shot shot(engine, easel.prepared,
                  {.camera = options.camera.value_or(scene.camera),
                   .size = scene.render.size,
                   .region = options.region,
                   .true_depth = true});
  image::Layers layers{shot.region.size};
  add_light_passes(easel, choice, options, layers);
  const int samples = std::min(easel.samples_taken, most_surface_samples);
  if (choice.contains(PassKind::depth)) add_channels(layers, "", "Z", depth_pass(engine, shot));
  if (choice.contains(PassKind::albedo)) {
    add_channels(layers, "albedo.", "RGB", mean_of_samples(engine, surface_shot(shot, Pass::albedo), samples));
  }
  if (choice.contains(PassKind::normal)) add_channels(layers, "normal.", "XYZ", normal_pass(engine, shot, samples));
  add_id_passes(engine, shot, choice, samples, layers);
  return layers;
}

}  // namespace raydial::render
