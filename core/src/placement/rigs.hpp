// Ready sets of ordinary lights, and moving a light so that its highlight lands on a point.
#pragma once

#include <span>
#include <string_view>

#include "scene/camera.hpp"

namespace raydial::placement {

struct LightingRig {
  std::string_view name;  ///< As `--set rig=NAME` takes it.
  std::string_view label;
  std::string_view help;
};

std::span<const LightingRig> lighting_rigs();

/// Replaces the scene's lights, and arranges them about the subject for this camera. Throws `UsageError` if no rig has
/// the name.
void set_rig(Scene& scene, std::string_view name, const Bounds& subject, const Camera& camera);

/// Shows a daylight's sky, unless the subject stands in a studio, and lets a room's exposure follow the time of day.
void suit_to_daylight(Scene& scene);

/// Turns on automatic exposure where light bounces, since how bright a room then is cannot be foreseen.
void let_exposure_follow(Scene& scene);

/// A soft light that suits a subject of this size, above and to the left of the camera.
Light soft_light(const Bounds& subject, const Camera& camera, Up up);

/// A point of a surface that a camera sees.
struct SeenPoint {
  Vec3 point{0};
  Vec3 normal{0};
  Vec3 sight{0};  ///< The direction of the camera's ray.
};

/// The lamp where the surface mirrors it into the camera. It stays as far from the subject's middle as it was.
Light with_highlight_at(Light lamp, const SeenPoint& seen, const Bounds& subject, const Camera& camera, Up up);

}  // namespace raydial::placement
