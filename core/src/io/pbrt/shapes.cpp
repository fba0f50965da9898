#include "io/pbrt/shapes.hpp"

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "io/foreign/quadrics.hpp"
#include "io/pbrt/subdivision.hpp"

namespace raydial::io::pbrt {
namespace {

template <class Vector>
std::vector<Vector> vectors_in(std::span<const double> numbers) {
  std::vector<Vector> vectors(numbers.size() / Vector::length());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    vectors[i / Vector::length()][static_cast<int>(i % Vector::length())] = static_cast<float>(numbers[i]);
  }
  return vectors;
}

/// A triangle mesh, a mesh of bilinear patches, or the cage of a subdivision surface.
Mesh listed_mesh(const Entity& shape, Assembly& assembly) {
  const Parameters& own = shape.parameters;
  own.ignore("S faceIndices discarddegenerateUVs");
  const std::size_t corners = shape.type == "bilinearmesh" ? 4 : 3;
  Mesh mesh{.points = vectors_in<glm::vec3>(own.numbers("P", 3)),
            .normals = vectors_in<glm::vec3>(own.numbers("N", 3)),
            .uvs = vectors_in<glm::vec2>(own.numbers(own.find("uv") != nullptr ? "uv" : "st", 2))};
  const auto fit = [&](auto& list, const char* what) {
    if (!list.empty() && list.size() < mesh.points.size()) assembly.drop(shape.place, what);
    list.resize(list.size() < mesh.points.size() ? 0 : mesh.points.size());
  };
  fit(mesh.normals, "the normals of a mesh that has too few");
  fit(mesh.uvs, "the coordinates of a mesh that has too few");
  static constexpr std::array<double, 4> in_order{0, 1, 2, 3};
  std::span<const double> indices = own.numbers("indices", corners);
  if (own.find("indices") == nullptr) {
    if (mesh.points.size() != corners) shape.place.fail("the mesh has no 'indices'");
    indices = std::span(in_order).first(corners);
  }
  if (mesh.uvs.empty() && mesh.points.size() == corners && indices.size() == corners) {
    mesh.uvs = {{0, 0}, {1, 0}, {corners == 3 ? 1 : 0, 1}, {1, 1}};
    mesh.uvs.resize(corners);
  }
  for (const double index : indices) {
    if (index < 0 || index >= static_cast<double>(mesh.points.size())) {
      shape.place.fail(
          fmt::format("the index {} is out of range: the mesh has {}", index, counted(mesh.points.size(), "point")));
    }
  }
  for (std::size_t i = 0; i < indices.size(); i += corners) {
    mesh.faces.emplace_back(indices[i], indices[i + 1], indices[i + 2]);
    if (corners == 4) mesh.faces.emplace_back(indices[i + 2], indices[i + 1], indices[i + 3]);
  }
  return mesh;
}

std::optional<MeshPlan> plan_quadric(const Entity& shape, const std::optional<Vec3>& eye) {
  const Parameters& own = shape.parameters;
  const std::string& type = shape.type;
  const double radius = own.number("radius", 1);
  const double turn = std::clamp(own.number("phimax", 360), 0.0, 360.0);
  const auto plan = [&](double low, double high, const Vec3& scale, double lift, std::function<Mesh()> make) {
    return MeshPlan{fmt::format("{} {} {} {}", type, low, high, turn), std::move(make),
                    moving({0, 0, lift}) * scaling(scale)};
  };
  if (radius == 0) return MeshPlan{.make = [] { return Mesh(); }};
  if (type == "disk") {
    const double inner = own.number("innerradius", 0) / radius;
    return plan(inner, 0, Vec3(radius), own.number("height", 0), [=] { return ring_mesh(inner, turn); });
  }
  if (type == "cone") {
    return plan(0, 0, {radius, radius, own.number("height", 1)}, 0, [=] {
      return revolved([](double v) { return OutlinePoint{{1 - v, v}, {1, 1}}; }, 16, turn);
    });
  }
  const double reach = type == "sphere" ? radius : 1;
  const double first = own.number("zmin", type == "paraboloid" ? 0 : -reach);
  const double second = own.number("zmax", reach);
  const double low = std::min(first, second) / reach;
  const double high = std::max(first, second) / reach;
  if (type == "cylinder") return plan(0, 0, {radius, radius, high - low}, low, [=] { return tube_mesh(turn); });
  if (type == "paraboloid" && high > 0) {
    return plan(low / high, 0, {radius, radius, high}, 0, [=] {
      const auto outline = [&](double v) {
        const double across = glm::mix(std::sqrt(std::max(low / high, 0.0)), 1.0, v);
        return OutlinePoint{{across, across * across}, {2 * across, -1}};
      };
      return revolved(outline, 32, turn);
    });
  }
  if (type != "sphere") return std::nullopt;
  const auto near_eye = eye_near_sphere(shape.transform * scaling(Vec3(radius)), eye);
  MeshPlan sphere = plan(low, high, Vec3(radius), 0, [=] { return sphere_mesh(low, high, turn, near_eye); });
  if (near_eye) sphere.key.clear();
  return sphere;
}

}  // namespace

std::optional<MeshPlan> plan_mesh(const Entity& shape, Assembly& assembly, const std::optional<Vec3>& eye) {
  const Parameters& own = shape.parameters;
  if (shape.type == "plymesh") {
    own.ignore("edgelength discarddegenerateUVs");
    const fs::path file = assembly.need_file(own.text("filename"), "holds a mesh", shape.place);
    return MeshPlan{file.string(), [file, &assembly] { return read_ply_mesh(file, assembly); }, Mat4(1),
                    file.stem().string()};
  }
  if (shape.type != "trianglemesh" && shape.type != "bilinearmesh" && shape.type != "loopsubdiv") {
    return plan_quadric(shape, eye);
  }
  const auto mesh = std::make_shared<Mesh>(listed_mesh(shape, assembly));
  if (shape.type == "loopsubdiv") {
    const int levels = own.integer("levels", own.integer("nlevels", 3, 0, 12), 0, 12);
    check_triangle_count(mesh->faces.size() << 2 * levels);
    *mesh = subdivided(std::move(*mesh), levels);
    smooth_all_edges(*mesh);
  }
  return MeshPlan{.make = [mesh] { return std::move(*mesh); }};
}

}  // namespace raydial::io::pbrt
