// The plain face of the SIMD code. kernels.cpp compiles it once for each instruction set.
#pragma once

#include <memory>
#include <optional>

#include "trace/flat_scene.hpp"

namespace raydial {

struct Pixel;

/// A tile is the unit of work: its rays go through each stage together, as one wave.
constexpr int tile_side = 16;
constexpr int tile_pixels = tile_side * tile_side;

/// Pixels lie in 4x4 blocks, four to a quadrant, so that any packet and any quarter of a wave is compact.
constexpr int tile_x(int slot) { return (slot & 3) | ((slot >> 2) & 4) | ((slot >> 3) & 8); }
constexpr int tile_y(int slot) { return ((slot >> 2) & 3) | ((slot >> 3) & 4) | ((slot >> 4) & 8); }
constexpr int tile_slot(int x, int y) {
  return (x & 3) | ((y & 3) << 2) | ((x & 4) << 2) | ((y & 4) << 3) | ((x & 8) << 3) | ((y & 8) << 4);
}

/// A tile's colours, by slot.
struct alignas(64) TileColors {
  std::array<std::array<float, tile_pixels>, 3> channels;

  [[nodiscard]] Float3 at(int slot) const { return {channels[0][slot], channels[1][slot], channels[2][slot]}; }
  void set(int slot, Float3 color) {
    for (int c = 0; c < 3; ++c) channels[c][slot] = color[c];
  }
};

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
};

/// The depth view draws `near` white and `far` black. With `far` at 0 it gives the distances themselves.
struct DepthRange {
  float near = 0;
  float far = 0;
};

enum class Curve { linear, srgb, filmic };

/// How sums of samples become 8-bit pixels.
struct Development {
  float scale = 1;
  Curve curve = Curve::linear;
};

/// What the first sample's rays found in one tile, kept so that relighting need not trace them again.
struct TileMemory {
  std::byte* hits = nullptr;     ///< `Kernels::hit_bytes`.
  std::byte* shadows = nullptr;  ///< `Kernels::shadow_bytes` for each channel.
  bool has_hits = false;
  std::span<const std::uint8_t> has_shadows;  ///< By channel: first the occlusion rays, then the lights.
};

constexpr int occlusion_rays = 2;

/// The ways in which a ray goes on from a surface.
enum class Lobe : std::uint32_t { mirror = 1, glass, diffuse };

/// Each ray of a pixel has its own number, which seeds its random choices. The camera ray's is 0.
constexpr std::uint32_t path_multiplier = 0x9E3779B1;
constexpr std::uint32_t child_path(std::uint32_t path, Lobe lobe) {
  return path * path_multiplier + static_cast<std::uint32_t>(lobe);
}

/// One light at one hit. Like all colours in the records, the terms are shares of the pixel.
struct LightRecord {
  Float3 direction;
  float distance = 0;
  float n_dot_l = 0;
  float highlight_cosine = 0;
  float falloff = 1;
  float cone = 1;
  Float3 arriving;  ///< The share that shadows, glass and bumps let through.
  Float3 diffuse;
  Float3 specular;
  Float3 shadow_direction;
  std::int32_t blocker = -1;
  std::int32_t blocker_face = 0;
  float blocker_distance = 0;
};

struct RayRecord {
  std::uint32_t path = 0;
  Float3 origin;
  Float3 direction;
  Float3 weight;
  Float3 color;  ///< All that this ray adds by itself.
  std::int32_t primitive = -1;
  std::int32_t face = 0;
  float distance = 0;
  Float3 normal;
  Float3 base;
  Float3 emission;
  Float3 sky;  ///< The ambient and hemisphere light that arrives.
  Float3 ambient;
  Float3 indirect;
  std::vector<LightRecord> lights;
};

/// Watches one slot of a tile while the kernels trace it.
struct Probe {
  int slot = 0;
  std::vector<RayRecord> rays;
};

struct LightCache;

struct TileJob {
  const FlatScene* scene = nullptr;
  const FlatCamera* camera = nullptr;
  int x = 0;  ///< Of the tile's top left pixel.
  int y = 0;
  int sample = 0;
  DepthRange depth;
  const LightCache* cache = nullptr;
  const TileMemory* memory = nullptr;
  Probe* probe = nullptr;
};

/// A ray for `Tracer::survey` and `Tracer::trace_photons`.
struct LooseRay {
  Float3 origin;
  Float3 direction;
  Float3 weight = splat3(1);
  float far = infinity;
  float scatter = 0;  ///< If it scatters from a diffuse surface, its chance for each unit of solid angle.
};

/// What a loose ray found.
struct Sighting {
  std::int32_t primitive = -1;
  std::int32_t face = 0;
  float distance = 0;
  Float3 point;  ///< Just off the surface, on the ray's side.
  Float3 normal;
  Float3 base;
  Float3 direct;    ///< What it reflects of the directional, point and spot lights.
  Float3 emitted;   ///< The light that arrives from emitters, by light sampling's share.
  Float3 emission;  ///< The surface's own, by the ray's share.
};

enum class Survey { surfaces, lighting };

struct Photon {
  Float3 point;
  Float3 normal;
  Float3 power;
  std::int32_t primitive;
};

/// The photons of one source.
struct PhotonBatch {
  std::span<const LooseRay> rays;
  std::span<const float> powers;  ///< Each multiplies its ray's weight.
  std::uint32_t seed = 0;
  /// Null for the sky and emissive surfaces, whose light camera rays find through glass by themselves.
  const FlatLight* light = nullptr;
  bool from_sky = false;  ///< Surfaces take it up by their `ambient`.
};

/// One thread's kernels, with their scratch memory.
class Tracer {
 public:
  virtual ~Tracer() = default;

  /// One sample of every pixel in a tile. The result lasts until the next call.
  virtual const TileColors& trace(const TileJob& job) = 0;
  virtual void accumulate(const TileColors& sample, TileColors& sum) const = 0;
  /// Writes `tile_side` rows that lie `stride` pixels apart.
  virtual void develop(const TileColors& sum, Development development, Pixel* out, std::size_t stride) const = 0;

  /// At most `tile_pixels` rays.
  virtual void survey(const FlatScene& scene, Survey survey, std::span<const LooseRay> rays, std::uint32_t seed,
                      std::span<Sighting> found) = 0;
  /// Follows at most `tile_pixels` photons, and appends them wherever they land after a bounce.
  virtual void trace_photons(const FlatScene& scene, const PhotonBatch& batch, std::vector<Photon>& landed) = 0;
};

struct Kernels {
  std::unique_ptr<Tracer> (*make_tracer)();
  std::size_t hit_bytes;
  std::size_t shadow_bytes;
};

enum class InstructionSet { avx512, avx2, sse4, neon, scalar };

/// Nothing if this CPU or this build lacks the instruction set.
std::optional<Kernels> find_kernels(InstructionSet set);

}  // namespace raydial
