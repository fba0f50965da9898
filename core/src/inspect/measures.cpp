#include "inspect/measures.hpp"

#include "render/sweep.hpp"

namespace raydial {

Raster<int> object_map(Engine& engine, const Shot& shot, int part) {
  Shot pinhole = shot;
  pinhole.flat.pass = Pass::primitives;
  pinhole.flat.backdrop = {};
  pinhole.camera.aperture = 0;
  Film film;
  sweep(engine, pinhole, {.film = &film});
  const LinearRgbaImage numbers = mean_of(pinhole, film, 1);
  Raster<int> objects(numbers.size);
  std::ranges::transform(numbers.pixels, objects.pixels.begin(), [&](const glm::vec4& number) {
    if (!(number.x > 0)) return -1;
    const Source source = shot.prepared->geometry->sources[static_cast<std::size_t>(number.x) - 1];
    return part < 0 || source.part == part ? source.object : -1;
  });
  return objects;
}

double fitting_exposure(Engine& engine, const Shot& thumbnail, const LightCache* cache) {
  constexpr int samples = 8;
  Film film;
  sweep(engine, thumbnail, {.samples = samples, .film = &film, .cache = cache});
  std::vector<float> peaks;
  for (const glm::vec4& color : mean_of(thumbnail, film, samples).pixels) {
    peaks.push_back(std::max({color.r, color.g, color.b}));
  }
  std::erase(peaks, 0.0F);
  if (peaks.empty()) return 0;
  std::ranges::sort(peaks);
  // All but the lamps and highlights stay below white, and the middle no brighter than a light grey.
  const double gain = std::min(0.9 / peaks[peaks.size() * 95 / 100], 0.5 / peaks[peaks.size() / 2]);
  return std::clamp(std::round(10 * std::log2(gain)) / 10, -64.0, 64.0);
}

}  // namespace raydial
