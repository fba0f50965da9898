// What the reader and the writer of .rt files agree on.
#include <fmt/format.h>

#include "io/rt/rt.hpp"
#include "scene/camera.hpp"
#include "scene/schema/field.hpp"
#include "scene/transform.hpp"

namespace raydial::schema {

// clang-format off
template <>
const std::vector<Property<io::RtSettings>>& properties() {
  using R = io::RtSettings;
  static const std::vector<Property<io::RtSettings>> table{
    field<&R::cylinder_anchor>({.key = "cylinder_anchor", .label = "Cylinder at",
        .help = "Whether a cylinder's position is its centre or the centre of its base.",
        .kind = Kind::choice, .choices = {"center", "base"}}),
    field<&R::cone_anchor>({.key = "cone_anchor", .label = "Cone at",
        .help = "A cone's position: its apex, with the axis pointing at the base; or its base or centre, with the axis pointing at the apex.",
        .kind = Kind::choice, .choices = {"apex", "base", "center"}}),
    field<&R::size>({.key = "size", .label = "Size is",
        .help = "What the size of a sphere, cylinder, cone or disk measures.",
        .kind = Kind::choice, .choices = {"diameter", "radius"}}),
    field<&R::caps>({.key = "caps", .label = "Caps",
        .help = "Whether cylinders and cones are closed. If left out they are, unless the file has an R line.",
        .kind = Kind::toggle}),
    field<&R::extras>({.key = "extras", .label = "Extras",
        .help = "What the bare numbers after an object's colour mean, in order, as in specular,shininess. Each is ambient, diffuse, specular, shininess, reflection, transmission, ior, checker or skip.",
        .kind = Kind::text}),
  };
  return table;
}
// clang-format on

}  // namespace raydial::schema

namespace raydial::io {

void reinterpret_rt(Scene& scene, const RtSettings& from, const RtSettings& to) {
  // How many heights along its own up axis a shape's centre lies from the position in the file.
  const auto lift = [](Shape shape, const RtSettings& settings) {
    if (shape == Shape::cylinder) return settings.cylinder_anchor == CylinderAnchor::base ? 0.5 : 0;
    return settings.cone_anchor == ConeAnchor::apex ? -0.5 : settings.cone_anchor == ConeAnchor::base ? 0.5 : 0;
  };
  for (Object& object : scene.objects) {
    const bool is_tube = object.shape == Shape::cylinder || object.shape == Shape::cone;
    if (from.size != to.size && (is_tube || object.shape == Shape::sphere || object.shape == Shape::disk)) {
      object.radius *= to.size == SizeMeaning::radius ? 2 : 0.5;
    }
    if (!is_tube) continue;
    object.caps = to.caps.value_or(object.caps);
    if (lift(object.shape, from) == lift(object.shape, to)) continue;
    const Vec3 axis = rotation_matrix(object.rotation, Up::y)[1];
    const bool flips =
        object.shape == Shape::cone && (from.cone_anchor == ConeAnchor::apex) != (to.cone_anchor == ConeAnchor::apex);
    object.position += axis * object.height * (lift(object.shape, to) * (flips ? -1 : 1) - lift(object.shape, from));
    if (flips) object.rotation = rt_rotation(-axis);
  }
}

Scene rt_defaults() {
  Scene scene;
  scene.render.transfer = Transfer::linear;
  scene.camera.fov_axis = FovAxis::horizontal;
  scene.materials["default"].specular = 0;
  return scene;
}

Handedness rt_handedness(const Vec3& camera_direction) {
  return camera_direction.z < 0 ? Handedness::right : Handedness::left;
}

std::optional<Diagnostic> rt_handedness_note(const Scene& scene) {
  constexpr double least_sure_z = 0.7;  // About 45 degrees from the axis.
  if (scene.views.empty() || is_vertical(scene.views[0].camera)) return std::nullopt;
  const double z = -orientation(scene.views[0].camera, Up::y)[2].z;
  if (std::abs(z) >= least_sure_z) return std::nullopt;
  const bool is_right = scene.world.handedness == Handedness::right;
  return Diagnostic{
      .message = fmt::format("it is drawn {}-handed, because the z of the first camera's direction is {}; on the other "
                             "side of z = 0 the picture is mirrored",
                             is_right ? "right" : "left", is_right ? "below 0" : "not below 0"),
      .hint = "your program keeps one handedness: give it with --set world.handedness=right or left"};
}

EulerAngles rt_rotation(const Vec3& axis) {
  const double level = std::hypot(axis.x, axis.z);
  if (level <= 1e-6 * std::abs(axis.y)) return {0, axis.y > 0 ? 0.0 : 180.0, 0};
  return {glm::degrees(std::atan2(axis.x, axis.z)), glm::degrees(std::atan2(level, axis.y)), 0};
}

}  // namespace raydial::io
