#include "io/model/read_model.hpp"

#include <fmt/format.h>

#include "animation/animator.hpp"
#include "base/text.hpp"
#include "io/archive/member_names.hpp"
#include "io/formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/several_scenes.hpp"
#include "platform/disk.hpp"
#include "scene/parts.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io {
namespace {

/// Files hold values that no scene may, such as a colour of 1.2 or a NaN. Those become the nearest legal ones.
template <class Owner>
void make_legal(Owner& owner) {
  static const Owner usual;
  for (const auto& property : schema::properties<Owner>()) {
    schema::Value value = property.get(owner);
    if (!schema::check_value(property, value)) continue;
    if (auto* number = std::get_if<double>(&value)) {
      *number = std::clamp(*number, property.limits.low, property.limits.high);
    }
    if (auto* vector = std::get_if<Vec3>(&value)) {
      *vector = glm::clamp(*vector, property.limits.low, property.limits.high);
    }
    property.set(owner, schema::check_value(property, value) ? property.get(usual) : value);
  }
}

bool has_no_points(const Model::Part& part) { return part.mesh->points.empty(); }

void drop_empty_parts(animation::Rig& rig, const Model& model) {
  std::vector<animation::Rig::Part> kept;
  for (std::size_t i = 0; i < rig.parts.size(); ++i) {
    if (!has_no_points(model.parts[i])) kept.push_back(rig.parts[i]);
  }
  rig.parts = std::move(kept);
}

void finish_model(Model& model) {
  std::erase_if(model.parts, has_no_points);
  std::map<const Mesh*, Bounds> checked;
  std::size_t triangles = 0;
  Bounds whole;
  for (Model::Part& part : model.parts) {
    if (!checked.contains(part.mesh.get())) {
      if (const auto complaint = schema::check_value({}, part.mesh)) throw Error("a mesh " + complaint->cause);
      checked[part.mesh.get()] = bounds_of(*part.mesh);
      triangles += part.mesh->faces.size();
    }
    part.bounds = checked[part.mesh.get()];
    for (int column = 0; column < 4; ++column) {
      if (!(glm::length(part.transform[column]) <= limits::magnitude)) {
        throw Error("a transform is beyond 1e12, or no number at all");
      }
    }
    whole.add(part.bounds.transformed(part.transform));
  }
  check_triangle_count(triangles);
  if (whole.radius() == 0 && !(model.stage && !model.stage->environments.empty())) {
    throw Error(model.parts.empty() ? "there is nothing to draw: the file holds no faces and no points"
                                    : "there is nothing to draw: all its points are in one place",
                {}, 0, model.parts.empty() ? "lines, curves and skeletons are not drawn" : "");
  }
  for (auto& [name, material] : model.materials) {
    make_legal(material);
    for (auto& entry : material.mappings) make_legal(entry.second);
  }
  name_parts(model);
  for (Light& light : model.lights) make_legal(light);
  for (Model::Viewpoint& viewpoint : model.viewpoints) make_legal(viewpoint.view.camera);
  if (!model.stage) return;
  make_legal(model.stage->render);
  for (Light& light : model.stage->environments) make_legal(light);
}

bool is_blank_file(const fs::path& file) {
  constexpr std::uintmax_t longest = 4096;
  std::error_code error;
  return (fs::file_size(file, error) < longest || error) &&
         trim(platform::without_byte_order_mark(platform::read_bytes(file))).empty();
}

/// `finish` gets each of the file's scenes, with its number.
void read_whole(const fs::path& file, ModelBuilder& builder, const std::function<void(Model&, std::size_t)>& finish) {
  try {
    ModelReader* read = format_to_read(outer_file(file)).read_model;
    if (read == nullptr) throw Error("a scene cannot be a model in a scene");
    if (is_blank_file(outer_file(file))) throw Error("there is nothing to draw: the file is empty");
    read(builder);
    builder.scenes.empty() ? finish(builder.model, 0) : split_scenes(builder, finish);
  } catch (const RefusedFile&) {
    throw;
  } catch (const Error& error) {
    platform::rethrow_in(error, file);
  }
}

/// Reads the file again, which had these clips, and this many parts in this scene.
animation::Rig read_rig(const fs::path& file, const schema::NameSet& allow, const std::vector<Clip>& clips,
                        std::size_t scene, std::size_t parts) {
  Report repeated(file.string());
  ModelBuilder builder(file, repeated, allow);
  builder.rig = std::make_shared<animation::Rig>();
  bool is_same = false;
  read_whole(file, builder, [&](Model& model, std::size_t number) {
    if (number != scene) return;
    if (!builder.scenes.empty()) builder.rig->parts = picked(builder.rig->parts, builder.scenes[scene].parts);
    drop_empty_parts(*builder.rig, model);
    finish_model(model);
    is_same = model.clips == clips && builder.rig->parts.size() == parts;
  });
  if (!is_same) {
    throw Error("the model has changed since it was opened", file.string(), 0, "open it again to play its clips");
  }
  return std::move(*builder.rig);
}

}  // namespace

Model read_model(const fs::path& file, Report& report, const schema::NameSet& allow) {
  ModelBuilder builder(file, report, allow);
  read_whole(file, builder, [&](Model& model, std::size_t scene) {
    if (model.lights.size() >= limits::lights) {
      model.lights.resize(limits::lights - 1);
      builder.drop(fmt::format("the lights after the first {}", limits::lights - 1));
    }
    finish_model(model);
    if (model.clips.empty()) return;
    model.animator = std::make_shared<animation::Animator>(
        [path = builder.file(), allow, clips = model.clips, scene, parts = model.parts.size()] {
          return read_rig(path, allow, clips, scene, parts);
        });
  });
  return std::move(builder.model);
}

std::vector<Reference> references_of_model(const fs::path& file, Report& report, const schema::NameSet& allow) {
  ModelBuilder builder(file, report, allow);
  read_whole(file, builder, [](Model& /*only its names are wanted*/, std::size_t /*scene*/) {});
  return std::move(builder.references);
}

}  // namespace raydial::io
