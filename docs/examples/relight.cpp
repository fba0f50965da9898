#include <raydial/files.hpp>
#include <raydial/render.hpp>

int main() {
  using namespace raydial;
  Scene scene;
  scene.camera = {.position = {0, 2, 6}, .look_at = Vec3(0, 1, 0)};
  scene.render.size = {640, 360};
  scene.objects.push_back({.shape = Shape::plane});
  scene.objects.push_back({.shape = Shape::sphere, .position = {0, 1, 0}, .color = {0.8, 0.1, 0.1}});
  scene.lights.push_back({.type = LightType::point, .position = {-4, 6, 4}});
  scene.lights.push_back({.type = LightType::ambient, .intensity = 0.1});

  Renderer renderer(scene);
  save_image(renderer.render(), "left.png");

  scene.lights[0].position.x = 4;
  renderer.set_scene(scene);  // No BVH is rebuilt.
  save_image(renderer.render(), "right.png");
}
