#include "io/foreign/meshes.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "io/foreign/assembly.hpp"
#include "io/foreign/unpacking.hpp"
#include "io/obj/obj_parser.hpp"
#include "io/ply/ply_parser.hpp"
#include "mesh/mesh_tools.hpp"
#include "platform/disk.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io::foreign {
namespace {

void turn_over(glm::uvec3& face) { std::swap(face.y, face.z); }

void treat(Mesh& mesh, const Treatment& how) {
  using enum Treatment::Normals;
  if (how.normals == none) mesh.normals = {};
  if (!how.keeps_colors) mesh.colors = {};
  for (glm::vec3& normal : mesh.normals) normal = mesh::unit_or_zero(normal);
  for (glm::vec2& uv : mesh.uvs) {
    uv = std::isfinite(uv.x + uv.y) ? glm::vec2(uv.x, how.v_runs_down ? 1 - uv.y : uv.y) : glm::vec2(0);
  }
  const bool is_flipped = how.is_flipped != (how.is_mirrored && mesh.normals.empty());
  if (mesh.normals.empty() && how.normals == smooth) smooth_all_edges(mesh);
  if (mesh.normals.empty() && how.normals == creased) mesh::ensure_normals(mesh);
  // The normals say which side is the front, and the winding must agree.
  bool is_flat = true;
  for (std::size_t f = 0; f < mesh.faces.size() && !mesh.normals.empty(); ++f) {
    glm::uvec3& face = mesh.faces[f];
    const glm::vec3 own = mesh::face_normal(mesh, face);
    const glm::vec3 agreement(glm::dot(own, mesh.normals[face.x]), glm::dot(own, mesh.normals[face.y]),
                              glm::dot(own, mesh.normals[face.z]));
    if (agreement.x + agreement.y + agreement.z < 0) turn_over(face);
    is_flat = is_flat && glm::all(glm::greaterThan(glm::abs(agreement), glm::vec3(0.999999F)));
  }
  if (is_flat && !how.needs_tangents) mesh.normals = {};
  if (is_flipped) {
    std::ranges::for_each(mesh.faces, turn_over);
    for (glm::vec3& normal : mesh.normals) normal = -normal;
  }
  if (!how.needs_tangents) return;
  // Both renderers take a normal map's green along normal × tangent, whichever way v runs.
  mesh::make_tangents(mesh, 0);
  for (glm::vec4& tangent : mesh.tangents) tangent.w = how.is_mirrored ? -1 : 1;
}

void add_fan(Mesh& mesh, std::span<const unsigned> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i) mesh.faces.emplace_back(corners[0], corners[i - 1], corners[i]);
}

Mesh naming_file(const fs::path& file, const std::function<Mesh()>& read) {
  try {
    return read();
  } catch (const Error& error) {
    platform::rethrow_in(error, file);
  }
}

/// What a stream of the serialized format unpacks to.
Mesh serialized_mesh(std::string_view bytes, bool has_name) {
  constexpr std::uint32_t has_normals = 1;
  constexpr std::uint32_t has_uvs = 2;
  constexpr std::uint32_t has_colors = 8;
  constexpr std::uint32_t has_doubles = 0x2000;
  const auto flags = value_at<std::uint32_t>(bytes, 0);
  std::size_t at = has_name ? std::min(bytes.find('\0', 4), bytes.size()) + 1 : 4;
  const auto points = value_at<std::uint64_t>(bytes, at);
  const auto faces = value_at<std::uint64_t>(bytes, at + 8);
  at += 16;
  const auto check_room = [&](std::size_t count, std::size_t size) {
    if (at > bytes.size() || count > (bytes.size() - at) / size) {
      throw Error("a mesh is cut short: it holds less than it claims");
    }
  };
  const auto read = [&]<class Vector>(std::vector<Vector>& list) {
    const std::size_t size = (flags & has_doubles) != 0 ? sizeof(double) : sizeof(float);
    check_room(points, size * Vector::length());
    list.resize(points);
    for (Vector& vector : list) {
      for (int i = 0; i < Vector::length(); ++i, at += size) {
        vector[i] =
            size == sizeof(float) ? value_at<float>(bytes, at) : static_cast<float>(value_at<double>(bytes, at));
      }
    }
  };
  Mesh mesh;
  read(mesh.points);
  if ((flags & has_normals) != 0) read(mesh.normals);
  if ((flags & has_uvs) != 0) read(mesh.uvs);
  if ((flags & has_colors) != 0) read(mesh.colors);
  check_room(faces, sizeof(glm::uvec3));
  for (std::size_t i = 0; i < faces; ++i, at += sizeof(glm::uvec3)) {
    const glm::uvec3& face = mesh.faces.emplace_back(value_at<glm::uvec3>(bytes, at));
    if (std::max({face.x, face.y, face.z}) >= points) throw Error("a face's index is out of range");
  }
  return mesh;
}

}  // namespace

std::shared_ptr<const Mesh> MeshStore::get(const std::string& key, const Treatment& treatment, const Place& place,
                                           const std::function<Mesh()>& make) {
  assembly_.builder.report.keep_going();
  if (const auto found = known_.find({key, treatment}); found != known_.end()) return found->second;
  const auto made = std::make_shared<Mesh>(make());
  if (made->faces.empty()) return nullptr;
  check_triangle_count(triangles_ += made->faces.size());
  treat(*made, treatment);
  if (const auto complaint = schema::check_value({}, schema::MeshPointer(made))) {
    place.fail("the mesh " + complaint->cause);
  }
  if (!key.empty()) known_[{key, treatment}] = made;
  return made;
}

Mesh MeshStore::read_serialized(const fs::path& file, std::size_t index) {
  const auto [entry, is_new] = serialized_files_.try_emplace(file);
  if (is_new) entry->second = platform::read_bytes(file);
  const std::string_view bytes = entry->second;
  return naming_file(file, [&] {
    const auto version = value_at<std::uint16_t>(bytes, 2);
    if (value_at<std::uint16_t>(bytes, 0) != 0x041C || version < 3 || version > 4) {
      throw Error("this is not a mesh file of Mitsuba's, of version 3 or 4");
    }
    // The file ends with where each mesh starts, and how many there are.
    const std::size_t width = version == 4 ? 8 : 4;
    const std::size_t listed = value_at<std::uint32_t>(bytes, bytes.size() - 4);
    const std::size_t count = listed * width + 8 <= bytes.size() ? listed : 0;
    if (index > 0 && index >= count) throw Error(fmt::format("it has no mesh {}, but only {}", index, count));
    const auto start_of = [&](std::size_t i) -> std::size_t {
      if (i == 0 || i >= count) return i == 0 ? 0 : bytes.size();
      const std::size_t at = bytes.size() - 4 - (count - i) * width;
      return version == 4 ? value_at<std::uint64_t>(bytes, at) : value_at<std::uint32_t>(bytes, at);
    };
    if (start_of(index) > bytes.size() - 4) throw Error("its list of meshes is damaged");
    const std::string_view stream = bytes.substr(start_of(index) + 4, start_of(index + 1) - start_of(index));
    return serialized_mesh(inflated(stream), version == 4);
  });
}

Mesh read_ply_mesh(const fs::path& file, Assembly& assembly) {
  const std::string bytes = read_unpacked(file);
  return naming_file(file, [&] {
    ply::Parser parser(bytes);
    const ply::Row& row = parser.row;
    const ply::Table& vertices = *std::ranges::find(parser.tables, "vertex", &ply::Table::name);
    if (vertices.rows > 0 && !vertices.has(ply::x)) throw Error("its vertices have no property 'x'");
    Mesh mesh;
    std::vector<unsigned> corners;
    for (const ply::Table& table : parser.tables) {
      if (table.columns.empty()) continue;
      parser.check_room(table);
      const bool is_faces = table.name == "face";
      for (std::size_t i = 0; i < table.rows; ++i) {
        assembly.builder.report.keep_going(i);
        parser.read_row(table);
        if (&table == &vertices) {
          mesh.points.emplace_back(row.triple(ply::x));
          if (table.has(ply::nx)) mesh.normals.emplace_back(row.triple(ply::nx));
          if (table.has(ply::u)) mesh.uvs.emplace_back(row.values[ply::u], row.values[ply::v]);
          if (table.has(ply::red)) mesh.colors.emplace_back(glm::clamp(row.triple(ply::red), 0.0, 1.0));
        }
        if (!is_faces) continue;
        corners.clear();
        for (const double index : row.indices) {
          if (!(index >= 0 && index < static_cast<double>(vertices.rows))) {
            parser.fail("a face's index is out of range");
          }
          corners.push_back(static_cast<unsigned>(index));
        }
        add_fan(mesh, corners);
      }
    }
    return mesh;
  });
}

Mesh read_obj_mesh(const fs::path& file, Assembly& assembly) {
  const std::string bytes = read_unpacked(file);
  return naming_file(file, [&] {
    using Corner = obj::ObjFile::Corner;
    obj::ObjFile obj = obj::parse_obj(model_text(bytes), assembly.builder.report);
    const auto hash = [](const Corner& c) {
      return std::size_t(c.point) * 0x9E3779B1 + std::size_t(c.uv) * 0x85EBCA77 + std::size_t(c.normal);
    };
    std::unordered_map<Corner, unsigned, decltype(hash)> indices(obj.points.size(), hash);
    Mesh mesh;
    std::vector<unsigned> corners;
    for (const obj::ObjFile::Face& face : obj.faces) {
      corners.clear();
      for (const Corner& corner : face.corners()) {
        const auto [entry, is_new] = indices.try_emplace(corner, static_cast<unsigned>(mesh.points.size()));
        corners.push_back(entry->second);
        if (!is_new) continue;
        mesh.points.emplace_back(obj.points[corner.point]);
        if (!obj.normals.empty()) mesh.normals.push_back(corner.normal < 0 ? glm::vec3(0) : obj.normals[corner.normal]);
        if (!obj.uvs.empty()) mesh.uvs.push_back(corner.uv < 0 ? glm::vec2(0) : obj.uvs[corner.uv]);
        if (!obj.colors.empty()) mesh.colors.push_back(obj.colors[corner.point]);
      }
      add_fan(mesh, corners);
    }
    return mesh;
  });
}

void smooth_all_edges(Mesh& mesh) {
  mesh.normals.assign(mesh.points.size(), glm::vec3(0));
  for (const glm::uvec3& face : mesh.faces) {
    const glm::vec3 normal = mesh::face_normal(mesh, face);
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 next = mesh.points[face[(i + 1) % 3]] - mesh.points[face[i]];
      const glm::vec3 last = mesh.points[face[(i + 2) % 3]] - mesh.points[face[i]];
      mesh.normals[face[i]] += normal * std::atan2(glm::length(glm::cross(next, last)), glm::dot(next, last));
    }
  }
  for (glm::vec3& normal : mesh.normals) normal = mesh::unit_or_zero(normal);
}

double area_of(const Mesh& mesh, const Mat4& transform) {
  double area = 0;
  for (const glm::uvec3& face : mesh.faces) {
    const auto edge = [&](int i) { return Mat3(transform) * Vec3(mesh.points[face[i]] - mesh.points[face.x]); };
    area += glm::length(glm::cross(edge(1), edge(2))) / 2;
  }
  return area;
}

}  // namespace raydial::io::foreign
