// A torus about the y axis. The radii of its ring and of its tube add up to 1.
#pragma once

#include "shapes/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The torus's quartic along a line, which is negative inside it. The formula for a quartic's roots loses most of a
/// float's digits. So the quartic is never multiplied out, its turning points tell which roots there are, and Newton's
/// method finds each between two of those.
class TorusLine {
 public:
  /// `nearest` is the line's closest point to the centre, from which t counts. `direction` has length 1.
  HWY_INLINE TorusLine(float tube, const Vector& nearest, const Vector& direction)
      : tube_(tube),
        ring_(1 - tube),
        excess_(dot(nearest, nearest) - (ring_ * ring_ + tube * tube)),
        y_(nearest.y),
        rise_(direction.y) {}

  /// The line is outside the torus at `reach` and at `-reach`.
  [[nodiscard]] HWY_INLINE Chords chords(Mask wanted, Float reach) const {
    auto [first_dip, hump, last_dip] = turning_points();
    Mask joined = wanted & at(hump).inside;
    Mask in_first = joined | (wanted & at(first_dip).inside);
    Mask in_last = joined | (wanted & at(last_dip).inside);
    Float last_leave = root(reach, last_dip, in_last);
    return {Interval{in_first, root(-reach, first_dip, in_first),
                     select(joined, last_leave, root(hump, first_dip, in_first & ~joined))},
            Interval{in_last & ~joined, root(hump, last_dip, in_last & ~joined), last_leave}};
  }

 private:
  struct Sample {
    Float value, slope;
    Mask inside;
  };

  /// The quartic is (|p|^2 - R^2 - r^2)^2 + 4 R^2 (y^2 - r^2).
  [[nodiscard]] HWY_INLINE Sample at(Float t) const {
    const float weight = 4 * ring_ * ring_;
    Float excess = mul_add(t, t, excess_);
    Float y = mul_add(rise_, t, y_);
    Float value = mul_add(excess, excess, (y - tube_) * (y + tube_) * weight);
    // It is positive again where a thick tube overlaps itself, which is within |p|^2 < r^2 - R^2.
    return {value, mul_add(4.0F * t, excess, 2 * weight * y * rise_), (value < 0.0F) | (excess < -0.5F * weight)};
  }

  /// The slope is 4 (t^3 + linear t + constant).
  [[nodiscard]] HWY_INLINE Float linear() const { return mul_add(2 * ring_ * ring_ * rise_, rise_, excess_); }

  /// In order. If there is only one, it stands for all three.
  [[nodiscard]] HWY_INLINE std::array<Float, 3> turning_points() const {
    Float a = linear();
    Float constant = 2 * ring_ * ring_ * y_ * rise_;
    // Mirrored so that the constant is negative, the cubic is convex from its last root on, and Newton cannot stray.
    Float b = abs(constant);
    Float last = sqrt(max(-a, 0.0F)) + pow(max(b, 1e-24F), 1 / 3.0F);
    for (int i = 0; i < 6; ++i) {
      last = mul_add(2.0F * last, last * last, b) / max(mul_add(3.0F * last, last, a), 1e-20F);
    }
    Float discriminant = -mul_add(3.0F * last, last, 4.0F * a);
    Float spread = sqrt(max(discriminant, 0.0F));
    Float middle = select(discriminant > 0.0F, 0.5F * (spread - last), last);
    Float first = select(discriminant > 0.0F, -0.5F * (spread + last), last);
    Mask mirrored = constant > 0.0F;
    return {select(mirrored, -last, first), select(mirrored, -middle, middle), select(mirrored, -first, last)};
  }

  /// The one root between a point outside and a dip inside. A step that would leave them halves the gap instead.
  [[nodiscard]] HWY_NOINLINE Float root(Float outside, Float inside, Mask wanted) const {
    if (none(wanted)) return inside;
    constexpr int most_steps = 28;
    constexpr float precision = clearance_share / 8;
    // The parabola that fits the dip gives a start, which is all but exact for a ray that only grazes.
    Float bend = max(mul_add(6.0F * inside, inside, 2.0F * linear()), 1e-12F);
    Float stride = min(sqrt(max(-at(inside).value, 0.0F) / bend), 0.9F * abs(outside - inside));
    Float t = inside + copy_sign(stride, outside - inside);
    for (int i = 0; i < most_steps && any(wanted); ++i) {
      Sample here = at(t);
      inside = select(here.inside, t, inside);
      outside = select(here.inside, outside, t);
      Float newton = t - here.value / here.slope;
      Mask settled = abs(here.value) <= 8 * ring_ * tube_ * ring_ * precision;
      Float next =
          select((newton - inside) * (newton - outside) <= 0.0F, newton, select(settled, t, 0.5F * (inside + outside)));
      Mask goes_on = ~settled & (abs(next - t) > precision);
      t = select(wanted, next, t);
      wanted = wanted & goes_on;
    }
    return t;
  }

  float tube_, ring_;
  Float excess_;  ///< |p|^2 - R^2 - r^2 at t = 0.
  Float y_, rise_;
};

struct Torus : ShapeDefaults {
  static constexpr Shape shape = Shape::torus;
  static constexpr ShapeTraits traits{
      .solid = true, .convex = false, .curved = true, .curved_both_ways = true, .bulky = true};

  static Vec3 half_size(const Object& torus, Up /*up*/) { return Vec3(torus.radius + torus.tube_radius); }
  static Bounds bounds(const Object& torus, const Mat4& matrix) {
    return around_center(matrix, glm::mix(circle_reach(matrix), ball_reach(matrix), tube_share(torus)));
  }

  /// A tube that is thicker than its ring overlaps itself, and counts only as far as the axis.
  static std::optional<double> volume(const Object& torus) {
    const double tube = tube_share(torus);
    const double ring = 1 - tube;
    const double on_axis = std::sqrt(std::max(tube * tube - ring * ring, 0.0));
    const double angle = std::numbers::pi - std::atan2(on_axis, ring);
    return 2 * std::numbers::pi * (ring * tube * tube * angle + on_axis * (2 * tube * tube + ring * ring) / 3);
  }

  static void place(const PlacedObject& placed, Primitive& torus) {
    torus.thickness = static_cast<float>(tube_share(placed.object));
    torus.radius = torus.half.x;
    if (even_scale(Mat3(placed.matrix))) torus.hull = Hull::ball;
  }

  static int face_count(const Primitive& /*primitive*/) { return faces_around * faces_around; }
  static Vec3 point(const Primitive& torus, int face, const Vec2& at) {
    const auto [row, column] = std::div(face, faces_around);
    const Vec3 on_tube = ring_point((row + at.y) / faces_around, torus.thickness, 0);
    return ring_point((column + at.x) / faces_around, 1 - torus.thickness + on_tube.x, on_tube.z);
  }

  static HWY_NOINLINE bool intersect(const Primitive& torus, const Ray& ray, Float& distance) {
    Chords inside = chords(torus, ray);
    Float first = first_end(ray, inside[0]);
    distance = select(first > ray.near, first, first_end(ray, inside[1]));
    return any(inside[0].exists | inside[1].exists);
  }

  /// Solved about the ray's closest approach, so that its distance from the ray's origin costs no digits.
  static HWY_NOINLINE Chords chords(const Primitive& torus, const Ray& ray) {
    Ray local = to_local(torus, ray);
    Float stretch = 1.0F / sqrt(squared_length(local.direction));  // From its own lengths to the world's.
    Vector direction = local.direction * stretch;
    Float closest = -dot(local.origin, direction);
    Vector nearest = mul_add(direction, closest, local.origin);
    // From afar, rounding leaves that point a little to one side.
    Float rest = -dot(nearest, direction);
    nearest = mul_add(direction, rest, nearest);
    const auto to_world = [&](const Interval& own) HWY_ATTR {
      return Interval{own.exists, (closest + (rest + own.enter)) * stretch, (closest + (rest + own.leave)) * stretch};
    };

    constexpr float roomy = 1.001F;
    Float room = roomy - dot(nearest, nearest);
    Float reach = sqrt(max(room, 0.0F));
    Interval hull =
        to_world(narrowed({room > 0.0F, -reach, reach}, inside_slab(nearest.y, direction.y, roomy * torus.thickness)));
    Mask wanted = hull.exists & in_use(ray) & (hull.enter <= ray.far) & (hull.leave >= ray.near);
    if (none(wanted)) return {no_chord(), no_chord()};
    Chords own = TorusLine(torus.thickness, nearest, direction).chords(wanted, reach);
    return {to_world(own[0]), to_world(own[1])};
  }

  static HWY_INLINE Vector normal(const Primitive& torus, const Vector& point) {
    Vector local = to_local(torus, point);
    Float outwards = 1.0F - (1 - torus.thickness) / from_axis(local);
    return normalize(normal_to_world(torus, {local.x * outwards, local.y, local.z * outwards}));
  }

  /// v goes once around the tube, with the seam facing the axis.
  static HWY_NOINLINE TexCoords tex_coords(const Primitive& torus, const Vector& point, const Vector& normal) {
    Vector local = to_local(torus, point);
    TexCoords coords = wrapped_coords(local);
    Float level = from_axis(local);
    Float outwards = level - (1 - torus.thickness);
    coords.v = 0.5F + atan2(local.y, outwards) * (0.5F / pi);
    coords.v_gradient = Vector(-local.x * local.y / level, outwards, -local.z * local.y / level) *
                        (0.5F / (pi * std::max(torus.thickness * torus.thickness, 1e-12F)));
    return coords_to_world(torus, coords, normal);
  }

 private:
  static constexpr int faces_around = 6;

  /// The tube's radius in the torus's own space.
  static double tube_share(const Object& torus) { return torus.tube_radius / (torus.radius + torus.tube_radius); }

  static HWY_INLINE Float from_axis(const Vector& local) { return sqrt(squared_length({local.x, 0.0F, local.z})); }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
