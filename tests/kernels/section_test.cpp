// The section plane and the wireframe.
#include "scene/assets.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// Cut across z, and seen from the side that is gone.
Scene cut_open(const Object& object, double x = 0.1) {
  Scene scene = looking({x, 0.05, 5}, {x, 0.05, 0});
  scene.world.section = Section{{0, 0, 0.2}, {0, 0, 3}};
  scene.objects = {object};
  scene.lights = {{.type = LightType::directional, .direction = {0, -0.6, -0.8}}};
  return scene;
}

Object mesh_object(const Mesh& mesh) { return {.shape = Shape::mesh, .mesh = std::make_shared<Mesh>(mesh)}; }

/// A ball with a hollow of half its radius.
Mesh shell() {
  Mesh mesh = ball_mesh(16, false);
  const Mesh inner = mesh;
  const auto first = static_cast<unsigned>(mesh.points.size());
  for (const glm::uvec3& face : inner.faces) mesh.faces.push_back(glm::uvec3(face.x, face.z, face.y) + first);
  for (const glm::vec3& point : inner.points) mesh.points.push_back(point * 0.5F);
  return mesh;
}

TEST(Sections, FillEverySolidAndLetTheLightInUnderEveryMethod) {
  Mesh inside_out = ball_mesh(8, true);
  for (glm::uvec3& face : inside_out.faces) std::swap(face.x, face.y);
  Object mirrored = mesh_object(ball_mesh(8, false));
  mirrored.scale.x = -1;
  for (const Object& solid : {Object{Shape::sphere},
                              {.scale = {1, 2, 1}},
                              {Shape::box},
                              {Shape::cylinder},
                              {Shape::cone},
                              mesh_object(inside_out),
                              mirrored}) {
    Scene scene = cut_open(solid);
    EXPECT_NEAR(explained(scene).first.hit->distance, 4.8, 1e-4);
    for (const Indirect method : {Indirect::none, Indirect::occlusion, Indirect::path}) {
      scene.render.indirect = method;
      EXPECT_THAT(light_of(scene), near(Color(0.8)));
    }
  }
  for (const Indirect method : {Indirect::radiosity, Indirect::photons}) {
    Scene scene = cut_open({Shape::box});
    scene.render.indirect = method;
    EXPECT_THAT(light_of(scene), near(Color(0.8)));
  }
}

TEST(Sections, LeaveHollowsAndOpenSurfacesOpen) {
  EXPECT_NEAR(explained(cut_open(mesh_object(shell()), 0.7)).first.hit->distance, 4.8, 1e-4);
  EXPECT_NEAR(explained(cut_open(mesh_object(shell()))).first.hit->distance, 5.48, 0.01);
  EXPECT_NEAR(explained(cut_open({.shape = Shape::cylinder, .caps = false})).first.hit->distance, 5.995, 1e-3);
}

TEST(Sections, FillASolidThatComesInPartsAndNotOneOfThoseAlone) {
  const Mesh whole = ball_mesh(8, false);
  const auto middle = whole.faces.begin() + 99;
  Model model{.materials = {{"own", {}}}};
  for (const auto& faces : {std::vector(whole.faces.begin(), middle), std::vector(middle, whole.faces.end())}) {
    const auto mesh = std::make_shared<Mesh>(Mesh{whole.points, faces});
    model.parts.push_back(
        {.mesh = mesh, .bounds = bounds_of(*mesh), .material = "own", .name = std::to_string(faces.size())});
  }
  Scene scene = cut_open({.shape = Shape::model, .file = "ball"});
  scene.assets = std::make_shared<Assets>(Assets{.models = {{"ball", std::make_shared<Model>(model)}}});
  EXPECT_NEAR(explained(scene).first.hit->distance, 4.8, 1e-4);
  scene.objects[0].hidden = {"99"};
  scene.camera = looking({0, -0.5, 5}, {0, -0.5, 0}).camera;
  EXPECT_GT(explained(scene).first.hit->distance, 5.5);
}

TEST(Sections, TakeAwayPlanesAndEmittersAndKeepTheOtherSide) {
  Scene scene = cut_open({Shape::box});
  scene.materials["glow"].emission = Color(9);
  scene.objects.push_back({.shape = Shape::plane, .position = {0, 0, 3}, .rotation = EulerAngles{0, 90, 0}});
  scene.objects.push_back({.position = {2, 0, 2}, .material = "glow"});
  scene.render.indirect = Indirect::path;
  scene.render.samples = 16;
  EXPECT_THAT(light_of(scene), near(Color(0.8)));
  scene.camera.position.z = -5;
  EXPECT_NEAR(explained(scene).first.hit->distance, 4, 1e-4);
}

TEST(Wireframes, AreOnePixelWideAtAnyDistanceAndAngleInAnyView) {
  const Mesh halves{.points = {{0, -99, 0}, {0, 99, 0}, {-99, 0, 0}, {99, 0, 0}}, .faces = {{0, 1, 2}, {0, 3, 1}}};
  for (const Vec3& eye : {Vec3(0, 0, 1), Vec3(0, 0, 200), Vec3(8, 0, 3)}) {
    for (const RenderView view : {RenderView::shaded, RenderView::albedo}) {
      Scene scene = looking(eye, {0.001, 0, 0});
      scene.camera.fov = 1;
      scene.render = {.size = {17, 1}, .samples = 4, .view = view, .wireframe = true};
      scene.lights = {{.type = LightType::ambient}};
      scene.objects = {mesh_object(halves)};
      EXPECT_NEAR(17 * (1 - light_of(scene).r), 1, 0.03);
    }
  }
}

}  // namespace
}  // namespace raydial
