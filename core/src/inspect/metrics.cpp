#include "inspect/metrics.hpp"

#include <filesystem>

#include "animation/clips.hpp"
#include "base/text.hpp"
#include "inspect/solid_metrics.hpp"
#include "mesh/shell.hpp"
#include "placement/solids.hpp"
#include "scene/parts.hpp"

namespace raydial {
namespace {

class MetricsGatherer {
 public:
  MetricsGatherer(const Scene& scene, const std::function<void(double)>& progress)
      : scene_(scene), progress_(progress) {}

  void add_object(const Object& object, const Placement& placement, int only_part) {
    if (const Model* model = model_of(scene_, object)) return add_model(object, *model, placement.to_world, only_part);
    if (is_group(object.shape)) return;
    add_material(object.material.empty() ? "default" : object.material, material_of(scene_, object));
    if (placement.solid >= 0) {
      solids_.insert(placement.solid);
      return;
    }
    if (object.shape == Shape::mesh) {
      add_points(*object.mesh, placement.to_world);
      return add_shell(own_shell(*object.mesh), placement.to_world);
    }
    metrics_.bounds.add(placement.bounds);
    if (object.shape == Shape::triangle) {
      ++metrics_.triangles;
      loose_.faces.push_back(glm::uvec3(0, 1, 2) + static_cast<unsigned>(loose_.points.size()));
      for (const Vec3& point : object.points) loose_.points.push_back(transform_point(placement.to_world, point));
    } else if (const auto volume = unit_volume(object)) {
      volume_ += *volume * std::abs(glm::determinant(Mat3(placement.to_world) * shape_matrix(object, scene_.world.up)));
    } else {
      has_sheets_ = true;
    }
  }

  Metrics finish(std::span<const Placement> placements) {
    if (!solids_.empty()) {
      const SolidMetrics solids = measure_solids(scene_, placements, solids_, progress_);
      metrics_.bounds.add(solids.bounds);
      volume_ += solids.volume;
    }
    add_shell(shell_of(std::move(loose_)), Mat4(1));
    if (!has_sheets_ && metrics_.points == 0 && metrics_.open_edges == 0 && !metrics_.bounds.empty()) {
      metrics_.volume = volume_;
    }
    return std::move(metrics_);
  }

 private:
  /// Parts that are open alone may close up together, as those of a solid with several materials do.
  void add_model(const Object& object, const Model& model, const Mat4& to_world, int only_part) {
    constexpr std::size_t most_copied_faces = 2'000'000;  // Instances could ask for any amount of memory.
    const auto pose = pose_of(scene_, object);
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
    Triangles together;
    std::size_t copied = 0;
    for (const auto& [own, transform] : parts) {
      const Mesh& mesh = *own;
      add_points(mesh, to_world * *transform);
      if (uses[&mesh] > 1 &&
          (own_shell(mesh).open_edges.empty() || (copied += mesh.faces.size()) > most_copied_faces)) {
        add_shell(own_shell(mesh), to_world * *transform);
      } else if (!is_known && !mesh.faces.empty()) {
        together.add(mesh, *transform);
      }
    }
    if (!is_whole) return add_shell(shell_of(std::move(together)), to_world);
    if (!is_known) model_shells_[&model] = shell_of(std::move(together));
    add_shell(model_shells_[&model], to_world);
  }

  void add_material(const std::string& name, const Material& material) {
    metrics_.materials.insert(name);
    if (!materials_.insert(&material).second) return;
    for (const MapSlot& slot : map_slots) {
      if (!(material.*slot.file).empty()) metrics_.textures.insert(material.*slot.file);
    }
  }

  void add_points(const Mesh& mesh, const Mat4& to_world) {
    if (progress_) progress_(0);
    metrics_.triangles += mesh.faces.size();
    if (mesh.faces.empty()) metrics_.points += mesh.points.size();
    for (const glm::vec3& point : mesh.points) metrics_.bounds.add(transform_point(to_world, point));
  }

  const Shell& own_shell(const Mesh& mesh) {
    const auto [entry, is_new] = mesh_shells_.try_emplace(&mesh);
    if (is_new && !mesh.faces.empty()) {
      Triangles triangles;
      triangles.add(mesh, Mat4(1));
      entry->second = shell_of(std::move(triangles));
    }
    return entry->second;
  }

  void add_shell(const Shell& shell, const Mat4& to_world) {
    volume_ += shell.volume * std::abs(glm::determinant(Mat3(to_world)));
    metrics_.open_edges += shell.open_edges.size();
    for (const auto& [from, to] : shell.open_edges) {
      if (metrics_.listed_edges.size() == Metrics::most_listed_edges) break;
      metrics_.listed_edges.push_back({transform_point(to_world, from), transform_point(to_world, to)});
    }
  }

  const Scene& scene_;
  const std::function<void(double)>& progress_;
  Metrics metrics_;
  double volume_ = 0;
  bool has_sheets_ = false;
  Triangles loose_;                                 ///< Objects that are one triangle each.
  std::vector<std::shared_ptr<const Pose>> poses_;  ///< Meshes are known by their addresses, so they must stay.
  std::set<int> solids_;
  std::set<const Material*> materials_;
  std::map<const Mesh*, Shell> mesh_shells_;
  std::map<const Model*, Shell> model_shells_;
};

/// What the readers turn a format's lengths into.
std::string_view unit_of_format(const std::string& file) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  constexpr std::array<std::string_view, 5> in_metres{".gltf", ".glb", ".vrm", ".fbx", ".dae"};
  return extension == ".3mf" ? "mm" : std::ranges::count(in_metres, extension) > 0 ? "m" : "";
}

/// The scene with the combinations above an operand turned into plain groups.
Scene operand_alone(Scene scene, std::span<const Placement> placements, int operand) {
  for (int above = placements[operand].parent; above >= 0; above = placements[above].parent) {
    scene.objects[above].shape = Shape::group;
  }
  return scene;
}

}  // namespace

Metrics metrics_of(const Scene& scene, int object, int part, const std::function<void(double)>& progress) {
  const std::vector<Placement> placements = place_objects(scene);
  if (object >= 0 && placements[object].solid >= 0 && placements[object].solid != object) {
    return metrics_of(operand_alone(scene, placements, object), object, part, progress);
  }
  MetricsGatherer gatherer(scene, progress);
  for (int i = 0; i < std::ssize(placements); ++i) {
    const bool is_within = object < 0 || (part < 0 && descends_from(placements, i, object));
    if (i == object || (is_within && placements[i].visible)) gatherer.add_object(scene.objects[i], placements[i], part);
  }
  return gatherer.finish(placements);
}

std::string_view length_unit(const Scene& scene) {
  std::set<std::string_view> units;
  for (const Object& object : scene.objects) {
    if (object.shape == Shape::model) units.insert(unit_of_format(object.file));
  }
  return units.size() == 1 ? *units.begin() : "";
}

}  // namespace raydial
