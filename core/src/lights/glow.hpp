// What maps and holes leave of a surface's emission, for light sampling.
#pragma once

#include "lights/emitters.hpp"

namespace raydial::inline lights {

/// The factor on the emission at a point, or roughly its mean over so much `area` around the point.
Float3 glow_at(const Primitive& primitive, const FlatMaterial& material, const EmissivePoint& point, float area);

}  // namespace raydial::inline lights
