// The light from all around, which each renderer lays on the sphere in its own way.
#pragma once

#include "io/foreign/paints.hpp"

namespace raydial::io::foreign {

struct Environment {
  enum class Layout {
    mitsuba,     ///< Latitude and longitude about y. The first and last rows lie on the poles.
    about_z,     ///< Latitude and longitude about z, as in pbrt 3.
    equal_area,  ///< Clarberg's octahedral square, as in pbrt 4.
  };

  Paint radiance;
  Layout layout = Layout::mitsuba;
  Mat3 to_world{1};
  std::string name;
  Place place;
};

/// One with no picture has no file, and wants the world's sky to be white.
Light environment_light(const Environment& environment, Up up, Assembly& assembly);

}  // namespace raydial::io::foreign
