#include "inspect/pixel_samples.hpp"

#include "render/sweep.hpp"
#include "simd/sequence.hpp"

namespace raydial::inspect {

std::vector<SampleLayer> sample_layers(Inspector& inspector, const Traceable& scene, const CameraView& view,
                                       int count) {
  const render::Shot shot(inspector.engine(), scene.prepared, {view.camera, view.size});
  std::vector<SampleLayer> layers;
  for (int sample = 0; sample < count; ++sample) {
    render::Film film;
    render::sweep(inspector.engine(), shot, {.first_sample = sample, .film = &film, .cache = scene.light.get()});
    const auto [x, y] = pixel_offset(static_cast<std::uint32_t>(sample));
    layers.push_back({{x, y}, render::without_alpha(render::mean_of(shot, film, 1))});
  }
  return layers;
}

Image magnified_pixel(Inspector& inspector, const Traceable& scene, const CameraView& view, glm::ivec2 pixel,
                      int side) {
  constexpr int samples = 4;
  const Size whole{view.size.width * side, view.size.height * side};
  const Region region{pixel.x * side, pixel.y * side, {side, side}};
  const render::Shot shot(inspector.engine(), scene.prepared, {view.camera, whole, region});
  Image image;
  render::sweep(inspector.engine(), shot, {.samples = samples, .image = &image, .cache = scene.light.get()});
  return image;
}

}  // namespace raydial::inspect
