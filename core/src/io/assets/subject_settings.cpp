// The settings that depend on the subject, whose place and size are known only once its models are read.
#include <algorithm>
#include <raydial/rigs.hpp>

#include "animation/camera_path.hpp"
#include "io/assets/asset_loader.hpp"
#include "placement/layout.hpp"
#include "placement/rigs.hpp"
#include "scene/camera.hpp"
#include "scene/orbit_setting.hpp"

namespace raydial {
namespace {

Bounds subject_with_models(Scene scene) {
  if (io::lacks_assets(scene)) io::add_assets(scene);
  return placement::subject_bounds(scene, placement::place_objects(scene));
}

}  // namespace

void apply_rig(Scene& scene, std::string_view name) {
  placement::set_rig(scene, name, subject_with_models(scene), scene.camera);
}

void orbit_subject(Scene& scene, double around, double higher) {
  const Vec3 pivot = subject_with_models(scene).center();
  const Camera level = animation::carried_around(scene.camera, pivot, around, scene.world.up);
  Camera raised = level;
  raised.pitch = std::clamp(level.pitch - higher, -90.0, 90.0);
  const Mat3 tilt = orientation(raised, scene.world.up) * glm::transpose(orientation(level, scene.world.up));
  raised.position = pivot + tilt * (level.position - pivot);
  scene.camera = raised;
}

}  // namespace raydial
