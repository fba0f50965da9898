// The nodes, skins, morph targets and clips of a scene that Assimp has read.
#pragma once

#include <unordered_map>

#include "animation/rig.hpp"
#include "source.hpp"

namespace raydial::io::assimp {

/// All of a scene's nodes in a list, with parents first. Hidden ones count too, since they may be joints.
class Skeleton {
 public:
  /// The first node carries the scene's root to the world, so that no clip can undo that.
  Skeleton(const aiScene& scene, const Source& source);

  std::vector<animation::Rig::Node> nodes;
  std::vector<Mat4> places;  ///< As stored.

  [[nodiscard]] std::size_t index_of(const aiNode& node) const { return indices_.at(&node); }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

  /// The first joint is the mesh's own node, for the points that no bone holds. Empty if it has no bones.
  [[nodiscard]] std::vector<animation::Joint> skin_of(const aiMesh& mesh, const aiNode& holder) const;

 private:
  void add(const aiScene& scene, const Source& source, const aiNode& node, const Mat4& local, std::size_t parent,
           std::size_t depth);

  std::unordered_map<const aiNode*, std::size_t> indices_;
  std::unordered_map<std::string_view, std::size_t> named_;
};

/// Its joints are counted as by `Skeleton::skin_of`.
animation::Deformation deformation_of(const aiMesh& mesh, bool with_targets);

/// Names and times the clips and, if the builder has a rig, reads their keys into it.
void convert_clips(const aiScene& scene, const Skeleton& skeleton, ModelBuilder& builder);

}  // namespace raydial::io::assimp
