#include "edits/lighting.hpp"

#include <raydial/rigs.hpp>
#include <utility>

namespace raydial::ui {

void choose_rig(Document& document, std::string_view name, const Camera& viewpoint) {
  document.edit([&](Scene& scene) {
    const Camera own = std::exchange(scene.camera, viewpoint);
    apply_rig(scene, name);
    scene.camera = own;
  });
  if (document.selection.light() >= 0) document.selection = {Selection::Kind::light, 0};
}

void put_light(Document& document, int index, const Light& light) {
  const int place = std::min(index, static_cast<int>(document.scene().lights.size()));
  document.edit([&](Scene& scene) {
    if (place == std::ssize(scene.lights)) scene.lights.emplace_back();
    scene.lights[place] = light;
  });
  document.selection = {Selection::Kind::light, place};
}

}  // namespace raydial::ui
