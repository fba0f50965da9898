// glTF's tree of nodes, and what they carry besides meshes.
#pragma once

#include "animation/rig.hpp"
#include "io/gltf/document.hpp"
#include "scene/assets.hpp"

namespace raydial::io::gltf {

struct PlacedNode {
  Json node;
  Mat4 transform{1};  ///< To the world.
  std::size_t index = 0;
};

class Tree {
 public:
  /// Throws unless each node has one parent at most.
  explicit Tree(Document& document);

  /// The visible nodes under one at the top, with parents before their children, and after them.
  struct Branch {
    std::size_t top = 0;
    std::vector<PlacedNode> parents_first;
    std::vector<Json> children_first;
  };

  /// Those of the default scene, and those that only other scenes have.
  std::vector<Branch> branches, other_branches;
  std::size_t default_scene = 0;

  /// The transforms of all nodes to the world, by rank: an order in which parents come first.
  std::vector<Mat4> places;

  [[nodiscard]] std::size_t rank(std::size_t node) const { return *ranks_[node]; }
  [[nodiscard]] std::optional<std::size_t> parent(std::size_t node) const { return parents_[node]; }

  /// These count nodes by rank.
  [[nodiscard]] std::vector<animation::Joint> skin(const Json& index) const;
  [[nodiscard]] std::vector<animation::Rig::Node> rig_nodes() const;

  /// Where a node's mesh stands within it: once, or at each place of EXT_mesh_gpu_instancing.
  [[nodiscard]] std::vector<Mat4> instances(const Json& node) const;

 private:
  void add_branch(std::size_t top, std::vector<Branch>& list);
  /// `shown` is null for a node that is not drawn.
  void visit(std::size_t index, Branch* shown, std::size_t depth);

  Document& document_;
  Json nodes_;
  std::vector<std::optional<std::size_t>> parents_;
  std::vector<std::optional<std::size_t>> ranks_;
};

/// The stored weights of the morph targets of a node's mesh.
std::vector<double> morph_weights(const Json& node, const Json& mesh);

/// The node's camera or light, if it has one.
std::optional<Model::Viewpoint> viewpoint_on(const Json& root, const PlacedNode& placed);
std::optional<Light> light_on(const Json& root, const PlacedNode& placed);

}  // namespace raydial::io::gltf
