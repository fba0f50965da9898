// The fuzzed mirror, Schlick's glass and the Perlin textures.
#include "scene/schema/settings.hpp"
#include "support/scenes.hpp"
#include "support/weekend.hpp"
#include "support/weekend_textures.hpp"

namespace raydial {
namespace {

constexpr std::array all_methods{Indirect::none, Indirect::occlusion, Indirect::radiosity, Indirect::photons,
                                 Indirect::path};

/// A floor of this material, seen at an angle with this cosine, under a white sky.
Scene book_floor(const Material& material, double cosine) {
  Scene scene = looking({0, cosine, std::sqrt(1 - cosine * cosine)}, Vec3(0));
  scene.world.sky = Color(1);
  scene.materials["default"] = material;
  scene.objects = {{Shape::plane}};
  return scene;
}

// The floor cuts a cap of height h = fuzz - cosine off the ball. That is h / (2 fuzz) of its surface.
TEST(BookMaterials, AFuzzedMirrorLosesTheRaysThatFallBelowItUnderEveryMethod) {
  Scene scene = book_floor({.color = {1, 0.5, 0.25}, .model = MaterialModel::fuzzed_mirror, .fuzz = 0.8}, 0.4);
  scene.render.size = {16, 16};
  scene.render.samples = 64;
  for (const Indirect method : all_methods) {
    scene.render.indirect = method;
    EXPECT_THAT(light_of(scene), near(Color(1, 0.5, 0.25) * 0.75, 0.01)) << static_cast<int>(method);
  }
  // Its share of the volume is h^2 (3 fuzz - h) / (4 fuzz^3).
  apply_setting(scene, schema::Setting("materials.default.fuzz_within=true"), {});
  EXPECT_NEAR(light_of(scene).r, 1 - 0.16 * 2 / (4 * 0.512), 0.01);
}

TEST(BookMaterials, GlassReflectsBySchlickAndRefractsBySnellUnderEveryMethod) {
  Scene scene = book_floor({.ior = 1.5, .model = MaterialModel::schlick_glass}, 0.2);
  for (const Indirect method : all_methods) {
    scene.render.indirect = method;
    const inspect::HitExplanation hit = explained(scene).first.hit.value();
    ASSERT_TRUE(hit.reflected && hit.refracted);
    EXPECT_NEAR(hit.reflected->weight.r, 0.04 + 0.96 * std::pow(0.8, 5), 1e-5);
    EXPECT_NEAR(hit.refracted->ray.direction.z, -std::sqrt(0.96) / 1.5, 1e-5);
    EXPECT_THAT(light_of(scene), near(Color(1)));
  }
}

TEST(BookMaterials, ABubblesIndexIsAbsoluteUnlessItIsBelow1) {
  Scene scene = load_scene(asset("books/weekend/06-glass.toml"), {{"render.size=48x27", "render.samples=8"}}).scene;
  const Image absolute = Renderer(scene).render();
  scene.materials["air"].ior = 1 / 1.5;
  EXPECT_GT(share_alike(Renderer(scene).render(), absolute, 1), 0.99);
}

// The light is compared and not the levels, whose square root makes much of the noise in a dark channel.
TEST(BookMaterials, ComeToTheLightOfAReadersProgram) {
  const auto scene_with = [](bool within) {
    const std::string fuzz = within ? "materials.gold.fuzz_within=true" : "materials.gold.fuzz_within=false";
    const LoadOptions options{{"render.size=24x8", "camera.fov=60", "render.samples=2048", fuzz}};
    return load_scene(asset("books/weekend/06-glass.toml"), options).scene;
  };
  const std::array ours{Renderer(scene_with(false)).render_linear(), Renderer(scene_with(true)).render_linear()};
  for (const bool within : {false, true}) {
    const Image theirs = draw_weekend(scene_with(within), {.samples = 8000, .gamma = false});
    Color bias(0);
    double worst = 0;
    double worst_of_other = 0;
    for (std::size_t i = 0; i < theirs.pixels.size(); ++i) {
      const Color light = (Color(theirs.pixels[i].r, theirs.pixels[i].g, theirs.pixels[i].b) + 0.5) / 256.0;
      bias += (Color(ours.at(within ? 1 : 0).pixels[i]) - light) / static_cast<double>(theirs.pixels.size());
      worst = std::max(worst, glm::distance(Color(ours.at(within ? 1 : 0).pixels[i]), light));
      worst_of_other = std::max(worst_of_other, glm::distance(Color(ours.at(within ? 0 : 1).pixels[i]), light));
    }
    EXPECT_THAT(bias, near(Color(0), 0.003)) << within;
    EXPECT_LT(worst, 0.025) << within;
    EXPECT_GT(worst_of_other, 0.04) << within;
  }
}

TEST(BookMaterials, PerlinsPatternsAreTheBooksAtEveryPoint) {
  Dice dice(4);
  for (const char* chapter : {"03-perlin-noise", "04-turbulence", "05-marble"}) {
    Material stone = load_scene(asset("books/next-week") / (chapter + std::string(".toml"))).scene.materials["stone"];
    const BookTexture theirs = book_texture(stone);
    for (int i = 0; i < 12; ++i) {
      const Vec3 point = dice.vector(-20, 20);
      Scene scene = looking(point + Vec3(1), point);
      scene.materials["default"] = stone;
      scene.objects = {{.shape = Shape::plane, .position = point + Vec3(3, 0, 0)}};
      EXPECT_THAT(explained(scene).first.hit.value().base, near(theirs(point, {}), 3e-3)) << chapter;
    }
  }
}

TEST(BookMaterials, PerlinsPatternsFadeToTheirMeanFarAway) {
  for (const PatternType type : {PatternType::noise, PatternType::turbulence, PatternType::veins}) {
    Scene scene = book_floor({.color = Color(0), .specular = 0, .pattern = Pattern{type, Color(1)}}, 1);
    scene.lights = {{.type = LightType::ambient}};
    scene.camera.projection = Projection::orthographic;
    scene.render.size = {64, 64};
    scene.camera.extent = 300;
    const double far_away = light_of(scene).r;
    scene.materials["default"].pattern->filter = Filter::nearest;
    EXPECT_NEAR(far_away, light_of(scene).r, 0.02) << static_cast<int>(type);
  }
}

TEST(BookMaterials, AreSavedWhole) {
  const TempFolder folder;
  for (const auto& [chapter, setting] : {std::pair("weekend/06-glass", "materials.gold.fuzz_within=true"),
                                         {"next-week/05-marble", "materials.stone.pattern.size=2"}}) {
    const Scene scene = load_scene(asset("books") / (chapter + std::string(".toml")), {{setting}}).scene;
    save_scene(scene, folder / "saved.toml");
    EXPECT_EQ(load_scene(folder / "saved.toml").scene.materials, scene.materials);
  }
}

}  // namespace
}  // namespace raydial
