#include "lessons/maths/turning.hpp"

#include "lessons/maths/vectors.hpp"

namespace raydial::ui::lessons {

Gimbal::Gimbal(const EulerAngles& angles)
    : frames{rotation_matrix(EulerAngles{angles.yaw}, Up::y),
             rotation_matrix(EulerAngles{angles.yaw, angles.pitch}, Up::y), rotation_matrix(angles, Up::y)},
      axes{up_axis(Up::y), frames[0][0], frames[1] * forward_axis(Up::y)} {}

double Gimbal::freedom() const {
  const double angle = angle_between(axes[0], axes[2]).value_or(0);
  return std::min(angle, 180 - angle);
}

Mat3 blended(Blend blend, const EulerAngles& from, const EulerAngles& to, double t) {
  if (blend == Blend::angles) {
    const Vec3 mixed = glm::mix(Vec3(from.yaw, from.pitch, from.roll), Vec3(to.yaw, to.pitch, to.roll), t);
    return rotation_matrix(EulerAngles{mixed.x, mixed.y, mixed.z}, Up::y);
  }
  const Quat start = glm::quat_cast(rotation_matrix(from, Up::y));
  const Quat either = glm::quat_cast(rotation_matrix(to, Up::y));
  const Quat end = glm::dot(start, either) < 0 ? -either : either;
  return glm::mat3_cast(glm::normalize(blend == Blend::lerp ? start * (1 - t) + end * t : glm::slerp(start, end, t)));
}

double degrees_apart(const Mat3& from, const Mat3& to) { return to_axis_angle(to * glm::transpose(from)).angle; }

double turning_speed(Blend blend, const EulerAngles& from, const EulerAngles& to, double t) {
  constexpr double step = 1e-4;
  return degrees_apart(blended(blend, from, to, t - step), blended(blend, from, to, t + step)) / (2 * step);
}

}  // namespace raydial::ui::lessons
