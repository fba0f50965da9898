// What the kernels write down about one pixel, for `explain`. Colours are shares of the pixel.
#pragma once

#include <cstdint>
#include <optional>

#include "materials/terms.hpp"
#include "shapes/primitive.hpp"

namespace raydial::inline integrators {

/// The ways in which a ray goes on from a surface.
enum class Bounce : std::uint32_t { reflected = 1, refracted, scattered };

/// Each ray of a pixel has its own number, which seeds its random choices. The camera ray's is 0.
constexpr std::uint32_t path_multiplier = 0x9E3779B1;
constexpr std::uint32_t child_path(std::uint32_t path, Bounce bounce) {
  return path * path_multiplier + static_cast<std::uint32_t>(bounce);
}

/// One lamp at one hit.
struct LampRecord {
  Float3 direction;
  float distance = 0;
  float n_dot_l = 0;
  float falloff = 1;
  float cone = 1;
  float chosen = 1;  ///< The probability with which it was picked from the lamps.
  Float3 arriving;   ///< The share that shadows, glass and bumps let through.
  Float3 diffuse;
  Float3 specular;
  TermNotes bsdf;
  Float3 shadow_direction;
  std::int32_t blocker = no_primitive;
  std::int32_t blocker_face = 0;
  float blocker_distance = 0;
};

/// One lookup of the environment at one hit.
struct EnvironmentRecord {
  Float3 direction;
  Float3 light;  ///< That arrives, and that the terms are multiplied by.
  bool sampled = false;
  std::vector<BsdfTerm> terms;
};

/// An area lamp that a ray has met.
struct LampMet {
  int lamp = 0;
  Float3 light;
};

struct RayRecord {
  std::uint32_t path = 0;
  Float3 origin;
  Float3 direction;
  Float3 throughput;
  Float3 color;  ///< All that this ray adds by itself.
  std::int32_t primitive = no_primitive;
  std::int32_t face = 0;
  float distance = 0;
  Float3 normal;
  Float3 base;
  SurfaceNotes surface;
  Float3 emission;
  Float3 sky;  ///< The ambient and hemisphere light that arrives.
  Float3 ambient;
  Float3 environment;
  Float3 indirect;
  Float3 cached;
  std::optional<Float3> in_cache;  ///< The light that the path found in the radiance cache, if it ended there.
  std::vector<LampRecord> lamps;
  std::vector<LampMet> lamps_met;
  bool ends_at_lamp = false;  ///< The camera sees the lamp, and nothing behind it.
  bool on_cove = false;
  bool leaves_glass = false;  ///< It came from inside. It is false in a scene with no glass.
  std::vector<EnvironmentRecord> lookups;
  std::vector<BsdfTerm> bounce;  ///< What each lobe adds to the weight of the next ray.
};

/// Watches one slot of a tile while the kernels trace it.
struct Probe {
  int slot = 0;
  std::vector<RayRecord> rays;
};

}  // namespace raydial::inline integrators
