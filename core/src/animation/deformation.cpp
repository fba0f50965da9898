#include "animation/deformation.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "mesh/mesh_tools.hpp"

namespace raydial {
namespace {

std::size_t origin_of(const Deformation& how, std::size_t point) {
  return how.origins.empty() ? point : how.origins[point];
}

void add_morph(Mesh& mesh, const Deformation& how, const Mesh& target, float weight) {
  const auto add = [&](auto list) {
    if ((target.*list).empty()) return;
    for (std::size_t i = 0; i < (mesh.*list).size(); ++i) (mesh.*list)[i] += weight * (target.*list)[origin_of(how, i)];
  };
  add(&Mesh::points);
  add(&Mesh::normals);
  add(&Mesh::tangents);
  add(&Mesh::uvs);
  add(&Mesh::second_uvs);
  add(&Mesh::colors);
  add(&Mesh::alphas);
}

void skin_point(Mesh& mesh, std::size_t i, std::span<const Influence> influences, std::span<const Mat4> joints) {
  Mat4 blend(0);
  double total = 0;
  for (const auto& [joint, weight] : influences) {
    blend += static_cast<double>(weight) * joints[joint];
    total += weight;
  }
  blend = total > 0 ? blend / total : joints[0];
  mesh.points[i] = transform_point(blend, mesh.points[i]);
  if (!mesh.normals.empty()) mesh.normals[i] = glm::transpose(glm::inverse(Mat3(blend))) * Vec3(mesh.normals[i]);
  if (mesh.tangents.empty()) return;
  glm::vec4& tangent = mesh.tangents[i];
  tangent = glm::vec4(Mat3(blend) * Vec3(tangent), glm::determinant(Mat3(blend)) < 0 ? -tangent.w : tangent.w);
}

}  // namespace

void deform(Mesh& mesh, const Deformation& how, std::span<const double> weights, std::span<const Mat4> joints) {
  for (std::size_t t = 0; t < std::min(weights.size(), how.targets.size()); ++t) {
    if (weights[t] != 0) add_morph(mesh, how, how.targets[t], static_cast<float>(weights[t]));
  }
  if (!joints.empty()) {
    parallel_for(mesh.points.size(), [&](std::size_t i) {
      const std::size_t* start = &how.starts[origin_of(how, i)];
      skin_point(mesh, i, std::span(how.influences).subspan(start[0], start[1] - start[0]), joints);
    });
  }
  tidy_attributes(mesh);
}

void tidy_attributes(Mesh& mesh) {
  for (glm::vec3& normal : mesh.normals) normal = unit_or_zero(normal);
  for (glm::vec4& tangent : mesh.tangents) tangent = {unit_or_zero(tangent), tangent.w < 0 ? -1 : 1};
  for (glm::vec3& color : mesh.colors) color = glm::clamp(color, 0.0F, 1.0F);
  for (float& alpha : mesh.alphas) alpha = std::clamp(alpha, 0.0F, 1.0F);
}

std::vector<unsigned> point_origins(const Mesh& mesh, std::span<const glm::uvec3> old_faces) {
  if (std::ranges::equal(mesh.faces, old_faces)) return {};
  // A point that no face uses only counts for the bounds, so any will do for it.
  std::vector<unsigned> origins(mesh.points.size());
  for (std::size_t f = 0; f < old_faces.size(); ++f) {
    for (int i = 0; i < 3; ++i) origins[mesh.faces[f][i]] = old_faces[f][i];
  }
  return origins;
}

}  // namespace raydial
