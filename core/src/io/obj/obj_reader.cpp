// OBJ: a mesh for each material of each object or group.
#include <glm/gtc/matrix_transform.hpp>

#include "io/model/model_builder.hpp"
#include "io/obj/material_files.hpp"
#include "io/obj/obj_parts.hpp"
#include "mesh/mesh_tools.hpp"
#include "mesh/twin_faces.hpp"
#include "platform/disk.hpp"

namespace raydial::io::obj {
namespace {

using Corner = ObjFile::Corner;
using Face = ObjFile::Face;

/// Gives the corners that lack a normal the mean of the faces that share their point and their smoothing group.
void smooth_by_groups(ObjFile& obj) {
  struct Shared {
    int group = 0;
    int normal = -1;
  };
  std::vector<Shared> first(obj.points.size());
  std::map<std::pair<int, int>, int> others;
  const std::size_t given = obj.normals.size();
  for (const Face& face : obj.faces) {
    const std::span<Corner> corners = face.corners();
    if (face.smoothing == 0 || std::ranges::all_of(corners, [](const Corner& c) { return c.normal >= 0; })) continue;
    const auto edge = [&](std::size_t i) { return obj.points[corners[i].point] - obj.points[corners[0].point]; };
    Vec3 normal(0);
    for (std::size_t i = 2; i < corners.size(); ++i) normal += glm::cross(edge(i - 1), edge(i));
    for (Corner& corner : corners) {
      if (corner.normal >= 0) continue;
      Shared& own = first[corner.point];
      if (own.group == 0) own.group = face.smoothing;
      int& index = own.group == face.smoothing ? own.normal
                                               : others.try_emplace({corner.point, face.smoothing}, -1).first->second;
      if (index < 0) {
        index = static_cast<int>(obj.normals.size());
        obj.normals.emplace_back(0);
      }
      obj.normals[corner.normal = index] += mesh::unit_or_zero(normal);
    }
  }
  for (glm::vec3& normal : std::span(obj.normals).subspan(given)) normal = mesh::unit_or_zero(normal);
}

/// OBJ indexes points, normals and uvs apart, while a mesh has one index for all three.
class MeshMaker {
 public:
  MeshMaker(ObjFile& obj, const Vec3& origin) : obj_(obj), origin_(origin), first_use_(obj.points.size(), -1) {}

  /// `groups` gets that of each triangle.
  Mesh make(std::span<const Face* const> faces, std::vector<int>& groups) {
    Mesh mesh;
    std::vector<unsigned> polygon;
    for (const Face* face : faces) {
      polygon.clear();
      for (const Corner& corner : face->corners()) polygon.push_back(point_for(corner, mesh));
      mesh::add_polygon(mesh, polygon);
      groups.resize(mesh.faces.size(), face->group);
    }
    if (!obj_.has_smoothing) mesh::ensure_normals(mesh, originals());
    for (const Use& use : uses_) first_use_[use.corner.point] = -1;
    uses_.clear();
    return mesh;
  }

 private:
  struct Use {
    Corner corner;
    int next;  ///< Another use of the same point, or -1.
  };

  /// Empty if no point has been used in two ways.
  [[nodiscard]] std::vector<unsigned> originals() const {
    std::vector<unsigned> firsts;
    if (std::ranges::all_of(uses_, [](const Use& use) { return use.next < 0; })) return firsts;
    for (const Use& use : uses_) {
      firsts.push_back(use.next < 0 ? static_cast<unsigned>(firsts.size()) : firsts[use.next]);
    }
    return firsts;
  }

  unsigned point_for(const Corner& corner, Mesh& mesh) {
    constexpr int longest_search = 16;
    int& first = first_use_[corner.point];
    for (int at = first, steps = 0; at >= 0 && steps < longest_search; at = uses_[at].next, ++steps) {
      if (uses_[at].corner == corner) return at;
    }
    uses_.push_back({corner, first});
    first = static_cast<int>(mesh.points.size());
    mesh.points.emplace_back(obj_.points[corner.point] - origin_);
    if (!obj_.normals.empty()) mesh.normals.push_back(corner.normal < 0 ? glm::vec3(0) : obj_.normals[corner.normal]);
    if (!obj_.uvs.empty()) mesh.uvs.push_back(corner.uv < 0 ? glm::vec2(0) : obj_.uvs[corner.uv]);
    if (!obj_.colors.empty()) mesh.colors.push_back(obj_.colors[corner.point]);
    return first;
  }

  ObjFile& obj_;
  Vec3 origin_;
  std::vector<int> first_use_;  ///< For each of the file's points.
  std::vector<Use> uses_;
};

/// The faces of one material: those that stand alone, and those that have a twin behind them.
struct Group {
  const MtlLibrary::Entry* material = nullptr;
  std::vector<const Face*> single;
  std::vector<const Face*> twinned;
  std::vector<mesh::Twin> twins;  ///< For each triangle of those.
};

std::vector<Group> group_faces(ObjFile& obj, MaterialFiles& material_files) {
  std::vector<Group> groups(1);
  std::map<const MtlLibrary::Entry*, std::size_t> places{{nullptr, 0}};
  std::vector<std::size_t> group_of_use;
  for (const ObjFile::Name& use : obj.material_uses) {
    const auto [place, is_new] = places.try_emplace(material_files.material(use), groups.size());
    if (is_new) groups.push_back({.material = place->first});
    group_of_use.push_back(place->second);
  }
  const auto group_of = [&](const Face& face) { return face.material < 0 ? 0 : group_of_use[face.material]; };
  std::vector<mesh::Twin> twins(obj.faces.size());
  if (std::ranges::adjacent_find(obj.faces, std::not_equal_to(), group_of) != obj.faces.end()) {
    mesh::TwinFaces finder;
    std::vector<Vec3> points;
    for (const Face& face : obj.faces) {
      points.clear();
      for (const Corner& corner : face.corners()) points.push_back(obj.points[corner.point]);
      finder.add(points, group_of(face));
    }
    twins = finder.find();
  }
  for (std::size_t i = 0; i < obj.faces.size(); ++i) {
    Group& group = groups[group_of(obj.faces[i])];
    (twins[i] == mesh::Twin::neither ? group.single : group.twinned).push_back(&obj.faces[i]);
    if (twins[i] != mesh::Twin::neither) group.twins.insert(group.twins.end(), obj.faces[i].count - 2, twins[i]);
  }
  return groups;
}

Mesh cloud_of(ObjFile obj, const Vec3& origin) {
  Mesh cloud{.colors = std::move(obj.colors)};
  if (obj.normals.size() == obj.points.size()) cloud.normals = std::move(obj.normals);
  for (const Vec3& point : obj.points) cloud.points.emplace_back(point - origin);
  mesh::drop_unmeasured_points(cloud);
  return cloud;
}

}  // namespace

void read_file(ModelBuilder& builder) {
  ObjFile obj = parse_obj(model_text(platform::read_bytes(builder.file())), builder.report);
  if (obj.has_lines) builder.drop("lines");
  if (obj.has_curves) builder.drop("free-form curves and surfaces");
  Bounds bounds;
  for (const Vec3& point : obj.points) bounds.add(point);
  const Vec3 origin = mesh::float_origin(bounds);
  const Mat4 transform = glm::translate(Mat4(1), origin);
  const Material plain = neutral_material(!obj.colors.empty());
  builder.model.is_bare = true;
  if (obj.faces.empty()) {
    if (obj.has_single_points || !(obj.has_lines || obj.has_curves)) {
      builder.add_part({.mesh = std::make_shared<Mesh>(cloud_of(std::move(obj), origin)),
                        .transform = transform,
                        .material = builder.add_material("plain", plain)});
    }
    return;
  }
  if (obj.has_single_points) builder.drop("the single points among its faces");
  if (obj.has_smoothing) smooth_by_groups(obj);

  MaterialFiles material_files(obj, builder);
  MeshMaker maker(obj, origin);
  std::vector<Run> runs;
  for (const Group& group : group_faces(obj, material_files)) {
    if (group.single.empty() && group.twinned.empty()) continue;
    builder.model.is_bare &= group.material == nullptr;
    Material material = group.material != nullptr ? convert_material(*group.material, builder) : plain;
    material.bump_height *= usual_bump_height * bounds.radius();
    for (const auto& [faces, sides] : {std::pair(&group.single, Sides::both), {&group.twinned, Sides::front}}) {
      if (faces->empty()) continue;
      material.sides = sides;
      const std::string name =
          builder.add_material(group.material != nullptr ? group.material->name : "plain", material);
      // Twins stay together, since the two of a pair may be in different objects.
      for (auto first = faces->begin(), end = first; first != faces->end(); first = end) {
        end = std::find_if(first, faces->end(), [&](const Face* face) {
          return material.sides == Sides::both && face->object != (*first)->object;
        });
        Run run{.object = obj.objects[(*first)->object], .material = name};
        run.mesh = maker.make({first, end}, run.groups);
        if (sides == Sides::front) mesh::lift_second_twins(run.mesh, group.twins, bounds.radius());
        runs.push_back(std::move(run));
      }
    }
  }
  add_parts(builder, std::move(runs), obj.groups, transform);
}

}  // namespace raydial::io::obj
