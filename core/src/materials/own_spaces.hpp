// Fits what a material has of lengths to the primitives that wear it.
#pragma once

#include "accel/geometry.hpp"
#include "textures/flat_pattern.hpp"

namespace raydial::inline materials {

struct Materials;

/// That of its object. It follows a part that a clip moves, and all operands of a solid share it.
OwnSpace own_space_of(const Scene& scene, const Geometry& geometry, std::size_t primitive);

/// By primitive, up to the last that has one. A pattern of size 0 is fitted to the parts of an object that wear it.
std::vector<FlatPattern> lay_patterns(const Scene& scene, const Geometry& geometry, const Materials& materials);

/// One over the distance after which a solid leaves its attenuation colour. A distance of 0 means its shortest side.
float density_of(const Material& material, const Primitive& solid);

}  // namespace raydial::inline materials
