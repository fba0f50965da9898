// Bends a mesh: first by its morph targets, then by its skin.
#pragma once

#include <span>

#include "scene/transform.hpp"

namespace raydial::animation {

struct Influence {
  std::uint32_t joint = 0;
  float weight = 0;
};

/// Blending matrices pinches a joint that twists. Blending dual quaternions keeps its volume.
enum class Skinning { linear, dual_quaternion };

/// Its lists count the points as the file does.
struct Deformation {
  std::vector<Mesh> targets;          ///< Offsets. An attribute that a target leaves alone is empty.
  std::vector<Influence> influences;  ///< Those of each point in turn. Their weights are above 0.
  std::vector<std::size_t> starts;    ///< Where each point's influences start, and where the last one's end.
  std::vector<unsigned> origins;      ///< For each point of the mesh, the file's. Empty if they are the same.
  Skinning skinning = Skinning::linear;
};

/// With no joints there is no skin. A point that has no influences follows the first joint.
void deform(Mesh& mesh, const Deformation& how, std::span<const double> weights, std::span<const Mat4> joints);

/// Gives normals and tangents length 1, and brings colours into range.
void tidy_attributes(Mesh& mesh);

/// The `origins` of a mesh whose points were copied or put in another order since it had these faces.
std::vector<unsigned> point_origins(const Mesh& mesh, std::span<const glm::uvec3> old_faces);

}  // namespace raydial::animation
