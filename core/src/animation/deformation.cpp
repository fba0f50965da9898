#include "animation/deformation.hpp"

#include <algorithm>

#include "animation/rig.hpp"
#include "base/parallel.hpp"
#include "mesh/mesh_tools.hpp"

namespace raydial::animation {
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

Mat4 linear_blend(std::span<const Influence> influences, std::span<const Mat4> joints) {
  Mat4 sum(0);
  double total = 0;
  for (const auto& [joint, weight] : influences) {
    sum += static_cast<double>(weight) * joints[joint];
    total += weight;
  }
  return total > 0 ? sum / total : joints[0];
}

/// A dual quaternion holds a turn and a move. What is left of each joint's matrix comes first, and is blended linearly.
class DualQuaternionSkin {
 public:
  explicit DualQuaternionSkin(std::span<const Mat4> joints) {
    for (const Mat4& joint : joints) {
      const Quat turn = glm::normalize(NodeTransform::of(joint).rotation);
      motions_.push_back({turn, Quat(0, Vec3(joint[3])) * turn * 0.5});
      stretches_.emplace_back(glm::transpose(glm::mat3_cast(turn)) * Mat3(joint));
    }
  }

  /// There is at least one influence.
  [[nodiscard]] Mat4 blend(std::span<const Influence> influences) const {
    Motion sum{Quat(0, 0, 0, 0), Quat(0, 0, 0, 0)};
    const Quat& first = motions_[influences[0].joint].real;
    for (const auto& [joint, weight] : influences) {
      const Motion& motion = motions_[joint];
      const double share = glm::dot(motion.real, first) < 0 ? -weight : weight;  // The shorter way round.
      sum = {sum.real + motion.real * share, sum.dual + motion.dual * share};
    }
    const Quat move = sum.dual * glm::inverse(sum.real) * 2.0;
    return NodeTransform{{move.x, move.y, move.z}, sum.real}.matrix() * linear_blend(influences, stretches_);
  }

 private:
  struct Motion {
    Quat real;
    Quat dual;
  };

  std::vector<Motion> motions_;
  std::vector<Mat4> stretches_;
};

void skin_point(Mesh& mesh, std::size_t i, const Mat4& blend) {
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
    const bool is_dual = how.skinning == Skinning::dual_quaternion;
    const DualQuaternionSkin dual(is_dual ? joints : joints.first(0));
    parallel_for(mesh.points.size(), [&](std::size_t i) {
      const std::size_t* start = &how.starts[origin_of(how, i)];
      const auto influences = std::span(how.influences).subspan(start[0], start[1] - start[0]);
      skin_point(mesh, i, is_dual && !influences.empty() ? dual.blend(influences) : linear_blend(influences, joints));
    });
  }
  tidy_attributes(mesh);
}

void tidy_attributes(Mesh& mesh) {
  for (glm::vec3& normal : mesh.normals) normal = mesh::unit_or_zero(normal);
  for (glm::vec4& tangent : mesh.tangents) tangent = {mesh::unit_or_zero(tangent), tangent.w < 0 ? -1 : 1};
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

}  // namespace raydial::animation
