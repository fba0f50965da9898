#include "render/indirect_light.hpp"

#include <mutex>

#include "integrators/photons/photons.hpp"
#include "render/prepare.hpp"

namespace raydial::render {

bool uses_radiosity(const PreparedScene& prepared) { return prepared.flat.method.integrator == Integrator::radiosity; }

bool uses_photons(const PreparedScene& prepared) { return prepared.flat.method.integrator == Integrator::photons; }

std::shared_ptr<const PreparedScene> fully_shaded(const std::shared_ptr<const PreparedScene>& prepared) {
  if (prepared->scene->render.view == RenderView::shaded) return prepared;
  auto shaded = std::make_shared<Scene>(*prepared->scene);
  shaded->render.view = RenderView::shaded;
  return prepare(std::move(shaded), prepared.get());
}

RadianceLearner& IndirectLight::learner_for(const Shot& shot) {
  if (!studied_ || studied_->prepared != shot.prepared || studied_->camera != shot.camera ||
      studied_->flat.method.learns != shot.flat.method.learns) {
    learner_.emplace(shot.flat, shot.camera);
    studied_ = shot;
  }
  return *learner_;
}

std::shared_ptr<const LightCache> IndirectLight::for_sample(Engine& engine,
                                                            const std::shared_ptr<const PreparedScene>& prepared,
                                                            int sample, const Stop& stop,
                                                            const std::function<void(double)>& progress) {
  if (uses_photons(*prepared) && sample > 0) return shoot_photons(engine, *prepared, sample, stop);
  if (first_for_ == prepared && first_) return first_;
  first_for_ = prepared;
  first_ = uses_photons(*prepared) ? shoot_photons(engine, *prepared, 0, stop) : nullptr;
  if (!uses_radiosity(*prepared)) return first_;

  auto solution = std::move(radiosity_);  // Half of one is of no use, should anything throw.
  if (!solution || !solution->serves(*prepared)) solution = std::make_unique<Radiosity>(fully_shaded(prepared));
  std::mutex telling;
  while (!solution->finished()) {
    // A step can take seconds, and being told the share is the listener's only chance to give up.
    const Stop tell = [&, share = solution->progress()] {
      if (const std::unique_lock lock(telling, std::try_to_lock); lock && progress) progress(share);
      return false;
    };
    solution->refine(engine, tell);
    if (progress) progress(solution->progress());
    if (stop && stop()) break;
  }
  if (!solution->finished()) first_for_ = nullptr;
  radiosity_ = std::move(solution);
  engine.execute([&] { first_ = radiosity_->light(prepared->scene->render); });
  return first_;
}

}  // namespace raydial::render
