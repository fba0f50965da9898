// The colours of a cloudless sky and of its sun, by the model of Preetham, Shirley and Smits (1999).
#pragma once

#include <raydial/image.hpp>
#include <raydial/scene.hpp>

namespace raydial::inline lights {

struct ClearSky {
  static constexpr double sun_radius = 0.0047;  ///< At a distance of 1.

  /// What a white surface that faces the sun shows of it. It is 0 once the sun has set.
  [[nodiscard]] Color sun() const;
  /// The sky and the ground as an environment, with the sun towards +X. The sun itself is left out.
  [[nodiscard]] LinearImage picture() const;
  bool operator==(const ClearSky&) const = default;

  double elevation = 0;  ///< The sun's, in degrees.
  double turbidity = 3;
};

}  // namespace raydial::inline lights
