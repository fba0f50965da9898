#include "image/texture.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// Gives the default material a map, without a file.
void paint(Scene& scene, std::string Material::*slot, Size size, const std::function<Pixel(int, int)>& shade) {
  Image image(size);
  for (int i = 0; i < size.width * size.height; ++i) image.pixels[i] = shade(i % size.width, i / size.width);
  Material& material = scene.materials["default"];
  material.*slot = "map";
  const TextureKey key = texture_key(material, *std::ranges::find(map_slots, slot, &MapSlot::file));
  auto assets = std::make_shared<Assets>();
  assets->textures[key] =
      std::make_shared<image::Texture>(key.use == TextureUse::heights ? image::as_heights(image) : image, key.use);
  scene.assets = assets;
}

Scene above(Shape shape, double x, double z) {
  Scene scene = looking({x, 5, z}, {x, 0, z});
  scene.objects = {{shape}};
  scene.lights = {{.type = LightType::ambient}};
  return scene;
}

TEST(Textures, LieTheRightWayUpAndAreDecodedAsSrgb) {
  const auto seen = [](Scene scene) {
    paint(scene, &Material::texture, {64, 64},
          [](int x, int y) { return Pixel{.g = std::uint8_t(y < 32 ? 255 : 0), .r = std::uint8_t(x < 32 ? 0 : 188)}; });
    return light_of(scene);
  };
  for (const Shape shape : {Shape::square, Shape::disk, Shape::box, Shape::cylinder}) {
    EXPECT_THAT(seen(above(shape, 0.5, -0.5)), near({0.503, 1, 0}));
    EXPECT_THAT(seen(above(shape, -0.5, 0.5)), near({0, 0, 0}));
  }
  EXPECT_THAT(seen(above(Shape::plane, 7.75, -3.25)), near({0.503, 0, 0}));
  for (const Shape shape : {Shape::sphere, Shape::cylinder, Shape::cone, Shape::box}) {
    Scene scene = above(shape, 0, 0);
    scene.camera = looking({0.2, 0.4, 5}, {0.2, 0.4, 0}).camera;
    EXPECT_THAT(seen(scene), near({0.503, 1, 0})) << static_cast<int>(shape);
  }
}

TEST(Textures, AndCheckersFadeToTheirMeanFarAway) {
  Scene scene = above(Shape::plane, 0, 0);
  scene.camera = {.position = {0, 1, 0}, .yaw = 10, .pitch = -0.5, .fov = 0.5};
  scene.render.size = {16, 8};
  Scene checkered = scene;
  checkered.materials["default"].checker = Checker{.size = 0.01};
  paint(scene, &Material::texture, {64, 64}, [](int x, int y) {
    return (x + y) % 2 == 0 ? Pixel{255, 255, 255} : Pixel();
  });
  for (const Scene& each : {scene, checkered}) {
    for (const glm::vec3& pixel : Renderer(each).render_linear().pixels) EXPECT_NEAR(pixel.r, 0.5, 0.006);
  }
}

TEST(Textures, CutHolesThatRaysAndLightPass) {
  Scene scene = above(Shape::square, 0.5, 0);
  paint(scene, &Material::texture, {8, 1},
        [](int x, int /*y*/) { return Pixel{.r = 255, .a = std::uint8_t(x < 4 ? 255 : 0)}; });
  scene.materials["plain"].specular = 0;
  scene.objects.push_back({.shape = Shape::plane, .position = {0, -1, 0}, .material = "plain"});
  scene.lights = {{.type = LightType::directional}};
  EXPECT_THAT(light_of(scene), near(Color(1)));
  scene.lights[0].direction = {1, -1, 0};
  EXPECT_THAT(light_of(scene), near(Color(0)));
}

TEST(NormalMaps, HaveGreenUp) {
  Scene scene = above(Shape::square, 0, 0);
  paint(scene, &Material::normal_map, {1, 1}, [](int /*x*/, int /*y*/) { return Pixel{.b = 230, .g = 204, .r = 128}; });
  EXPECT_THAT(explained(scene).first.hit->normal, near({0, 0.8, -0.6}, 0.01));
}

TEST(NormalMaps, TurnAndMirrorWithTheirMappingWhetherOrNotAMeshHasTangents) {
  // An oblong, so that u is twice as dense as v.
  Mesh mesh{.points = {{-1, 0, 2}, {1, 0, 2}, {-1, 0, -2}}, .faces = {{0, 1, 2}}, .uvs = {{0, 0}, {1, 0}, {0, 1}}};
  for (int with_tangents = 0; with_tangents < 2; ++with_tangents) {
    Scene scene = above(Shape::mesh, -0.5, 0.5);
    scene.objects[0].mesh = std::make_shared<Mesh>(mesh);
    paint(scene, &Material::normal_map, {1, 1},
          [](int /*x*/, int /*y*/) { return Pixel{.b = 230, .g = 204, .r = 128}; });
    // The normal leans the way in which the map's v grows.
    for (const auto& [mapping, lean] : {std::pair(Mapping{}, Vec3(0, 0, -1)),
                                        {{.rotation = 180}, {0, 0, 1}},
                                        {{.rotation = 90}, {1, 0, 0}},
                                        {{.rotation = 45}, glm::normalize(Vec3(2, 0, -1))},
                                        {{.scale = {3, -2}}, {0, 0, 1}}}) {
      scene.materials["default"].mappings["normal_map"] = mapping;
      EXPECT_THAT(explained(scene).first.hit->normal, near(Vec3(0, 0.8, 0) + 0.6 * lean, 0.01))
          << with_tangents << ", " << mapping.rotation;
    }
    mesh.normals.assign(3, {0, 1, 0});
    mesh.tangents.assign(3, {1, 0, 0, 1});
  }
}

TEST(Bumps, ThrowAShadowOfHeightOverTangent) {
  constexpr double height = 0.2;
  const double length = height / std::tan(glm::radians(20.0));
  const auto lit_at = [&](double x, bool shadows) {
    Scene scene = above(Shape::square, x, 0);
    paint(scene, &Material::bump_map, {512, 1}, [](int column, int /*y*/) {
      return column >= 192 && column < 256 ? Pixel{255, 255, 255} : Pixel();
    });
    scene.materials["default"].bump_height = height;
    scene.materials["default"].bump_shadows = shadows;
    scene.lights = {{.type = LightType::directional, .direction = {length, -height, 0}}};
    return light_of(scene).r > 0.3;
  };
  EXPECT_FALSE(lit_at(0.1 * length, true));
  EXPECT_FALSE(lit_at(0.96 * length, true));
  EXPECT_TRUE(lit_at(1.03 * length, true));
  EXPECT_TRUE(lit_at(0.5 * length, false));
}

TEST(Mirrors, TakeTheirShareAndAreTinted) {
  Scene scene = above(Shape::plane, 0, 0);
  scene.world.sky = Color(2);
  scene.materials["default"] = {.color = {1, 0.5, 0}, .reflection = 0.25};
  EXPECT_THAT(light_of(scene), near(Color(1, 0.5, 0) * (0.75 + 0.25 * 2)));
}

TEST(Glass, VanishesUnderAnEvenSky) {
  for (const Shape shape : {Shape::sphere, Shape::box, Shape::cone, Shape::square}) {
    Scene scene = looking({3, 2, 4}, Vec3(0));
    scene.camera.fov = 35;
    scene.render.size = {48, 48};
    scene.world.sky = Color(0.6);
    scene.materials["default"].transmission = 1;
    scene.objects = {{shape}};
    EXPECT_THAT(Renderer(scene).render().pixels, testing::Each(Pixel{153, 153, 153}));
  }
}

TEST(Glass, BendsBySnellSplitsByFresnelAndReflectsTotally) {
  Scene scene = looking({-3, 4, 0}, {0, 1, 0});
  scene.world.sky = Color(1);
  scene.materials["default"].transmission = 1;
  scene.objects = {{Shape::box}};
  const inspect::HitExplanation outside = *explained(scene).first.hit;
  EXPECT_NEAR(outside.refracted->ray.direction.x, std::sqrt(0.5) / 1.5, 1e-5);
  EXPECT_NEAR(outside.reflected->weight.r, 0.0502, 1e-4);
  scene.camera.position = {-0.5, 0.5, 0};
  const inspect::HitExplanation inside = *explained(scene).first.hit;
  EXPECT_EQ(inside.refracted, nullptr);
  EXPECT_NEAR(inside.reflected->weight.r, 1, 1e-6);
}

TEST(Glass, CastsATintedShadow) {
  Scene scene = looking({0, 1, 4}, Vec3(0));
  scene.materials["glass"] = {.color = {1, 0.5, 0}, .transmission = 1};
  scene.objects = {{Shape::plane}, {.shape = Shape::square, .position = {0, 2, 0}, .material = "glass"}};
  scene.lights = {{.type = LightType::directional}};
  EXPECT_THAT(light_of(scene), near(Color(1, 0.5, 0) * 0.96));
}

TEST(Lenses, BlurAllButTheFocus) {
  Scene scene = looking({1.1, 0, 5}, {1.1, 0, 0});
  scene.objects = {{.shape = Shape::square, .rotation = EulerAngles{0, 90, 0}}};
  scene.lights = {{.type = LightType::ambient}};
  scene.render.samples = 1024;
  scene.camera.aperture = 0.4;
  EXPECT_EQ(light_of(scene).r, 0);
  // The edge then lies half a radius from the middle of the circle of confusion, and cuts off this much of it.
  scene.camera.focus = 10;
  EXPECT_NEAR(light_of(scene).r, 0.1955, 0.005);
}

}  // namespace
}  // namespace raydial
