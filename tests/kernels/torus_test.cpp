// The torus, against a slow search in double precision.
#include "render/prepare.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

double torus_distance(const Object& torus, const Vec3& point) {
  return std::hypot(std::hypot(point.x, point.z) - torus.radius, point.y) - torus.tube_radius;
}

/// Steps by the distance to the surface, and so cannot pass it. Returns where the ray is `depth` inside.
std::optional<double> first_depth(const Object& torus, const Vec3& origin, const Vec3& direction, double depth) {
  const double end = glm::length(origin) + torus.radius + torus.tube_radius;
  for (double t = 0; t < end;) {
    const double gap = torus_distance(torus, origin + direction * t) + depth;
    if (gap < 1e-7) return t;
    t += gap;
  }
  return std::nullopt;
}

class Tori : public testing::TestWithParam<double> {};

// A ray must hit no later than where it is a little inside, and its hit must lie on the surface.
TEST_P(Tori, AreHitOnTheirSurfaceAndNeverMissedEvenByGrazingRays) {
  const Object torus{.shape = Shape::torus, .tube_radius = GetParam()};
  const double tolerance = 4e-6 * (1 + GetParam());
  for (const Simd simd : available_simd()) {
    Engine engine({.simd = simd});
    const auto prepared = render::prepare_on(engine, {.objects = {torus}});
    Dice dice(5);
    int hits = 0;
    for (int batch = 0; batch < 6; ++batch) {
      std::array<LooseRay, tile_pixels> rays;
      for (LooseRay& ray : rays) {
        const Vec3 outwards = glm::normalize(dice.vector(-1, 1) * Vec3(1, 0, 1));
        const double angle = dice.between(-3.2, 3.2);
        const Vec3 normal = outwards * std::cos(angle) + Vec3(0, std::sin(angle), 0);
        const double depth = torus.tube_radius * std::pow(10, dice.between(-5, 0));
        const Vec3 direction =
            glm::normalize(batch % 2 == 0 ? glm::cross(normal, dice.vector(-1, 1)) : dice.vector(-1, 1));
        const Vec3 aim = outwards + normal * (torus.tube_radius - depth);
        ray = {to_float3(aim - direction * (2.5 * (1 + torus.tube_radius))), to_float3(direction)};
      }
      std::array<Intersection, tile_pixels> found;
      engine.for_each(1, {}, [&](Tracer& tracer, int /*only*/) {
        tracer.intersect(prepared->geometry->flat, Query::nearest, Coherence::scattered, rays, found);
      });
      for (int i = 0; i < tile_pixels; ++i) {
        const Vec3 origin = to_vec3(rays[i].origin);
        const Vec3 direction = to_vec3(rays[i].direction);
        if (const auto latest = first_depth(torus, origin, direction, tolerance)) {
          ASSERT_TRUE(found[i].hit);
          ASSERT_LE(found[i].distance, *latest);
        }
        if (!found[i].hit) continue;
        ASSERT_NEAR(torus_distance(torus, origin + direction * static_cast<double>(found[i].distance)), 0, tolerance);
        ++hits;
      }
    }
    EXPECT_GT(hits, 5 * tile_pixels);
  }
}

INSTANTIATE_TEST_SUITE_P(, Tori, testing::Values(0.002, 0.05, 0.25, 0.9, 1.0, 1.5, 30.0));

Scene torus_from(double distance, double pitch) {
  const Vec3 away = glm::normalize(Vec3(0.3, std::tan(glm::radians(pitch)), 1));
  Scene scene = looking(away * distance, Vec3(0));
  scene.camera.fov = 2 * glm::degrees(std::atan(1.4 / distance));
  scene.render.size = {160, 160};
  scene.world.sky = Color(0, 0, 1);
  scene.lights = {{.type = LightType::directional, .direction = {0, -1, 0}}};
  scene.objects = {{Shape::torus}};
  return scene;
}

// Lit from straight above, nothing that faces the light is in shadow, so any shadow is acne.
TEST(Torus, HasNoAcneFromNearOrFarOrEdgeOn) {
  for (const double distance : {3.0, 100.0, 10'000.0}) {
    for (const double pitch : {0.0, 2.0, 40.0, 89.0}) {
      Scene scene = torus_from(distance, pitch);
      const Image shadowed = Renderer(scene).render();
      scene.render.shadows = false;
      EXPECT_EQ(share_alike(shadowed, Renderer(scene).render(), 1), 1) << distance << " away, at " << pitch;
    }
  }
}

TEST(Torus, LooksFromTenThousandRadiiAsItDoesWithoutPerspective) {
  for (const double pitch : {0.0, 2.0, 40.0, 89.0}) {
    Scene flat = torus_from(3, pitch);
    flat.camera.projection = Projection::orthographic;
    flat.camera.extent = 2.8;
    EXPECT_GT(share_alike(Renderer(torus_from(10'000, pitch)).render(), Renderer(flat).render(), 6), 0.998) << pitch;
  }
}

TEST(Torus, ShadesItselfAndLetsNoLightIn) {
  Scene scene = looking({0, 0, 0}, {1, 0, 0});
  scene.objects = {{Shape::torus}};
  scene.lights = {{.type = LightType::directional, .direction = {1, 0, 0}}};
  EXPECT_EQ(explained(scene).first.hit->lights[0].blocked_by, "torus-1");
  scene.camera = {.position = {1, 0, 0}, .fov = 140};
  scene.render.size = {120, 120};
  scene.world.sky = Color(1);
  EXPECT_EQ(light_of(scene), Color(0));
}

// Patches on the inside of its bottom would face the same way as the floor, and lend it their darkness.
TEST(Torus, LeavesNoBlackSpotsOnTheFloorUnderRadiosity) {
  Scene scene = looking({0, 1, 3}, Vec3(0));
  scene.camera.fov = 30;
  scene.render = {.size = {160, 90}, .samples = 1, .indirect = Indirect::radiosity};
  scene.lights = {{.type = LightType::ambient}};
  scene.world.sky = Color(1);
  scene.objects = {{Shape::plane},
                   {.shape = Shape::torus, .position = {0, 0.2, 0}, .radius = 0.5, .tube_radius = 0.2},
                   {.position = {6, 1, -6}}};
  // All is white under an even sky, and so shows 1 but for the last bounces.
  EXPECT_GT(std::ranges::min(Renderer(scene).render_linear().pixels, {}, [](const glm::vec3& c) { return c.r; }).r,
            0.9);
}

TEST(Torus, LiesAboutTheUpAxis) {
  Scene scene = looking({1, 0, 3}, {1, 0, 0});
  scene.world.up = Up::z;
  scene.objects = {{Shape::torus}};
  EXPECT_NEAR(explained(scene).first.hit->distance, 2.75, 1e-4);
}

}  // namespace
}  // namespace raydial
