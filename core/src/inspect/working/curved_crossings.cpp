#include <fmt/format.h>

#include <utility>

#include "inspect/working/crossings.hpp"

namespace raydial::inspect {
namespace {

/// Of {a} t² + {b} t + {c}. `found(name, t)` is called right after each root's line.
void solve_quadratic(Worksheet& sheet, double a, double b, double c, const auto& found) {
  if (std::abs(a) < 1e-18) {
    sheet.remark("a is 0, so there is no quadratic");
    if (std::abs(b) > 1e-9) found("t1", sheet.let("t1", "−{c} / {b}", -c / b));
    return;
  }
  const double discriminant = sheet.let("discriminant", "{b}² − 4 × {a} × {c}", b * b - 4 * a * c);
  if (discriminant < 0) return sheet.remark("below 0, so there is no root");
  found("t1", sheet.let("t1", "(−{b} − sqrt({discriminant})) / (2 × {a})", (-b - std::sqrt(discriminant)) / (2 * a)));
  found("t2", sheet.let("t2", "(−{b} + sqrt({discriminant})) / (2 × {a})", (-b + std::sqrt(discriminant)) / (2 * a)));
}

/// A ray as seen from a shape's axis.
struct AboutAxis {
  Vec3 axis;
  double oy, dy;  ///< The origin's and the direction's parts along it.
  Vec3 o, d;      ///< The rest of them.
};

AboutAxis split_about_axis(Worksheet& sheet, const Ray& ray, const Stance& stance) {
  const Vec3 axis = stance.axes[1];
  const Vec3 oc = sheet.let("oc", "{O} − {C}", ray.origin - stance.center);
  const double oy = sheet.let("oy", "{oc}·{A}", glm::dot(oc, axis), "along the axis");
  const double dy = sheet.let("dy", "{D}·{A}", glm::dot(ray.direction, axis));
  return {axis, oy, dy, sheet.let("o", "{oc} − {oy} × {A}", oc - oy * axis, "across the axis"),
          sheet.let("d", "{D} − {dy} × {A}", ray.direction - dy * axis)};
}

void cross_cap(Worksheet& sheet, const AboutAxis& ray, const Object& object, bool is_top, Crossings& crossings) {
  if (ray.dy == 0) return;
  const std::string name = is_top ? "t_top" : "t_bottom";
  const double sign = is_top ? 1 : -1;
  const double t = sheet.let(name, is_top ? "({h} / 2 − {oy}) / {dy}" : "(−{h} / 2 − {oy}) / {dy}",
                             (sign * object.height / 2 - ray.oy) / ray.dy);
  const bool is_on = sheet.let(is_top ? "r_top" : "r_bottom", "length({o} + {" + name + "} × {d})",
                               glm::length(ray.o + t * ray.d)) <= object.radius;
  sheet.remark(is_on ? "within r, so on the cap" : "beyond r, so off the cap");
  if (is_on) crossings.push_back({name, t, is_top ? "{A}" : "−{A}", sign * ray.axis});
}

/// The real roots in order, of a polynomial whose highest power comes first. Each lies between two turning points.
std::vector<double> real_roots(const std::vector<double>& coefficients) {
  constexpr int halvings = 200;
  std::vector<double> slope;
  double reach = 1;
  for (std::size_t i = 0; i + 1 < coefficients.size(); ++i) {
    slope.push_back(coefficients[i] * static_cast<double>(coefficients.size() - 1 - i));
    reach = std::max(reach, 1 + std::abs(coefficients[i + 1] / coefficients[0]));
  }
  if (slope.empty()) return {};
  const auto is_negative = [&](double t) {
    double sum = 0;
    for (const double coefficient : coefficients) sum = sum * t + coefficient;
    return sum < 0;
  };
  std::vector<double> ends = real_roots(slope);
  ends.push_back(reach);
  std::vector<double> roots;
  double start = -reach;
  for (const double end : ends) {
    double low = std::exchange(start, end);
    double high = end;
    if (is_negative(low) == is_negative(high)) continue;
    for (int i = 0; i < halvings; ++i) {
      const double middle = (low + high) / 2;
      (is_negative(middle) == is_negative(low) ? low : high) = middle;
    }
    roots.push_back(low);
  }
  return roots;
}

}  // namespace

Crossings cross_sphere(Worksheet& sheet, const Ray& ray, const Vec3& center, double radius) {
  sheet.given("C", center, "the centre");
  sheet.given("r", radius);
  const Vec3 oc = sheet.let("oc", "{O} − {C}", ray.origin - center);
  const double a = sheet.let("a", "{D}·{D}", glm::dot(ray.direction, ray.direction));
  const double b = sheet.let("b", "2 × {oc}·{D}", 2 * glm::dot(oc, ray.direction));
  const double c = sheet.let("c", "{oc}·{oc} − {r}²", glm::dot(oc, oc) - radius * radius);
  Crossings crossings;
  solve_quadratic(sheet, a, b, c, [&](const std::string& name, double t) {
    crossings.push_back({name, t, "({P} − {C}) / {r}", (oc + t * ray.direction) / radius});
  });
  return crossings;
}

Crossings cross_lathed(Worksheet& sheet, const Ray& whole, const Stance& stance, const Object& object) {
  const bool is_cone = object.shape == Shape::cone;
  sheet.given("C", stance.center, "halfway up the axis");
  sheet.given("A", stance.axes[1], is_cone ? "the axis, towards the tip" : "the axis");
  const double r = sheet.given("r", object.radius);
  const double h = sheet.given("h", object.height);
  const AboutAxis ray = split_about_axis(sheet, whole, stance);
  const double k = is_cone ? sheet.let("k", "{r} / {h}", r / h) : 0;
  const double s = is_cone ? sheet.let("s", "{k} × ({h} / 2 − {oy})", k * (h / 2 - ray.oy), "the radius at oy") : r;
  const double ds = is_cone ? sheet.let("ds", "−{k} × {dy}", -k * ray.dy) : 0;
  const double a = sheet.let("a", is_cone ? "{d}·{d} − {ds}²" : "{d}·{d}", glm::dot(ray.d, ray.d) - ds * ds);
  const double b =
      sheet.let("b", is_cone ? "2 × ({o}·{d} − {s} × {ds})" : "2 × {o}·{d}", 2 * (glm::dot(ray.o, ray.d) - s * ds));
  const double c = sheet.let("c", is_cone ? "{o}·{o} − {s}²" : "{o}·{o} − {r}²", glm::dot(ray.o, ray.o) - s * s);
  Crossings crossings;
  solve_quadratic(sheet, a, b, c, [&](const std::string& name, double t) {
    const bool is_on =
        std::abs(sheet.let("y" + name.substr(1), "{oy} + {" + name + "} × {dy}", ray.oy + t * ray.dy)) <= h / 2;
    sheet.remark(is_on ? "within h / 2, so on the side" : "beyond h / 2, so off the side");
    if (!is_on) return;
    const Vec3 across = ray.o + t * ray.d;
    const Vec3 outward = across == Vec3(0) ? ray.axis : glm::normalize(across);
    const std::string formula = "normalize({o} + {t} × {d})";
    crossings.push_back({name, t, is_cone ? "normalize(" + formula + " + {k} × {A})" : formula,
                         glm::normalize(outward + k * ray.axis)});
  });
  if (object.caps && !is_cone) cross_cap(sheet, ray, object, true, crossings);
  if (object.caps) cross_cap(sheet, ray, object, false, crossings);
  return crossings;
}

Crossings cross_torus(Worksheet& sheet, const Ray& whole, const Stance& stance, const Object& torus) {
  sheet.given("C", stance.center, "the centre");
  sheet.given("A", stance.axes[1], "the axis");
  const double ring = sheet.given("R", torus.radius, "of the ring");
  const double tube = sheet.given("r", torus.tube_radius, "of the tube");
  const AboutAxis ray = split_about_axis(sheet, whole, stance);
  const Vec3 oc = whole.origin - stance.center;
  const double a = sheet.let("a", "{D}·{D}", glm::dot(whole.direction, whole.direction));
  const double b = sheet.let("b", "2 × {oc}·{D}", 2 * glm::dot(oc, whole.direction));
  const double c = sheet.let("c", "{oc}·{oc} + {R}² − {r}²", glm::dot(oc, oc) + ring * ring - tube * tube);
  const double wide = 4 * ring * ring;
  const std::vector<double> roots = real_roots(
      {sheet.let("k4", "{a}²", a * a, "k4 t^4 + k3 t^3 + k2 t² + k1 t + k0 is 0 on the torus"),
       sheet.let("k3", "2 × {a} × {b}", 2 * a * b),
       sheet.let("k2", "{b}² + 2 × {a} × {c} − 4 × {R}² × {d}·{d}", b * b + 2 * a * c - wide * glm::dot(ray.d, ray.d)),
       sheet.let("k1", "2 × {b} × {c} − 8 × {R}² × {o}·{d}", 2 * b * c - 2 * wide * glm::dot(ray.o, ray.d)),
       sheet.let("k0", "{c}² − 4 × {R}² × {o}·{o}", c * c - wide * glm::dot(ray.o, ray.o))});
  if (roots.empty()) sheet.remark("the quartic has no real root");
  Crossings crossings;
  for (const double t : roots) {
    const std::string name = fmt::format("t{}", crossings.size() + 1);
    sheet.given(name, t, "a root of the quartic");
    crossings.push_back({name, t, "normalize({P} − {C} − {R} × normalize({o} + {t} × {d}))",
                         glm::normalize(oc + t * whole.direction - ring * glm::normalize(ray.o + t * ray.d))});
  }
  return crossings;
}

}  // namespace raydial::inspect
