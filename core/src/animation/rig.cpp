#include "animation/rig.hpp"

namespace raydial::animation {

NodeTransform NodeTransform::of(const Mat4& matrix) {
  Mat3 axes(matrix);
  Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int i = 0; i < 3; ++i) axes[i] = scale[i] != 0 ? axes[i] / scale[i] : Mat3(1)[i];
  return {matrix[3], glm::quat_cast(axes), scale};
}

Mat4 NodeTransform::matrix() const {
  const Mat3 axes = glm::mat3_cast(glm::normalize(rotation));
  return {{axes[0] * scale.x, 0}, {axes[1] * scale.y, 0}, {axes[2] * scale.z, 0}, {translation, 1}};
}

std::vector<Mat4> joint_matrices(std::span<const Joint> skin, std::span<const Mat4> places) {
  std::vector<Mat4> matrices;
  matrices.reserve(skin.size());
  for (const Joint& joint : skin) matrices.push_back(places[joint.node] * joint.inverse_bind);
  return matrices;
}

}  // namespace raydial::animation
