// The plain face of the SIMD code, which is compiled once for each instruction set.
#pragma once

#include <functional>
#include <optional>

#include "integrators/cache/radiance_cache.hpp"
#include "integrators/flat_scene.hpp"
#include "integrators/guides.hpp"
#include "integrators/records.hpp"
#include "integrators/sketch.hpp"
#include "simd/tile.hpp"

namespace raydial {
struct LightCache;
}

namespace raydial::inline integrators {

struct FlatCamera {
  Float3 position;
  Float3 right;
  Float3 up;
  Float3 forward;
  float center_x = 0;  ///< In pixels.
  float center_y = 0;
  float step_x = 0;  ///< One pixel's length: at a depth of 1, or everywhere if orthographic.
  float step_y = 0;
  float aperture = 0;
  float focus = 0;
  bool perspective = true;
  float shift_y = 0;  ///< How far `center_y`, where `forward` lands, lies below the middle of the picture.
  bool operator==(const FlatCamera&) const = default;
};

/// The depth view draws `near` white and `far` black.
struct DepthRange {
  float near = 0;
  float far = 0;
};

/// What the first sample's rays found in one tile, kept so that relighting need not trace them again.
struct TileMemory {
  std::byte* hits = nullptr;     ///< `Kernels::hit_bytes`.
  std::byte* shadows = nullptr;  ///< `Kernels::shadow_bytes` for each channel.
  bool has_hits = false;
  std::span<const std::uint8_t> has_shadows;  ///< By channel: first the occlusion rays, then the lights.
};

constexpr int occlusion_rays = 2;

/// Sums over a tile's samples, which `trace` adds to. What no share holds is the background, and the light that a
/// radiance cache, radiosity or photons bring.
struct LightShares {
  /// By the scene's lights, and then one for glowing surfaces. Those that it is too short for are left out.
  std::span<TileColors> lights;
  std::array<float, tile_pixels>* floor_shadow =
      nullptr;  ///< 0 where the unseen floor is open, and 1 where it is black.
};

struct TileJob {
  const FlatScene* scene = nullptr;
  const FlatCamera* camera = nullptr;
  int x = 0;  ///< Of the tile's top left pixel.
  int y = 0;
  int stride = 1;  ///< Above 1, it takes only every so many pixels of a larger square, and only their middles.
  int first_sample = 0;
  int samples = 1;                  ///< At most: the tracer may take fewer.
  std::optional<DepthRange> depth;  ///< Empty: the depth view gives the distances themselves.
  const LightCache* cache = nullptr;
  const TileMemory* memory = nullptr;  ///< Serves sample 0.
  Probe* probe = nullptr;
  const RadianceCache* radiance = nullptr;
  LightShares* shares = nullptr;
  TileGuides* guides = nullptr;  ///< Gets the samples that it lacks.
};

/// A ray that belongs to no pixel.
struct LooseRay {
  Float3 origin;
  Float3 direction;
  Float3 throughput = splat3(1);
  float far = infinity;
  std::optional<float> pdf;  ///< If it was drawn at a surface that samples the emitters too.
};

struct Intersection {
  bool hit = false;
  std::int32_t primitive = no_primitive;  ///< Only for a `nearest` query, like the rest.
  std::int32_t face = 0;
  float distance = 0;
};

/// What a loose ray hit, and the light there.
struct ShadedHit {
  std::int32_t primitive = no_primitive;
  float distance = 0;
  Float3 point;  ///< Just off the surface, on the ray's side.
  Float3 normal;
  Float3 diffuse_albedo;
  Float3 sky_albedo;
  Float3 direct;       ///< What it reflects of the lamps.
  Float3 emitted;      ///< The light that arrives from emitters, times light sampling's MIS weight.
  Float3 emission;     ///< The surface's own, times the ray's MIS weight.
  Float3 environment;  ///< Blurred, along a ray that escaped. At a hit, what would arrive there unblocked.
};

enum class Survey {
  as_seen,  ///< Like `surfaces`, but the rays pass through what the camera's would.
  surfaces,
  lighting,
};

struct Photon {
  Float3 point;
  Float3 normal;
  Float3 power;
  std::int32_t primitive;
};

/// The photons of one source.
struct PhotonBatch {
  std::span<const LooseRay> rays;
  std::span<const float> powers;  ///< Each multiplies its ray's throughput.
  std::uint32_t seed = 0;
  /// Null for all other sources, whose light camera rays find through glass by themselves.
  const Lamp* lamp = nullptr;
  bool from_sky = false;  ///< Surfaces take it up by their sky albedo.
  LitRegion region;
  /// For a lamp with no falloff: a photon's power is multiplied by (distance / this)^2 at its first matte surface.
  std::optional<float> unit_gain_distance;
};

/// One thread's kernels, with their scratch memory. Each call takes at most `tile_pixels` rays.
class Tracer {
 public:
  virtual ~Tracer() = default;

  /// One or more samples of every pixel in a tile. The result lasts until the next call.
  virtual std::span<const TileColors> trace(const TileJob& job) = 0;

  /// Takes all of the job's samples, for its guides alone.
  virtual void trace_guides(const TileJob& job) = 0;

  /// `unshadowed` is the job's scene with no shadows.
  virtual void sketch(const TileJob& job, const FlatScene& unshadowed, const SketchStyle& style,
                      TileSketch& sketch) = 0;

  /// Materials count for nothing here.
  virtual void intersect(const FlatGeometry& geometry, Query query, Coherence coherence, std::span<const LooseRay> rays,
                         std::span<Intersection> found) = 0;

  virtual void survey(const FlatScene& scene, Survey survey, std::span<const LooseRay> rays, std::uint32_t seed,
                      std::span<ShadedHit> found) = 0;

  /// Appends the photons wherever they land after a bounce.
  virtual void trace_photons(const FlatScene& scene, const PhotonBatch& batch, std::vector<Photon>& landed) = 0;

  /// Appends the vertices of a path from each ray. What is `known` guides them, and gives the grid.
  virtual void train(const FlatScene& scene, const RadianceCache& known, std::span<const LooseRay> rays,
                     std::uint32_t seed, std::vector<TrainingVertex>& vertices) = 0;
};

/// Asked now and then whether to give up. Empty: never.
using Stop = std::function<bool()>;

/// Threads that each have a tracer.
class Workers {
 public:
  virtual ~Workers() = default;

  /// Any parallel work that `work` starts runs on these threads.
  virtual void execute(const std::function<void()>& work) = 0;

  /// Calls `work(tracer, i)` for each i below `count`, in parallel. Returns false if it stopped before the end.
  virtual bool for_each(int count, const Stop& stop, const std::function<void(Tracer&, int)>& work) = 0;
};

}  // namespace raydial::inline integrators
