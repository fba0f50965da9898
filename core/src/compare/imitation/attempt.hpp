// A camera and a shading that may have made the user's picture.
#pragma once

#include "compare/camera/camera_search.hpp"
#include "compare/imitation/imitation.hpp"

namespace raydial::compare {

struct Attempt {
  CameraFit camera;
  const Image* colors;  ///< The picture's own, or those in sRGB.
  Imitation imitation;
  std::shared_ptr<const Reading> moved_lamps;  ///< If there is one, the camera's guess points at it.
};

}  // namespace raydial::compare
