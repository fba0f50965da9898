// What moves a model: its nodes, the keys of its clips, and how its parts follow the nodes.
#pragma once

#include "animation/deformation.hpp"
#include "animation/tracks.hpp"

namespace raydial::animation {

/// Scale, then rotate, then move.
struct NodeTransform {
  Vec3 translation{0};
  Quat rotation{1, 0, 0, 0};
  Vec3 scale{1};

  /// A shear is lost.
  static NodeTransform of(const Mat4& matrix);
  [[nodiscard]] Mat4 matrix() const;
};

struct Joint {
  std::size_t node = 0;
  Mat4 inverse_bind{1};  ///< From the mesh's space to the node's.
};

/// Whoever reads one sees to it that all its indices are in range.
struct Rig {
  struct Node {
    std::optional<std::size_t> parent;  ///< It comes before its children.
    Mat4 local{1};
    NodeTransform keyed;          ///< The same, in the form that tracks change.
    std::vector<double> weights;  ///< Of its mesh's morph targets.
  };

  /// A mesh with a skin or morph targets.
  struct Flexible {
    Mesh rest;
    Deformation deformation;
  };

  struct Part {
    std::size_t node = 0;
    Mat4 offset{1};  ///< Within the node or, since its joints alone place a skinned mesh, within the model.
    std::shared_ptr<const Flexible> flexible;
    std::optional<std::size_t> skin;
  };

  std::vector<Node> nodes;
  std::vector<std::vector<Joint>> skins;
  std::vector<Part> parts;                ///< One for each of the model's.
  std::vector<std::vector<Track>> clips;  ///< Likewise.
};

/// For each joint, its matrix from the mesh's space to the model's. `places` has one for each node.
std::vector<Mat4> joint_matrices(std::span<const Joint> skin, std::span<const Mat4> places);

}  // namespace raydial::animation
