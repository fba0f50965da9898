#include "inspect/inspector.hpp"

#include "compare/compare.hpp"
#include "inspect/explain.hpp"
#include "inspect/measures.hpp"
#include "render/denoise.hpp"
#include "render/indirect_light.hpp"

namespace raydial {

std::optional<Traceable> Traceable::of(const Frame* frame) {
  if (frame == nullptr || !frame->prepared) return std::nullopt;
  return Traceable{frame->prepared, frame->light};
}

const Scene& Traceable::scene() const { return *prepared->scene; }

Inspector::Inspector(const Hardware& hardware) : engine_(std::make_unique<Engine>(hardware)) {}

Inspector::~Inspector() = default;

Traceable Inspector::prepare(Scene scene) { return {prepare_on(*engine_, std::move(scene)), nullptr}; }

Traceable Inspector::with_indirect_light(Traceable scene) {
  scene.light = IndirectLight().for_sample(*engine_, explained_view(scene.prepared), 0);
  return scene;
}

std::optional<Pick> Inspector::pick(const Traceable& scene, const Ray& ray) {
  return raydial::pick(*engine_, *scene.prepared, ray);
}

Raster<int> Inspector::object_map(const Traceable& scene, const Sight& sight, Size coarse, const Region& region,
                                  int part) {
  return raydial::object_map(*engine_, Shot(*engine_, scene.prepared, {sight.camera, coarse, region, sight.size, true}),
                             part);
}

Explanation Inspector::explain(const Traceable& scene, const Sight& sight, glm::ivec2 pixel) {
  return raydial::explain(*engine_, scene.prepared, {sight.camera, sight.size}, pixel, scene.light.get());
}

double Inspector::fitting_exposure(const Traceable& scene, const Sight& sight) {
  const Shot thumbnail(*engine_, explained_view(scene.prepared), {sight.camera, {48, 32}, {}, sight.size});
  return raydial::fitting_exposure(*engine_, thumbnail, scene.light.get());
}

Comparison Inspector::compare(const Traceable& scene, const std::optional<RtSettings>& rt, const Picture& picture,
                              const std::function<void(double)>& progress) {
  return raydial::compare(*engine_, scene.prepared, rt, picture, progress);
}

std::string_view Inspector::denoiser() { return denoiser_name(); }

}  // namespace raydial
