// Light that a file gives in other primaries than sRGB's.
#pragma once

#include <glm/glm.hpp>

namespace raydial::image {

/// The chromaticities, as CIE's x and y. The defaults are sRGB's.
struct Primaries {
  glm::vec2 red{0.64F, 0.33F};
  glm::vec2 green{0.3F, 0.6F};
  glm::vec2 blue{0.15F, 0.06F};
  glm::vec2 white{0.3127F, 0.329F};
};

/// Their white becomes sRGB's, unless they are X, Y and Z themselves. Primaries that make no sense count as sRGB's.
glm::mat3 to_srgb_primaries(const Primaries& primaries);

/// For linear sRGB. It makes light of this colour temperature, from 1700 to 25000 kelvin, grey and leaves it as bright.
/// 6500 is sRGB's own white.
glm::dmat3 white_balance_matrix(double kelvin);

}  // namespace raydial::image
