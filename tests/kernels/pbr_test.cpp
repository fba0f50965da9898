// PBR materials, environment light and holes, against answers known on paper.
#include "render/engine.hpp"
#include "scene/assets.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// A ball that fills the picture, under an even environment of 1.
Scene in_a_furnace(Material material, Indirect method = Indirect::path) {
  Scene scene = looking({0, 0, 5}, Vec3(0));
  scene.camera.fov = 15;
  scene.render = {.size = {16, 16}, .samples = 64, .indirect = method, .bounces = 64};
  scene.world.sky = Color(1);
  scene.lights = {{.type = LightType::environment}};
  material.model = MaterialModel::pbr;
  scene.materials["default"] = material;
  scene.objects = {{Shape::sphere}};
  return scene;
}

void surround(Scene& scene, const std::function<glm::vec3(int, int)>& texel) {
  auto picture = std::make_shared<LinearImage>(Size{256, 128});
  for (int i = 0; i < 256 * 128; ++i) picture->pixels[i] = texel(i % 256, i / 256);
  scene.assets = std::make_shared<Assets>(Assets{.environments = {{"map", picture}}});
  scene.lights = {{.type = LightType::environment, .file = "map"}};
}

TEST(Pbr, WhiteThingsVanishUnderAnEvenSky) {
  for (const Indirect method : {Indirect::path, Indirect::none}) {
    for (const double roughness : {0.0, 0.2, 0.5, 1.0}) {
      SCOPED_TRACE(roughness);
      for (const Material& material : {Material{.metallic = 1, .roughness = roughness},
                                       {.roughness = roughness},
                                       {.roughness = roughness, .clearcoat = 1},
                                       {.roughness = 1, .sheen_color = Color(1), .sheen_roughness = roughness},
                                       {.transmission = 1, .roughness = roughness}}) {
        EXPECT_THAT(light_of(in_a_furnace(material, method)), near(Color(1), 0.006)) << material.transmission;
      }
    }
  }
}

TEST(Pbr, SmoothBlackPlasticReflectsFourPercentInEveryMethodAndOnEveryTarget) {
  for (const Indirect method :
       {Indirect::none, Indirect::occlusion, Indirect::radiosity, Indirect::photons, Indirect::path}) {
    Scene scene = in_a_furnace({.color = Color(0), .roughness = 0}, method);
    scene.camera.fov = 0.1;
    scene.render.samples = 1;
    scene.render.size = {1, 1};
    if (method == Indirect::path) scene.render.samples = 4096;  // Russian roulette ends most of its dim paths.
    for (const Simd simd : available_simd()) {
      EXPECT_THAT(Vec3(Renderer(scene, {.simd = simd}).render_linear().pixels[0]), near(Color(0.04), 2e-4));
    }
  }
}

TEST(Pbr, AHighlightIsDTimesGTimesF) {
  Scene scene = looking({0, 5, 0}, Vec3(0));
  scene.materials["default"] = {.color = Color(0), .model = MaterialModel::pbr, .roughness = 0.5};
  scene.objects = {{Shape::plane}};
  scene.lights = {{.type = LightType::directional}};
  // Head on, D is 1 / (pi alpha^2) and G is 1, so it shows F / (4 alpha^2). The microfacets lose 8% of the light at
  // this roughness, of which F is put back.
  EXPECT_THAT(light_of(scene), near(Color(0.04 / (4 * 0.0625) * (1 + 0.04 * 0.09)), 2e-4));
}

TEST(Pbr, AClearCoatDimsTheGlowUnderItByFresnel) {
  Scene scene = looking({0, 5, 0}, Vec3(0));
  scene.materials["default"] = {.emission = Color(1), .model = MaterialModel::pbr, .clearcoat = 1};
  scene.objects = {{Shape::plane}};
  EXPECT_THAT(light_of(scene), near(Color(0.96)));
  scene.camera.position = {std::sqrt(24), 1, 0};
  scene.materials["default"].clearcoat = 0.5;
  EXPECT_THAT(light_of(scene), near(Color(1 - 0.5 * (0.04 + 0.96 * std::pow(0.8, 5)))));
}

TEST(Pbr, AVolumeLeavesItsColourAfterItsDistance) {
  Scene scene = in_a_furnace({.transmission = 1, .ior = 1, .roughness = 0, .attenuation_color = {1, 0.5, 0.2}});
  scene.materials["default"].attenuation_distance = 1;
  scene.camera.fov = 0.1;
  EXPECT_THAT(light_of(scene), near({1, 0.25, 0.04}, 1e-4));
}

TEST(Environments, LieAsTheManualSaysAndTurn) {
  Scene scene = looking(Vec3(0), {0, 1, 1});
  scene.world.background = Background::environment;
  surround(scene, [](int x, int y) { return glm::vec3((x + 0.5) / 256, (y + 0.5) / 128, 0); });
  EXPECT_THAT(light_of(scene), near({0.75, 0.25, 0}, 1e-4));
  scene.lights[0].rotation = -90;  // What was at +X is now at +Z.
  EXPECT_THAT(light_of(scene), near({0.5, 0.25, 0}, 1e-4));
}

TEST(Environments, LightAFloorByTheCosineInEveryMethod) {
  for (const Indirect method :
       {Indirect::none, Indirect::occlusion, Indirect::radiosity, Indirect::photons, Indirect::path}) {
    Scene scene = looking({0, 5, 1}, Vec3(0));
    scene.objects = {{Shape::square}};
    scene.render = {.size = {16, 16}, .samples = method == Indirect::path ? 16 : 4, .indirect = method};
    // A cap of 22.5 degrees gives its radiance times the square of that angle's sine.
    surround(scene, [](int /*x*/, int y) { return glm::vec3(y < 16 ? 5.1F : 0.1F); });
    // Radiosity and photons gather from a blurred copy, which spreads the cap towards the horizon.
    const bool gathers = method == Indirect::radiosity || method == Indirect::photons;
    EXPECT_NEAR(light_of(scene).g, 0.1 + 5 * 0.14645, gathers ? 0.045 : 0.004) << static_cast<int>(method);
  }
}

TEST(Floors, ShowOnlyTheirShadowAsBlackWithAlpha) {
  for (const Indirect method : {Indirect::path, Indirect::none}) {
    // A ball that touches the floor hides 1 / (1 + x^2)^1.5 of an even sky at a distance of x radii.
    Scene scene = in_a_furnace({}, method);
    scene.camera = looking({1.2, 5, 0}, {1.2, -1, 0}).camera;
    scene.world.floor = Floor::shadow;
    scene.world.background = Background::transparent;
    scene.render.size = {1, 1};
    scene.render.samples = 1024;
    const glm::vec4 pixel = Renderer(scene).render_linear_rgba().pixels[0];
    EXPECT_EQ(glm::vec3(pixel), glm::vec3(0));
    EXPECT_NEAR(pixel.a, std::pow(1 + 1.2 * 1.2, -1.5), 0.005);
  }
}

Scene under_layers(int layers, const Material& material) {
  Mesh mesh;
  for (int i = 0; i < layers; ++i) {
    mesh.points.insert(mesh.points.end(), {{-9, 0.01 * i, -9}, {0, 0.01 * i, 9}, {9, 0.01 * i, -9}});
    mesh.faces.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
  }
  Scene scene = looking({0, -1, 0}, {0, 1, 0.1});
  scene.render = {.size = {16, 16}, .samples = 64};
  scene.world.sky = Color(1);
  scene.materials["layer"] = material;
  scene.objects = {{.shape = Shape::mesh, .material = "layer", .mesh = std::make_shared<Mesh>(mesh)}};
  return scene;
}

TEST(Holes, InTwoHalfClearLayersOfOneMeshLetAQuarterThrough) {
  EXPECT_THAT(light_of(under_layers(2, {.color = Color(0), .alpha = Alpha::blend, .opacity = 0.5})),
              near(Color(0.25), 0.006));
}

TEST(Holes, LetRaysAndLightThroughThreeHundredLayers) {
  Scene scene = under_layers(300, {.color = Color(0), .opacity = 0});
  scene.render.samples = 1;
  EXPECT_THAT(light_of(scene), near(Color(1)));
  scene.camera.look_at = {0, -2, 0};
  scene.objects.push_back({.shape = Shape::plane, .position = {0, -2, 0}});
  scene.lights = {{.type = LightType::directional}};
  EXPECT_THAT(light_of(scene), near(Color(1)));
}

TEST(SingleSides, HideFromBehindAndLeaveATwinInSight) {
  Scene scene = under_layers(1, {.color = Color(0), .sides = Sides::front});
  scene.camera.fov = 40;
  scene.render.samples = 1;
  EXPECT_THAT(light_of(scene), near(Color(1)));
  Mesh twins = *scene.objects[0].mesh;
  twins.faces.emplace_back(0, 2, 1);
  scene.objects[0].mesh = std::make_shared<Mesh>(twins);
  for (const double height : {-1, 1}) {
    scene.camera = {.position = {0, height, 0}, .look_at = Vec3(0.1, 0, 0.2), .fov = 40};
    EXPECT_THAT(light_of(scene), near(Color(0)));
  }
}

TEST(Paths, ChooseAmongManyLampsWithoutBias) {
  Dice dice(3);
  Scene scene = looking({0, 3, 6}, Vec3(0));
  scene.objects = {{Shape::plane}};
  for (int i = 0; i < 40; ++i) {
    scene.lights.push_back({.color = dice.vector(0, 0.2), .position = dice.vector(-3, 3), .falloff = Falloff::square});
  }
  const Color from_all = light_of(scene);
  scene.render = {.size = {8, 8}, .samples = 256, .indirect = Indirect::path};
  EXPECT_THAT(light_of(scene), near(from_all, 0.004 * glm::length(from_all)));
}

}  // namespace
}  // namespace raydial
