// What makes a bare part look finished: box projection, rounded edges, smooth facets, and presets that fit any size.
#include <numbers>

#include "scene/presets.hpp"
#include "scene/transform.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// Loose triangles with no normals and no coordinates, as an STL file has: a prism about y, from -1 to 1, whose sides
/// are 1 from its axis. With four it is a cube.
Object bare_prism(int sides, float scale = 1) {
  Mesh mesh;
  const auto rim = [&](int side, float y) {
    const double angle = (2 * (side % sides) + 1) * std::numbers::pi / sides;
    const double radius = 1 / std::cos(std::numbers::pi / sides);
    return glm::vec3(radius * std::sin(angle), y, radius * std::cos(angle));
  };
  for (int i = 0; i < sides; ++i) {
    for (const glm::vec3& point :
         {rim(i, -1), rim(i + 1, -1), rim(i + 1, 1), rim(i, -1), rim(i + 1, 1), rim(i, 1), rim(i, 1), rim(i + 1, 1),
          glm::vec3(0, 1, 0), rim(i + 1, -1), rim(i, -1), glm::vec3(0, -1, 0)}) {
      mesh.points.push_back(point * scale);
    }
  }
  for (unsigned i = 0; i < mesh.points.size(); i += 3) mesh.faces.emplace_back(i, i + 1, i + 2);
  return {.shape = Shape::mesh, .mesh = std::make_shared<Mesh>(mesh)};
}

Color seen_from(Scene scene, RenderView view, const Vec3& point, const Vec3& side) {
  scene.camera = looking(point + 5.0 * side + Vec3(1e-3, 0, 2e-3), point).camera;
  scene.render = looking(side, Vec3(0)).render;
  scene.render.view = view;
  return light_of(scene);
}

Vec3 normal_at(const Scene& scene, const Vec3& point, const Vec3& side) {
  return 2.0 * seen_from(scene, RenderView::normals, point, side) - 1.0;
}

class BoxProjection : public testing::Test {
 protected:
  /// `shade` is given u and v.
  void lay(std::string Material::*slot, const std::string& key, const std::function<Pixel(double, double)>& shade) {
    Image image({256, 256});
    for (int y = 0; y < 256; ++y) {
      for (int x = 0; x < 256; ++x) image.at(x, y) = shade((x + 0.5) / 256, 1 - (y + 0.5) / 256);
    }
    save_image(image, folder / "map.png");
    scene.materials["default"].*slot = (folder / "map.png").string() + (key == "texture" ? "#linear" : "");
    scene.materials["default"].mappings[key] = {.projection = MapProjection::box, .size = 0.5};
  }

  void lay_coordinates() {
    lay(&Material::texture, "texture", [](double u, double v) { return Pixel{.g = level(v), .r = level(u)}; });
  }

  static std::uint8_t level(double share) { return static_cast<std::uint8_t>(std::lround(255 * share)); }

  [[nodiscard]] Color color_at(const Vec3& point, const Vec3& side) const {
    return seen_from(scene, RenderView::albedo, point, side);
  }

  static constexpr std::array<std::array<Vec3, 3>, 6> sides{{{Vec3(0, 0, 1), Vec3(1, 0, 0), Vec3(0, 1, 0)},
                                                             {Vec3(0, 0, -1), Vec3(-1, 0, 0), Vec3(0, 1, 0)},
                                                             {Vec3(1, 0, 0), Vec3(0, 0, -1), Vec3(0, 1, 0)},
                                                             {Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 1, 0)},
                                                             {Vec3(0, 1, 0), Vec3(1, 0, 0), Vec3(0, 0, -1)},
                                                             {Vec3(0, -1, 0), Vec3(1, 0, 0), Vec3(0, 0, 1)}}};
  TempFolder folder;
  Scene scene{.objects = {bare_prism(4)}};
};

TEST_F(BoxProjection, ShowsThePictureUprightAndUnmirroredOnEverySideAtItsSize) {
  lay_coordinates();
  for (const MaterialModel model : {MaterialModel::phong, MaterialModel::pbr}) {
    scene.materials["default"].model = model;
    for (const auto& [out, right, top] : sides) {
      EXPECT_THAT(color_at(out + 0.6 * right + 0.35 * top, out), near({0.2, 0.7, 0}, 0.01));
    }
  }
}

TEST_F(BoxProjection, FollowsTheObjectAndTheUpAxis) {
  lay_coordinates();
  scene.objects[0].position = {7, 0, 0};
  scene.objects[0].scale = Vec3(2);
  scene.objects[0].rotation = EulerAngles{90, 0, 0};
  EXPECT_THAT(color_at({9, 0.7, -1.2}, {1, 0, 0}), near({0.2, 0.7, 0}, 0.01));
  scene.objects = {{Shape::box}};
  scene.world.up = Up::z;
  EXPECT_THAT(color_at({0.6, -1, 0.35}, {0, -1, 0}), near({0.2, 0.7, 0}, 0.01));
}

TEST_F(BoxProjection, FadesFromSideToSideOnACurve) {
  lay_coordinates();
  scene.objects = {{Shape::cylinder}};
  const Vec3 out = glm::normalize(Vec3(1, 0, 1));
  // One side has u = 1.414, and the other -1.414.
  EXPECT_THAT(color_at(out + Vec3(0, 0.35, 0), out), near({0.5, 0.7, 0}, 0.01));
}

TEST_F(BoxProjection, TurnsNormalMapsAndBumpsWithEachSide) {
  lay(&Material::normal_map, "normal_map", [](double, double) { return Pixel{level(0.9), level(0.68), level(0.74)}; });
  for (const auto& [out, right, top] : sides) {
    EXPECT_THAT(normal_at(scene, out + 0.1 * right, out), near(0.8 * out + 0.48 * right + 0.36 * top, 0.01));
  }
  scene.materials["default"] = {.bump_height = 0.25};
  lay(&Material::bump_map, "bump_map", [](double u, double) { return Pixel{level(u), level(u), level(u)}; });
  for (const auto& [out, right, top] : sides) {
    EXPECT_THAT(normal_at(scene, out + 0.1 * right, out), near(glm::normalize(out - 0.5 * right), 0.01));
  }
}

TEST(RoundedEdges, HaveTheNormalsOfAFilletOnMeshesAndShapes) {
  Object stretched = bare_prism(4, 100);
  stretched.scale = {0.01, -0.01, 0.01};
  for (const Object& object : {bare_prism(4), stretched, Object{Shape::box}}) {
    Scene scene{.objects = {object}};
    scene.materials["default"].edge_radius = 0.2;
    const auto on_top = [&](double x, double z) { return normal_at(scene, {x, 1, z}, {0, 1, 0}); };
    EXPECT_THAT(on_top(0.79, 0.3), near({0, 1, 0}));
    EXPECT_THAT(on_top(0.9, 0.3), near(glm::normalize(Vec3(0.5, 1, 0)), 0.01));
    EXPECT_THAT(on_top(0.999, -0.999), near(glm::normalize(Vec3(1, 1, -1)), 0.01));
    EXPECT_THAT(normal_at(scene, {1, 0.999, 0.3}, {1, 0, 0}), near(on_top(0.999, 0.3), 0.01));
    scene.materials["default"].edge_radius = 0;
    EXPECT_THAT(on_top(0.999, 0.3), near({0, 1, 0}));
  }
}

TEST(RoundedEdges, FollowACombinedSolidAndNotItsHiddenFaces) {
  Scene scene{.objects = {{.shape = Shape::union_, .name = "step"},
                          {.shape = Shape::box, .parent = "step"},
                          {.shape = Shape::box, .parent = "step", .position = {1.5, -0.5, 0}, .size = {2, 1, 2}}}};
  scene.materials["default"].edge_radius = 0.2;
  EXPECT_THAT(normal_at(scene, {1.1, 0, 0}, {0, 1, 0}), near(glm::normalize(Vec3(0.5, 1, 0)), 0.01));
  EXPECT_THAT(normal_at(scene, {0.95, -0.5, 1}, {0, 0, 1}), near({0, 0, 1}));
}

TEST(RoundedEdges, DoNotShowThroughAThinWall) {
  Mesh mesh = *bare_prism(4).mesh;
  const Mesh hollow = *bare_prism(4, 0.5F).mesh;
  const auto first = static_cast<unsigned>(mesh.points.size());
  for (const glm::vec3& point : hollow.points) mesh.points.push_back(point + glm::vec3(0, 0.44F, 0));
  for (const glm::uvec3& face : hollow.faces) mesh.faces.push_back(glm::uvec3(face.x, face.z, face.y) + first);
  Scene scene{.objects = {{.shape = Shape::mesh, .mesh = std::make_shared<Mesh>(mesh)}}};
  scene.materials["default"].edge_radius = 0.2;
  for (const double x : {0.4, 0.5, 0.6}) EXPECT_THAT(normal_at(scene, {x, 1, 0}, {0, 1, 0}), near({0, 1, 0}));
}

TEST(Facets, AreSmoothUnderAPresetWhileEdgesStaySharp) {
  Scene scene{.objects = {bare_prism(24)}};
  const Vec3 point(0.1, 0.3, 1);
  EXPECT_THAT(normal_at(scene, point, {0, 0, 1}), near({0, 0, 1}));
  start_from_preset(scene.materials["default"], "clay");
  EXPECT_THAT(normal_at(scene, point, {0, 0, 1}), near(glm::normalize(Vec3(0.1, 0, 1)), 0.002));
  EXPECT_THAT(normal_at(scene, {0, 1, 0.99}, {0, 1, 0}), near({0, 1, 0}));
}

Image preset_picture(const std::string& name, float scale, const Vec3& offset) {
  Scene scene{.camera = {.position = Vec3(2, 2.5, 4) * double{scale} + offset, .look_at = offset, .fov = 35},
              .render = {.size = {40, 40}, .samples = 1},
              .lights = {{.type = LightType::hemisphere}, {.type = LightType::directional, .direction = {1, -1, -1}}},
              .objects = {bare_prism(4)}};
  scene.world.sky = Color(0.8);
  Mesh mesh = *bare_prism(4, scale).mesh;
  for (glm::vec3& point : mesh.points) point += glm::vec3(offset);
  scene.objects[0].mesh = std::make_shared<Mesh>(mesh);
  start_from_preset(scene.materials["default"], name);
  return Renderer(scene).render();
}

TEST(Presets, LookTheSameInAnyUnitsAndAnywhereInTheFile) {
  for (const Preset& preset : presets()) {
    const std::string name(preset.name);
    const Image usual = preset_picture(name, 1, Vec3(0));
    EXPECT_GT(share_alike(usual, preset_picture(name, 1.0F / 512, Vec3(0)), 2), 0.99) << name;
    EXPECT_GT(share_alike(usual, preset_picture(name, 64, {500, 0, -300}), 2), 0.99) << name;
  }
}

TEST(Presets, OfGlassLeaveTheirColourAfterTheShortestWayThrough) {
  Scene scene = looking({0.1, 0.2, 9}, {0.1, 0.2, 0});
  scene.world.sky = Color(1);
  scene.objects = {bare_prism(4)};
  scene.objects[0].scale = {9, 5, 3};
  start_from_preset(scene.materials["default"], "green-glass");
  scene.materials["default"].ior = 1;
  EXPECT_THAT(light_of(scene), near(scene.materials["default"].attenuation_color, 0.005));
}

TEST(Brushing, RunsOneWayAcrossTheTrianglesOfABareMesh) {
  const auto picture = [](const Object& object) {
    Scene scene{.camera = {.position = {0, 0, 3}, .fov = 50},
                .render = {.size = {32, 32}, .samples = 1},
                .lights = {{.position = {0, 0, 2}}},
                .objects = {object}};
    start_from_preset(scene.materials["default"], "brushed-steel");
    return Renderer(scene).render();
  };
  EXPECT_EQ(share_alike(picture(bare_prism(4)), picture({Shape::box}), 1), 1);
}

}  // namespace
}  // namespace raydial
