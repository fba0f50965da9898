// glTF's animations.
#pragma once

#include "io/gltf/nodes.hpp"

namespace raydial::io::gltf {

/// The node of each of the model's viewpoints and lights.
struct Carriers {
  std::vector<std::size_t> cameras, lights;
};

/// Names and times the clips and, if the builder has a rig, reads their keys into it.
/// It tells each viewpoint which clips move it.
void read_clips(Document& document, const Tree& tree, const Carriers& carriers, ModelBuilder& builder);

}  // namespace raydial::io::gltf
