// Which parts of a closed mesh some shadow rays could enter it through.
#pragma once

#include "accel/query-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// Which faces of a closed mesh a walk must find.
enum class Faces { all, entered };

/// A ball that holds some directions, scaled with them so that none is longer than 1.
class DirectionBounds {
 public:
  DirectionBounds() = default;
  explicit DirectionBounds(const Box& directions) {
    const float radius = length(directions.half());
    const float scale = 1 / (length(directions.center()) + radius);
    middle_ = directions.center() * scale;
    spread_ = radius * scale;
  }

  /// The children that have a face which such rays could enter the mesh through.
  [[nodiscard]] HWY_INLINE Mask may_enter(const MeshBvh& bvh, Row row) const {
    const NormalCones& cones = bvh.cones[row.node];
    const int i = row.first_child;
    Vector axis(load(&cones.axis[0][i]), load(&cones.axis[1][i]), load(&cones.axis[2][i]));
    return dot(axis, middle_) <= load(&cones.sine[i]) + spread_;
  }

 private:
  Float3 middle_;
  float spread_ = 0;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
