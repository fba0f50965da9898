// What single pixels of a setup show, and how each lamp stands to it. The kernels trace the rays.
#pragma once

#include "compare/studio.hpp"

namespace raydial {

struct Spot {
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

  [[nodiscard]] bool hit() const { return primitive != no_primitive; }
};

/// What lies on the way from a spot to a lamp, from whichever side of the surface the lamp is on.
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
};

/// With no blockers. `to_lamp` is as long as the way to the lamp.
Incidence incidence_of(const Spot& spot, Float3 to_lamp);

enum class ShadowDetail {
  none,
  outlines,  ///< Only `Blockers::other`, on the lit side, and for a few lamps.
  full,
};

/// Further lamps are left out.
constexpr std::size_t most_fitted_lamps = 16;

struct Spots {
  [[nodiscard]] std::span<const Incidence> lamps_at(std::size_t spot) const {
    return std::span(incidences).subspan(spot * lamps, lamps);
  }
  void add(const Spots& from, std::size_t spot);

  /// Whether an outline, a crease, a pattern's edge or a shadow's lies between two spots.
  [[nodiscard]] bool parted(std::size_t spot, const Spots& others, std::size_t other) const;

  std::vector<Spot> all;
  std::size_t lamps = 0;
  std::vector<Incidence> incidences;
};

Spots look(Tracer& tracer, const Setup& setup, std::span<const Vec2> pixels, ShadowDetail detail);

}  // namespace raydial
