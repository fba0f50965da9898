// All that the kernels read of a scene. It is cheap to copy, and points into a `PreparedScene`.
#pragma once

#include <span>

#include "lights/emitters.hpp"

namespace raydial::inline integrators {

/// Which picture the kernels draw. The views of single terms are `light` with the other terms set to 0.
enum class Pass { light, normals, depth, albedo, shadows, primitives };

enum class Integrator { whitted, path, radiosity, photons };

/// How the sky and the environment arrive, where no sampled ray finds them.
enum class SkyLight {
  unblocked,
  occluded,  ///< Scaled by the share of directions that are open within `occlusion_distance`.
  traced,    ///< From the open directions themselves.
};

/// How paths see caustics. Those that are `sharpening` are blurred for the first samples.
enum class Caustics : std::uint8_t { sharp, sharpening, blurred };

struct Method {
  Integrator integrator = Integrator::whitted;
  SkyLight sky_light = SkyLight::unblocked;
  float occlusion_distance = infinity;
  int bounces = 0;
  bool shadows = true;
  bool indirect_only = false;
  bool glass_blocks_lamps = false;
  Caustics caustics = Caustics::sharp;
  bool learns = false;  ///< Paths may have a radiance cache.
};

/// What the camera sees where there is nothing. It lights nothing.
struct Backdrop {
  Gradient gradient;
  Background kind = Background::gradient;
};

struct ShadowFloor;

/// What `floor = "backdrop"` puts in the scene: an endless floor that curves up into a wall behind the subject.
struct Cove {
  Float3 foot;     ///< The floor's point under the subject's middle.
  float size = 0;  ///< The subject's radius.
  Float3 color;
};

struct FloorLook {
  float shadow_strength = 1;
  float reflection = 0;
  float fade = 0;  ///< One over the distance from the subject's box at which a shadow is down to 1 / e.
  Box subject;
};

struct FlatScene {
  const FlatGeometry* geometry = nullptr;
  const Materials* materials = nullptr;
  std::span<const Emitter> emitters;
  Lights lights;
  Backdrop backdrop;
  const ShadowFloor* floor = nullptr;
  Pass pass = Pass::light;
  bool wireframe = false;
  Method method;
  std::optional<Cove> cove;
  FloorLook floor_look;

  [[nodiscard]] bool transparent() const { return backdrop.kind == Background::transparent; }

  /// Whether each hit of the camera's sends `occlusion_rays`.
  [[nodiscard]] bool traces_sky() const {
    return (lights.has_sky() || !lights.environments.empty()) && method.sky_light != SkyLight::unblocked &&
           method.integrator != Integrator::path;
  }

  /// Whether shadow rays and the paths' own rays both look for the area lamps, and share their light by MIS.
  [[nodiscard]] bool shares_area_lamps() const { return method.integrator == Integrator::path && method.shadows; }

  /// Whether a hit sends a shadow ray to one lamp, and not to each.
  [[nodiscard]] bool chooses_lamps(bool may_be_seen) const {
    return method.integrator == Integrator::path && lights.lamps.size() > (may_be_seen ? 8 : 1);
  }
};

}  // namespace raydial::inline integrators
