// The list of shapes. Meshes are not in it: they have BVHs of their own.
#pragma once

#include <tuple>
#include "shapes/cone-inl.h"
#include "shapes/cuboid-inl.h"
#include "shapes/disk-inl.h"
#include "shapes/operand-inl.h"
#include "shapes/square-inl.h"
#include "shapes/torus-inl.h"
#include "shapes/triangle-inl.h"
#include "shapes/vast_sphere-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

template <class... Kinds>
struct ShapeList {
  static constexpr std::size_t size = sizeof...(Kinds);

  template <class Last>
  using And = ShapeList<Kinds..., Last>;

  /// Calls `visit(shape, its tag)` for one shape after another, until that returns true.
  template <class Visit>
  static void search(const Visit& visit) {
    std::uint8_t tag = 0;
    (void)(visit(Kinds(), ShapeTag{tag++}) || ...);
  }

  /// Calls `visit` with the shape of this tag.
  template <std::size_t index = 0, class Visit>
  static HWY_INLINE void with(ShapeTag tag, const Visit& visit) {
    if (index + 1 == size || static_cast<std::size_t>(tag) == index) {
      return visit(std::tuple_element_t<index, std::tuple<Kinds...>>());
    }
    if constexpr (index + 1 < size) with<index + 1>(tag, visit);
  }
};

using Shapes =
    ShapeList<VastSphere, Sphere, Ellipsoid, Plane, Square, Disk, Cylinder, Cone, Cuboid, LoneTriangle, Torus>;

/// Any solid shape takes this tag once it is an operand.
constexpr ShapeTag operand_tag{Shapes::size};

template <class Visit>
HWY_INLINE void with_shape(ShapeTag tag, const Visit& visit) {
  Shapes::And<Operand<Shapes>>::with(tag, visit);
}

/// The same for a shape that is known to be bulky, or known not to be. Only those are compiled.
template <bool bulky, class Visit>
HWY_INLINE void with_shape_if(ShapeTag tag, const Visit& visit) {
  with_shape(tag, [&]<class Kind>(Kind shape) HWY_ATTR HWY_FLATTEN {
    if constexpr (Kind::traits.bulky == bulky) return visit(shape);
    __builtin_unreachable();
  });
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
