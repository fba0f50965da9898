// Which way an area light lies, and where a daylight's sun stands.
#pragma once

#include "scene/transform.hpp"

namespace raydial {

/// The unit vectors along an area light's width, its height and its direction. The width is level until `rotation`
/// turns it.
Mat3 area_axes(const Light& light, Up up);

/// In degrees.
struct SunPlace {
  double elevation = 0;
  double bearing = 0;  ///< From forward, about the up axis by the right-hand rule.

  /// Of length 1, towards the sun.
  [[nodiscard]] Vec3 direction(Up up) const;
};

SunPlace sun_place(const Light& daylight);

}  // namespace raydial
