// A scene's lights as the kernels read them.
#pragma once

#include "accel/geometry.hpp"
#include "lights/environment_map.hpp"

namespace raydial::inline lights {

/// A light that shines from one place or one direction. Its kind's `place` fills in what is not the same for all.
struct Lamp {
  LightType type = LightType::point;
  Float3 color;  ///< Times the intensity.
  Float3 position;
  Float3 direction{0, 1, 0};
  float radius = 0;
  float cos_outer = -1;        ///< No light leaves at a wider angle from `direction`.
  float inverse_range = 0;     ///< 0 if its range is endless.
  std::array<float, 4> own{};  ///< For numbers that only its kind reads.
  bool is_distant = false;
  bool falls_off = false;
  bool endless = false;  ///< Its shadow rays go on past it: a common slip, which `compare` must be able to draw.
  int source = 0;        ///< Its index in the scene.

  // Of an area lamp.
  Float3 across, along;  ///< From its middle to its edges.
  float area = 0;
  bool is_disk = false;
  bool is_seen = false;  ///< By the camera.

  [[nodiscard]] bool distant() const { return is_distant; }
  [[nodiscard]] bool is_out_of_range(const Box& box) const {
    return inverse_range > 0 && length(position - min(max(position, box.low), box.high)) * inverse_range >= 1;
  }
};

/// How far a light has turned with the camera, about the subject.
struct Turn {
  Up up = Up::y;
  Mat3 rotation{1};
  Vec3 pivot{0};
};

struct Environment {
  std::shared_ptr<const EnvironmentMap> map;
  Float3 color;   ///< Times the intensity.
  Float3x3 rows;  ///< From the world to the map, in which Y is up.
  int source = 0;
};

/// A colour that runs from `middle - slope` straight down to `middle + slope` straight up.
struct Gradient {
  Float3 middle;
  Float3 slope;

  static Gradient between(const Color& below, const Color& above) {
    return {to_float3((above + below) / 2.0), to_float3((above - below) / 2.0)};
  }
};

/// A light's share of a sum that the kernels take as one.
struct LightPart {
  int source = 0;
  Float3 share;
};

struct Lights {
  std::vector<Lamp> lamps;  ///< Those with an area come last.
  int first_area = 0;
  std::vector<Lamp> suns;  ///< Copies of the daylights' lamps, for the background to show.
  std::vector<Environment> environments;
  Gradient sky;  ///< The ambient and hemisphere lights together, by the surface's normal.
  std::vector<LightPart> sky_parts, environment_parts;  ///< By their mean colours.
  int source_count = 0;
  Float3 up;
  std::optional<double> camera_yaw;  ///< If any of them turn with the camera, or a backdrop does: how far they have.
  Float3 ahead;                      ///< Level, and towards that backdrop's wall.

  [[nodiscard]] bool has_areas() const { return first_area < std::ssize(lamps); }
  [[nodiscard]] std::span<const Lamp> areas() const { return std::span(lamps).subspan(first_area); }
  [[nodiscard]] bool has_sky() const { return largest(sky.middle) > 0; }
  /// A sky of one colour above the horizon and another below gives just the hemisphere's formula.
  [[nodiscard]] Float3 sky_from(Float3 direction) const {
    return sky.middle + sky.slope * (dot(direction, up) > 0 ? 1.0F : -1.0F);
  }
  [[nodiscard]] Float3 unblocked_sky(Float3 normal) const { return sky.middle + sky.slope * dot(normal, up); }
};

/// As they stand for this camera. Takes the environment maps that `previous` has already made.
Lights place_lights(const Scene& scene, const Geometry& geometry, const Camera& camera, const Lights* previous);

LitRegion lit_region(const Geometry& geometry, const Lights& lights);

}  // namespace raydial::inline lights
