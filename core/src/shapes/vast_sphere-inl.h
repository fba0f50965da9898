// A sphere so large that it serves as the ground. Measured from its centre, floats could not tell its surface from the
// small things on it, so it is solved about the point of it that is nearest to them.
#pragma once

#include "shapes/sphere-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

struct VastSphere : Sphere {
  static bool suits(const PlacedObject& placed) {
    const double radius = even_scale(Mat3(placed.matrix)).value_or(0);
    const double distance = glm::distance(Vec3(placed.matrix[3]), placed.subject.center());
    return radius > 200 * placed.subject.radius() && std::abs(distance - radius) < 0.1 * radius;
  }

  static void place(const PlacedObject& placed, Primitive& sphere) {
    const Vec3 center(placed.matrix[3]);
    sphere.radius = sphere.half.x;
    sphere.anchor =
        to_float3(center + glm::normalize(placed.subject.center() - center) * glm::length(placed.matrix[0]));
    sphere.magnitude = largest(abs(sphere.anchor));
  }

  static HWY_INLINE bool intersect(const Primitive& sphere, const Ray& ray, Float& distance) {
    distance = first_end(ray, chord(sphere, ray));
    return true;
  }

  static HWY_INLINE Chords chords(const Primitive& sphere, const Ray& ray) { return {chord(sphere, ray), no_chord()}; }

 private:
  static HWY_INLINE Interval chord(const Primitive& sphere, const Ray& ray) {
    const Float3 spoke = sphere.anchor - sphere.center;
    Vector offset = ray.origin - sphere.anchor;
    Float b = dot(offset, ray.direction) + dot(ray.direction, spoke);
    Float c = mul_add(dot(offset, spoke), 2.0F, dot(offset, offset));
    Float discriminant = b * b - c;
    Float q = -(b + copy_sign(sqrt(max(discriminant, 0.0F)), b));
    return {discriminant > 0.0F, min(q, c / q), max(q, c / q)};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
