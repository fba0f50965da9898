#include "io/mitsuba/shapes.hpp"

#include <fmt/format.h>

#include "base/paths.hpp"
#include "io/foreign/quadrics.hpp"

namespace raydial::io::mitsuba {
namespace {

void add_square(Mesh& mesh, const Vec3& middle, const Vec3& normal, const Vec3& along_u, const Vec3& along_v) {
  const auto first = static_cast<unsigned>(mesh.points.size());
  for (const Vec2& uv : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
    mesh.points.emplace_back(middle + (2 * uv.x - 1) * along_u + (2 * uv.y - 1) * along_v);
    mesh.normals.emplace_back(normal);
    mesh.uvs.emplace_back(uv);
  }
  mesh.faces.insert(mesh.faces.end(), {glm::uvec3(0, 1, 2) + first, glm::uvec3(0, 2, 3) + first});
}

Mesh rectangle_mesh() {
  Mesh mesh;
  add_square(mesh, Vec3(0), {0, 0, 1}, {1, 0, 0}, {0, 1, 0});
  return mesh;
}

Mesh cube_mesh() {
  const Mat3 axes(1);
  const Vec3 x = axes[0];
  const Vec3 y = axes[1];
  const Vec3 z = axes[2];
  Mesh mesh;
  for (const Mat3& side :
       {Mat3(z, y, x), Mat3(-z, -y, x), Mat3(x, y, -z), Mat3(-x, y, z), Mat3(y, -x, -z), Mat3(-y, z, x)}) {
    add_square(mesh, side[0], side[0], side[1], side[2]);
  }
  return mesh;
}

/// Its u runs outwards, and its v around.
Mesh disk_mesh() {
  Mesh mesh = ring_mesh(0, 360);
  for (glm::vec2& uv : mesh.uvs) uv = {1 - uv.y, uv.x};
  return mesh;
}

/// From a tube of radius 1 that runs from the origin along z. Its seam lies along the first axis of Duff et al. (2017).
Mat4 cylinder_transform(const Element& shape) {
  const Vec3 start = shape.parameters.vector("p0", Vec3(0));
  const Vec3 way = shape.parameters.vector("p1", {0, 0, 1}) - start;
  const double radius = shape.parameters.number("radius", 1);
  if (way == Vec3(0)) shape.place.fail("the cylinder has no length");
  const Vec3 n = unit_vector(way);
  const double sign = std::copysign(1.0, n.z);
  const Vec3 seam = Vec3(1, 0, 0) - n.x * Vec3(sign * n.x / (sign + n.z), sign * n.y / (sign + n.z), sign);
  return {{seam * radius, 0}, {glm::cross(n, seam) * radius, 0}, {way, 0}, {start, 1}};
}

}  // namespace

void Shapes::add(const Element& shape) {
  if (shape.type == "shapegroup") return;
  if (shape.type != "instance" && shape.type != "merge") {
    if (auto part = read(shape, assembly_.eye())) assembly_.add_part(std::move(*part), Mat4(1), shape.place);
    return;
  }
  const Element* group = shape.type == "merge" ? &shape : shape.child("shape");
  if (group == nullptr) shape.place.fail("an instance needs a shape group");
  const Mat4 transform = shape.transform();
  for (const Model::Part& part : parts_of_group(*group)) assembly_.add_part(part, transform, shape.place);
}

const std::vector<Model::Part>& Shapes::parts_of_group(const Element& group) {
  const auto [entry, is_new] = groups_.try_emplace(&group);
  if (!is_new) return entry->second;
  for (const Element* shape : group.all("shape")) {
    if (auto part = read(*shape, std::nullopt)) entry->second.push_back(std::move(*part));
  }
  return entry->second;
}

Surface Shapes::surface_of(const Element& shape) {
  const Element* emitter = shape.child("emitter");
  const Element* bsdf = shape.child("bsdf");
  const bool has_medium = shape.child("medium") != nullptr;
  if (has_medium || shape.child("subsurface") != nullptr) assembly_.drop(shape.place, "fog, smoke and other media");
  if (shape.all("bsdf").size() > 1) assembly_.drop(shape.place, "all of a shape's BSDFs but the first");
  if (shape.child("sensor") != nullptr) assembly_.drop(shape.place, "a sensor on a shape");
  Surface surface = bsdf != nullptr ? bsdfs_.surface(*bsdf) : matte_surface(even(emitter != nullptr ? 0 : 0.5));
  if (bsdf == nullptr) {
    surface.material.black_back = emitter == nullptr;
    surface.is_void = has_medium && document_.is_version_0;
  }
  if (emitter == nullptr) return surface;
  if (emitter->type != "area") {
    assembly_.drop(emitter->place, emitter->label());
    return surface;
  }
  surface.glow = bsdfs_.paint(*emitter, "radiance", 1, Role::light);
  surface.material.emission_sides = Sides::front;
  surface.name += surface.name.empty() ? "light" : "-light";
  emitter->parameters.ignore("sampling_weight");
  assembly_.drop_unused(emitter->parameters, emitter->label());
  return surface;
}

std::shared_ptr<const Mesh> Shapes::read_file(const Element& shape, Treatment treatment) {
  using enum Treatment::Normals;
  const Parameters& own = shape.parameters;
  own.ignore("collapse srgb");
  const fs::path file = assembly_.need_file(own.text("filename"), "holds a mesh", shape.place);
  const auto index = static_cast<std::size_t>(own.integer("shape_index", 0, 0, std::numeric_limits<int>::max()));
  const bool has_creases = own.find("max_smooth_angle") != nullptr;
  treatment.normals = own.flag("face_normals", false) ? none : has_creases ? creased : smooth;
  treatment.v_runs_down = !own.flag("flip_tex_coords", shape.type == "obj");
  // Mitsuba moves a mesh's points before it finds their normals.
  treatment.is_mirrored = glm::determinant(Mat3(shape.transform())) < 0;
  if (shape.type == "obj" && document_.is_version_0 && own.flag("load_materials", true) && !shape.child("bsdf") &&
      !shape.child("emitter")) {
    assembly_.drop(shape.place, "whatever materials its OBJ files bring themselves");
  }
  return assembly_.meshes.get(fmt::format("{} {} {}", shape.type, index, file.string()), treatment, shape.place, [&] {
    if (shape.type == "serialized") return assembly_.meshes.read_serialized(file, index);
    return shape.type == "obj" ? read_obj_mesh(file, assembly_) : read_ply_mesh(file, assembly_);
  });
}

std::optional<Model::Part> Shapes::read(const Element& shape, const std::optional<Vec3>& eye) {
  const Parameters& own = shape.parameters;
  const std::string& type = shape.type;
  const Surface surface = surface_of(shape);
  Treatment treatment{.is_flipped = own.flag("flip_normals", false),
                      .v_runs_down = true,
                      .keeps_colors = surface.base.is_vertex_color,
                      .needs_tangents = !surface.material.normal_map.empty()};
  Mat4 transform = shape.transform();
  std::string name = shape.id.empty() ? type : shape.id;
  std::shared_ptr<const Mesh> mesh;
  const auto made = [&](const std::function<Mesh()>& make) {
    return assembly_.meshes.get(type, treatment, shape.place, make);
  };
  if (type == "obj" || type == "ply" || type == "serialized") {
    mesh = read_file(shape, treatment);
    if (shape.id.empty()) name = fs::path(tidied_name(own.text("filename"))).stem().string();
  } else if (type == "rectangle" || type == "cube" || type == "disk") {
    own.ignore("face_normals");
    mesh = made(type == "rectangle" ? rectangle_mesh : type == "cube" ? cube_mesh : disk_mesh);
  } else if (type == "cylinder") {
    transform *= cylinder_transform(shape);
    mesh = made([] { return tube_mesh(360); });
  } else if (type == "sphere") {
    transform *= moving(own.vector("center", Vec3(0))) * scaling(Vec3(own.number("radius", 1)));
    treatment.v_runs_down = false;
    const auto near_eye = eye_near_sphere(transform, eye);
    mesh = assembly_.meshes.get(near_eye ? "" : type, treatment, shape.place,
                                [&] { return sphere_mesh(-1, 1, 360, near_eye); });
  } else {
    assembly_.drop(shape.place, shape.label());
    return std::nullopt;
  }
  own.ignore("silhouette_sampling_weight");
  assembly_.drop_unused(own, shape.label());
  return assembly_.make_part(std::move(mesh), transform, surface, std::move(name));
}

}  // namespace raydial::io::mitsuba
