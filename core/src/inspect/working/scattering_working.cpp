#include "inspect/working/working.hpp"
#include "shapes/convert.hpp"

namespace raydial::inspect {
namespace {

/// A ray at a surface of glass.
struct Passage {
  double cos_i = 0;
  double eta = 1;
  std::optional<double> cos_t;  ///< Nothing at total internal reflection.
};

bool is_glass(const HitExplanation& hit) {
  const Material& own = hit.material;
  if (hit.model == MaterialModel::phong) return own.transmission > 0 && own.reflection < 1;
  return hit.model == MaterialModel::schlick_glass ||
         (hit.model == MaterialModel::pbr && own.transmission > 0 && !own.unlit);
}

bool is_thin_wall(const Primitive& primitive, const HitExplanation& hit) {
  if (hit.model == MaterialModel::schlick_glass) return false;
  return !primitive.traits.solid ||
         (hit.model == MaterialModel::pbr && primitive.mesh != nullptr && hit.material.thickness <= 0);
}

void add_fuzz(Worksheet& sheet, const HitExplanation& hit) {
  const double fuzz = sheet.given("fuzz", hit.material.fuzz);
  if (!hit.reflected) return sheet.remark("no ray goes on: it fell below the surface, or the path has ended");
  if (fuzz == 0) return;
  sheet.given("fuzzed", hit.reflected->ray.direction,
              hit.material.fuzz_within ? "normalize(R + fuzz × a random point in the unit ball)"
                                       : "normalize(R + fuzz × a random unit vector)");
}

double add_ratio(Worksheet& sheet, const RayRecord& record, double ior, bool leaves) {
  if (record.surface.nested_ratio) {
    return sheet.given("eta", static_cast<double>(*record.surface.nested_ratio),
                       "n1 / n2, where this glass touches other glass");
  }
  const double before = sheet.given("n1", leaves ? ior : 1.0, leaves ? "the ray leaves the glass" : "the ray enters");
  const double behind = sheet.given("n2", leaves ? 1.0 : ior);
  return sheet.let("eta", "{n1} / {n2}", before / behind);
}

void add_fresnel(Worksheet& sheet, const Passage& at, double cos_t, std::string_view note) {
  const double s = sheet.let("rs", "({eta} × {cos_i} − {cos_t}) / ({eta} × {cos_i} + {cos_t})",
                             (at.eta * at.cos_i - cos_t) / (at.eta * at.cos_i + cos_t), "Fresnel's equations");
  const double p = sheet.let("rp", "({cos_i} − {eta} × {cos_t}) / ({cos_i} + {eta} × {cos_t})",
                             (at.cos_i - at.eta * cos_t) / (at.cos_i + at.eta * cos_t));
  sheet.let("reflectance", "({rs}² + {rp}²) / 2", (s * s + p * p) / 2, note);
}

void add_schlick(Worksheet& sheet, double eta, const std::string& cosine_name, double cosine, std::string_view note) {
  const double r0 =
      sheet.let("r0", "((1 − {eta}) / (1 + {eta}))²", std::pow((1 - eta) / (1 + eta), 2), "Schlick's approximation");
  sheet.let("reflectance", "{r0} + (1 − {r0}) × (1 − {" + cosine_name + "})^5", r0 + (1 - r0) * std::pow(1 - cosine, 5),
            note);
}

void add_reflectance(Worksheet& sheet, const Passage& at, const HitExplanation& hit) {
  if (!at.cos_t) {
    sheet.given("reflectance", 1.0, "total internal reflection");
    return;
  }
  const bool is_pbr = hit.model == MaterialModel::pbr;
  const std::string_view note = is_pbr ? "of one smooth, bare surface" : "";
  if (hit.model == MaterialModel::phong || (is_pbr && hit.material.formulas == Formulas::textbook)) {
    return add_fresnel(sheet, at, *at.cos_t, note);
  }
  const bool takes_outer = is_pbr || hit.material.angle_outside;
  if (takes_outer && at.eta > 1) return add_schlick(sheet, at.eta, "cos_t", *at.cos_t, note);
  add_schlick(sheet, at.eta, "cos_i", at.cos_i, note);
}

}  // namespace

Working work_out_scattering(const Primitive& primitive, const RayRecord& record, const HitExplanation& hit) {
  const bool is_fuzzed = hit.model == MaterialModel::fuzzed_mirror;
  const bool is_mirror = is_fuzzed || (hit.model == MaterialModel::phong && hit.material.reflection > 0);
  if (!is_mirror && !is_glass(hit)) return {};
  Worksheet sheet;
  const Vec3 direction = to_vec3(record.direction);
  sheet.know("D", direction);
  sheet.know("N", hit.normal);
  Passage at{sheet.let("cos_i", "−{D}·{N}", std::clamp(-glm::dot(direction, hit.normal), 0.0, 1.0))};
  sheet.let("R", "{D} + 2 × {cos_i} × {N}", direction + 2 * at.cos_i * hit.normal, "the reflected direction");
  if (is_fuzzed) add_fuzz(sheet, hit);
  if (!is_glass(hit)) return sheet.lines;

  const bool is_thin = is_thin_wall(primitive, hit);
  at.eta = add_ratio(sheet, record, hit.material.ior, record.leaves_glass && !is_thin);
  const double sin_t = sheet.let("sin_t", "{eta} × sqrt(1 − {cos_i}²)", at.eta * std::sqrt(1 - at.cos_i * at.cos_i));
  sheet.remark(sin_t < 1 ? "Snell's law" : "Snell's law. It is not below 1, so no ray is refracted");
  if (sin_t < 1) {
    at.cos_t = sheet.let("cos_t", "sqrt(1 − {sin_t}²)", std::sqrt(1 - sin_t * sin_t));
    if (is_thin) {
      sheet.let("T", "{D}", direction, "a thin wall's second face bends the ray back");
    } else {
      sheet.let("T", "{eta} × {D} + ({eta} × {cos_i} − {cos_t}) × {N}",
                at.eta * direction + (at.eta * at.cos_i - *at.cos_t) * hit.normal, "the refracted direction");
    }
  }
  add_reflectance(sheet, at, hit);
  return sheet.lines;
}

}  // namespace raydial::inspect
