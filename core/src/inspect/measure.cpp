#include <fmt/format.h>

#include <deque>
#include <filesystem>
#include <raydial/inspect.hpp>

#include "animation/clips.hpp"
#include "base/text.hpp"
#include "inspect/bodies.hpp"
#include "io/archive/member_names.hpp"
#include "io/formats.hpp"
#include "mesh/shell.hpp"
#include "placement/solids.hpp"
#include "scene/parts.hpp"
#include "scene/schema/validate.hpp"

namespace raydial::inspect {
namespace {

/// Whether a part is a solid whatever the other parts are. One that is inside out may be a cavity in another.
bool stands_alone(const mesh::Shells& shells) {
  return shells.open_edges.empty() && !std::ranges::all_of(shells.closed, &mesh::Shell::is_inside_out);
}

class MeasurementGatherer {
 public:
  MeasurementGatherer(const Scene& scene, const std::function<void(double)>& progress)
      : scene_(scene), progress_(progress) {}

  void add_object(const Object& object, const placement::Placement& placement, int only_part) {
    if (const Model* model = model_of(scene_, object)) return add_model(object, *model, placement.to_world, only_part);
    if (is_group(object.shape)) return;
    add_material(object.material.empty() ? "default" : object.material, material_of(scene_, object));
    if (placement.solid >= 0) {
      solids_.insert(placement.solid);
      return;
    }
    if (object.shape == Shape::mesh) {
      add_points(*object.mesh, placement.to_world);
      return add_shells(own_shells(*object.mesh), placement.to_world);
    }
    bounds_.add(placement.bounds);
    if (object.shape == Shape::triangle) {
      ++found_.triangles;
      loose_.faces.push_back(glm::uvec3(0, 1, 2) + static_cast<unsigned>(loose_.points.size()));
      for (const Vec3& point : object.points) loose_.points.push_back(transform_point(placement.to_world, point));
    } else if (unit_volume(object)) {
      bodies_.push_back(shape_body(object, placement, scene_.world.up));
    } else {
      has_sheets_ = true;
    }
  }

  Measurements finish(std::span<const placement::Placement> placements) {
    if (!solids_.empty()) {
      for (Body& body : combined_bodies(scene_, placements, solids_, progress_)) {
        bounds_.add(body.bounds);
        bodies_.push_back(std::move(body));
      }
    }
    add_shells(kept_shells(std::move(loose_)), Mat4(1));
    if (!bounds_.empty()) found_.bounds = {bounds_.low, bounds_.high};
    if (!has_sheets_ && found_.points == 0 && found_.open_edges == 0 && found_.bounds) found_.volume = volume();
    return std::move(found_);
  }

 private:
  double volume() {
    std::map<const mesh::Shells*, Body> meshes;
    for (const auto& [shells, to_world] : placed_shells_) {
      if (!meshes.contains(shells)) meshes[shells] = mesh_body(*shells, progress_);
      bodies_.push_back(transformed(meshes[shells], to_world));
    }
    return united(std::move(bodies_), progress_).volume;
  }

  /// Parts that are open alone may close up together, as those of a solid with several materials do.
  void add_model(const Object& object, const Model& model, const Mat4& to_world, int only_part) {
    constexpr std::size_t most_copied_faces = 2'000'000;  // Instances could ask for any amount of memory.
    const auto pose = animation::pose_of(scene_, object);
    if (pose) poses_.push_back(pose);
    std::vector<std::pair<const Mesh*, const Mat4*>> parts;
    std::map<const Mesh*, int> uses;
    for (int i = 0; i < std::ssize(model.parts); ++i) {
      const Model::Part& part = model.parts[i];
      if (only_part >= 0 ? i != only_part : is_hidden(object, part)) continue;
      const std::string* name = scene_material_name(object, part);
      add_material(name != nullptr ? *name : material_name(object, part), part_material(scene_, object, part));
      parts.emplace_back(pose ? pose->parts[i].mesh.get() : part.mesh.get(),
                         pose ? &pose->parts[i].transform : &part.transform);
      ++uses[parts.back().first];
    }
    const bool is_whole = !pose && parts.size() == model.parts.size();
    const bool is_known = is_whole && model_shells_.contains(&model);
    mesh::Triangles together;
    std::size_t copied = 0;
    for (const auto& [own, transform] : parts) {
      const Mesh& mesh = *own;
      add_points(mesh, to_world * *transform);
      if (uses[&mesh] > 1 && (stands_alone(own_shells(mesh)) || (copied += mesh.faces.size()) > most_copied_faces)) {
        add_shells(own_shells(mesh), to_world * *transform);
      } else if (!is_known && !mesh.faces.empty()) {
        together.add(mesh, *transform);
      }
    }
    const mesh::Shells& shells = is_known ? *model_shells_[&model] : kept_shells(std::move(together));
    if (is_whole) model_shells_[&model] = &shells;
    add_shells(shells, to_world);
  }

  void add_material(const std::string& name, const Material& material) {
    found_.materials.insert(name);
    if (!materials_.insert(&material).second) return;
    for (const MapSlot& slot : map_slots) {
      if (!(material.*slot.file).empty()) found_.textures.insert(material.*slot.file);
    }
  }

  void add_points(const Mesh& mesh, const Mat4& to_world) {
    if (progress_) progress_(0);
    found_.triangles += mesh.faces.size();
    if (mesh.faces.empty()) found_.points += mesh.points.size();
    for (const glm::vec3& point : mesh.points) bounds_.add(transform_point(to_world, point));
  }

  const mesh::Shells& kept_shells(mesh::Triangles triangles) {
    return shells_.emplace_back(mesh::shells_of(std::move(triangles)));
  }

  const mesh::Shells& own_shells(const Mesh& mesh) {
    const mesh::Shells*& shells = mesh_shells_[&mesh];
    if (shells == nullptr) {
      mesh::Triangles triangles;
      if (!mesh.faces.empty()) triangles.add(mesh, Mat4(1));
      shells = &kept_shells(std::move(triangles));
    }
    return *shells;
  }

  void add_shells(const mesh::Shells& shells, const Mat4& to_world) {
    placed_shells_.emplace_back(&shells, to_world);
    found_.open_edges += shells.open_edges.size();
    for (const auto& [from, to] : shells.open_edges) {
      if (found_.listed_edges.size() == Measurements::most_listed_edges) break;
      found_.listed_edges.push_back({transform_point(to_world, from), transform_point(to_world, to)});
    }
  }

  const Scene& scene_;
  const std::function<void(double)>& progress_;
  Measurements found_;
  Bounds bounds_;
  std::vector<Body> bodies_;
  std::vector<std::pair<const mesh::Shells*, Mat4>> placed_shells_;
  bool has_sheets_ = false;
  mesh::Triangles loose_;  ///< Objects that are one triangle each.
  std::vector<std::shared_ptr<const animation::Pose>>
      poses_;  ///< Meshes are known by their addresses, so they must stay.
  std::set<int> solids_;
  std::set<const Material*> materials_;
  std::deque<mesh::Shells> shells_;
  std::map<const Mesh*, const mesh::Shells*> mesh_shells_;
  std::map<const Model*, const mesh::Shells*> model_shells_;
};

/// The scene with the combinations above an operand turned into plain groups.
Scene operand_alone(Scene scene, std::span<const placement::Placement> placements, int operand) {
  for (int above = placements[operand].parent; above >= 0; above = placements[above].parent) {
    scene.objects[above].shape = Shape::group;
  }
  return scene;
}

}  // namespace

}  // namespace raydial::inspect

namespace raydial {

Measurements measure(const Scene& scene, const MeasureOptions& options) {
  const auto& [object, part, progress] = options;
  schema::validate(scene);
  if (object >= std::ssize(scene.objects)) throw UsageError(fmt::format("the scene has no object {}", object));
  const Model* model = object >= 0 ? model_of(scene, scene.objects[object]) : nullptr;
  if (part >= (model != nullptr ? std::ssize(model->parts) : 0)) {
    throw UsageError(fmt::format("the object has no part {}", part));
  }
  const std::vector<placement::Placement> placements = placement::place_objects(scene);
  if (object >= 0 && placements[object].solid >= 0 && placements[object].solid != object) {
    return measure(inspect::operand_alone(scene, placements, object), options);
  }
  inspect::MeasurementGatherer gatherer(scene, progress);
  for (int i = 0; i < std::ssize(placements); ++i) {
    const bool is_within = object < 0 || (part < 0 && placement::descends_from(placements, i, object));
    if (i == object || (is_within && placements[i].visible)) gatherer.add_object(scene.objects[i], placements[i], part);
  }
  return gatherer.finish(placements);
}

std::string_view length_unit(const Scene& scene) {
  std::set<std::string_view> units;
  for (const Object& object : scene.objects) {
    if (object.shape != Shape::model) continue;
    const Model* model = io::is_archive(object.file) ? model_of(scene, object) : nullptr;
    units.insert(io::format_to_read(model != nullptr ? model->files.front() : object.file).unit);
  }
  return units.size() == 1 ? *units.begin() : "";
}

}  // namespace raydial
