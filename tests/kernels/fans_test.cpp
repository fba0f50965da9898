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
      if (x == columns || z == rows) continue;
      mesh->faces.insert(mesh->faces.end(), {{own, next, own + 1}, {own + 1, next, next + 1}});
    }
  }
  return mesh;
}

/// From -1 to 1 in the world, and that times `units` in its mesh.
Scene with_a_cube(const Vec3& units) {
  auto cube = std::make_shared<Mesh>();
  for (int i = 0; i < 8; ++i) cube->points.emplace_back((Vec3(i / 4, i / 2 % 2, i % 2) * 2.0 - 1.0) * units);
  for (const glm::uvec4& side :
       {glm::uvec4(0, 1, 3, 2), {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}) {
    cube->faces.insert(cube->faces.end(), {{side.x, side.y, side.z}, {side.x, side.z, side.w}});
  }
  Scene scene = looking({3, 2.5, 5}, Vec3(0));
  scene.camera.fov = 60;
  scene.render.size = {161, 161};
  scene.lights = {{.position = {-4, 6, 5}}};
  scene.objects = {{.shape = Shape::mesh, .scale = 1.0 / units, .mesh = cube},
                   {.shape = Shape::plane, .position = {0, -1.5, 0}}};
  return scene;
}

void expect_no_shadows(Scene scene, const std::vector<Simd>& sets) {
  EXPECT_GT(light_of(scene).r, 0.1);
  for (const Simd simd : sets) {
    scene.render.shadows = true;
    const Image shadowed = Renderer(scene, {.simd = simd}).render();
    scene.render.shadows = false;
    EXPECT_EQ(share_alike(shadowed, Renderer(scene, {.simd = simd}).render(), 0), 1) << static_cast<int>(simd);
  }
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
  // With no fused multiply-add, meshes are not traced by fans.
  std::vector<Simd> fused = available_simd();
  std::erase_if(fused, [](Simd simd) { return simd == Simd::scalar || simd == Simd::sse4; });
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
    SCOPED_TRACE(trial);
    expect_no_shadows(scene, fused);
  }
}

TEST(Fans, LeaveNoSpecksOnALargeFaceBesideALamp) {
  Dice dice(9);
  for (int trial = 0; trial < 30; ++trial) {
    Scene scene = looking({dice.between(-0.3, 0.3), 0.6, -1.2}, Vec3(0));
    scene.camera.fov = 60;
    scene.render.size = {96, 96};
    scene.lights = {{.position = {dice.between(-0.5, 0.5), dice.between(0.8, 1.6), dice.between(-1.6, -1.1)}}};
    scene.objects = {{.shape = Shape::mesh, .mesh = grid_mesh(1, 1)}};
    SCOPED_TRACE(trial);
    expect_no_shadows(scene, available_simd());
  }
}

TEST(Fans, DrawAMeshAlikeInAnyUnitsOfItsOwn) {
  const Image wanted = Renderer(with_a_cube(Vec3(1))).render();
  for (const Vec3& units : {Vec3(1e6, 1, 1e6), Vec3(1, 1e6, 1), Vec3(1e-4, 1, 1e4)}) {
    EXPECT_GT(share_alike(Renderer(with_a_cube(units)).render(), wanted, 1), 0.9995) << units.x;
  }
}

TEST(Fans, LeaveNoHolesInAFaceThatLiesInTheSectionPlane) {
  Scene scene = with_a_cube(Vec3(1));
  const Image wanted = Renderer(scene).render();
  scene.world.section = Section{{0, 1, 0}, {0, 1, 0}};
  EXPECT_GT(share_alike(Renderer(scene).render(), wanted, 1), 0.9995);
}

}  // namespace
}  // namespace raydial
