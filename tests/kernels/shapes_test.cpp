#include "support/reference.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using enum Shape;

struct Case {
  const char* name;
  Object object;
  Vec3 from;
  Vec3 direction;
  double distance;  ///< 0 for a miss.
  Vec3 normal;
};

const double root_half = std::sqrt(0.5);
const Vec3 cone_side = glm::normalize(Vec3(2, 1, 0));

class Shapes : public testing::TestWithParam<Case> {};

TEST_P(Shapes, AreHitWhereTheyAreOnPaper) {
  const Case& c = GetParam();
  Scene scene = looking(c.from, c.from + c.direction);
  scene.objects = {c.object};
  const auto hit = explained(scene).first.hit;
  ASSERT_EQ(hit.has_value(), c.distance > 0);
  if (!hit) return;
  EXPECT_NEAR(hit->distance, c.distance, 1e-4);
  EXPECT_THAT(hit->normal, near(c.normal));
}

INSTANTIATE_TEST_SUITE_P(
    , Shapes,
    testing::Values(
        Case{"sphere", {}, {0.6, 0, 5}, {0, 0, -1}, 4.2, {0.6, 0, 0.8}},
        Case{"sphere_from_inside", {}, {0, 0, 0}, {1, 0, 0}, 1, {-1, 0, 0}},
        Case{"sphere_behind", {}, {0, 0, 5}, {0, 0, 1}, 0, {}},
        Case{"ellipsoid", {.scale = {2, 1, 1}}, {1.2, 5, 0}, {0, -1, 0}, 4.2, glm::normalize(Vec3(0.3, 0.8, 0))},
        Case{"plane_from_below", {plane}, {9, -3, 0}, {0, 3, 4}, 5, {0, -1, 0}},
        Case{"plane_alongside", {plane}, {0, 1, 0}, {1, 0, 0}, 0, {}},
        Case{"square_corner", {square}, {0.99, 2, -0.99}, {0, -1, 0}, 2, {0, 1, 0}},
        Case{"disk_has_no_corner", {disk}, {0.8, 2, 0.8}, {0, -1, 0}, 0, {}},
        Case{"disk_pitched",
             {.shape = disk, .rotation = EulerAngles{0, 90, 0}},
             {0.7, 0.7, 3},
             {0, 0, -1},
             3,
             {0, 0, 1}},
        Case{"cylinder_side", {cylinder}, {5, 0.9, 0}, {-1, 0, 0}, 4, {1, 0, 0}},
        Case{"cylinder_cap", {cylinder}, {0.5, 4, 0}, {0, -1, 0}, 3, {0, 1, 0}},
        Case{"cylinder_cap_from_inside", {cylinder}, {0, 0, 0}, {0, 1, 0}, 1, {0, -1, 0}},
        Case{"tube_along_its_axis", {.shape = cylinder, .caps = false}, {0.5, 4, 0}, {0, -1, 0}, 0, {}},
        Case{"tube_inner_wall", {.shape = cylinder, .caps = false}, {-1, 2, 0}, {1, -1, 0}, 4 * root_half, {-1, 0, 0}},
        Case{"cone_side", {cone}, {5, 0, 0}, {-1, 0, 0}, 4.5, cone_side},
        Case{"cone_base", {cone}, {0.9, -3, 0}, {0, 1, 0}, 2, {0, -1, 0}},
        Case{"cone_has_no_upper_half", {cone}, {5, 1.5, 0}, {-1, 0, 0}, 0, {}},
        Case{"open_cone_from_inside", {.shape = cone, .caps = false}, {0.5, -3, 0}, {0, 1, 0}, 3, -cone_side},
        Case{"box", {.shape = box, .size = {2, 4, 6}}, {0.5, 1.5, 9}, {0, 0, -1}, 6, {0, 0, 1}},
        Case{"box_from_inside", {box}, {0, 0, 0}, {-1, 0, 0}, 1, {1, 0, 0}},
        Case{"box_turned",
             {.shape = box, .rotation = EulerAngles{45, 0, 0}},
             {0.5, 0, 5},
             {0, 0, -1},
             5.5 - 2 * root_half,
             {root_half, 0, root_half}},
        Case{"torus_rim", {torus}, {5, 0, 0}, {-1, 0, 0}, 3.75, {1, 0, 0}},
        Case{"torus_top", {torus}, {0, 3, 1.15}, {0, -1, 0}, 2.8, {0, 0.8, 0.6}},
        Case{"torus_from_its_hole", {torus}, {0, 0.15, 0}, {1, 0, 0}, 0.8, {-0.8, 0.6, 0}},
        Case{"torus_along_its_axis", {torus}, {0, 3, 0}, {0, -1, 0}, 0, {}},
        Case{"torus_from_inside", {torus}, {1, 0, 0}, {0, 0, 1}, 0.75, {-0.8, 0, -0.6}},
        Case{"torus_stretched", {.shape = torus, .scale = {1, 4, 1}, .radius = 2}, {2, 3, 0}, {0, -1, 0}, 2, {0, 1, 0}},
        Case{"thick_torus_has_no_inner_wall", {.shape = torus, .tube_radius = 2}, {0, 0, 0}, {1, 0, 0}, 3, {-1, 0, 0}},
        Case{"triangle_from_behind", {triangle}, {0, 0.5, -2}, {0, 0, 1}, 2, {0, 0, -1}},
        Case{"triangle_missed", {triangle}, {0.6, 0.6, 2}, {0, 0, -1}, 0, {}}),
    [](const auto& tested) { return tested.param.name; });

TEST(Pictures, AgreeWithADoublePrecisionReference) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const Scene scene = random_scene(seed, false);
    EXPECT_GT(share_alike(Renderer(scene).render(), draw_reference(scene), 1), 0.999) << "seed " << seed;
  }
}

TEST(Pictures, OfACrowdAgreeWithTheReference) {
  Scene scene = random_scene(1, false);
  Dice dice(2);
  for (int i = 0; i < 1500; ++i) {
    scene.objects.push_back({.position = dice.vector(-2, 2), .color = dice.vector(0, 1), .radius = 0.09});
  }
  EXPECT_GT(share_alike(Renderer(scene).render(), draw_reference(scene), 1), 0.999);
}

TEST(Pictures, AreTheSameOnEverySimdTarget) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    Scene scene = random_scene(seed, true);
    scene.render.indirect = seed % 2 == 0 ? Indirect::occlusion : Indirect::path;
    scene.render.transfer = static_cast<Transfer>(seed % 3);
    const Image narrowest = Renderer(scene, {.simd = available_simd().back()}).render();
    for (const Simd simd : available_simd()) {
      EXPECT_GT(share_alike(Renderer(scene, {.simd = simd}).render(), narrowest, 1), 0.998);
    }
  }
}

TEST(Pictures, AreTheSameAtAnyScaleAndFarFromTheOrigin) {
  for (const auto& [factor, shift] : {std::pair(0.001, 0.0), std::pair(10000.0, 0.0), std::pair(1.0, 5e6)}) {
    for (unsigned seed = 0; seed < 4; ++seed) {
      Scene scene = random_scene(seed, true);
      const Image original = Renderer(scene).render();
      scene.camera.position = scene.camera.position * factor + shift;
      scene.camera.look_at = Vec3(shift);
      for (Object& object : scene.objects) {
        std::tie(object.position, object.scale) = std::pair(object.position * factor + shift, object.scale * factor);
      }
      for (Light& light : scene.lights) {
        light.position = light.position * factor + shift;
        light.radius *= light.type == LightType::directional ? 1 : factor;
        light.intensity *= light.falloff == Falloff::square ? factor * factor : 1;
      }
      EXPECT_GT(share_alike(Renderer(scene).render(), original, 1), 0.999) << factor << " seed " << seed;
    }
  }
}

TEST(Shadows, LeaveNoAcneOnAHugeSphere) {
  Scene scene = looking({0, 2, 0}, {0, 0, -8});
  scene.camera.fov = 20;
  scene.render = {.size = {96, 64}, .samples = 1, .view = RenderView::shadows};
  scene.lights = {{.position = {5, 20, 0}}};
  scene.objects = {{.position = {0, -1000, 0}, .radius = 1000}};
  scene.world.sky = Color(1);
  EXPECT_THAT(Renderer(scene).render().pixels, testing::Each(Pixel{255, 255, 255}));
}

TEST(Shadows, DoNotLeakIntoClosedShapesOrBetweenTriangles) {
  const auto ball = std::make_shared<Mesh>(ball_mesh(12, false));
  Scene loose_triangles;
  for (const glm::uvec3& face : ball->faces) {
    loose_triangles.objects.push_back(
        {.shape = triangle,
         .points = {Vec3(ball->points[face.x]), Vec3(ball->points[face.y]), Vec3(ball->points[face.z])}});
  }
  for (const auto& objects : {std::vector<Object>{{box}},
                              {{cylinder}},
                              {{cone}},
                              {{sphere}},
                              {{.shape = mesh, .mesh = ball}},
                              loose_triangles.objects}) {
    Scene scene = looking({0, -0.3, 0}, {1, 0.5, 1});
    scene.camera.fov = 140;
    scene.render.size = {120, 120};
    scene.world.sky = Color(1);
    scene.lights = {{.position = {-5, -4, -5}}, {.position = {5, 9, 5}}};
    scene.objects = objects;
    EXPECT_EQ(light_of(scene), Color(0)) << static_cast<int>(objects[0].shape);
  }
}

TEST(Shadows, OnACoarseSmoothBallAreNotFaceted) {
  Scene scene = looking({0, 0, 5}, Vec3(0));
  scene.camera.fov = 20;
  scene.render.size = {100, 100};
  scene.lights = {{.type = LightType::directional, .direction = {-1, -0.3, -0.1}}};
  scene.objects = {{.shape = mesh, .mesh = std::make_shared<Mesh>(ball_mesh(8, true))}};
  const Image shadowed = Renderer(scene).render();
  scene.render.shadows = false;
  EXPECT_GT(share_alike(shadowed, Renderer(scene).render(), 10), 0.999);
}

}  // namespace
}  // namespace raydial
