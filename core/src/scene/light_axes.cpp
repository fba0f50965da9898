#include "scene/light_axes.hpp"

#include <algorithm>
#include <cmath>

namespace raydial {

Mat3 area_axes(const Light& light, Up up) {
  const Vec3 normal = unit_vector(light.direction);
  const Vec3 level = glm::cross(normal, up_axis(up));
  const Vec3 unturned = glm::length(level) > 1e-9 ? glm::normalize(level) : Vec3(1, 0, 0);
  const Vec3 across = rotation_matrix(AxisAngle{normal, light.rotation}, up) * unturned;
  return {across, glm::cross(across, normal), normal};
}

Vec3 SunPlace::direction(Up up) const {
  return rotation_matrix(EulerAngles{bearing, elevation}, up) * forward_axis(up);
}

SunPlace sun_place(const Light& daylight) {
  constexpr double tilt = 23.44;
  constexpr double spring_equinox = 80;
  constexpr double days_in_year = 365.25;
  const double season = glm::radians(360 * (daylight.day - spring_equinox) / days_in_year);
  const double declination = std::asin(std::sin(glm::radians(tilt)) * std::sin(season));
  const double hour = glm::radians(15 * (daylight.time - 12));
  const double latitude = glm::radians(daylight.latitude);
  const double to_pole = std::sin(declination);
  const double to_meridian = std::cos(declination) * std::cos(hour);
  const double west = std::cos(declination) * std::sin(hour);
  const double north = std::cos(latitude) * to_pole - std::sin(latitude) * to_meridian;
  const double height = std::sin(latitude) * to_pole + std::cos(latitude) * to_meridian;
  return {glm::degrees(std::asin(std::clamp(height, -1.0, 1.0))),
          daylight.north + glm::degrees(std::atan2(west, north))};
}

}  // namespace raydial
