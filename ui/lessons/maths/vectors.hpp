// Angles between vectors, and a camera's basis as a textbook builds it.
#pragma once

#include "facade/scene.hpp"

namespace raydial::ui::lessons {

/// In degrees. Nothing if either has no length.
std::optional<double> angle_between(const Vec3& a, const Vec3& b);

/// The part of `vector` that lies along `line`, which must have a length.
Vec3 part_along(const Vec3& vector, const Vec3& line);

struct Basis {
  Vec3 forward;
  Vec3 right;
  Vec3 up;
};

/// Nothing if the eye is at the target, or looks straight along `world_up`.
std::optional<Basis> look_at_basis(const Vec3& eye, const Vec3& target, const Vec3& world_up = {0, 1, 0});

}  // namespace raydial::ui::lessons
