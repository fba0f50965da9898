// Light through panes, glass in glass, and surfaces that lie in one place.
#include "image/texture.hpp"
#include "materials/materials.hpp"
#include "scene/assets.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

Material clear_glass(double ior = 1.5, double thickness = 1) {
  return {.transmission = 1, .ior = ior, .model = MaterialModel::pbr, .roughness = 0, .thickness = thickness};
}

/// A cube from -1 to 1.
std::shared_ptr<Mesh> cube_of_triangles() {
  auto mesh = std::make_shared<Mesh>();
  for (int i = 0; i < 8; ++i) mesh->points.emplace_back(Bounds{Vec3(-1), Vec3(1)}.corner(i));
  mesh->faces = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                 {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
  return mesh;
}

/// A spot of a floor, under a glowing square at a height of 4.
Scene under_a_panel(double side, double aside = 0) {
  Scene scene = looking({0, 1, 0}, {0, 0, 0.001});
  scene.render = {.size = {16, 16}, .samples = 32, .indirect = Indirect::path};
  scene.world.sky = Color(0);
  scene.materials["default"].color = Color(0.1);
  scene.materials["lamp"] = {.color = Color(0), .emission = Color(500 / (side * side))};
  scene.materials["glass"] = clear_glass();
  scene.objects = {{Shape::plane},
                   {.shape = Shape::square, .position = {aside, 4, 0}, .material = "lamp", .side = side}};
  return scene;
}

Scene with_more(Scene scene, const std::vector<Object>& more) {
  scene.objects.insert(scene.objects.end(), more.begin(), more.end());
  return scene;
}

/// Nine pixels in ten keep that share of their light to within 2%, so the glass adds no grain.
void expect_clean_share(const Scene& bare, const std::vector<Object>& glass, double share) {
  const LinearImage open = Renderer(bare).render_linear();
  const LinearImage glazed = Renderer(with_more(bare, glass)).render_linear();
  std::vector<float> shares;
  for (std::size_t i = 0; i < open.pixels.size(); ++i) {
    ASSERT_GT(open.pixels[i].g, 0.01);
    shares.push_back(glazed.pixels[i].g / open.pixels[i].g);
  }
  std::ranges::sort(shares);
  EXPECT_NEAR(shares[shares.size() / 20], share, 0.02);
  EXPECT_NEAR(shares[shares.size() * 19 / 20], share, 0.02);
  EXPECT_NEAR(shares[shares.size() / 2], share, 0.01);
}

const Object glass_sheet{.shape = Shape::square, .position = {0, 2, 0}, .material = "glass", .side = 30};
const Object glass_slab{.shape = Shape::box, .position = {0, 2, 0}, .material = "glass", .size = {30, 0.02, 30}};

TEST(Panes, LetASmallLightThroughCleanly) {
  Scene panel = under_a_panel(0.05);
  panel.materials["default"].color = Color(0.01);  // So that next to nothing comes back from under the pane.
  Scene sun = panel;
  auto sky = std::make_shared<LinearImage>(Size{256, 128});
  std::ranges::fill(sky->pixels, glm::vec3(0));
  sky->pixels[8 * 256 + 77] = glm::vec3(1e5F);
  sun.assets = std::make_shared<Assets>(Assets{.environments = {{"sun", sky}}});
  sun.lights = {{.type = LightType::environment, .file = "sun"}};
  sun.objects.pop_back();
  const Object mesh{.shape = Shape::mesh,
                    .position = {0, 2, 0},
                    .scale = {15, 0.01, 15},
                    .material = "glass",
                    .mesh = cube_of_triangles()};
  for (Scene scene : {panel, sun}) {
    for (const Material& glass : {clear_glass(), Material{.specular = 0, .transmission = 1}}) {
      scene.materials["glass"] = glass;
      expect_clean_share(scene, {glass_sheet}, 0.96);
      expect_clean_share(scene, {glass_slab}, 0.96 * 0.96);
      expect_clean_share(scene, {mesh}, 0.96 * 0.96);
    }
  }
}

TEST(Panes, AreShadesAroundALampToo) {
  Scene scene = under_a_panel(0.05);
  const Vec3 lamp(0, 4, 0);
  expect_clean_share(scene,
                     {{.shape = Shape::difference, .name = "shade", .position = lamp},
                      {.parent = "shade", .material = "glass"},
                      {.parent = "shade", .material = "glass", .radius = 0.95}},
                     0.96 * 0.96);
  auto shell = std::make_shared<Mesh>(ball_mesh(16, false));
  const Mesh outer = *shell;
  for (const glm::vec3& point : outer.points) shell->points.push_back(point * 0.95F);
  for (const glm::uvec3& face : outer.faces) {
    shell->faces.push_back(glm::uvec3(face.x, face.z, face.y) + static_cast<unsigned>(outer.points.size()));
  }
  expect_clean_share(scene, {{.shape = Shape::mesh, .position = lamp, .material = "glass", .mesh = shell}},
                     0.96 * 0.96);
}

TEST(Panes, CountLightOnceAndAsTheBentRaysDo) {
  Scene scene = under_a_panel(6, 2);
  scene.render.size = {64, 64};
  scene.render.samples = 128;
  scene.materials["glass"].attenuation_color = {1, 0.7, 0.5};
  scene.materials["glass"].attenuation_distance = 0.1;
  Object slab = glass_slab;
  slab.size.y = 0.1;
  const Color straight = light_of(with_more(scene, {slab}));
  // As an operand it is no pane, so only the path's own rays get through.
  Object operand = slab;
  operand.parent = "solid";
  const Color bent = light_of(with_more(scene, {{.shape = Shape::union_, .name = "solid"}, operand}));
  EXPECT_THAT(straight / bent, near(Color(1), 0.02));
  scene.render.indirect = Indirect::photons;
  scene.render.samples = 2;
  EXPECT_THAT(light_of(with_more(scene, {slab})) / bent, near(Color(1), 0.06));
}

TEST(Panes, AreNotBallsBlocksOrLenses) {
  const auto ball = std::make_shared<Mesh>(ball_mesh(16, true));
  for (Object object : {Object{Shape::sphere},
                        {Shape::box},
                        {Shape::cylinder},
                        {.shape = Shape::sphere, .scale = {1, 0.02, 1}},
                        {.shape = Shape::mesh, .scale = {1, 0.02, 1}, .mesh = ball},
                        {.shape = Shape::mesh, .position = {0, 4, 0}, .mesh = ball},
                        {.shape = Shape::mesh, .mesh = cube_of_triangles()}}) {
    object.material = "glass";
    const Scene scene = with_more(under_a_panel(0.1), {object});
    EXPECT_FALSE(Materials(scene, build_geometry(scene, nullptr)).glass.has_panes());
  }
}

/// Looks along -z at a small white square in the dark.
Scene towards_a_white_spot() {
  Scene scene = looking({0, 0, 5}, Vec3(0));
  scene.render = {.size = {32, 32}, .samples = 16, .bounces = 12};
  scene.world.sky = Color(0);
  scene.materials["white"] = {.color = Color(0), .emission = Color(1)};
  scene.materials["glass"] = clear_glass();
  scene.materials["water"] = clear_glass(4 / 3.0);
  scene.objects = {{.shape = Shape::box, .position = {0, 0, -5}, .material = "white", .size = Vec3(0.1)}};
  return scene;
}

TEST(NestedGlass, HasOneBoundaryWhereSolidsTouchOrOverlap) {
  const double passed = (1 - 0.04) * (1 - 1 / 289.0) * (1 - 1 / 49.0);
  for (const Indirect method : {Indirect::none, Indirect::radiosity, Indirect::photons, Indirect::path}) {
    for (const double overlap : {0.0, 0.01}) {
      for (const Shape shape : {Shape::box, Shape::mesh}) {
        Scene scene = towards_a_white_spot();
        if (method != Indirect::none && method != Indirect::path && (overlap > 0 || shape == Shape::mesh)) continue;
        scene.render.indirect = method;
        if (method != Indirect::path) scene.render.samples = 1;
        const auto mesh = shape == Shape::mesh ? cube_of_triangles() : nullptr;
        EXPECT_THAT(light_of(with_more(
                        scene, {{.shape = shape, .position = {0, 0, 1}, .material = "glass", .mesh = mesh},
                                {.shape = shape, .position = {0, 0, overlap - 1}, .material = "water", .mesh = mesh}})),
                    near(Color(passed), 0.012));
      }
    }
  }
}

TEST(NestedGlass, BendsByTheRatioOfTheIndicesEvenIfTheCameraIsInside) {
  Scene scene = looking({0, 0.7, 5}, {0, 0.7, 0});
  scene.world.sky = Color(1);
  scene.world.ground = Color(0);
  scene.materials["default"] = clear_glass(1.5);
  scene.objects = {{Shape::sphere}};
  const Color in_air = light_of(scene);
  ASSERT_LT(in_air.g, 0.35);
  scene.materials["default"].ior = 1.5 * 1.1;
  scene.materials["water"] = clear_glass(1.1);
  scene.objects.push_back({.material = "water", .radius = 300});
  EXPECT_THAT(light_of(scene), near(in_air, 0.005));
}

TEST(NestedGlass, IsDimmedByWhatEachStretchIsIn) {
  Scene scene = towards_a_white_spot();
  scene.materials["water"].attenuation_color = {1, 0.5, 1};
  scene.materials["water"].attenuation_distance = 1;
  scene.materials["ice"] = clear_glass(4 / 3.0);
  scene = with_more(scene, {{.material = "water"}, {.material = "ice", .radius = 0.5}});
  EXPECT_THAT(light_of(scene), near(Color(1, 0.5, 1) * std::pow(48 / 49.0, 2), 0.003));
}

TEST(NestedGlass, OfOneSubstanceCannotBeSeenNorCastsAShadow) {
  Scene scene = looking({0, 4, 5}, Vec3(0));
  scene.camera.fov = 30;
  scene.render.size = {32, 32};
  scene.materials["glass"] = scene.materials["same"] = clear_glass();
  scene.materials["glass"].color = scene.materials["same"].color = {1, 0.8, 0.6};
  scene.lights = {{.type = LightType::directional, .direction = {1, -1, 0}}};
  scene.objects = {{.shape = Shape::plane, .position = {0, -1.1, 0}}, {.material = "glass"}};
  EXPECT_GT(share_alike(Renderer(scene).render(),
                        Renderer(with_more(scene, {{.material = "same", .radius = 0.6}})).render(), 2),
            0.99);
}

TEST(NestedGlass, TakesAnIndexBelowOneAsRelative) {
  Scene scene = towards_a_white_spot();
  scene.materials["bubble"] = clear_glass(1 / 1.5);
  const auto with_bubble = [&] {
    return light_of(with_more(scene, {{.shape = Shape::box, .material = "glass"},
                                      {.shape = Shape::box, .material = "bubble", .size = Vec3(1)}}));
  };
  EXPECT_THAT(with_bubble(), near(Color(std::pow(0.96, 4)), 0.003));
  scene.materials["bubble"].ior = 1;
  EXPECT_THAT(with_bubble(), near(Color(std::pow(0.96, 4)), 0.003));
}

TEST(RoughGlass, BlursMoreTheHigherItsIndexAndNotAtAllAtOne) {
  for (const Object& tile : {glass_sheet, glass_slab}) {
    const auto seen = [&](double ior) {
      Scene scene = with_more(under_a_panel(0.3), {tile});
      scene.camera.look_at = {0, 4, 0.001};
      scene.render.samples = 64;
      scene.materials["lamp"].emission = Color(1);
      scene.materials["glass"] = clear_glass(ior);
      scene.materials["glass"].roughness = 0.4;
      return light_of(scene).g;
    };
    EXPECT_NEAR(seen(1), 1, 1e-3);
    EXPECT_GT(seen(1.1), 1.5 * seen(1.33));
    EXPECT_GT(seen(1.33), 1.5 * seen(1.76));
  }
}

TEST(Anisotropy, TurnsCounterClockwiseAndAddsToItsMap) {
  // Seen from above, with the tangent along x, counter-clockwise is towards -z.
  const auto highlight = [](double rotation, std::optional<double> in_map, double lamp_angle) {
    Scene scene = looking({0, 5, 0}, {0, 0, 1e-4});
    Material& metal = scene.materials["default"] = {.model = MaterialModel::pbr,
                                                    .metallic = 1,
                                                    .roughness = 0.1,
                                                    .anisotropy_strength = 0.5,
                                                    .anisotropy_rotation = rotation};
    if (in_map) {
      const auto level = [](double value) { return static_cast<std::uint8_t>(std::lround(127.5 + 127.5 * value)); };
      Image image({1, 1});
      image.pixels[0] = {
          .b = 255, .g = level(std::sin(glm::radians(*in_map))), .r = level(std::cos(glm::radians(*in_map)))};
      metal.anisotropy_map = "map";
      const TextureKey key =
          texture_key(metal, *std::ranges::find(map_slots, &Material::anisotropy_map, &MapSlot::file));
      scene.assets =
          std::make_shared<Assets>(Assets{.textures = {{key, std::make_shared<image::Texture>(image, key.use)}}});
    }
    scene.objects = {{.shape = Shape::mesh,
                      .mesh = std::make_shared<Mesh>(Mesh{.points = {{-1, 0, 1}, {3, 0, 1}, {-1, 0, -3}},
                                                          .faces = {{0, 1, 2}},
                                                          .normals = {3, {0, 1, 0}},
                                                          .uvs = {{0, 0}, {1, 0}, {0, 1}},
                                                          .tangents = {3, {1, 0, 0, 1}}})}};
    const double angle = glm::radians(lamp_angle);
    scene.lights = {{.type = LightType::directional, .direction = {-std::cos(angle), -2, std::sin(angle)}}};
    return light_of(scene).g;
  };
  const double along = highlight(0, {}, 0);
  EXPECT_NEAR(highlight(30, {}, 30) / along, 1, 0.02);
  EXPECT_NEAR(highlight(0, 30, 30) / along, 1, 0.02);
  EXPECT_NEAR(highlight(20, 10, 30) / along, 1, 0.02);
  EXPECT_LT(highlight(30, {}, -30) / along, 0.01);
}

TEST(Decals, NeitherFightWithTheirWallNorHideNorShadeIt) {
  for (const Shape shape : {Shape::square, Shape::plane, Shape::sphere, Shape::mesh}) {
    for (const double opacity : {0.0, 0.5, 0.999}) {
      Scene scene = looking({0.4, 3, 1.3}, Vec3(0));
      scene.camera.fov = 10;
      scene.render = {.size = {32, 32}, .samples = 16};
      scene.lights = {{.type = LightType::directional, .direction = {-0.3, -1, -0.4}}};
      const Object wall{.shape = shape,
                        .rotation = AxisAngle{{1, 0.2, 0.3}, 17},
                        .mesh = shape == Shape::mesh ? cube_of_triangles() : nullptr};
      scene.objects = {wall};
      const double lit = light_of(scene).g;
      ASSERT_GT(lit, 0.3);
      scene.materials["default"].color = {0, 1, 0};
      scene.materials["decal"] = {.color = {1, 0, 0}, .specular = 0, .alpha = Alpha::blend, .opacity = opacity};
      Object decal = wall;
      decal.material = "decal";
      if (shape == Shape::plane) decal.shape = Shape::square;
      for (const auto& objects : {std::vector{wall, decal}, {decal, wall}}) {
        scene.objects = objects;
        EXPECT_THAT(light_of(scene), near(Color(opacity, 1 - opacity, 0) * lit, 0.01)) << static_cast<int>(shape);
      }
    }
  }
}

TEST(Decals, LieOnLargerOnesAndNeedNoHoles) {
  Scene scene = looking({0.4, 3, 1.3}, Vec3(0));
  scene.camera.fov = 5;
  scene.render = {.size = {32, 32}, .samples = 16, .view = RenderView::albedo};
  scene.materials["default"].color = {0, 1, 0};
  scene.materials["poster"] = {.color = {0, 0, 1}, .alpha = Alpha::blend};
  scene.materials["stain"] = {.color = {1, 0, 0}, .alpha = Alpha::blend, .opacity = 0.5};
  const AxisAngle turn{{1, 0.2, 0.3}, 17};
  scene.objects = {{.shape = Shape::square, .rotation = turn, .material = "stain", .side = 1},
                   {.shape = Shape::square, .rotation = turn, .material = "stain", .side = 1.5},
                   {.shape = Shape::square, .rotation = turn, .material = "poster"},
                   {.shape = Shape::square, .rotation = turn, .side = 8}};
  EXPECT_THAT(light_of(scene), near({0.75, 0, 0.25}, 0.015));
}

TEST(Cameras, DoNotSeeTheSurfaceThatTheyLieOn) {
  const Mat3 turn = glm::mat3_cast(glm::angleAxis(0.7, glm::normalize(Vec3(1, 2, 3))));
  for (const Shape shape : {Shape::sphere, Shape::box, Shape::cylinder, Shape::plane, Shape::mesh}) {
    const Vec3 outward = turn * (shape == Shape::plane ? Vec3(0, 1, 0) : Vec3(1, 0, 0));
    const Vec3 center(0.3, 0.7, -0.2);
    for (const double way : {1, -1}) {
      const Vec3 eye = center + (shape == Shape::plane ? turn[0] : outward) * 1.3;
      Scene scene = looking(eye, eye + way * outward);
      scene.camera.fov = 100;
      scene.render = {.size = {32, 32}, .samples = 1, .view = RenderView::normals};
      scene.objects = {{.shape = shape,
                        .position = center,
                        .rotation = AxisAngle{{1, 2, 3}, glm::degrees(0.7)},
                        .scale = Vec3(1.3),
                        .mesh = shape == Shape::mesh ? cube_of_triangles() : nullptr}};
      const Image on = Renderer(scene).render();
      scene.camera.position += way * 1e-4 * outward;
      EXPECT_GT(share_alike(on, Renderer(scene).render(), 2), 0.995) << static_cast<int>(shape) << ", " << way;
    }
  }
}

}  // namespace
}  // namespace raydial
