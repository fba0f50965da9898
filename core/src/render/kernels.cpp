// The build compiles this file once for each instruction set, which HWY_BASELINE_TARGETS names.
#include "render/kernels.hpp"

#include "integrators/cache/training-inl.h"
#include "integrators/survey-inl.h"
#include "integrators/tiles-inl.h"
#include "render/denoising/filter-inl.h"
#include "render/motion/compose-inl.h"
#include "render/motion/upscale-inl.h"
#include "render/tone_map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class WaveTracer final : public Tracer {
 public:
  WaveTracer() : wavefront_(), tiles_(wavefront_) {}

  std::span<const TileColors> trace(const TileJob& job) override { return tiles_.trace(job); }

  void trace_guides(const TileJob& job) override { tiles_.trace_guides(job); }

  void sketch(const TileJob& job, const FlatScene& unshadowed, const SketchStyle& style, TileSketch& sketch) override {
    Sketcher(wavefront_, tiles_, job, unshadowed, style).draw(sketch);
  }

  void intersect(const FlatGeometry& geometry, Query query, Coherence coherence, std::span<const LooseRay> rays,
                 std::span<Intersection> found) override {
    intersect_rays(wavefront_, geometry, query, coherence, rays, found);
  }

  void survey(const FlatScene& scene, Survey survey, std::span<const LooseRay> rays, std::uint32_t seed,
              std::span<ShadedHit> found) override {
    Surveyor(wavefront_, scene, found).survey(survey, rays, seed);
  }

  void trace_photons(const FlatScene& scene, const PhotonBatch& batch, std::vector<Photon>& landed) override {
    follow_photons(wavefront_, scene, batch, landed);
  }

  void train(const FlatScene& scene, const RadianceCache& known, std::span<const LooseRay> rays, std::uint32_t seed,
             std::vector<TrainingVertex>& vertices) override {
    PathTrainer(wavefront_, scene, known, vertices).train(rays, seed);
  }

 private:
  Wavefront wavefront_;
  TileTracer tiles_;
};

std::unique_ptr<Tracer> make_tracer() { return std::make_unique<WaveTracer>(); }

void accumulate(const TileColors& sample, bool has_alpha, TileColors& sum) {
  for (int i = 0; i < max_packets; ++i) add_colors(load_colors(sample, i), sum, i);
  for (int i = 0; i < max_packets && has_alpha; ++i) store_alpha(load_alpha(sum, i) + load_alpha(sample, i), sum, i);
}

render::Kernels kernels() {
  return {
      denoising::filter_kernels, make_tracer,  accumulate, tone_map, motion_kernels, upscale_kernels, sizeof(KeptHits),
      sizeof(KeptVisibility),    graded_levels};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
