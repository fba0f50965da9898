#include <iostream>
#include <raydial/inspect.hpp>

int main() {
  using namespace raydial;
  Scene scene;
  scene.camera = {.position = {0, 0, 9}};
  scene.objects.push_back({.shape = Shape::box, .name = "crate", .size = {2, 3, 4}});

  const Measurements whole = measure(scene);
  if (whole.volume) std::cout << "volume " << *whole.volume << ", height " << whole.size().y << '\n';

  Inspector inspector;
  const Traceable ready = inspector.prepare(scene);
  if (const auto pick = inspector.pick(ready, {scene.camera, {640, 360}}, {320, 180})) {
    std::cout << scene.objects[pick->object].name << " at z = " << pick->point.z << '\n';
  }
}
