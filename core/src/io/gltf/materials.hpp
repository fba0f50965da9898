// glTF's materials, with their extensions, textures and samplers.
#pragma once

#include "io/gltf/primitives.hpp"
#include "io/model/model_builder.hpp"

namespace raydial::io::gltf {

/// Points with no normals take no light, whatever their material says.
enum class Lighting { own, none };

/// Each takes the place of a material's index. If that holds nothing, it stands for glTF's default material.
class Materials {
 public:
  Materials(Document& document, ModelBuilder& builder) : document_(document), builder_(builder) {}

  /// Adds to `needs` what this material asks of a mesh.
  void add_needs(const Json& index, MeshNeeds& needs);

  /// Puts the material into the model, once, and returns its name there.
  const std::string& name(const Json& index, Lighting lighting);

 private:
  struct Entry {
    Material material{.model = MaterialModel::pbr};
    MeshNeeds needs;
    std::map<Lighting, std::string> names;
  };

  Entry& entry(const Json& index);
  void read_core(const Json& from, Entry& to);
  void read_glossiness(const Json& from, Entry& to);
  void read_layers(const Json& from, Entry& to);
  void set_map(const Json& use, std::string Material::*map, Entry& to);
  std::string picture(const Json& texture, bool in_sequence);

  Document& document_;
  ModelBuilder& builder_;
  std::map<std::optional<std::size_t>, Entry> entries_;
  std::map<std::size_t, std::string> pictures_;  ///< By the index of the image.
  std::size_t sequence_ = 0;
};

}  // namespace raydial::io::gltf
