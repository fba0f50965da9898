// The cameras and lights of a scene that Assimp has read.
#pragma once

#include "source.hpp"

namespace raydial::io::assimp {

/// Assimp ties each to its node by name alone. Where names repeat, they are handed out in order.
class Fixtures {
 public:
  Fixtures(const aiScene& scene, const Source& source);

  /// Call it for the nodes in the scene's order. Those of a hidden node are passed over.
  void add_those_of(const aiNode& node, const NodeNotes& notes, const Mat4& transform);

 private:
  void add_camera(const aiCamera& from, const NodeNotes& notes, const Mat4& transform);
  void add_light(const aiLight& from, const NodeNotes& notes, const Mat4& transform);

  const Source& source_;
  std::multimap<std::string_view, const aiCamera*> cameras_;  ///< Those that are left, by name.
  std::multimap<std::string_view, const aiLight*> lights_;
};

}  // namespace raydial::io::assimp
