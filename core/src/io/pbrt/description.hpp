// What a pbrt file says, once its directives have been followed. Nothing in it is looked into yet, since pbrt 4 lets
// a name be used before it is defined.
#pragma once

#include <deque>

#include "io/foreign/assembly.hpp"

namespace raydial::io::pbrt {

using namespace foreign;

/// A directive with a type and parameters.
struct Entity {
  std::string type;
  std::string name;
  Parameters parameters;
  Mat4 transform{1};
  Place place;
  std::size_t order = 0;  ///< Among all directives.
};

/// Things by name. pbrt 3 lets a name be given again.
class Definitions {
 public:
  void add(const Entity& entity) { all_[entity.name].push_back(&entity); }

  /// The last before `order`, or else the first. Null if there is none.
  [[nodiscard]] const Entity* find(const std::string& name, std::size_t order) const;

 private:
  std::map<std::string, std::vector<const Entity*>> all_;
};

/// The type of a material that only names another.
constexpr std::string_view named_material = "NamedMaterial";

struct ShapeEntity {
  Entity shape;
  const Entity* material = nullptr;  ///< Null for the default.
  const Entity* area_light = nullptr;
  bool is_reversed = false;
};

struct Description {
  bool is_version_3 = false;
  bool has_world = false;
  std::optional<Entity> camera;  ///< Its transform leads to the world.
  Entity film, sampler, integrator;
  Definitions materials, float_textures, color_textures;
  std::deque<Entity> lights;
  std::deque<ShapeEntity> shapes;
  std::map<std::string, std::deque<ShapeEntity>> objects;
  std::deque<Entity> instances;
  std::deque<Entity> defined;  ///< What the pointers above lead to.
};

Description describe(Assembly& assembly);

}  // namespace raydial::io::pbrt
