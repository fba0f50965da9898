// The channels for compositors, against answers known on paper.
#include <fmt/format.h>

#include <bit>
#include <numbers>
#include <numeric>

#include "export/export.hpp"
#include "render/id_passes.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

image::Layers passes_for(const Scene& scene, std::string_view list, const RenderOptions& options = {}) {
  return exporting::passes_of(scene, render::parse_passes(list), {}, options);
}

/// A red ball over a floor, seen from straight above. The key light's shadow lies to its right.
Scene ball_from_above() {
  Scene scene = looking({0, 9, 0}, Vec3(0));
  scene.camera.projection = Projection::orthographic;
  scene.camera.extent = 9;
  scene.render.size = {45, 45};
  scene.world.sky = {0.2, 0.3, 0.4};
  scene.materials["paint"] = {.color = {1, 0, 0}, .specular = 0};
  scene.objects = {{.name = "ball", .position = {0, 2, 0}, .material = "paint"}, {.shape = Shape::square, .side = 8}};
  scene.lights = {{.type = LightType::directional, .name = "key.1", .direction = {1, -1, 0}}};
  return scene;
}

constexpr int on_ball = 22 * 45 + 22;
constexpr int in_shadow = on_ball + 11;
constexpr int on_floor = on_ball - 11;

TEST(Passes, TellTheSurfaceAtEachPixel) {
  const image::Layers layers = passes_for(ball_from_above(), "all");
  const auto expect = [&](const std::string& channel, float ball, float floor, float nothing) {
    const std::vector<float>& values = layers.channels.at(channel);
    EXPECT_NEAR(values[on_ball], ball, 1e-4) << channel;
    EXPECT_NEAR(values[on_floor], floor, 1e-4) << channel;
    EXPECT_EQ(values[0], nothing) << channel;
  };
  expect("Z", 6, 9, infinity);
  expect("albedo.G", 0, 1, 0);
  expect("normal.Y", 1, 1, 0);
  expect("normal.X", 0, 0, 0);
  expect("object.id", 1, 2, 0);
  expect("material.id", 2, 1, 0);
  expect("shadow.Y", 0, 0, 0);
  expect("light.key_1.R", std::sqrt(0.5F), std::sqrt(0.5F), 0);
  expect("light.background.B", 0, 0, 0.4F);
  EXPECT_EQ(layers.channels.at("shadow.Y")[in_shadow], 1);
  EXPECT_EQ(layers.notes.at("raydial/object.id"), R"({"ball":1,"square-1":2})");
}

TEST(Passes, OfTheLightsSumToThePictureAndAreWhatEachGivesAlone) {
  for (const Indirect indirect : {Indirect::none, Indirect::path, Indirect::photons}) {
    Scene scene = ball_from_above();
    scene.render.indirect = indirect;
    scene.render.denoise = indirect == Indirect::photons;
    scene.render.samples = indirect == Indirect::path ? 32 : 1;
    scene.lights.push_back({.type = LightType::environment, .name = "emission", .file = "outdoor"});
    scene.lights.push_back({.name = "fill", .color = {0, 1, 1}, .position = {3, 3, 3}});
    const Scene unlit = scene;
    scene.materials["paint"].emission = {0, 0.5, 0};
    const image::Layers layers = passes_for(scene, "light");
    const auto mean = [&](const std::string& channel) {
      const std::vector<float>& values = layers.channels.at(channel);
      return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    };
    std::vector<float> rest = layers.channels.at("G");
    for (const auto& [name, values] : layers.channels) {
      if (name.ends_with(".G")) std::ranges::transform(rest, values, rest.begin(), std::minus());
    }
    EXPECT_THAT(rest, testing::Each(testing::FloatNear(0, 1e-5F)));
    EXPECT_NEAR(layers.channels.at("light.emission.G")[on_ball], 0.5, 0.05);
    if (indirect == Indirect::photons) continue;
    EXPECT_NEAR(layers.channels.at("light.background.G")[on_floor], 0, 1e-5);
    for (const auto& [index, name] : {std::pair(0, "key_1"), std::pair(1, "emission-2"), std::pair(2, "fill")}) {
      Scene alone = unlit;
      alone.world.sky = Color(0);
      alone.lights = {unlit.lights[index]};
      EXPECT_NEAR(mean("light." + std::string(name) + ".G") / light_of(alone).g, 1, 0.03) << name;
    }
  }
}

TEST(Passes, PutAnObjectAndItsShadowOverAPhotograph) {
  Scene scene = ball_from_above();
  scene.objects = {{.position = {0, 1, 0}}};
  scene.lights[0].direction = {2, -1, 0};
  scene.world.floor = Floor::shadow;
  scene.render.samples = 4;
  const LinearImage wanted = Renderer(scene).render_linear();
  const std::vector<float> over_sky = passes_for(scene, "shadow").channels.at("shadow.Y");
  scene.world.background = Background::transparent;
  const image::Layers layers = passes_for(scene, "shadow,cryptomatte");
  const auto& channels = layers.channels;
  EXPECT_GT(channels.at("shadow.Y")[in_shadow], 0.9);
  EXPECT_EQ(channels.at("shadow.Y"), over_sky);
  for (std::size_t i = 0; i < wanted.pixels.size(); ++i) {
    const float alpha = channels.at("CryptoObject00.G")[i] + channels.at("shadow.Y")[i];
    ASSERT_NEAR(alpha, channels.at("A")[i], 1e-5);
    ASSERT_NEAR(channels.at("B")[i] + 0.4 * (1 - alpha), wanted.pixels[i].b, 1e-5);
  }
}

TEST(Passes, CryptomatteNamesWhatCoversEachPixel) {
  EXPECT_EQ(render::murmur_hash("The quick brown fox jumps over the lazy dog"), 0x2E4FF723U);
  Scene scene = ball_from_above();
  scene.render.samples = 16;
  const image::Layers layers = passes_for(scene, "cryptomatte");
  EXPECT_EQ(layers.notes.at("cryptomatte/3ae39a5/name"), "CryptoObject");
  const std::uint32_t ball = render::murmur_hash("ball");
  EXPECT_THAT(layers.notes.at("cryptomatte/3ae39a5/manifest"),
              testing::HasSubstr(fmt::format("\"ball\":\"{:08x}\"", ball)));
  double area = 0;
  for (const auto& [id, share] : {std::pair("R", "G"), std::pair("B", "A")}) {
    const std::vector<float>& ids = layers.channels.at(std::string("CryptoObject00.") + id);
    const std::vector<float>& shares = layers.channels.at(std::string("CryptoObject00.") + share);
    for (std::size_t i = 0; i < ids.size(); ++i) area += std::bit_cast<std::uint32_t>(ids[i]) == ball ? shares[i] : 0;
  }
  EXPECT_NEAR(area, 25 * std::numbers::pi, 1);
}

TEST(Passes, OfARegionAreThoseOfTheWhole) {
  Scene scene = ball_from_above();
  scene.render.samples = 2;
  scene.render.denoise = true;
  const image::Layers whole = passes_for(scene, "all");
  const image::Layers row = passes_for(scene, "all", {.region = Region{3, 22, {40, 1}}});
  for (const auto& [name, values] : whole.channels) {
    EXPECT_THAT(row.channels.at(name), testing::ElementsAreArray(&values[22 * 45 + 3], 40)) << name;
  }
}

}  // namespace
}  // namespace raydial
