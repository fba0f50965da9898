// Each BSDF's samples against its pdf and its value. This file has scalar kernels of its own, under another name.
#define HWY_COMPILE_ONLY_SCALAR
#define N_SCALAR N_TESTED
#include "materials/bsdf-inl.h"
#include "support/scenes.hpp"

namespace raydial::HWY_NAMESPACE {
namespace {

float number(Float value) { return lane_of(value, 0); }
Vec3 numbers(const Vector& value) { return to_vec3(lane_of(value, 0)); }

/// One material on a surface that faces +Z, seen from 50 degrees off.
class Swatch {
 public:
  explicit Swatch(const Material& material, bool entering = true)
      : scene_{.materials = {{"default", material}}, .objects = {{Shape::sphere}}},
        materials_(std::make_unique<Materials>(scene_, build_geometry(scene_, nullptr))) {
    detail.entering = mask_of(entering);
    const Interaction interaction{grey(0.0F), surface_.normal, surface_.normal, detail.entering};
    surface_.base = to_float3(material.color);
    pbr_.clear();
    if (material.model != MaterialModel::pbr) return;
    MaterialReader reader(materials_->all[0], interaction, nullptr, mask_of(true));
    reader.uv_sets[0].coords = {0.0F, 0.0F, Float3{0.6F, 0.8F, 0}, Float3{-0.8F, 0.6F, 0}};
    pbr_.read(reader);
    pbr_.prepare(surface_, incoming_);
  }

  [[nodiscard]] Bsdf bsdf() const {
    const PhongCoefficients* phong = materials_->phong.data();
    return {*materials_, surface_, incoming_, {phong, phong, surface_.material}, pbr_.empty() ? nullptr : &pbr_};
  }

  SurfaceDetail detail{.solid = mask_of(true)};

 private:
  Scene scene_;
  std::unique_ptr<Materials> materials_;
  Surface surface_{grey(0.0F), Float3{0, 0, 1}, grey(1.0F), mask_of(true), 0};
  Vector incoming_ = Float3{0.7660444F, 0, -0.6427876F};
  PbrBsdf pbr_;
};

void expect_samples_to_follow_the_pdf(const Material& material) {
  constexpr int bins = 6;  // Along the height and around, so all have the same area.
  constexpr int steps = 20 * bins;
  constexpr int samples = 8192;
  const Swatch swatch(material);
  const Bsdf bsdf = swatch.bsdf();
  std::array<std::array<double, bins>, bins> surplus{};
  Vec3 by_samples(0);
  for (std::uint32_t i = 0; i < samples; ++i) {
    const auto [x, y] = sobol_fractions(i, 0);
    BsdfSample sample = bsdf.sample({x, y});
    if (none(sample.has_pdf)) continue;
    const Vec3 to = numbers(sample.direction);
    ASSERT_NEAR(glm::length(to), 1, 1e-3);
    surplus.at(static_cast<int>((to.z + 1) * 0.49999 * bins))
        .at(static_cast<int>((std::atan2(to.y, to.x) / pi + 1) * 0.49999 * bins)) += 1.0 / samples;
    by_samples += numbers(sample.weight) / double{samples};
  }
  Vec3 by_value(0);
  for (int row = 0; row < steps; ++row) {
    for (int column = 0; column < steps; ++column) {
      const double z = (row + 0.5) * 2 / steps - 1;
      const double turn = ((column + 0.5) * 2 / steps - 1) * pi;
      const Vec3 to(std::sqrt(1 - z * z) * Vec2(std::cos(turn), std::sin(turn)), z);
      BsdfValue value = bsdf.evaluate(to_float3(to), mask_of(true));
      surplus.at(row * bins / steps).at(column * bins / steps) -= number(value.pdf) * 4 * pi / (steps * steps);
      by_value += numbers(value.diffuse + value.specular) * (4.0 / (steps * steps));
    }
  }
  EXPECT_THAT(surplus, testing::Each(testing::Each(testing::DoubleNear(0, 0.004))));
  EXPECT_THAT(by_samples, near(by_value, 0.002));
  EXPECT_LE(by_value.r, 1.01);
}

TEST(Bsdfs, DrawSamplesByTheirPdf) {
  constexpr MaterialModel pbr = MaterialModel::pbr;
  const Color color(0.9, 0.5, 0.2);
  const std::map<std::string, Material> materials{
      {"phong", {.color = color}},
      {"plastic", {.color = color, .model = pbr}},
      {"metal", {.color = color, .model = pbr, .metallic = 1, .roughness = 0.8}},
      {"frosted", {.transmission = 0.7, .model = pbr}},
      {"clearcoat", {.color = color, .model = pbr, .roughness = 1, .clearcoat = 1, .clearcoat_roughness = 0.45}},
      {"sheen", {.color = color, .model = pbr, .sheen_color = Color(0.8), .sheen_roughness = 0.6}},
      {"iridescence", {.color = color, .model = pbr, .metallic = 0.5, .iridescence = 1}},
      {"anisotropy", {.color = color, .model = pbr, .metallic = 1, .anisotropy_strength = 0.7}},
      {"beckmann",
       {.model = pbr,
        .metallic = 1,
        .anisotropy_strength = 0.5,
        .formulas = Formulas::textbook,
        .facets = Facets::beckmann,
        .metal_ior = color,
        .metal_extinction = Color(3)}},
      {"soaked",
       {.color = color,
        .model = pbr,
        .formulas = Formulas::textbook,
        .facets = Facets::separable_ggx,
        .substrate = Substrate::soaked}},
      {"ashikhmin",
       {.color = color,
        .model = pbr,
        .specular_color = Color(0.2),
        .formulas = Formulas::textbook,
        .substrate = Substrate::ashikhmin}}};
  for (const auto& [name, material] : materials) {
    SCOPED_TRACE(name);
    expect_samples_to_follow_the_pdf(material);
  }
}

TEST(Bsdfs, OfMirrorAndGlassShareAllTheLightBetweenTwoDirections) {
  const Swatch outside({.reflection = 0.25, .transmission = 1});
  DeltaLobes lobes = outside.bsdf().delta_lobes(outside.detail);
  EXPECT_THAT(numbers(lobes.reflected.direction), near({0.766, 0, 0.6428}));
  EXPECT_THAT(numbers(lobes.refracted.direction), near({0.766 / 1.5, 0, -0.8598}));
  EXPECT_THAT(numbers(lobes.reflected.weight), near(Color(0.25 + 0.75 * 0.0577)));
  EXPECT_THAT(numbers(lobes.reflected.weight + lobes.refracted.weight), near(Color(1)));
  const Swatch inside({.transmission = 1}, false);
  EXPECT_THAT(numbers(inside.bsdf().delta_lobes(inside.detail).reflected.weight), near(Color(1)));
}

}  // namespace
}  // namespace raydial::HWY_NAMESPACE
