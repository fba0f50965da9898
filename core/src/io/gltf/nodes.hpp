// glTF's tree of nodes, and what they carry besides meshes.
#pragma once

#include "io/gltf/document.hpp"
#include "scene/assets.hpp"

namespace raydial::gltf {

struct PlacedNode {
  Json node;
  Mat4 transform{1};  ///< To the world.
};

class Tree {
 public:
  /// Throws unless each node has one parent at most.
  explicit Tree(Document& document);

  /// The visible nodes of the default scene, with parents before their children, and after them.
  std::vector<PlacedNode> parents_first;
  std::vector<Json> children_first;

  /// For each joint of the skin with this index, its matrix from the mesh's space to the world's.
  [[nodiscard]] std::vector<Mat4> joints(const Json& skin_index) const;

  /// Where a node's mesh stands: once, or at each place of EXT_mesh_gpu_instancing.
  [[nodiscard]] std::vector<Mat4> instances(const PlacedNode& placed) const;

 private:
  void visit(std::size_t index, bool is_shown, std::size_t depth);

  Document& document_;
  Json nodes_;
  std::vector<std::optional<std::size_t>> parents_;
  std::vector<std::optional<Mat4>> transforms_;
};

/// The node's camera or light, if it has one.
std::optional<Model::Viewpoint> viewpoint_on(const Json& root, const PlacedNode& placed);
std::optional<Light> light_on(const Json& root, const PlacedNode& placed);

}  // namespace raydial::gltf
