#include "scene/schema/validate.hpp"

#include <fmt/format.h>

#include <raydial/error.hpp>

#include "base/text.hpp"
#include "scene/schema/property.hpp"

namespace raydial::schema {
namespace {

template <class Owner>
void check_properties(const Owner& owner, std::string_view section, SourceLine line = {}) {
  for (const auto& property : properties<Owner>()) {
    // A material may be drawn by its other model, so all its values count.
    if (!property.applies(owner) && !std::is_same_v<Owner, Material>) continue;
    if (const auto complaint = check_value(property, property.get(owner))) {
      throw Error(fmt::format("{}.{} {}", section, property.key, complaint->cause), {}, line.number, complaint->hint);
    }
  }
}

void check_count(std::size_t count, std::size_t limit, std::string_view noun) {
  if (count > limit) throw Error(fmt::format("the scene has {}; the limit is {}", counted(count, noun), limit));
}

void check_material_name(const Scene& scene, const std::string& name, SourceLine line) {
  if (scene.materials.contains(name)) return;
  std::vector<std::string_view> known;
  for (const auto& entry : scene.materials) known.emplace_back(entry.first);
  throw Error("there is no material called " + in_quotes(name), {}, line.number, suggest(name, known));
}

}  // namespace

void validate(const Camera& camera) {
  check_properties(camera, "camera");
  if (camera.look_at == camera.position) throw Error("the camera's look_at is its own position");
}

void validate(const Scene& scene, const Scene* known_good) {
  check_count(scene.objects.size(), limits::objects, "object");
  check_count(scene.lights.size(), limits::lights, "light");
  check_count(scene.looks.size(), limits::looks, "look");
  check_properties(scene.world, "world");
  check_properties(scene.render, "render");
  validate(scene.camera);
  for (const View& view : scene.views) {
    check_properties(view, "views");
    validate(view.camera);
  }
  for (const Light& light : scene.lights) check_properties(light, "lights", light.line);
  for (const auto& [name, material] : scene.materials) {
    check_properties(material, "materials." + name);
    for (const auto& [key, mapping] : material.mappings) {
      check_properties(mapping, fmt::format("materials.{}.{}", name, key));
    }
  }
  check_material_name(scene, "default", {});
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const Object& object = scene.objects[i];
    if (!object.material.empty()) check_material_name(scene, object.material, object.line);
    for (const auto& swap : object.materials) check_material_name(scene, swap.second, object.line);
    for (const auto& swap : object.part_materials) check_material_name(scene, swap.second, object.line);
    if (known_good != nullptr && i < known_good->objects.size() && known_good->objects[i] == object) continue;
    check_properties(object, "objects", object.line);
    if (object.shape == Shape::model && object.file.empty()) {
      throw Error("a model needs a file", {}, object.line.number);
    }
    if (object.shape == Shape::mesh && !object.mesh) throw Error("a mesh needs its points", {}, object.line.number);
  }
}

}  // namespace raydial::schema
