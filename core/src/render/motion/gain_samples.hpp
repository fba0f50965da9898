// Gives the nodes of a picture their samples: from paths of their own while it moves, and from the film at rest.
#pragma once

#include "render/motion/gain_picture.hpp"

namespace raydial::render {

class GainSampler {
 public:
  /// Traces paths wherever the nodes need them most, until more would change little or there have been `enough`. That
  /// is not asked while a part of the picture has next to none. Returns the number for each node that shows something.
  float sample(Engine& engine, GainPicture& picture, const RadianceCache* radiance, const Stop& enough);

 private:
  int next_sample_ = 0;
};

/// The film must be of the picture's own shot, whose lens is `camera`. Its first sample must be taken alone, before
/// any others.
void take_film(Engine& engine, GainPicture& picture, const FlatCamera& camera, const Film& film, int samples);

}  // namespace raydial::render
