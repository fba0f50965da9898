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

/// The chromaticity of a black body, by the cubic fits of Kang and others (2002).
glm::dvec2 black_body(double kelvin) {
  const auto cubic = [](const glm::dvec4& k, double v) { return ((k[0] * v + k[1]) * v + k[2]) * v + k[3]; };
  const double x = cubic(kelvin < 4000 ? glm::dvec4(-0.2661239, -0.2343589, 0.8776956, 0.179910)
                                       : glm::dvec4(-3.0258469, 2.1070379, 0.2226347, 0.240390),
                         1000 / kelvin);
  return {x, cubic(kelvin < 2222   ? glm::dvec4(-1.1063814, -1.34811020, 2.18555832, -0.20219683)
                   : kelvin < 4000 ? glm::dvec4(-0.9549476, -1.37418593, 2.09137015, -0.16748867)
                                   : glm::dvec4(3.0817580, -5.87338670, 3.75112997, -0.37001483),
                   x)};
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

glm::dmat3 white_balance_matrix(double kelvin) {
  // Lamps are black bodies. Daylight, which sRGB's white is, lies a little to their green side.
  const Primaries srgb;
  const glm::dvec2 to_daylight = glm::dvec2(srgb.white) - black_body(6500);
  const glm::dvec2 white = black_body(kelvin) + to_daylight * glm::smoothstep(4000.0, 6000.0, kelvin);
  return glm::inverse(to_xyz(srgb)) * adaptation(xyz_of(white) / white.y, white_xyz(srgb)) * to_xyz(srgb);
}

}  // namespace raydial::image
