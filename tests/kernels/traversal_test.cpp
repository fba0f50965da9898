// Every kind of traversal against brute force in doubles, on every instruction set.
#include "render/prepare.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// A tube that lies aslant, with a fan for a cap: all its triangles are slivers.
Mesh slanted_tube(int sides) {
  Mesh mesh;
  for (int i = 0; i < sides; ++i) {
    const float turn = 6.2831853F * static_cast<float>(i) / static_cast<float>(sides);
    const glm::vec3 rim = 0.3F * (std::cos(turn) * glm::vec3(1, -1, 0) + std::sin(turn) * glm::vec3(0.6, 0.6, -1.2));
    mesh.points.insert(mesh.points.end(), {rim - 1.0F, rim + 1.0F});
    const int own = 2 * i;
    const int next = 2 * ((i + 1) % sides);
    mesh.faces.insert(mesh.faces.end(), {glm::uvec3(own, next, own + 1), glm::uvec3(next, next + 1, own + 1)});
    if (i > 0 && next > 0) mesh.faces.emplace_back(0, next, own);
  }
  return mesh;
}

Scene many_instances(Dice& dice) {
  const std::array meshes{std::make_shared<Mesh>(ball_mesh(9, false)), std::make_shared<Mesh>(slanted_tube(200))};
  Scene scene;
  for (int i = 0; i < 90; ++i) {
    Object object{.position = dice.vector(-5, 5), .scale = dice.vector(0.4, 1.2) * (i % 7 == 0 ? -1.0 : 1.0)};
    object.rotation = AxisAngle{dice.vector(-1, 1), dice.between(0, 360)};
    if (i % 3 > 0) object.mesh = meshes[i % 9 == 1 ? 1 : 0];
    object.shape = object.mesh ? Shape::mesh : Shape::sphere;
    scene.objects.push_back(object);
  }
  return scene;
}

/// Möller and Trumbore's test.
double to_triangle(const Vec3& from, const Vec3& along, const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 p = glm::cross(along, c - a);
  const Vec3 q = glm::cross(from - a, b - a);
  const Vec3 found = Vec3(glm::dot(from - a, p), glm::dot(along, q), glm::dot(c - a, q)) / glm::dot(b - a, p);
  return found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z > 0 ? found.z : INFINITY;
}

double to_ball(const Vec3& from, const Vec3& along, double radius) {
  const double middle = -glm::dot(from, along) / glm::dot(along, along);
  const double half = std::sqrt(middle * middle - (glm::dot(from, from) - radius * radius) / glm::dot(along, along));
  return middle - half > 0 ? middle - half : middle + half > 0 ? middle + half : INFINITY;
}

double brute_force(const PreparedScene& prepared, const LooseRay& ray) {
  double nearest = INFINITY;
  for (std::size_t i = 0; i < prepared.scene->objects.size(); ++i) {
    const Mat4 to_local = glm::inverse(prepared.geometry->placements[i].to_world);
    const Vec3 from = transform_point(to_local, to_vec3(ray.origin) + prepared.geometry->origin);
    const Vec3 along = Mat3(to_local) * to_vec3(ray.direction);
    const Mesh* mesh = prepared.scene->objects[i].mesh.get();
    if (mesh == nullptr) nearest = std::min(nearest, to_ball(from, along, 1));
    if (mesh == nullptr || std::isinf(to_ball(from, along, 2))) continue;
    for (const glm::uvec3& face : mesh->faces) {
      const auto& points = mesh->points;
      nearest = std::min(nearest, to_triangle(from, along, points[face.x], points[face.y], points[face.z]));
    }
  }
  return nearest < ray.far ? nearest : INFINITY;
}

TEST(Traversal, FindsWhatBruteForceFinds) {
  Dice dice(7);
  Engine builder;
  const auto prepared = render::prepare_on(builder, many_instances(dice));
  int hits = 0;
  // Narrow beams have few candidates, wider ones share a walk, and the widest part into single rays.
  for (const double spread : {0.003, 0.03, 0.1, 0.3, 1.0, 8.0}) {
    const Vec3 eye = dice.vector(-2, 2) + Vec3(0, 0, spread < 1 ? 9 : 0);
    const Vec3 target = prepared->scene->objects[1 + dice.below(2)].position;
    std::vector<LooseRay> rays(spread == 0.3 ? 37 : tile_pixels);
    std::vector<double> wanted;
    for (LooseRay& ray : rays) {
      ray.origin = to_float3(eye + dice.vector(-spread, spread) / 2.0);
      ray.direction = to_float3(glm::normalize(glm::normalize(target - eye) + dice.vector(-spread, spread)));
      if (dice.below(4) == 0) ray.far = static_cast<float>(dice.between(1, 12));
      wanted.push_back(brute_force(*prepared, ray));
      hits += std::isfinite(wanted.back()) ? 1 : 0;
    }
    for (const Simd simd : available_simd()) {
      const auto tracer = render::find_kernels(simd)->make_tracer();
      for (int kind = 0; kind < 4; ++kind) {
        SCOPED_TRACE(testing::Message() << "spread " << spread << ", simd " << static_cast<int>(simd) << ", " << kind);
        const Query query = kind < 2 ? Query::nearest : Query::any;
        std::vector<Intersection> found(rays.size());
        tracer->intersect(prepared->geometry->flat, query, static_cast<Coherence>(kind % 2), rays, found);
        for (std::size_t i = 0; i < rays.size(); ++i) {
          ASSERT_EQ(found[i].hit, std::isfinite(wanted[i])) << "ray " << i;
          if (!found[i].hit || query == Query::any) continue;
          ASSERT_NEAR(found[i].distance, wanted[i], 2e-4) << "ray " << i;
        }
      }
    }
  }
  EXPECT_GT(hits, 500);
}

TEST(PointClouds, AreBallsThatFollowTheSpacingAndTheSlider) {
  Mesh cloud;
  for (int i = 0; i < 400; ++i) cloud.points.emplace_back(i % 20, 0, i / 20);
  cloud.colors.assign(400, {1, 0.5, 0});
  Scene scene = looking({9.5, 5, 9.5}, {9.5, 0, 9.5});
  scene.lights = {{.type = LightType::ambient}};
  scene.objects = {{.shape = Shape::mesh, .mesh = std::make_shared<Mesh>(cloud)}};
  Renderer renderer(scene);
  for (const double size : {1.0, 0.5, 3.0}) {
    scene.objects[0].point_size = size;
    renderer.set_scene(scene);
    EXPECT_THAT(Vec3(renderer.render_linear().pixels[0]), near(size < 1 ? Color(0) : Color(1, 0.5, 0))) << size;
  }
}

TEST(VastSpheres, AreAsCleanAsAPlane) {
  Scene scene = looking({0, 1, 3}, {0, 0.2, 0});
  scene.camera.fov = 25;
  scene.render.size = {96, 64};
  scene.lights = {{.position = {3, 1, 1}}};
  scene.objects = {{Shape::plane}, {.position = {0, 0.2, 0}, .radius = 0.2}};
  const Image wanted = Renderer(scene).render();
  scene.objects[0] = {.position = {0, -1e5, 0}, .radius = 1e5};
  EXPECT_GT(share_alike(Renderer(scene).render(), wanted, 1), 0.998);
}

}  // namespace
}  // namespace raydial
