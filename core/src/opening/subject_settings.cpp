// The settings that depend on the subject, whose place and size are known only once its models are read.
#include <algorithm>
#include <raydial/rigs.hpp>

#include "animation/camera_path.hpp"
#include "io/assets/asset_loader.hpp"
#include "opening/indoor_rigs.hpp"
#include "placement/layout.hpp"
#include "placement/rigs.hpp"
#include "scene/camera.hpp"
#include "scene/orbit_setting.hpp"

namespace raydial {
namespace {

/// The scene itself keeps only what was read with no warning, so that whoever reads the rest is told of them.
Scene with_assets(Scene& scene) {
  Scene whole = scene;
  if (!io::lacks_assets(whole)) return whole;
  io::add_assets(whole);
  io::borrow_assets(scene, {.assets = io::reusable_assets(whole.assets)});
  return whole;
}

Bounds subject_of(const Scene& scene) { return placement::subject_bounds(scene, placement::place_objects(scene)); }

}  // namespace

void apply_rig(Scene& scene, std::string_view name) {
  Scene lit = with_assets(scene);
  const Bounds subject = subject_of(lit);
  if (!opening::set_rig_indoors(lit, name, subject)) placement::set_rig(lit, name, subject, lit.camera);
  lit.assets = scene.assets;
  scene = std::move(lit);
}

void orbit_subject(Scene& scene, double around, double higher) {
  const Vec3 pivot = subject_of(with_assets(scene)).center();
  const Camera level = animation::carried_around(scene.camera, pivot, around, scene.world.up);
  Camera raised = level;
  raised.pitch = std::clamp(level.pitch - higher, -90.0, 90.0);
  const Mat3 tilt = orientation(raised, scene.world.up) * glm::transpose(orientation(level, scene.world.up));
  raised.position = pivot + tilt * (level.position - pivot);
  scene.camera = raised;
}

}  // namespace raydial
