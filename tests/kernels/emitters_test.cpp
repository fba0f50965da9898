#include <numbers>

#include "render/prepare.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// Glowing copies of one ball of triangles, in a row along x.
Scene glowing_copies(int rings, const std::vector<Vec3>& scales) {
  Scene scene = looking({0, -3, 5}, {0, -4, 0});
  scene.render.indirect = Indirect::path;
  scene.materials["lamp"] = {.color = Color(0), .specular = 0, .emission = Color(1)};
  const auto mesh = std::make_shared<Mesh>(ball_mesh(rings, false));
  for (const Vec3& scale : scales) {
    const Vec3 position(9 * scene.objects.size(), 0, 0);
    scene.objects.push_back(
        {.shape = Shape::mesh, .position = position, .scale = scale, .material = "lamp", .mesh = mesh});
  }
  return scene;
}

std::size_t count_face_tables(const Scene& scene) {
  const auto prepared = render::prepare(std::make_shared<Scene>(scene), nullptr);
  const EmissiveSurfaces emissive(scene, *prepared->geometry, *prepared->materials, prepared->region(), false);
  std::set<const void*> tables;
  for (const auto& instance : emissive.instances()) tables.insert(instance.faces.get());
  return tables.size();
}

TEST(Emitters, ShareAMeshsTableAmongCopiesThatAreStretchedAlike) {
  EXPECT_EQ(count_face_tables(glowing_copies(8, {Vec3(1), Vec3(2), {-3, 3, 3}, Vec3(0.1)})), 1);
  EXPECT_EQ(count_face_tables(glowing_copies(8, {{1, 0.1, 1}, {3, 0.3, 3}, Vec3(1)})), 2);
}

TEST(Emitters, WeighEachCopyByItsTrueAreaEvenWithTheTableOfAnother) {
  // So many faces that the last copies get no tables of their own.
  std::vector<Vec3> scales(12, {2, 1e-3, 3});
  scales.front() = Vec3(1);
  Scene scene = glowing_copies(100, scales);
  scene.world.section = Section{.normal = {0, 0, 1}};
  const auto prepared = render::prepare(std::make_shared<Scene>(scene), nullptr);
  const EmissiveSurfaces emissive(scene, *prepared->geometry, *prepared->materials, prepared->region(), false);
  EXPECT_EQ(emissive.instances().back().faces, emissive.instances().front().faces);
  constexpr int draws = 100'000;  // Enough for a standard error of 0.4%.
  double last_area = 0;
  double whole_area = 0;
  for (int i = 0; i < draws; ++i) {
    last_area += emissive.draw_on(emissive.instances().back(), (i + 0.5) / draws).area / draws;
    whole_area += emissive.draw((i + 0.5) / draws).area / draws;
  }
  // The section leaves half of both sides of each ellipse, and half of the ball.
  EXPECT_NEAR(last_area / std::numbers::pi, 6, 0.06);
  EXPECT_NEAR(whole_area / std::numbers::pi, 11 * 6 + 2, 0.68);
}

TEST(Emitters, LightAFloorAlikeAsCopiesAndAsMeshesOfTheirOwn) {
  Scene scene = glowing_copies(8, {Vec3(1), {3, 0.5, 1}, Vec3(2.5)});
  scene.render.size = {16, 16};
  scene.render.samples = 64;
  scene.objects.push_back({.shape = Shape::plane, .position = {0, -4, 0}});
  const double as_copies = light_of(scene).r;
  for (Object& object : std::span(scene.objects).first(3)) object.mesh = std::make_shared<Mesh>(*object.mesh);
  EXPECT_NEAR(light_of(scene).r, as_copies, 0.005 * as_copies);
  EXPECT_GT(as_copies, 0.06);  // The ball above gives a sixteenth by itself.
}

}  // namespace
}  // namespace raydial
