// A solid shape in a union, an intersection or a difference. It is a primitive of its own, with its own material and
// its own place in the BVH, but only those of its hits count that lie on the surface of the whole solid.
#pragma once

#include "shapes/shape-inl.h"
#include "shapes/solid_node.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// `List` has the shapes that it may stand for.
template <class List>
struct Operand {
  static constexpr ShapeTraits traits{.bulky = true};  // The others are those of the shape that it stands for.
  static constexpr bool fills_tiles = false;

  static int face_count(const Primitive& operand) { return raydial::face_count(operand.operand->whole); }
  static Vec3 point(const Primitive& operand, int face, const Vec2& at) {
    return point_on_face(operand.operand->whole, face, at);
  }

  static HWY_INLINE bool intersect(const Primitive& operand, const Ray& ray, Float& distance) {
    distance = first_hit(*operand.operand, ray);
    return true;
  }

  static HWY_INLINE Vector normal(const Primitive& operand, const Vector& point) {
    return flipped_unless(mask_of(operand.operand->subtractions % 2 == 0), whole_normal(*operand.operand, point));
  }

  static HWY_NOINLINE TexCoords tex_coords(const Primitive& operand, Vector point, Vector normal) {
    TexCoords coords;
    with_solid(operand.operand->whole, [&](auto shape) HWY_ATTR { coords = shape.tex_coords(operand, point, normal); });
    return coords;
  }

  static HWY_NOINLINE Chords chords(const Primitive& whole, const Ray& ray) {
    Chords chords;
    with_solid(whole, [&](auto shape) HWY_ATTR { chords = shape.chords(whole, ray); });
    return chords;
  }

  /// The lanes whose point at `distance` is inside the whole solid, and in this operand's share of it.
  static HWY_NOINLINE Mask holds(const SolidNode& own, const Ray& ray, Float distance, Mask asked) {
    if (own.subtractions > 0) return mask_of(false);
    PointClassifier classifier(own, ray, distance, 0.0F);
    asked = classifier.is_inside(own, 0, asked);
    for (const SolidNode* node = &own; node->parent != nullptr; node = node->parent) {
      if (node->parent->shape == Shape::union_) continue;
      Mask in_other = classifier.is_inside(node->sibling(), 0, asked);
      asked = node->parent->shape == Shape::intersection ? in_other : asked & ~in_other;
    }
    return asked;
  }

  /// The lanes in which a point of this operand's surface shows.
  static HWY_INLINE Mask shows_at(const SolidNode& own, const Vector& point) {
    Vector outward = whole_normal(own, point);
    const float run_up = own.whole.magnitude / 16;
    Ray ray{mul_add(outward, run_up, point), -outward, 0.0F, infinity, no_primitive};
    PointClassifier classifier(own, ray, run_up, 1.0F);
    Mask kept = classifier.is_on_solid(-1, mask_of(true));
    return kept & ~classifier.is_tied();
  }

 private:
  template <class Visit>
  static HWY_INLINE void with_solid(const Primitive& whole, const Visit& visit) {
    List::with(whole.tag, [&]<class Kind>(Kind shape) HWY_ATTR {
      if constexpr (Kind::traits.solid) return visit(shape);
      __builtin_unreachable();
    });
  }

  /// Asks the other operands about one place on a ray. It looks a little before or beyond that place, by more than the
  /// rounding of their hits, so that faces which lie flush count as one: a hole goes right through, and solids that
  /// touch have no wall between them. It looks along the ray, and so leaves no cracks where surfaces meet.
  class PointClassifier {
   public:
    /// A look aside is `slant` times as long as its way from the surface.
    HWY_INLINE PointClassifier(const SolidNode& own, const Ray& ray, Float distance, Float slant)
        : own_(own),
          ray_(ray),
          distance_(distance),
          point_(mul_add(ray.direction, distance, ray.origin)),
          magnitude_(largest(abs(point_)) + distance + own.whole.magnitude),
          aside_(slant * (clearance_share / 2)),
          tie_(-infinity) {}

    /// A surface is left if, at each node above it, the other term does not hide or remove what lies on either side.
    /// `outwards` is 1 if the ray leaves the operand here, and -1 if it enters.
    HWY_INLINE Mask is_on_solid(float outwards, Mask kept) {
      for (const SolidNode* node = &own_; node->parent != nullptr && any(kept); node = node->parent) {
        const Shape shape = node->parent->shape;
        const bool asks_outside = shape == Shape::union_ || node->is_subtracted();
        Mask in_other = is_inside(node->sibling(), asks_outside ? outwards : -outwards, kept);
        kept = shape == Shape::intersection || node->is_subtracted() ? in_other : kept & ~in_other;
        if (node->is_subtracted()) outwards = -outwards;
      }
      return kept;
    }

    /// Those of the lanes that are `asked` which are inside a term, looking to this side along the ray.
    HWY_NOINLINE Mask is_inside(const SolidNode& node, float side, Mask asked) {
      Float outside_box = largest(max(Vector(node.box.low) - point_, point_ - node.box.high));
      asked = asked & (outside_box <= magnitude_ * (aside_ + clearance_share));
      if (none(asked)) return asked;
      if (node.first == nullptr) return is_inside_leaf(node, side, asked);
      Mask in_first = is_inside(*node.first, side, asked);
      if (node.shape == Shape::union_) return in_first | is_inside(*node.second, side, asked & ~in_first);
      Mask in_second = is_inside(*node.second, side, in_first);
      return node.shape == Shape::intersection ? in_second : in_first & ~in_second;
    }

    /// Whether the face of an earlier operand lies in the same place.
    [[nodiscard]] HWY_INLINE Mask is_tied() const { return tie_ > -infinity; }

    /// Just behind any such face, so that rounding does not mix their colours.
    [[nodiscard]] HWY_INLINE Float distance() const { return max(distance_, tie_ * (1 + 0x1p-22F)); }

   private:
    HWY_INLINE Mask is_inside_leaf(const SolidNode& leaf, float side, Mask asked) {
      Float aside = (magnitude_ + leaf.whole.magnitude) * aside_;
      Float looked_at = max(mul_add(aside, side, distance_), 0.0F);
      Float margin = mul_add(magnitude_, clearance_share, aside);
      Ray around{ray_.origin, ray_.direction, max(distance_ - margin, 0.0F),
                 select(asked, distance_ + margin, out_of_use), no_primitive};
      Mask inside = mask_of(false);
      for (const Interval& chord : chords(leaf.whole, around)) {
        inside = inside | (chord.exists & (chord.enter <= looked_at) & (looked_at <= chord.leave));
        if (leaf.object >= own_.object) continue;
        for (Float end : {chord.enter, chord.leave}) {
          tie_ = select(asked & chord.exists & (abs(end - distance_) <= aside), max(tie_, end), tie_);
        }
      }
      return inside & asked;
    }

    const SolidNode& own_;
    const Ray& ray_;
    Float distance_;
    Vector point_;
    Float magnitude_;  ///< Of the numbers that `point_` was worked out from.
    Float aside_;      ///< How far to look along the ray, for each unit of magnitude.
    Float tie_;
  };

  static HWY_NOINLINE Vector whole_normal(const SolidNode& own, Vector point) {
    Vector normal;
    with_solid(own.whole, [&](auto shape) HWY_ATTR { normal = shape.normal(own.whole, point); });
    return normal;
  }

  /// 0 where there is none.
  static HWY_NOINLINE Float first_hit(const SolidNode& own, const Ray& ray) {
    constexpr float least_cosine = 1e-3F;
    Float found = 0.0F;
    Mask searching = mask_of(true);
    for (const Interval& chord : chords(own.whole, ray)) {
      for (const float outwards : {-1.0F, 1.0F}) {
        Float distance = outwards < 0 ? chord.enter : chord.leave;
        Mask asked = searching & chord.exists & (distance > ray.near) & (distance < ray.far);
        if (none(asked)) continue;
        Float cosine = abs(dot(whole_normal(own, mul_add(ray.direction, distance, ray.origin)), ray.direction));
        PointClassifier classifier(own, ray, distance, 1.0F / max(cosine, least_cosine));
        Mask kept = classifier.is_on_solid(outwards, asked);
        found = select(kept, classifier.distance(), found);
        searching = searching & ~kept;
      }
    }
    return found;
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
