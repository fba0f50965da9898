// What lies on either side of a surface, where solids of glass lie in one another. It is found at each hit, by asking
// the solids around. So a ray carries no list of them, may start anywhere, and cannot miscount surfaces that touch.
#pragma once

#include "accel/intersect-inl.h"
#include "materials/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class BoundaryFinder {
 public:
  /// `step` leads from the hits to the points just before them. The rays go on from as far behind them.
  HWY_INLINE BoundaryFinder(const FlatGeometry& geometry, const GlassLayout& glass, const Vector& point,
                            const Vector& step)
      : geometry_(geometry),
        glass_(glass),
        start_(point + step),
        direction_(normalize_any(-step)),
        span_(-2.0F * dot(step, direction_)) {}

  /// For rays that hit the surface of the medium `own`.
  [[nodiscard]] HWY_NOINLINE Boundary find(std::int32_t own, Mask entering, Mask active) const {
    const Medium& medium = glass_.media[own];
    Boundary boundary{.nested = mask_of(false),
                      .hidden = mask_of(false),
                      .ratio = 1.0F,
                      .tint = grey(1.0F),
                      .attenuation_color = grey(1.0F),
                      .density = 0.0F};
    Int before = select(entering, Int(no_medium), Int(own));
    Int after = select(entering, Int(own), Int(no_medium));
    for (const std::int32_t index : medium.neighbours) {
      const Medium& other = glass_.media[index];
      Mask near = active & (largest(max(Vector(other.box.low) - start_, start_ - other.box.high)) <= span_);
      if (none(near)) continue;
      auto [holds_before, holds_after] = holds(other, near);
      before = select(holds_before & (mask_of(index > own) | ~equal(before, own)), Int(index), before);
      after = select(holds_after & (mask_of(index > own) | ~equal(after, own)), Int(index), after);
      boundary.nested = boundary.nested | holds_before | holds_after;
      if (other.substance == medium.substance) continue;
      boundary.tint = select(holds_before ^ holds_after, boundary.tint * other.color, boundary.tint);
    }
    Int substance = no_medium;
    for_each_distinct(before, boundary.nested & not_negative(before), [&](std::int32_t index, Mask in) HWY_ATTR {
      const Material& material = *glass_.media[index].material;
      substance = select(in, Int(glass_.media[index].substance), substance);
      boundary.ratio = select(in, static_cast<float>(material.ior), boundary.ratio);
      boundary.attenuation_color = select(in, to_float3(material.attenuation_color), boundary.attenuation_color);
      boundary.density = select(in, glass_.media[index].density, boundary.density);
    });
    for_each_distinct(after, boundary.nested & not_negative(after), [&](std::int32_t index, Mask in) HWY_ATTR {
      const Medium& behind = glass_.media[index];
      boundary.ratio = select(in, boundary.ratio / static_cast<float>(behind.material->ior), boundary.ratio);
      boundary.hidden = boundary.hidden | (in & equal(substance, behind.substance));
    });
    return boundary;
  }

 private:
  /// Whether the points before and behind the hits are in a solid. They are if the next face is seen from within.
  [[nodiscard]] HWY_NOINLINE std::array<Mask, 2> holds(const Medium& medium, Mask wanted) const {
    Rays rays;
    rays.count = 1;
    rays.faces[0] = 0;
    Ray& ray = rays.packets[0];
    ray = {start_, direction_, 0.0F, select(wanted, infinity, out_of_use), no_primitive};
    Intersector<Query::nearest>(geometry_, rays, Coherence::scattered).trace_uncut(medium.primitives);
    Mask hit = not_negative(ray.primitive);
    Mask inside = mask_of(false);
    for_each_distinct(ray.primitive, hit, [&](std::int32_t index, Mask active) HWY_ATTR {
      const Primitive& primitive = geometry_.primitives[index];
      Vector outward;
      if (primitive.mesh != nullptr) {
        outward = MeshSurface(primitive, ray, rays.faces[0], active).outward();
      } else {
        with_shape(primitive.tag, [&](auto shape) HWY_ATTR { outward = shape.normal(primitive, hit_point(ray)); });
      }
      inside = inside | (active & (dot(outward, direction_) > 0.0F));
    });
    return {inside, inside ^ (hit & (ray.far < span_))};
  }

  const FlatGeometry& geometry_;
  const GlassLayout& glass_;
  Vector start_, direction_;
  Float span_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
