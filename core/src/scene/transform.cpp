#include "scene/transform.hpp"

#include <algorithm>
#include <cmath>

namespace raydial {
namespace {

Mat3 turn(const Vec3& axis, double degrees) {
  const double angle = glm::radians(std::remainder(degrees, 360));
  const bool square = std::remainder(degrees, 90) == 0;
  const double sine = square ? std::round(std::sin(angle)) : std::sin(angle);
  const double cosine = square ? std::round(std::cos(angle)) : std::cos(angle);
  const Mat3 cross_with_axis(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
  return Mat3(cosine) + sine * cross_with_axis + (1 - cosine) * glm::outerProduct(axis, axis);
}

}  // namespace

Vec3 up_axis(Up up) { return from_y_up(up)[1]; }

Vec3 forward_axis(Up up) { return -from_y_up(up)[2]; }

Mat3 from_y_up(Up up) { return up == Up::y ? Mat3(1) : Mat3(1, 0, 0, 0, 0, 1, 0, -1, 0); }

Vec3 unit_vector(const Vec3& vector) {
  return glm::normalize(vector / std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}));
}

Mat3 rotation_matrix(const Rotation& rotation, Up up) {
  if (const auto* euler = std::get_if<EulerAngles>(&rotation)) {
    if (*euler == EulerAngles{}) return Mat3(1);
    return turn(up_axis(up), euler->yaw) * turn({1, 0, 0}, euler->pitch) * turn(forward_axis(up), euler->roll);
  }
  if (const auto* about = std::get_if<AxisAngle>(&rotation)) return turn(unit_vector(about->axis), about->angle);
  const auto& q = std::get<Quaternion>(rotation);
  return glm::mat3_cast(glm::normalize(Quat(q.w, q.x, q.y, q.z)));
}

EulerAngles to_euler(const Mat3& rotation, Up up) {
  const Mat3 m = glm::transpose(from_y_up(up)) * rotation * from_y_up(up);
  const double level = std::hypot(m[2].x, m[2].z);
  const double pitch = glm::degrees(std::atan2(-m[2].y, level));
  if (level < 1e-9) return {glm::degrees(std::atan2(-m[0].z, m[0].x)) + 0.0, pitch, 0};
  return {glm::degrees(std::atan2(m[2].x, m[2].z)) + 0.0, pitch + 0.0, glm::degrees(std::atan2(-m[0].y, m[1].y)) + 0.0};
}

Quaternion to_quaternion(const Mat3& rotation) {
  const Quat cast = glm::normalize(glm::quat_cast(rotation));
  const Quat q = cast.w < 0 ? -cast : cast;
  return {q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w};
}

AxisAngle to_axis_angle(const Mat3& rotation) {
  const Quaternion q = to_quaternion(rotation);
  const Vec3 axis(q.x, q.y, q.z);
  if (glm::length(axis) < 1e-12) return {};
  return {glm::normalize(axis), glm::degrees(2 * std::atan2(glm::length(axis), q.w))};
}

Rotation in_form_of(const Rotation& model, const Mat3& rotation, Up up) {
  if (std::holds_alternative<EulerAngles>(model)) return to_euler(rotation, up);
  if (std::holds_alternative<AxisAngle>(model)) return to_axis_angle(rotation);
  return to_quaternion(rotation);
}

Mat4 local_matrix(const Object& object, Up up) {
  const Mat3 rotation = rotation_matrix(object.rotation, up);
  Mat4 matrix(Mat3(rotation[0] * object.scale.x, rotation[1] * object.scale.y, rotation[2] * object.scale.z));
  matrix[3] = {object.position, 1};
  return matrix;
}

std::optional<double> even_scale(const Mat3& matrix) {
  const Mat3 products = glm::transpose(matrix) * matrix;
  const Mat3 unevenness = products - Mat3(products[0][0]);
  for (int column = 0; column < 3; ++column) {
    if (!(glm::length(unevenness[column]) <= 1e-9 * products[0][0])) return std::nullopt;
  }
  return std::sqrt(products[0][0]);
}

}  // namespace raydial
