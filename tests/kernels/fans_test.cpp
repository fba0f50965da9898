// Rays that are parallel or meet in a point take a walk of their own, and their own test of a face.
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// The same picture, by rays that do not quite meet.
Scene without_fans(Scene scene) {
  scene.camera.aperture = 1e-9;
  for (Light& light : scene.lights) light.radius = 1e-5;
  return scene;
}

/// Flat in y, from -1 to 1.
std::shared_ptr<Mesh> grid_mesh(unsigned columns, unsigned rows) {
  auto mesh = std::make_shared<Mesh>();
  for (unsigned z = 0; z <= rows; ++z) {
    for (unsigned x = 0; x <= columns; ++x) {
      mesh->points.emplace_back(2.0 * x / columns - 1, 0, 2.0 * z / rows - 1);
      const unsigned own = z * (columns + 1) + x;
      const unsigned next = own + columns + 1;
      if (x < columns && z < rows)
        mesh->faces.insert(mesh->faces.end(), {{own, next, own + 1}, {own + 1, next, next + 1}});
    }
  }
  return mesh;
}

TEST(Fans, SeeWhatOtherRaysSee) {
  Dice dice(3);
  const auto ball = std::make_shared<Mesh>(ball_mesh(12, false));
  for (int trial = 0; trial < 12; ++trial) {
    // Every third has the camera and the lamp in the midst of things.
    const double away = trial % 3 == 0 ? 1 : 9;
    Scene scene = looking(glm::normalize(dice.vector(-1, 1) + Vec3(0, 0.5, 0)) * away, dice.vector(-0.5, 0.5));
    scene.camera.fov = 55;
    if (trial % 4 == 1) scene.camera.projection = Projection::orthographic;
    scene.render.size = {112, 96};
    scene.lights = {{.intensity = 0.5, .position = glm::normalize(dice.vector(-1, 1)) * away},
                    {.type = LightType::directional, .intensity = 0.5, .direction = dice.vector(-1, 1)}};
    scene.objects = {{.shape = Shape::plane, .position = {0, -10, 0}}};
    for (int i = 0; i < 600; ++i) {
      Object object{.position = dice.vector(-3, 3), .scale = dice.vector(0.1, 0.3), .color = dice.vector(0.2, 1)};
      if (i % 20 == 0) {
        object.shape = Shape::mesh;
        object.mesh = ball;
        object.scale *= i % 40 == 0 ? 3 : -3;
        object.rotation = AxisAngle{dice.vector(-1, 1), dice.between(0, 360)};
      }
      scene.objects.push_back(object);
    }
    const Image wanted = Renderer(without_fans(scene)).render();
    for (const Simd simd : available_simd()) {
      EXPECT_GT(share_alike(Renderer(scene, {.simd = simd}).render(), wanted, 1), 0.999)
          << "trial " << trial << ", simd " << static_cast<int>(simd);
    }
  }
}

TEST(Fans, NeverSlipThroughTheCornersOfFaces) {
  // Each pixel's ray, and its shadow ray, goes through a point where six faces meet.
  for (const bool parallel : {false, true}) {
    for (const double size : {1.0, 0.37, 911.0}) {
      Scene scene = looking({0, size, 0}, Vec3(0));
      scene.camera.fov = 90;
      scene.camera.extent = 2 * size;
      scene.camera.projection = parallel ? Projection::orthographic : Projection::perspective;
      scene.render.size = {75, 75};
      scene.world.sky = Color(1);
      scene.objects = {{.shape = Shape::mesh, .scale = Vec3(2 * size), .mesh = grid_mesh(300, 300)}};
      EXPECT_EQ(light_of(scene).r, 0) << "seen, at a size of " << size;

      scene.objects[0].position.y = 2 * size;
      scene.objects.push_back({Shape::plane});
      scene.lights = {{.type = parallel ? LightType::directional : LightType::point, .position = {0, 4 * size, 0}}};
      EXPECT_EQ(light_of(scene).r, 0) << "lit, at a size of " << size;
    }
  }
}

TEST(Fans, LeaveNoSpecksOnSlivers) {
  Dice dice(5);
  for (int trial = 0; trial < 8; ++trial) {
    // The horizon shares tiles with the mesh, and the lamp may be very far away.
    Scene scene = looking({0, 0.5, 4}, {0, 0.5, 0});
    scene.camera.fov = 30;
    scene.render.size = {96, 96};
    scene.lights = {{.position = Vec3(dice.between(-3, 3), 4, 9) * (trial % 2 == 0 ? 1 : 1e4)}};
    scene.objects = {{.shape = Shape::mesh,
                      .position = {0, 0.5, 0},
                      .rotation = EulerAngles{dice.between(-30, 30), dice.between(50, 70), dice.between(-30, 30)},
                      .color = {1, 0, 0},
                      .mesh = grid_mesh(1000, 1)},
                     {.shape = Shape::plane, .position = {0, -2, 0}, .color = Color(0)}};
    const Image shadowed = Renderer(scene).render();
    EXPECT_GT(light_of(scene).r, 0.1);
    scene.render.shadows = false;
    EXPECT_EQ(share_alike(shadowed, Renderer(scene).render(), 0), 1) << trial;
  }
}

}  // namespace
}  // namespace raydial
