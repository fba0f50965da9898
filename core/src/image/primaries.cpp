#include "image/primaries.hpp"

namespace raydial::image {
namespace {

glm::dvec3 xyz_of(glm::dvec2 xy) { return {xy.x, xy.y, 1 - xy.x - xy.y}; }
glm::dvec3 white_xyz(const Primaries& primaries) { return xyz_of(primaries.white) / double{primaries.white.y}; }

glm::dmat3 scaled_columns(const glm::dmat3& matrix, const glm::dvec3& factors) {
  return {matrix[0] * factors[0], matrix[1] * factors[1], matrix[2] * factors[2]};
}

glm::dmat3 to_xyz(const Primaries& primaries) {
  const glm::dmat3 columns(xyz_of(primaries.red), xyz_of(primaries.green), xyz_of(primaries.blue));
  return scaled_columns(columns, glm::inverse(columns) * white_xyz(primaries));
}

/// Bradford's chromatic adaptation, in XYZ.
glm::dmat3 adaptation(const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dmat3 to_cones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
  return scaled_columns(glm::inverse(to_cones), (to_cones * to) / (to_cones * from)) * to_cones;
}

}  // namespace

glm::mat3 to_srgb_primaries(const Primaries& primaries) {
  constexpr double rounding = 1e-3;  // Files give sRGB's own primaries to a few digits.
  constexpr double absurd = 100;
  const Primaries srgb;
  const bool is_xyz = primaries.red == glm::vec2(1, 0) && primaries.green == glm::vec2(0, 1);
  const glm::dmat3 matrix = glm::inverse(to_xyz(srgb)) *
                            (is_xyz ? glm::dmat3(1) : adaptation(white_xyz(primaries), white_xyz(srgb))) *
                            to_xyz(primaries);
  double change = 0;
  for (int column = 0; column < 3; ++column) change += glm::distance(matrix[column], glm::dmat3(1)[column]);
  return change > rounding && change < absurd ? glm::mat3(matrix) : glm::mat3(1);
}

}  // namespace raydial::image
