#include "inspect/working/crossings.hpp"

namespace raydial::inspect {
namespace {

constexpr std::string_view runs_parallel = "so the ray runs parallel to it";

bool is_within_outline(Worksheet& sheet, const Vec3& from_center, const Stance& stance, const Object& object) {
  sheet.let("p", "{O} + {t1} × {D} − {C}", from_center);
  if (object.shape == Shape::disk) {
    sheet.given("r", object.radius);
    const bool is_on = sheet.let("from_C", "length({p})", glm::length(from_center)) <= object.radius;
    sheet.remark(is_on ? "within r, so on the disk" : "beyond r, so off the disk");
    return is_on;
  }
  sheet.given("side", object.side);
  const double u = glm::dot(from_center, sheet.given("U", stance.axes[0], "along one edge"));
  const double v = glm::dot(from_center, sheet.given("V", stance.axes[2], "along the other"));
  const bool is_on =
      sheet.let("from_C", "max(abs({p}·{U}), abs({p}·{V}))", std::max(std::abs(u), std::abs(v))) <= object.side / 2;
  sheet.remark(is_on ? "within side / 2, so on the square" : "beyond side / 2, so off the square");
  return is_on;
}

}  // namespace

Crossings cross_sheet(Worksheet& sheet, const Ray& ray, const Stance& stance, const Object& object) {
  sheet.given("C", stance.center, object.shape == Shape::plane ? "a point of the plane" : "the centre");
  const Vec3 normal = sheet.given("n", stance.axes[1], "its normal");
  const double slope = sheet.let("slope", "{D}·{n}", glm::dot(ray.direction, normal));
  if (slope == 0) {
    sheet.remark(runs_parallel);
    return {};
  }
  const double t = sheet.let("t1", "({C} − {O})·{n} / {slope}", glm::dot(stance.center - ray.origin, normal) / slope);
  const Vec3 from_center = ray.origin + t * ray.direction - stance.center;
  if (object.shape != Shape::plane && !is_within_outline(sheet, from_center, stance, object)) return {};
  return {{"t1", t, "{n}", normal}};
}

Crossings cross_box(Worksheet& sheet, const Ray& ray, const Vec3& center, const Vec3& size) {
  const Vec3 low = sheet.given("low", center - size / 2.0, "the least corner");
  const Vec3 high = sheet.given("high", center + size / 2.0, "the greatest");
  const Vec3 to_low = sheet.let("t_low", "({low} − {O}) / {D}", (low - ray.origin) / ray.direction, "axis by axis");
  const Vec3 to_high = sheet.let("t_high", "({high} − {O}) / {D}", (high - ray.origin) / ray.direction);
  const Vec3 enters = sheet.let("enters", "min({t_low}, {t_high})", glm::min(to_low, to_high));
  const Vec3 leaves = sheet.let("leaves", "max({t_low}, {t_high})", glm::max(to_low, to_high));
  int first = 0;
  int last = 0;
  for (const int axis : {1, 2}) {
    if (enters[axis] > enters[first]) first = axis;
    if (leaves[axis] < leaves[last]) last = axis;
  }
  const double t1 = sheet.let("t1", "largest({enters})", enters[first]);
  const double t2 = sheet.let("t2", "smallest({leaves})", leaves[last]);
  if (!(t1 <= t2)) {
    sheet.remark("less than t1, so the ray is never between all three pairs of faces");
    return {};
  }
  const auto onwards = [&](int axis) { return Mat3(1)[axis] * glm::sign(ray.direction[axis]); };
  return {{"t1", t1, "", -onwards(first)}, {"t2", t2, "", onwards(last)}};
}

/// Möller and Trumbore's way.
Crossings cross_triangle(Worksheet& sheet, const Ray& ray, const std::array<Vec3, 3>& corners) {
  sheet.given("p1", corners[0], "the corners");
  sheet.given("p2", corners[1]);
  sheet.given("p3", corners[2]);
  const Vec3 e1 = sheet.let("e1", "{p2} − {p1}", corners[1] - corners[0]);
  const Vec3 e2 = sheet.let("e2", "{p3} − {p1}", corners[2] - corners[0]);
  const Vec3 h = sheet.let("h", "cross({D}, {e2})", glm::cross(ray.direction, e2));
  const double det = sheet.let("det", "{e1}·{h}", glm::dot(e1, h));
  if (det == 0) {
    sheet.remark(runs_parallel);
    return {};
  }
  const Vec3 s = sheet.let("s", "{O} − {p1}", ray.origin - corners[0]);
  const Vec3 q = sheet.let("q", "cross({s}, {e1})", glm::cross(s, e1));
  const double u = sheet.let("u", "{s}·{h} / {det}", glm::dot(s, h) / det);
  const double v = sheet.let("v", "{D}·{q} / {det}", glm::dot(ray.direction, q) / det);
  const bool is_on = std::min({u, v, sheet.let("w", "1 − {u} − {v}", 1 - u - v)}) >= 0;
  sheet.remark(is_on ? "none of u, v and w is below 0, so inside" : "one of u, v and w is below 0, so outside");
  if (!is_on) return {};
  return {{"t1", sheet.let("t1", "{e2}·{q} / {det}", glm::dot(e2, q) / det), "normalize(cross({e1}, {e2}))",
           unit_vector(glm::cross(e1, e2))}};
}

}  // namespace raydial::inspect
