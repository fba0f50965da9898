// 3MF's groups of properties, which give triangles their materials, colours and textures.
#pragma once

#include "io/model/model_builder.hpp"
#include "io/threemf/package.hpp"
#include "io/threemf/xml.hpp"

namespace raydial::io::threemf {

/// What an index in a group gives the corner of a triangle.
struct Paint {
  std::string material;
  std::optional<glm::vec3> color;
  std::optional<glm::vec2> uv;
};

class Paints {
 public:
  Paints(Package& package, ModelBuilder& builder) : package_(package), builder_(builder) {}

  /// One for each corner. The first has the triangle's material.
  std::array<const Paint*, 3> of(const Resources& resources, Node object, Node triangle);

 private:
  /// Empty for a kind of group that is not drawn.
  const std::vector<Paint>& group_of(const Resources& resources, Node group);
  std::vector<Paint> bases(const Resources& resources, Node group);
  std::vector<Paint> mixtures(const Resources& resources, Node group);
  std::vector<Paint> colors(const Resources& resources, Node group);
  std::vector<Paint> coordinates(const Resources& resources, Node group);
  std::vector<Paint> top_layer(const Resources& resources, Node group);
  void add_finish_maps(const Resources& resources, Node finish, Material& material, const Mapping& mapping);
  const std::string& picture(Node texture);

  Package& package_;
  ModelBuilder& builder_;
  std::map<Node, std::vector<Paint>> groups_;
  std::map<Node, std::string> pictures_;
  std::map<std::pair<Node, Node>, std::string> textured_;  ///< By the texture and its display properties.
  std::vector<std::pair<Material, std::string>> colored_;
  Paint plain_;
};

}  // namespace raydial::io::threemf
