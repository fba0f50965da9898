// The list of shapes. Meshes are not in it: they have BVHs of their own.
#pragma once

#include <tuple>
#include "shapes/cone-inl.h"
#include "shapes/cuboid-inl.h"
#include "shapes/disk-inl.h"
#include "shapes/square-inl.h"
#include "shapes/triangle-inl.h"
#include "shapes/vast_sphere-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

using Shapes = std::tuple<VastSphere, Sphere, Ellipsoid, Plane, Square, Disk, Cylinder, Cone, Cuboid, LoneTriangle>;

constexpr bool is_listed(Shape shape) {
  return std::apply([shape](auto... kinds) { return ((kinds.shape == shape) || ...); }, Shapes());
}

/// With no default case, this fails to compile for a kind of object that nothing draws.
consteval bool is_drawn(Shape shape) {
  switch (shape) {
    case Shape::sphere:
    case Shape::plane:
    case Shape::square:
    case Shape::disk:
    case Shape::cylinder:
    case Shape::cone:
    case Shape::box:
    case Shape::triangle: return is_listed(shape) && is_drawn(static_cast<Shape>(static_cast<int>(shape) + 1));
    case Shape::mesh:
    case Shape::model:
    case Shape::group: return true;
  }
  return false;
}
static_assert(is_drawn(Shape::sphere));

/// Calls `visit` with the shape of this form.
template <std::size_t index = 0, class Visit>
HWY_INLINE void with_shape(Form form, const Visit& visit) {
  constexpr std::size_t last = std::tuple_size_v<Shapes> - 1;
  if (index == last || static_cast<std::size_t>(form) == index) return visit(std::tuple_element_t<index, Shapes>());
  if constexpr (index < last) with_shape<index + 1>(form, visit);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
