#include <raydial/inspect.hpp>

#include "inspect/lit_view.hpp"
#include "render/sweep.hpp"
#include "scene/camera.hpp"
#include "shapes/convert.hpp"

namespace raydial {

std::optional<Traceable> Traceable::of(const Frame* frame) {
  if (frame == nullptr || !frame->prepared) return std::nullopt;
  return Traceable{frame->prepared, frame->light};
}

const Scene& Traceable::scene() const { return *prepared->scene; }

Inspector::Inspector(const Hardware& hardware) : engine_(std::make_unique<Engine>(hardware)) {}

Inspector::~Inspector() = default;

Traceable Inspector::prepare(Scene scene) { return {render::prepare_on(*engine_, std::move(scene)), nullptr}; }

std::optional<Pick> Inspector::pick(const Traceable& scene, const Vec3& origin, const Vec3& direction) {
  const PreparedScene& prepared = *scene.prepared;
  const Ray ray{origin, unit_vector(direction)};
  const LooseRay loose{to_float3(ray.origin - prepared.geometry->origin), to_float3(ray.direction)};
  ShadedHit found;
  engine_->for_each(1, {}, [&](Tracer& tracer, int /*only*/) {
    tracer.survey(prepared.flat, Survey::as_seen, {&loose, 1}, 0, {&found, 1});
  });
  if (found.primitive == no_primitive) return std::nullopt;
  const Source source = prepared.geometry->sources[found.primitive];
  return Pick{source.object, source.part, ray.origin + ray.direction * static_cast<double>(found.distance),
              to_vec3(found.normal)};
}

std::optional<Pick> Inspector::pick(const Traceable& scene, const CameraView& view, const Vec2& pixel) {
  const Ray ray = Projector(view.camera, scene.scene().world, view.size).ray(pixel);
  return pick(scene, ray.origin, ray.direction);
}

Raster<int> Inspector::object_map(const Traceable& scene, const CameraView& view, Size coarse, const Region& region,
                                  int part) {
  render::Shot pinhole(*engine_, scene.prepared, {view.camera, coarse, region, view.size, true});
  pinhole.flat.pass = Pass::primitives;
  pinhole.flat.backdrop = {};
  pinhole.camera.aperture = 0;
  render::Film film;
  render::sweep(*engine_, pinhole, {.film = &film});
  const LinearRgbaImage numbers = render::mean_of(pinhole, film, 1);
  Raster<int> objects(numbers.size);
  std::ranges::transform(numbers.pixels, objects.pixels.begin(), [&](const glm::vec4& number) {
    if (!(number.x > 0)) return -1;
    const Source source = scene.prepared->geometry->sources[static_cast<std::size_t>(number.x) - 1];
    return part < 0 || source.part == part ? source.object : -1;
  });
  return objects;
}

double Inspector::fitting_exposure(const Traceable& scene, const CameraView& view) {
  constexpr int samples = 8;
  const render::Shot thumbnail(*engine_, inspect::lit_view(scene.prepared), {view.camera, {48, 32}, {}, view.size});
  render::Film film;
  render::sweep(*engine_, thumbnail, {.samples = samples, .film = &film, .cache = scene.light.get()});
  std::vector<float> peaks;
  for (const glm::vec4& color : render::mean_of(thumbnail, film, samples).pixels) {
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
