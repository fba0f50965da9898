#include "io/gltf/primitives.hpp"

#include <fmt/format.h>

#include <numeric>

#include "io/gltf/draco.hpp"
#include "scene/mesh_tools.hpp"

namespace raydial::gltf {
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

  std::vector<std::uint32_t> indices;

 private:
  Document& document_;
  Json attributes_;
  Unpacked unpacked_;
  Rows rows_;
};

/// An attribute with the offsets of its morph targets added.
template <class Vector>
std::vector<Vector> morphed(Source& source, const Json& primitive, const Pose& pose, std::string_view name,
                            std::size_t least_width) {
  Numbers numbers = source.attribute(name, least_width);
  if (name != "POSITION") drop_non_numbers(numbers);
  for (std::size_t t = 0; t < pose.morph_weights.size() && numbers.count() > 0; ++t) {
    if (pose.morph_weights[t] == 0) continue;
    const Numbers offsets = source.read(primitive["targets"].at(t)[name], 1);
    for (std::size_t i = 0; i < offsets.count(); ++i) {
      for (std::size_t c = 0; c < std::min(offsets.width, numbers.width); ++c) {
        numbers.values[i * numbers.width + c] +=
            static_cast<float>(pose.morph_weights[t]) * offsets.values[i * offsets.width + c];
      }
    }
  }
  std::vector<Vector> vectors(numbers.count());
  for (std::size_t i = 0; i < vectors.size(); ++i) vectors[i] = Vector(numbers.row(i));
  return vectors;
}

void apply_skin(Mesh& mesh, Source& source, const Json& attributes, const std::vector<Mat4>& joints) {
  std::vector<std::pair<Numbers, Numbers>> sets;
  for (std::size_t set = 0; attributes[numbered("JOINTS", set)] && attributes[numbered("WEIGHTS", set)]; ++set) {
    sets.emplace_back(source.attribute(numbered("JOINTS", set), 4), source.attribute(numbered("WEIGHTS", set), 4));
  }
  for (std::size_t i = 0; i < mesh.points.size(); ++i) {
    Mat4 blend(0);
    double total = 0;
    for (const auto& [numbers, weights] : sets) {
      for (int c = 0; c < 4; ++c) {
        const double joint = numbers.row(i)[c];
        const double weight = weights.row(i)[c];
        if (!(weight > 0)) continue;
        if (!(joint >= 0 && joint < static_cast<double>(joints.size()))) {
          attributes.fail(fmt::format("names joint {} of only {}", joint, joints.size()));
        }
        blend += weight * joints[static_cast<std::size_t>(joint)];
        total += weight;
      }
    }
    blend = total > 0 ? blend / total : joints[0];
    mesh.points[i] = transform_point(blend, mesh.points[i]);
    if (!mesh.normals.empty()) mesh.normals[i] = glm::transpose(glm::inverse(Mat3(blend))) * Vec3(mesh.normals[i]);
    if (!mesh.tangents.empty()) mesh.tangents[i] = glm::vec4(Mat3(blend) * Vec3(mesh.tangents[i]), mesh.tangents[i].w);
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

}  // namespace

Topology topology_of(const Json& primitive) {
  if (!primitive["mode"]) return Topology::triangles;
  if (primitive["mode"].count() > static_cast<std::size_t>(Topology::triangle_fan)) {
    primitive["mode"].fail("is unknown");
  }
  return static_cast<Topology>(primitive["mode"].count());
}

Mesh read_primitive(Document& document, const Json& primitive, const MeshNeeds& needs, const Pose& pose) {
  Source source(document, primitive, needs);
  const auto coordinates = [&](std::size_t set) {
    auto uvs = morphed<glm::vec2>(source, primitive, pose, numbered("TEXCOORD", set), 2);
    for (glm::vec2& uv : uvs) uv.y = 1 - uv.y;  // glTF's v runs downwards.
    return uvs;
  };
  Mesh mesh{.points = morphed<glm::vec3>(source, primitive, pose, "POSITION", 3),
            .normals = morphed<glm::vec3>(source, primitive, pose, "NORMAL", 3),
            .uvs = coordinates(0)};
  if (needs.second_uv_set) mesh.second_uvs = coordinates(*needs.second_uv_set);
  const bool wants_tangents = needs.tangents_along && !mesh.normals.empty();
  if (wants_tangents) mesh.tangents = morphed<glm::vec4>(source, primitive, pose, "TANGENT", 4);
  for (const glm::vec4& color : morphed<glm::vec4>(source, primitive, pose, "COLOR_0", 3)) {
    mesh.colors.emplace_back(glm::clamp(color, 0.0F, 1.0F));
    mesh.alphas.push_back(std::clamp(color.a, 0.0F, 1.0F));
  }
  if (std::ranges::all_of(mesh.alphas, [](float alpha) { return alpha == 1; })) mesh.alphas = {};
  if (!pose.joints.empty()) apply_skin(mesh, source, primitive["attributes"], pose.joints);
  for (glm::vec3& normal : mesh.normals) normal = unit_or_zero(normal);
  for (glm::vec4& tangent : mesh.tangents) tangent = {unit_or_zero(tangent), tangent.w < 0 ? -1 : 1};

  const Topology topology = topology_of(primitive);
  if (topology == Topology::points) {
    if (source.indices.empty()) return mesh;
    for (const std::uint32_t index : source.indices) mesh.faces.emplace_back(index);
    mesh = part_of(mesh, mesh.faces);
    mesh.faces = {};
    return mesh;
  }
  if (!primitive["indices"] && source.indices.empty()) {
    source.indices.resize(mesh.points.size());
    std::iota(source.indices.begin(), source.indices.end(), 0);
  }
  // Draco always gives a list of triangles.
  mesh.faces = faces_of(source.indices, primitive.extension(draco_extension) ? Topology::triangles : topology);
  if (mesh.faces.empty() || source.indices.size() < mesh.points.size()) mesh = part_of(mesh, mesh.faces);
  if (wants_tangents && mesh.tangents.empty()) make_tangents(mesh, *needs.tangents_along);
  return mesh;
}

}  // namespace raydial::gltf
