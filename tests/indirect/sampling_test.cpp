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

void light_with(Scene& scene, const LinearImage& picture) {
  scene.assets = std::make_shared<Assets>(Assets{.environments = {{"map", std::make_shared<LinearImage>(picture)}}});
  scene.lights = {{.type = LightType::environment, .file = "map"}};
}

const double cap_radiance = 1 / std::pow(std::sin(glm::radians(10.0)), 2);

/// Black, but for a cap of 10 degrees overhead that gives a white floor 1.
LinearImage sky_with_cap() {
  LinearImage picture({360, 180});
  std::fill_n(picture.pixels.begin(), 10 * 360, glm::vec3(static_cast<float>(cap_radiance)));
  return picture;
}

TEST(Environments, WasteFewShadowRaysOnLightsBehindASurface) {
  // Two squares of 10 degrees, about 45 degrees above and below the horizon.
  LinearImage picture({360, 180});
  for (int i = 0; i < 100; ++i) {
    picture.at(40 + i % 10, 40 + i / 10) = glm::vec3(200);
    picture.at(220 + i % 10, 130 + i / 10) = glm::vec3(1400);
  }
  Scene scene = patch_of_floor();
  scene.render.samples = 4;
  light_with(scene, picture);
  const Grain grain = grain_of(scene);
  EXPECT_NEAR(grain.mean, 200 * std::pow(glm::radians(10.0), 2) / 2 / std::numbers::pi, 0.04);
  EXPECT_LT(grain.share, 0.5) << "it is 1 if the lights are drawn by their brightness alone";
}

/// The floor lies in a ball of glass that bends nothing, and yet stops shadow rays.
Scene floor_in_glass() {
  Scene scene = patch_of_floor();
  light_with(scene, sky_with_cap());
  scene.materials["glass"] = {.transmission = 1, .ior = 1.001, .model = MaterialModel::pbr, .roughness = 0};
  scene.objects.push_back({.material = "glass", .radius = 2});
  return scene;
}

TEST(Caustics, OfAnEnvironmentAreSmoothAtFirst) {
  Scene scene = floor_in_glass();
  const Grain fast = grain_of(scene);
  scene.render.estimator = Estimator::plain;
  const Grain plain = grain_of(scene);
  EXPECT_NEAR(plain.mean, 1, 0.1);
  EXPECT_NEAR(fast.mean, 0.9, 0.1) << "the blur tilts some of the light";
  EXPECT_LT(fast.share, plain.share / 4);
}

TEST(Caustics, OfAnAreaLightThroughGlassAreSmoothAtFirst) {
  Scene scene = floor_in_glass();
  scene.lights = {
      {.type = LightType::area, .intensity = 101, .position = {0, 5, 0}, .size = {1, 1}, .shape = AreaShape::disk}};
  const Grain fast = grain_of(scene);
  scene.render.estimator = Estimator::plain;
  EXPECT_NEAR(fast.mean, 1, 0.07);
  EXPECT_LT(fast.share, grain_of(scene).share / 2);
}

TEST(Caustics, OfTheSunInAMirrorAreFound) {
  // The sun is 45 degrees high, and shines on the floor both directly and by way of the wall.
  Scene scene = patch_of_floor();
  scene.render.bounces = 1;
  scene.lights = {{.type = LightType::directional, .direction = {0, -1, -1}}};
  const double direct = grain_of(scene).mean;
  scene.materials["mirror"] = {.color = Color(1), .model = MaterialModel::pbr, .metallic = 1, .roughness = 0};
  scene.objects.push_back({.shape = Shape::box, .position = {0, 0, -1.5}, .material = "mirror", .size = {99, 99, 1}});
  const Grain grain = grain_of(scene);
  EXPECT_NEAR(grain.mean / direct, 2, 0.25);
  EXPECT_LT(grain.share, 0.3);
}

TEST(Caustics, AreNotBlurredFromSample1024On) {
  const auto late_samples = [](Estimator estimator) {
    Scene scene = floor_in_glass();
    scene.render = {.size = {4, 4}, .samples = 1024, .indirect = Indirect::path, .bounces = 2, .estimator = estimator};
    const double early = 1024 * grain_of(scene).mean;
    scene.render.samples += 256;
    return (scene.render.samples * grain_of(scene).mean - early) / 256;
  };
  EXPECT_NEAR(late_samples(Estimator::fast), late_samples(Estimator::plain), 1e-3);
}

TEST(Caustics, AreCountedOnceAtAnyRoughness) {
  for (const double roughness : {0.0, 0.3, 0.45, 0.6}) {
    // A matte ceiling that hides none of the light from the metal floor below it.
    Scene scene = patch_of_floor();
    light_with(scene, sky_with_cap());
    scene.camera.look_at = Vec3(0, 1, 0);
    scene.render.bounces = 2;
    scene.render.size = {96, 96};
    scene.materials["metal"] = {.model = MaterialModel::pbr, .metallic = 1, .roughness = roughness};
    scene.objects = {{.shape = Shape::plane, .material = "metal"},
                     {.shape = Shape::disk, .position = {0, 1, 0}, .radius = 0.02}};
    const double fast = grain_of(scene).mean;
    scene.render.estimator = Estimator::plain;
    EXPECT_NEAR(fast / grain_of(scene).mean, 1, 0.15) << roughness;
  }
}

TEST(Glints, InGlassAreCleanAndAsBrightAsFresnelSays) {
  Scene scene = patch_of_floor();
  light_with(scene, sky_with_cap());
  scene.camera.position = {0, 1, 0.01};
  scene.render.bounces = 1;
  scene.materials["default"] = {.transmission = 1, .model = MaterialModel::pbr, .roughness = 0};
  const Grain grain = grain_of(scene);
  EXPECT_NEAR(grain.mean, 0.04 * cap_radiance, 0.03);
  EXPECT_LT(grain.share, 0.15) << "it is 0.75 if the lobes are drawn by their albedo alone";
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
    light_with(scene, *picture);
    scene.lights[0].rotation = 40;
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
