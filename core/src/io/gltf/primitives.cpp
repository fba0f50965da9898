#include "io/gltf/primitives.hpp"

#include <fmt/format.h>

#include <numeric>

#include "io/gltf/draco.hpp"
#include "mesh/mesh_tools.hpp"

namespace raydial::io::gltf {
namespace {

std::string numbered(std::string_view attribute, std::size_t set) { return fmt::format("{}_{}", attribute, set); }

/// Exporters write NaN for the normal or the coordinates of a face with no area.
void drop_non_numbers(Numbers& numbers) {
  for (float& value : numbers.values) value = std::isfinite(value) ? value : 0;
}

/// A primitive's indices and attributes, from accessors or from Draco. Many primitives may share long accessors, so
/// only the rows from its first point to its last are read, and the indices count from the first.
class Source {
 public:
  Source(Document& document, const Json& primitive, const MeshNeeds& needs)
      : document_(document), attributes_(primitive["attributes"]) {
    if (primitive.extension(draco_extension)) {
      std::vector<std::string> names{"POSITION", "NORMAL", "TANGENT", "COLOR_0", "TEXCOORD_0"};
      if (needs.second_uv_set) names.push_back(numbered("TEXCOORD", *needs.second_uv_set));
      for (std::size_t set = 0; attributes_[numbered("JOINTS", set)]; ++set) {
        names.insert(names.end(), {numbered("JOINTS", set), numbered("WEIGHTS", set)});
      }
      unpacked_ = unpack_draco(document, primitive, names);
      if (!unpacked_.attributes.contains("POSITION")) primitive.extension(draco_extension).fail("has no POSITION");
      rows_.count = unpacked_.attributes.at("POSITION").count();
      indices = std::move(unpacked_.indices);
    } else {
      rows_.count = accessor_at(document, attributes_["POSITION"])["count"].count();
      if (primitive["indices"]) indices = read_indices(document, primitive["indices"]);
    }
    if (indices.empty()) return;
    const auto [first, last] = std::ranges::minmax(indices);
    if (last >= rows_.count) primitive["indices"].fail(fmt::format("names point {} of only {}", last, rows_.count));
    rows_ = {first, std::size_t{1} + last - first};
    for (std::uint32_t& index : indices) index -= first;
  }

  /// No rows if the primitive lacks it.
  Numbers attribute(std::string_view name, std::size_t least_width) {
    const auto found = unpacked_.attributes.find(name);
    if (found == unpacked_.attributes.end()) return read(attributes_[name], least_width);
    const auto& [width, values] = found->second;
    const float* first = values.data() + rows_.first * width;
    return {width, {first, first + rows_.count * width}};
  }

  Numbers read(const Json& index, std::size_t least_width) {
    return index ? read_numbers(document_, index, least_width, rows_) : Numbers();
  }

  [[nodiscard]] std::size_t count() const { return rows_.count; }

  std::vector<std::uint32_t> indices;

 private:
  Document& document_;
  Json attributes_;
  Unpacked unpacked_;
  Rows rows_;
};

template <class Vector>
std::vector<Vector> vectors_of(const Numbers& numbers) {
  std::vector<Vector> vectors(numbers.count(), Vector(0));
  const auto width = static_cast<int>(std::min<std::size_t>(numbers.width, Vector::length()));
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    for (int c = 0; c < width; ++c) vectors[i][c] = numbers.values[i * numbers.width + c];
  }
  return vectors;
}

/// A primitive's own attributes or, if a morph target is given, its offsets to them.
Mesh read_attributes(Source& source, const MeshNeeds& needs, const std::optional<Json>& target) {
  const auto read = [&](std::string_view name, std::size_t least_width) {
    Numbers numbers = target ? source.read((*target)[name], 1) : source.attribute(name, least_width);
    if (name != "POSITION") drop_non_numbers(numbers);
    return numbers;
  };
  const auto coordinates = [&](std::size_t set) {
    auto uvs = vectors_of<glm::vec2>(read(numbered("TEXCOORD", set), 2));
    for (glm::vec2& uv : uvs) uv.y = (target ? 0.0F : 1.0F) - uv.y;  // glTF's v runs downwards.
    return uvs;
  };
  Mesh mesh{.points = vectors_of<glm::vec3>(read("POSITION", 3)),
            .normals = vectors_of<glm::vec3>(read("NORMAL", 3)),
            .uvs = coordinates(0)};
  if (needs.second_uv_set) mesh.second_uvs = coordinates(*needs.second_uv_set);
  if (needs.tangents_along && (target || !mesh.normals.empty())) {
    mesh.tangents = vectors_of<glm::vec4>(read("TANGENT", 4));
  }
  const Numbers colors = read("COLOR_0", 3);
  mesh.colors = vectors_of<glm::vec3>(colors);
  for (std::size_t i = 0; i < colors.count() && colors.width > 3; ++i) mesh.alphas.push_back(colors.row(i).a);
  return mesh;
}

/// Those that `is_wanted` turns down stay empty.
std::vector<Mesh> read_targets(Source& source, const Json& list, const MeshNeeds& needs, const auto& is_wanted) {
  constexpr std::size_t most_offsets = 50'000'000;  // Targets may share accessors, so the file's size is no limit.
  std::vector<Mesh> targets(list.size());
  for (std::size_t t = 0, offsets = 0; t < targets.size(); ++t) {
    if (!is_wanted(t)) continue;
    if ((offsets += source.count()) > most_offsets) {
      throw Error(fmt::format("the morph targets of a mesh move more than {} points in all", most_offsets));
    }
    targets[t] = read_attributes(source, needs, list.at(t));
  }
  return targets;
}

void read_influences(Source& source, const Json& attributes, std::size_t joints, animation::Deformation& how) {
  std::vector<std::pair<Numbers, Numbers>> sets;
  for (std::size_t set = 0; attributes[numbered("JOINTS", set)] && attributes[numbered("WEIGHTS", set)]; ++set) {
    sets.emplace_back(source.attribute(numbered("JOINTS", set), 4), source.attribute(numbered("WEIGHTS", set), 4));
  }
  how.starts = {0};
  for (std::size_t i = 0; i < source.count(); ++i) {
    for (const auto& [numbers, weights] : sets) {
      for (int c = 0; c < 4; ++c) {
        const double joint = numbers.row(i)[c];
        const float weight = weights.row(i)[c];
        if (!(weight > 0)) continue;
        if (!(joint >= 0 && joint < static_cast<double>(joints))) {
          attributes.fail(fmt::format("names joint {} of only {}", joint, joints));
        }
        how.influences.push_back({static_cast<std::uint32_t>(joint), weight});
      }
    }
    how.starts.push_back(how.influences.size());
  }
}

std::vector<glm::uvec3> faces_of(const std::vector<std::uint32_t>& at, Topology topology) {
  std::vector<glm::uvec3> faces;
  const std::size_t step = topology == Topology::triangles ? 3 : 1;
  faces.reserve(at.size() / step);
  for (std::size_t i = 0; i + 2 < at.size(); i += step) {
    const std::size_t turn = topology == Topology::triangle_strip ? i % 2 : 0;
    faces.emplace_back(at[topology == Topology::triangle_fan ? 0 : i], at[i + 1 + turn], at[i + 2 - turn]);
  }
  return faces;
}

/// For each point, whether its weightiest joint mirrors it. Empty if no joint is a mirror.
std::vector<bool> mirrored_points(const animation::Deformation& how, std::span<const Mat4> joints) {
  const auto mirrors = [](const Mat4& joint) { return glm::determinant(Mat3(joint)) < 0; };
  std::vector<bool> mirrored;
  if (std::ranges::none_of(joints, mirrors)) return mirrored;
  for (std::size_t i = 0; i + 1 < how.starts.size(); ++i) {
    const auto own = std::span(how.influences).subspan(how.starts[i], how.starts[i + 1] - how.starts[i]);
    mirrored.push_back(
        mirrors(joints[own.empty() ? 0 : std::ranges::max(own, {}, &animation::Influence::weight).joint]));
  }
  return mirrored;
}

/// Gives a mesh its faces, and keeps the points that they use. `origins` may be null.
void connect(Mesh& mesh, Source& source, const Json& primitive, const MeshNeeds& needs,
             const std::vector<bool>& mirrored, std::vector<unsigned>* origins) {
  const Topology topology = topology_of(primitive);
  if (topology == Topology::points) {
    if (source.indices.empty()) return;
    for (const std::uint32_t index : source.indices) mesh.faces.emplace_back(index);
  } else {
    if (!primitive["indices"] && source.indices.empty()) {
      source.indices.resize(mesh.points.size());
      std::iota(source.indices.begin(), source.indices.end(), 0);
    }
    // Draco always gives a list of triangles.
    mesh.faces = faces_of(source.indices, primitive.extension(draco_extension) ? Topology::triangles : topology);
    // A mirror reverses the order of a face's corners, which would turn the face inside out.
    for (glm::uvec3& face : std::span(mesh.faces).first(mirrored.empty() ? 0 : mesh.faces.size())) {
      if (std::ranges::count(std::array{mirrored[face.x], mirrored[face.y], mirrored[face.z]}, true) > 1) {
        std::swap(face.y, face.z);
      }
    }
  }
  const std::vector<glm::uvec3> old_faces = origins != nullptr ? mesh.faces : std::vector<glm::uvec3>();
  if (topology == Topology::points || mesh.faces.empty() || source.indices.size() < mesh.points.size()) {
    mesh = mesh::part_of(mesh, mesh.faces);
  }
  if (topology != Topology::points && needs.tangents_along && mesh.tangents.empty()) {
    mesh::make_tangents(mesh, *needs.tangents_along);
  }
  if (origins != nullptr) *origins = animation::point_origins(mesh, old_faces);
  if (topology == Topology::points) mesh.faces = {};
}

void drop_full_alphas(Mesh& mesh) {
  if (std::ranges::all_of(mesh.alphas, [](float alpha) { return alpha == 1; })) mesh.alphas = {};
}

}  // namespace

Topology topology_of(const Json& primitive) {
  if (!primitive["mode"]) return Topology::triangles;
  if (primitive["mode"].count() > static_cast<std::size_t>(Topology::triangle_fan)) {
    primitive["mode"].fail("is unknown");
  }
  return static_cast<Topology>(primitive["mode"].count());
}

Mesh read_primitive(Document& document, const Json& primitive, const MeshNeeds& needs, const StoredPose& pose,
                    animation::Rig::Flexible* flexible) {
  Source source(document, primitive, needs);
  Mesh mesh = read_attributes(source, needs, std::nullopt);
  if (flexible != nullptr) flexible->rest = mesh;
  animation::Deformation how{.targets = read_targets(source, primitive["targets"], needs, [&](std::size_t target) {
                               return flexible != nullptr ||
                                      (target < pose.morph_weights.size() && pose.morph_weights[target] != 0);
                             })};
  if (!pose.joints.empty()) read_influences(source, primitive["attributes"], pose.joints.size(), how);
  const std::vector<bool> mirrored = mirrored_points(how, pose.joints);
  animation::deform(mesh, how, pose.morph_weights, pose.joints);
  drop_full_alphas(mesh);
  if (flexible != nullptr) {
    Mesh& rest = flexible->rest;
    animation::tidy_attributes(rest);
    if (std::ranges::all_of(how.targets, [](const Mesh& target) { return target.alphas.empty(); })) {
      drop_full_alphas(rest);
    }
    // Tangents that are made here are not the ones that the file's offsets are for.
    for (Mesh& target : how.targets) target.tangents.resize(rest.tangents.empty() ? 0 : target.tangents.size());
    connect(rest, source, primitive, needs, mirrored, &how.origins);
    flexible->deformation = std::move(how);
  }
  connect(mesh, source, primitive, needs, mirrored, nullptr);
  return mesh;
}

}  // namespace raydial::io::gltf
