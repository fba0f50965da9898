#include "accel/geometry.hpp"

#include "accel/solid_nodes.hpp"
#include "animation/clips.hpp"
#include "base/parallel.hpp"
#include "mesh/mesh_tools.hpp"
#include "scene/parts.hpp"
#include "shapes/convert.hpp"

namespace raydial::inline accel {
namespace {

/// Calls `visit(mesh, part)` for each mesh of an object.
void for_each_mesh(const Scene& scene, const Object& object, const auto& visit) {
  if (object.shape == Shape::mesh) visit(object.mesh, -1);
  if (const Model* model = model_of(scene, object)) {
    for (int part = 0; part < std::ssize(model->parts); ++part) visit(model->parts[part].mesh, part);
  }
}

MeshKey key_of(const Object& object, const Mesh& mesh) {
  return {&mesh, mesh.faces.empty() ? std::optional(object.point_size) : std::nullopt};
}

/// Null unless the primitive is a part of a model that plays a clip.
const animation::Pose::Part* posed_part(const Geometry& geometry, Source source) {
  const auto found = geometry.poses.find(source.object);
  return found != geometry.poses.end() ? &found->second->parts[source.part] : nullptr;
}

/// A cloud whose points had another size keeps the shape of its BVH.
std::shared_ptr<const MeshBvh> build_mesh_bvh(const MeshKey& key, const Geometry* previous, MeshBvh::Slivers slivers) {
  constexpr double covering_radius = 0.75;  // Balls this large leave no holes in a square grid whose side is 1.
  const auto& [mesh, point_size] = key;
  if (!point_size) return std::make_shared<MeshBvh>(*mesh, std::nullopt, slivers);
  if (previous != nullptr) {
    const auto known = previous->meshes.lower_bound({mesh, std::nullopt});
    if (known != previous->meshes.end() && known->first.first == mesh) {
      auto resized = std::make_shared<MeshBvh>(*known->second.bvh);
      resized->resize_points(static_cast<float>(*resized->point_radius * *point_size / *known->first.second));
      return resized;
    }
  }
  // A handful of points are marks, and no surface.
  const double radius = std::min(covering_radius * mesh::point_spacing(*mesh), 0.06 * bounds_of(*mesh).radius());
  return std::make_shared<MeshBvh>(*mesh, static_cast<float>((radius > 0 ? radius : 0.06) * *point_size));
}

class Builder {
 public:
  Builder(const Scene& scene, Geometry& geometry) : scene_(scene), geometry_(geometry) {}

  /// A bent mesh's BVH is refitted from that of its mesh at rest, never from the last frame's. So a picture does not
  /// depend on what was drawn before it.
  void build_meshes(const Geometry* previous) {
    using Entry = std::pair<const MeshKey, BuiltMesh>;
    std::vector<std::pair<Entry*, MeshBvh::Slivers>> unbuilt;
    std::vector<std::pair<BuiltMesh*, const BuiltMesh*>> bent;
    for (int index = 0; index < std::ssize(scene_.objects); ++index) {
      const Object& object = scene_.objects[index];
      if (auto pose = animation::pose_of(scene_, object)) geometry_.poses[index] = std::move(pose);
      // Returns the mesh's entry, and whether it is the caller's to build.
      const auto enter = [&](const std::shared_ptr<const Mesh>& mesh) {
        const MeshKey key = key_of(object, *mesh);
        const bool known = previous != nullptr && previous->meshes.contains(key);
        const auto [entry, is_new] =
            geometry_.meshes.try_emplace(key, known ? previous->meshes.at(key) : BuiltMesh{mesh, {}, {}});
        return std::pair(&*entry, is_new && !known);
      };
      for_each_mesh(scene_, object, [&](const std::shared_ptr<const Mesh>& mesh, int part) {
        const animation::Pose::Part* posed = posed_part(geometry_, {index, part});
        const bool is_bent = posed != nullptr && posed->rest;
        const auto [fixed, needs_build] = enter(is_bent ? posed->rest : mesh);
        if (needs_build) unbuilt.emplace_back(fixed, is_bent ? MeshBvh::Slivers::whole : MeshBvh::Slivers::cut);
        if (!is_bent) return;
        const auto [own, needs_refit] = enter(posed->mesh);
        if (needs_refit) bent.emplace_back(&own->second, &fixed->second);
      });
    }
    parallel_for(unbuilt.size(), [&](std::size_t i) {
      auto& [key, built] = *unbuilt[i].first;
      built = {built.mesh, build_mesh_bvh(key, previous, unbuilt[i].second), bounds_of(*built.mesh)};
    });
    parallel_for(bent.size(), [&](std::size_t i) {
      const auto [built, at_rest] = bent[i];
      *built = {built->mesh, std::make_shared<MeshBvh>(*built->mesh, *at_rest->bvh), bounds_of(*built->mesh)};
    });
  }

  void add_objects() {
    bool has_operands = false;
    for (int index = 0; index < std::ssize(scene_.objects); ++index) {
      const Object& object = scene_.objects[index];
      const placement::Placement& placement = geometry_.placements[index];
      has_operands |= placement.solid >= 0;
      if (!placement.visible || placement.solid >= 0 || object.shape == Shape::group) continue;
      if (object.shape != Shape::mesh && object.shape != Shape::model) add_shape(index);
      const Model* model = model_of(scene_, object);
      for_each_mesh(scene_, object, [&](const std::shared_ptr<const Mesh>& mesh, int part) {
        if (part < 0 || !is_hidden(object, model->parts[part])) add_mesh({index, part}, *mesh);
      });
    }
    if (has_operands) add_operands();
    geometry_.flat.bvh = build_bvh(
        boxes_.size(), [&](std::size_t i) { return boxes_[i]; }, 1);
  }

  void add_section(const Section& section) {
    const Vec3 normal = unit_vector(section.normal);
    SectionPlane plane{to_float3(normal), static_cast<float>(glm::dot(section.point - geometry_.origin, normal))};
    const auto offer = [&](const CutSolid& solid) {
      const float height = dot(solid.box.center(), plane.normal) - plane.offset;
      if (solid.face_sums.winding() == Winding::open || std::abs(height) > dot(solid.box.half(), abs(plane.normal))) {
        return;
      }
      plane.solids.push_back(solid);
    };
    // A solid of several materials comes as open meshes of one object that stand in one place.
    std::map<std::tuple<int, float, float, float>, CutSolid> pieced;
    for (std::int32_t index = 0; index < std::ssize(boxes_); ++index) {
      const Primitive& primitive = geometry_.flat.primitives[index];
      if (primitive.mesh == nullptr) {
        if (primitive.traits.solid) offer({{index}, boxes_[index]});
      } else if (const FaceSums& own = primitive.mesh->bvh->face_sums; own.edges == 0) {
        offer({{index}, boxes_[index], own});
      } else {
        const auto [x, y, z] = primitive.center;
        CutSolid& solid =
            pieced.try_emplace({geometry_.sources[index].object, x, y, z}, CutSolid{.face_sums = {}}).first->second;
        solid.primitives.push_back(index);
        solid.box.add(boxes_[index]);
        solid.face_sums = {solid.face_sums.edges + own.edges, solid.face_sums.volume + own.volume};
      }
    }
    for (const auto& entry : pieced) offer(entry.second);
    geometry_.flat.section = std::move(plane);
  }

 private:
  void add_shape(int index) {
    const PlacedObject placed{scene_.objects[index], primitive_matrix(scene_, geometry_, {index}),
                              geometry_.subject.measured_from(geometry_.origin)};
    const auto primitive = place_shape(placed);
    if (!primitive) return;
    if (primitive->traits.endless) geometry_.flat.planes.push_back(static_cast<std::int32_t>(boxes_.size()));
    const Bounds& bounds = geometry_.placements[index].bounds;
    add(*primitive, bounds.empty() ? Box() : padded_box(bounds.measured_from(geometry_.origin)), {index});
  }

  /// In the order of their objects, which is that in which they fill a cut face.
  void add_operands() {
    geometry_.flat.solid_nodes = build_solid_nodes(scene_, geometry_.placements, geometry_.origin, geometry_.subject);
    std::map<int, const SolidNode*> leaves;
    for (const SolidNode& node : geometry_.flat.solid_nodes) {
      if (node.object >= 0 && !node.box.empty()) leaves[node.object] = &node;
    }
    for (const auto& [object, node] : leaves) add(as_operand(*node), node->box, {object});
  }

  void add_mesh(Source source, const Mesh& stored) {
    const animation::Pose::Part* posed = posed_part(geometry_, source);
    const Mesh& mesh = posed != nullptr ? *posed->mesh : stored;
    const Mat4 matrix = primitive_matrix(scene_, geometry_, source);
    auto primitive = place_primitive(matrix);
    const BuiltMesh& built = geometry_.meshes.at(key_of(scene_.objects[source.object], mesh));
    const MeshBvh& bvh = *built.bvh;
    if (!primitive || bvh.nodes.empty()) return;
    const double reach = bvh.point_radius.value_or(0);
    const Box box = padded_box(Bounds{built.bounds.low - reach, built.bounds.high + reach}.transformed(matrix));
    primitive->traits = {.solid = true, .convex = false, .bulky = true};
    primitive->magnitude = largest(abs(primitive->center)) + largest(max(abs(box.low), abs(box.high)));
    primitive->mesh = &geometry_.flat.meshes.emplace_back(FlatMesh{&mesh, &bvh, &bvh.vertices, bvh.faces.data(),
                                                                   bvh.point_radius, box, columns_of(Mat3(matrix)),
                                                                   glm::determinant(Mat3(matrix)) < 0});
    add(*primitive, box, source);
  }

  void add(const Primitive& primitive, const Box& box, Source source) {
    geometry_.flat.primitives.push_back(primitive);
    geometry_.flat.magnitude = std::max(geometry_.flat.magnitude, primitive.magnitude);
    geometry_.sources.push_back(source);
    boxes_.push_back(box);
  }

  const Scene& scene_;
  Geometry& geometry_;
  std::vector<Box> boxes_;
};

}  // namespace

Mat4 primitive_matrix(const Scene& scene, const Geometry& geometry, Source source) {
  const Object& object = scene.objects[source.object];
  const animation::Pose::Part* posed = posed_part(geometry, source);
  const Mat4 own = posed != nullptr   ? posed->transform
                   : source.part >= 0 ? model_of(scene, object)->parts[source.part].transform
                                      : Mat4(shape_matrix(object, scene.world.up));
  Mat4 matrix = geometry.placements[source.object].to_world * own;
  matrix[3] -= glm::dvec4(geometry.origin, 0);
  return matrix;
}

PrimitiveSurface surface_of(const Scene& scene, const Geometry& geometry, const LitRegion& region, int primitive) {
  return {geometry.flat.primitives[primitive], primitive_matrix(scene, geometry, geometry.sources[primitive]), region};
}

Geometry build_geometry(const Scene& scene, const Geometry* previous) {
  Geometry geometry;
  geometry.placements = placement::place_objects(scene);
  geometry.subject = placement::subject_bounds(scene, geometry.placements);
  geometry.origin = mesh::float_origin(geometry.subject);
  Builder builder(scene, geometry);
  builder.build_meshes(previous);
  builder.add_objects();
  if (scene.world.section) builder.add_section(*scene.world.section);
  return geometry;
}

}  // namespace raydial::inline accel
