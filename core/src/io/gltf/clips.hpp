// glTF's animations.
#pragma once

#include "io/gltf/nodes.hpp"

namespace raydial::io::gltf {

/// Names and times the clips and, if the builder has a rig, reads their keys into it. Cameras and lights come first.
void read_clips(Document& document, const Tree& tree, ModelBuilder& builder);

}  // namespace raydial::io::gltf
