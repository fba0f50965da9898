// What single pixels of a setup show, and how each lamp stands to it. The kernels trace the rays.
#pragma once

#include "compare/probing/context.hpp"

namespace raydial::compare {

struct PixelHit {
  std::int32_t primitive = no_primitive;
  Float3 direction;  ///< Of the camera's ray.
  float distance = infinity;
  Float3 point;   ///< Just off the surface, on the camera's side.
  Float3 normal;  ///< Towards the camera.
  Float3 base;
  Float3 emission;
  const PhongCoefficients* material = nullptr;
  float radius = 1;  ///< Of a sphere or a cylinder.
  bool is_flat = false;
  bool is_front = true;  ///< The shape's own normal points towards the camera.
  bool is_plain = true;  ///< Phong's terms are all there is to its colour: no mirror, no glass, and no shadow of glass.

  [[nodiscard]] bool found() const { return primitive != no_primitive; }
};

/// What lies on the way from a hit to a lamp, from whichever side of the surface the lamp is on.
struct Blockers {
  bool itself = false;
  bool other = false;
  bool beyond = false;  ///< Something is past the lamp.
  bool operator==(const Blockers&) const = default;
};

struct Incidence {
  float cosine = 0;  ///< N·L.
  float r_dot_v = 0;
  float n_dot_h = 0;
  float distance = 1;
  float log_distance = 0;
  Blockers blockers;
  std::int32_t caster = no_primitive;  ///< The nearest of the others that block the lamp, with `ShadowDetail::full`.
};

/// With no blockers. `to_lamp` is as long as the way to the lamp.
Incidence incidence_of(const PixelHit& hit, Float3 to_lamp);

enum class ShadowDetail {
  none,
  outlines,  ///< Only `Blockers::other`, on the lit side, and for a few lamps.
  full,
};

/// Further lamps are left out.
constexpr std::size_t most_fitted_lamps = 16;

struct PixelHits {
  [[nodiscard]] std::span<const Incidence> lamps_at(std::size_t hit) const {
    return std::span(incidences).subspan(hit * lamps, lamps);
  }
  void add(const PixelHits& from, std::size_t hit);

  /// Whether an outline, a crease, a pattern's edge or a shadow's lies between two hits.
  [[nodiscard]] bool parted(std::size_t hit, const PixelHits& others, std::size_t other) const;

  std::vector<PixelHit> all;
  std::size_t lamps = 0;
  std::vector<Incidence> incidences;
};

/// Beyond this angle between two normals, a surface has a crease.
constexpr float crease_cosine = 0.75F;

/// For each hit that is not plain, the primitive that a mirror there would show.
std::vector<std::int32_t> mirrored_primitives(Tracer& tracer, const Setup& setup, std::span<const PixelHit> hits);

PixelHits trace_pixels(Tracer& tracer, const Setup& setup, std::span<const Vec2> pixels, ShadowDetail detail);

}  // namespace raydial::compare
