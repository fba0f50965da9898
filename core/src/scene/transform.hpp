// Axes, rotations and the transforms of objects.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <raydial/scene.hpp>

namespace raydial {

using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;
using Quat = glm::dquat;

Vec3 up_axis(Up up);

/// Where a camera with no yaw, pitch or roll looks.
Vec3 forward_axis(Up up);

/// Carries things that are described with Y up into a world with this up axis.
Mat3 from_y_up(Up up);

/// Exact at multiples of 90 degrees, so that walls stay square.
Mat3 rotation_matrix(const Rotation& rotation, Up up);

/// At a pitch of 90 degrees, where yaw and roll turn alike, roll is 0.
EulerAngles to_euler(const Mat3& rotation, Up up);
AxisAngle to_axis_angle(const Mat3& rotation);
Quaternion to_quaternion(const Mat3& rotation);

/// `rotation` in the same one of the three forms as `model`.
Rotation in_form_of(const Rotation& model, const Mat3& rotation, Up up);

/// Scale, then rotate, then move.
Mat4 local_matrix(const Object& object, Up up);

inline Vec3 transform_point(const Mat4& matrix, const Vec3& point) { return matrix * glm::dvec4(point, 1); }

/// The factor by which a matrix scales, if it scales all directions alike.
std::optional<double> even_scale(const Mat3& matrix);

/// Safe for vectors whose squared length would underflow. The vector must not be zero.
Vec3 unit_vector(const Vec3& vector);

}  // namespace raydial
