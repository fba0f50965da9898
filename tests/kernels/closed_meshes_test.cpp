// Shadow rays pass over some faces of a closed mesh, which must never show.
#include "accel/mesh_bvh.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// A ball with bumps that shade each other.
Mesh lumpy_ball(int rings = 40) {
  Mesh mesh = ball_mesh(rings, false);
  for (glm::vec3& p : mesh.points) p *= 1 + 0.2F * std::sin(7 * p.x) * std::sin(7 * p.y) * std::sin(7 * p.z);
  return mesh;
}

Mesh inside_out(Mesh mesh) {
  for (glm::uvec3& face : mesh.faces) std::swap(face.x, face.y);
  return mesh;
}

Mesh joined(Mesh mesh, const Mesh& other, const glm::vec3& offset, float scale) {
  for (const glm::uvec3& face : other.faces) mesh.faces.push_back(face + static_cast<unsigned>(mesh.points.size()));
  for (const glm::vec3& point : other.points) mesh.points.push_back(point * scale + offset);
  return mesh;
}

Mesh without_first(Mesh mesh, int faces) {
  mesh.faces.erase(mesh.faces.begin(), mesh.faces.begin() + faces);
  return mesh;
}

bool is_closed(const Mesh& mesh) { return !MeshBvh(mesh).cones.empty(); }

/// Holds the picture against one in which a speck inside the mesh makes it count as open.
void expect_the_same_shadows(Scene scene, const Mesh& mesh) {
  const Mesh opened = joined(mesh, {.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .faces = {{0, 1, 2}}}, {}, 1e-6F);
  ASSERT_FALSE(is_closed(opened));
  scene.render.size = {192, 192};
  scene.objects[0].mesh = std::make_shared<Mesh>(opened);
  const Image wanted = Renderer(scene).render();
  scene.objects[0].mesh = std::make_shared<Mesh>(mesh);
  EXPECT_GT(share_alike(Renderer(scene).render(), wanted, 0), 0.9999);
  scene.render.shadows = false;
  EXPECT_LT(share_alike(Renderer(scene).render(), wanted, 0), 0.99);
}

Scene on_a_floor(const Vec3& eye, const Light& light) {
  Scene scene = looking(eye, {0.1, -1, 0});
  scene.camera.fov = 70;
  scene.lights = {light};
  scene.objects = {{.shape = Shape::mesh}, {.shape = Shape::plane, .position = {0, -2, 0}}};
  return scene;
}

TEST(ClosedMeshes, AreKnownByTheirEdges) {
  Mesh mesh = lumpy_ball();
  EXPECT_TRUE(is_closed(mesh));
  EXPECT_TRUE(is_closed(inside_out(mesh)));
  EXPECT_FALSE(is_closed(without_first(mesh, 1)));
  std::swap(mesh.faces[99].x, mesh.faces[99].y);
  EXPECT_FALSE(is_closed(mesh));
}

TEST(ClosedMeshes, CastTheirWholeShadowHoweverTheyAreWoundAndPlaced) {
  const Mesh ball = lumpy_ball();
  const std::array meshes{ball, inside_out(ball), joined(ball, inside_out(ball), {1, 0, 0}, 0.8F),
                          without_first(ball, 3000)};
  Dice dice(1);
  for (int trial = 0; trial < 24; ++trial) {
    SCOPED_TRACE(trial);
    const Vec3 lamp = dice.vector(-3, 3) + Vec3(0, 8, 0);
    const std::array<Light, 3> lights{
        {{.position = lamp}, {.position = lamp, .radius = 1}, {.type = LightType::directional, .direction = -lamp}}};
    Scene scene = on_a_floor({3, 2, 4}, lights[trial % 3]);
    scene.objects[0].scale = dice.vector(0.6, 1.5) * Vec3(trial < 12 ? 1 : -1, 1, 1);
    scene.objects[0].rotation = AxisAngle{dice.vector(-1, 1), dice.between(0, 360)};
    expect_the_same_shadows(scene, meshes[trial % 4]);
  }
}

TEST(ClosedMeshes, KeepLightOutAndIn) {
  const Mesh ball = lumpy_ball();
  const Scene from_inside = on_a_floor({0, 0.3, 0}, {.position = {1, 9, 0}});
  expect_the_same_shadows(from_inside, ball);
  const Scene lantern = on_a_floor({3, 2, 4}, {.position = {2, 0.1, 0}});
  expect_the_same_shadows(lantern, joined(ball, inside_out(ball), {2, 0, 0}, 0.5F));
}

TEST(ClosedMeshes, ShadeTheirInsideWhereTheEyeSeesIt) {
  Scene scene = on_a_floor({3, 2, 4}, {.position = {4, 9, 5}});
  scene.materials["default"].sides = Sides::front;
  expect_the_same_shadows(scene, inside_out(lumpy_ball()));
}

TEST(ClosedMeshes, HaveInnerBallsOnlyWhereTheyAreSolid) {
  const Mesh ball = ball_mesh(100, false);
  const MeshBvh shell(joined(ball, inside_out(ball), {}, 0.5F));
  ASSERT_FALSE(shell.inner_balls.rows.empty());
  EXPECT_GT(shell.inner_balls.rows[0].radius[0], 0.2);
  for (const InnerBalls::Row& row : shell.inner_balls.rows) {
    for (int i = 0; i < InnerBalls::row_size && row.radius[i] > 0; ++i) {
      EXPECT_LT(std::abs(std::hypot(row.center[0][i], row.center[1][i], row.center[2][i]) - 0.75) + row.radius[i],
                0.25);
    }
  }
}

TEST(ClosedMeshes, CastTheSameShadowsWithInnerBalls) {
  const Mesh ball = lumpy_ball(80);
  const Mesh pair = joined(ball, inside_out(ball), {1, 0, 0}, 0.8F);
  ASSERT_FALSE(MeshBvh(pair).inner_balls.rows.empty());
  for (const Light& light : {Light{.position = {1, 9, 0}}, Light{.position = {-2, 6, 1}, .radius = 1},
                             Light{.type = LightType::directional, .direction = {1, -2, 1}}}) {
    Scene scene = on_a_floor({3, 2, 4}, light);
    scene.lights.push_back({.position = {0, -1.5, 0}});  // The mesh lies beyond it.
    scene.objects[0].scale = {1.2, 0.7, -1};
    expect_the_same_shadows(scene, pair);
  }
}

}  // namespace
}  // namespace raydial
