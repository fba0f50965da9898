#include "io/models.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "io/disk.hpp"
#include "io/file_finder.hpp"
#include "scene/property.hpp"

namespace raydial {
namespace {

/// Files hold values that no scene may, such as a colour of 1.2 or a NaN. Those become the nearest legal ones.
template <class Owner>
void make_legal(Owner& owner) {
  for (const auto& property : properties<Owner>()) {
    Value value = property.get(owner);
    if (!check_value(property, value)) continue;
    if (auto* number = std::get_if<double>(&value)) {
      *number = std::clamp(*number, property.limits.low, property.limits.high);
    }
    if (auto* vector = std::get_if<Vec3>(&value)) {
      *vector = glm::clamp(*vector, property.limits.low, property.limits.high);
    }
    property.set(owner, check_value(property, value) ? property.get(Owner()) : value);
  }
}

void finish(Model& model, const std::string& file) {
  std::erase_if(model.parts, [](const Model::Part& part) { return part.mesh->faces.empty(); });
  std::map<const Mesh*, Bounds> checked;
  std::size_t triangles = 0;
  Bounds whole;
  for (Model::Part& part : model.parts) {
    if (!checked.contains(part.mesh.get())) {
      if (const auto complaint = check_value({}, part.mesh)) throw Error("a mesh " + complaint->cause, file);
      checked[part.mesh.get()] = bounds_of(*part.mesh);
      triangles += part.mesh->faces.size();
    }
    part.bounds = checked[part.mesh.get()];
    for (int column = 0; column < 4; ++column) {
      if (!(glm::length(part.transform[column]) <= limits::magnitude)) {
        throw Error("a transform is beyond 1e12, or no number at all", file);
      }
    }
    whole.add(part.bounds.transformed(part.transform));
  }
  if (triangles > limits::triangles) {
    throw Error(fmt::format("the model has {} triangles; the limit is {}", triangles, limits::triangles), file);
  }
  if (whole.radius() == 0) {
    throw Error("there is nothing to draw: the file holds no faces, or is cut short", file, 0,
                "points and lines are not drawn");
  }
  if (model.lights.size() >= limits::lights) model.lights.resize(limits::lights - 1);
  for (auto& [name, material] : model.materials) {
    make_legal(material);
    for (auto& entry : material.mappings) make_legal(entry.second);
  }
  for (Light& light : model.lights) make_legal(light);
  for (Model::Viewpoint& viewpoint : model.viewpoints) make_legal(viewpoint.view.camera);
}

}  // namespace

Model read_model(const fs::path& file, Report& report) {
  const std::string extension = extension_of(file);
  if (extension == ".toml" || extension == ".rt") throw Error("a scene cannot be a model in a scene", file.string());
  Model model = extension == ".obj"   ? read_obj(file, report)
                : extension == ".ply" ? read_ply(read_bytes(file), report)
                                      : read_with_assimp(file, report);
  finish(model, file.string());
  return model;
}

std::string find_map(const std::string& name, const fs::path& folder, Report& report) {
  if (name.empty()) return {};
  if (const auto found = find_file(name, folder)) return found->string();
  report.warn(0, fmt::format("cannot find the texture {}; the surface is drawn without it", in_quotes(name)));
  return {};
}

Material neutral_material(bool has_vertex_colors) {
  return {.color = has_vertex_colors ? Color(1) : Color(0.72, 0.66, 0.58),
          .specular = 0.15,
          .shininess = 40,
          .highlight = Highlight::blinn,
          .roughness = 0.42};
}

}  // namespace raydial
