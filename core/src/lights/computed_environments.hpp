// The environments that need no file.
#pragma once

#include "lights/environment_map.hpp"

namespace raydial::inline lights {

/// A source's picture, which is painted if it has none.
std::shared_ptr<const LinearImage> environment_picture(const EnvironmentSource& source);

}  // namespace raydial::inline lights
