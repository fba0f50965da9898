// Light that is easy to miss: small suns, glowing maps, steep normals, and a sky that walls keep out.
#include <numbers>

#include "scene/assets.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

struct Grain {
  double mean = 0;
  double share = 0;  ///< The deviation over the mean.
  double least = 1e30;
};

Grain grain_of(const Scene& scene) {
  const LinearImage picture = Renderer(scene).render_linear();
  const auto count = static_cast<double>(picture.pixels.size());
  Grain grain;
  for (const glm::vec3& pixel : picture.pixels) grain.mean += pixel.g / count;
  for (const glm::vec3& pixel : picture.pixels) {
    grain.share += std::pow(pixel.g / grain.mean - 1, 2) / count;
    grain.least = std::min<double>(grain.least, pixel.g);
  }
  grain.share = std::sqrt(grain.share);
  return grain;
}

/// A tiny piece of a white floor.
Scene patch_of_floor() {
  Scene scene = looking({0, 0.5, 0.5}, Vec3(0));
  scene.camera.fov = 1;
  scene.render = {.size = {32, 32}, .samples = 16, .indirect = Indirect::path};
  scene.objects = {{Shape::plane}};
  return scene;
}

TEST(Suns, AreCleanAndTrueAtAnySizeAndPlace) {
  struct Sun {
    int width, x, y, side;
    float sky;
  };
  for (const Sun sun : {Sun{2048, 614, 256, 2, 0}, Sun{2048, 2047, 480, 3, 0}, Sun{1500, 0, 9, 1, 0},
                        Sun{1024, 300, 100, 2, 0.25F}, Sun{256, 7, 30, 1, 0}}) {
    auto picture = std::make_shared<LinearImage>(Size{sun.width, sun.width / 2});
    std::ranges::fill(picture->pixels, glm::vec3(sun.sky));
    const double step = 2 * std::numbers::pi / sun.width;
    double on_floor = 0;
    for (int y = sun.y; y < sun.y + sun.side; ++y) {
      on_floor += sun.side * std::sin((2 * y + 1) * step) / 2 * step * step;
    }
    for (int i = 0; i < sun.side * sun.side; ++i) {
      picture->at((sun.x + i % sun.side) % sun.width, sun.y + i / sun.side) +=
          static_cast<float>(0.5 * std::numbers::pi / on_floor);
    }
    Scene scene = patch_of_floor();
    scene.assets = std::make_shared<Assets>(Assets{.environments = {{"map", picture}}});
    scene.lights = {{.type = LightType::environment, .file = "map", .rotation = 40}};
    const Grain grain = grain_of(scene);
    EXPECT_NEAR(grain.mean, 0.5 + sun.sky, 0.003) << sun.width << " " << sun.y;
    EXPECT_LT(grain.share, 0.015) << sun.width << " " << sun.y;
  }
}

TEST(GlowingMaps, LightAFloorAsTheirBrightPatchAloneWould) {
  const TempFolder folder;
  for (const int side : {64, 1024}) {
    // The patch has four texels a side, in the middle. It is white and opaque, and the rest black and clear.
    Image picture({side, side});
    std::ranges::fill(picture.pixels, Pixel{.a = 0});
    for (int i = 0; i < 16; ++i) picture.at(side / 2 - 2 + i % 4, side / 2 - 2 + i / 4) = {255, 255, 255, 255};
    const std::string file = (folder / (std::to_string(side) + ".png")).string();
    save_image(picture, file);
    const auto mesh = std::make_shared<Mesh>(Mesh{.points = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}},
                                                  .faces = {{0, 1, 2}, {0, 2, 3}},
                                                  .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}});
    for (const auto& [shape, is_cut_out] :
         {std::pair(Shape::square, false), {Shape::mesh, false}, {Shape::square, true}}) {
      Scene scene = patch_of_floor();
      // Radiance times area, over pi times the distance squared, is 0.5.
      const double radiance = 0.5 * std::numbers::pi * 16 / std::pow(8.0 / side, 2);
      Material& screen = scene.materials["screen"];
      screen = {.color = Color(0), .emission = Color(radiance), .alpha = Alpha::blend, .model = MaterialModel::pbr};
      (is_cut_out ? screen.texture : screen.emission_map) = file;
      screen.specular_factor = 0;
      scene.objects.push_back({.shape = shape, .position = {0, 4, 0}, .material = "screen"});
      if (shape == Shape::mesh) scene.objects.back().mesh = mesh;
      const Grain grain = grain_of(scene);
      EXPECT_NEAR(grain.mean, 0.5, 0.01) << side << " " << static_cast<int>(shape) << " " << is_cut_out;
      EXPECT_LT(grain.share, 0.03) << side << " " << static_cast<int>(shape) << " " << is_cut_out;
    }
  }
}

TEST(GlowingMaps, AreCountedOnceWhereBothKindsOfRayFindThem) {
  const TempFolder folder;
  Image halves({64, 64});
  for (int i = 0; i < 64 * 64; ++i) halves.pixels[i] = i % 64 < 32 ? Pixel{255, 255, 255, 255} : Pixel{0, 0, 0, 255};
  save_image(halves, folder / "halves.png");
  Scene scene = patch_of_floor();
  scene.materials["screen"] = {
      .color = Color(0), .emission = Color(1), .emission_map = (folder / "halves.png").string()};
  scene.objects.push_back({.shape = Shape::square, .position = {0, 1, 0}, .material = "screen"});
  EXPECT_NEAR(grain_of(scene).mean, 0.5541 / 2, 0.006);  // Half of the square's form factor.
}

TEST(SteepNormalMaps, LeaveWhiteThingsUnseenUnderAnEvenSky) {
  const TempFolder folder;
  Image stripes({64, 1});
  for (int x = 0; x < 64; ++x) {
    stripes.pixels[x] = {.g = 128, .r = x / 8 % 2 == 0 ? std::uint8_t{13} : std::uint8_t{242}};
  }
  for (Pixel& texel : stripes.pixels) texel.b = 183;
  save_image(stripes, folder / "normals.png");
  constexpr MaterialModel pbr = MaterialModel::pbr;
  for (const Material& material :
       {Material{.model = pbr, .metallic = 1, .roughness = 0}, Material{.model = pbr, .metallic = 1, .roughness = 0.4},
        Material{.model = pbr, .roughness = 0.1, .clearcoat = 1}, Material{.specular = 0, .reflection = 1}}) {
    Scene scene = looking({0, 0, 5}, Vec3(0));
    scene.camera.fov = 24;
    scene.render = {.size = {32, 32}, .samples = 64, .indirect = Indirect::path};
    scene.world.sky = Color(1);
    scene.lights = {{.type = LightType::environment}};
    Material& own = scene.materials["default"] = material;
    own.normal_map = own.clearcoat_normal_map = (folder / "normals.png").string();
    scene.objects = {{Shape::sphere}};
    const Grain grain = grain_of(scene);
    EXPECT_NEAR(grain.mean, 1, 0.015) << material.roughness;
    EXPECT_GT(grain.least, 0.8) << material.roughness;
  }
}

TEST(Radiosity, KeepsABlueSkyOffAPolishedFloorIndoors) {
  Scene scene = looking({0, -0.7, 0.9}, {0, -1, -0.5});
  scene.world.sky = {1, 1, 8};
  scene.lights = {{.intensity = 0.5}, {.type = LightType::environment}};
  scene.materials["default"] = {.color = {0.3, 0.15, 0.05}, .model = MaterialModel::pbr, .roughness = 0.4};
  scene.objects = {{Shape::box}};
  scene.render = {.samples = 1, .indirect = Indirect::radiosity};
  scene.render.size = {1, 1};
  const Color color = light_of(scene);
  EXPECT_LT(color.b, 0.4 * color.r);
  EXPECT_GT(color.r, 0.1);
}

}  // namespace
}  // namespace raydial
