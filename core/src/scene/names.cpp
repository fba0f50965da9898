#include "scene/names.hpp"

#include <fmt/format.h>

#include "scene/schema/property.hpp"

namespace raydial {
namespace {

std::string name_or_count(const std::string& name, std::string_view kind, std::size_t count) {
  return name.empty() ? fmt::format("{}-{}", kind, count) : name;
}

using ShapeCounts = std::map<Shape, std::size_t>;

void count(const Object& object, ShapeCounts& counts) {
  ++counts[object.shape];
  if (object.shape == Shape::mesh && object.mesh) counts[Shape::triangle] += object.mesh->faces.size();
}

}  // namespace

std::vector<std::string> object_names(const Scene& scene) {
  std::vector<std::string> names;
  ShapeCounts counts;
  for (const Object& object : scene.objects) {
    count(object, counts);
    names.push_back(name_or_count(object.name, schema::word_for(object.shape), counts[object.shape]));
  }
  return names;
}

std::string object_name(const Scene& scene, int object, int face) {
  const Object& named = scene.objects.at(object);
  if (!named.name.empty()) return named.name;
  ShapeCounts counts;
  for (int i = 0; i < object; ++i) count(scene.objects[i], counts);
  if (named.shape == Shape::mesh) {
    return name_or_count({}, schema::word_for(Shape::triangle), counts[Shape::triangle] + face + 1);
  }
  return name_or_count({}, schema::word_for(named.shape), counts[named.shape] + 1);
}

std::vector<std::string> light_names(const Scene& scene) {
  std::vector<std::string> names;
  std::map<LightType, std::size_t> counts;
  for (const Light& light : scene.lights) {
    names.push_back(name_or_count(light.name, schema::word_for(light.type), ++counts[light.type]));
  }
  return names;
}

std::vector<std::string> view_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const View& view : scene.views) names.push_back(name_or_count(view.name, "view", names.size() + 1));
  return names;
}

std::string unused_name(const std::string& stem, const std::function<bool(const std::string&)>& is_taken) {
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{}-{}", stem, number);
  return name;
}

std::string UniqueNames::take(std::string_view stem) {
  std::string name(stem);
  int& number = last_numbers_.try_emplace(name, 1).first->second;
  while (!taken_.insert(name).second) name = fmt::format("{}-{}", stem, ++number);
  return name;
}

}  // namespace raydial
