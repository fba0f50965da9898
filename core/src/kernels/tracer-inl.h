// The kernels' side of `Tracer`.
#if defined(RAYDIAL_TRACER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_TRACER_INL_H
#undef RAYDIAL_TRACER_INL_H
#else
#define RAYDIAL_TRACER_INL_H
#endif

#include "kernels/develop-inl.h"
#include "kernels/photons-inl.h"
#include "kernels/survey-inl.h"
#include "kernels/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class WaveTracer final : public Tracer {
 public:
  WaveTracer() : flow_(), tiles_(flow_) {}

  const TileColors& trace(const TileJob& job) override { return tiles_.trace(job); }

  void accumulate(const TileColors& sample, TileColors& sum) const override {
    for (int packet = 0; packet < max_packets; ++packet) add_colors(load_colors(sample, packet), sum, packet);
  }

  void develop(const TileColors& sum, Development development, Pixel* out, std::size_t stride) const override {
    switch (development.curve) {
      case Curve::linear: return develop_tile<Curve::linear>(sum, development.scale, out, stride);
      case Curve::srgb: return develop_tile<Curve::srgb>(sum, development.scale, out, stride);
      case Curve::filmic: return develop_tile<Curve::filmic>(sum, development.scale, out, stride);
    }
  }

  void survey(const FlatScene& scene, Survey survey, std::span<const LooseRay> rays, std::uint32_t seed,
              std::span<Sighting> found) override {
    survey_rays(flow_, scene, survey, rays, seed, found);
  }

  void trace_photons(const FlatScene& scene, const PhotonBatch& batch, std::vector<Photon>& landed) override {
    follow_photons(flow_, scene, batch, landed);
  }

 private:
  Flow flow_;
  TileTracer tiles_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
