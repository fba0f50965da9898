#include "inspect/working/working.hpp"

namespace raydial::inspect {
namespace {

bool is_same_direction(const Vec3& a, const Vec3& b) { return glm::distance(a, b) < 1e-9; }

/// The cross products give it only for a camera that is not rolled, and does not look straight up or down.
void add_basis(Worksheet& sheet, const Camera& camera, const World& world, const Projector& view) {
  sheet.given("eye", camera.position);
  if (camera.look_at && is_same_direction(glm::normalize(*camera.look_at - camera.position), view.forward)) {
    sheet.given("look_at", *camera.look_at);
    sheet.let("forward", "normalize({look_at} − {eye})", view.forward);
  } else {
    sheet.given("forward", view.forward);
  }
  const bool is_right_handed = world.handedness == Handedness::right;
  const Vec3 level = glm::cross(view.forward, up_axis(world.up)) * (is_right_handed ? 1.0 : -1.0);
  if (glm::length(level) > 1e-6 && is_same_direction(glm::normalize(level), view.right)) {
    sheet.given("world_up", up_axis(world.up));
    sheet.let("right",
              is_right_handed ? "normalize(cross({forward}, {world_up}))" : "normalize(cross({world_up}, {forward}))",
              view.right, is_right_handed ? "the world is right-handed" : "the world is left-handed");
  } else {
    sheet.given("right", view.right,
                glm::length(level) > 1e-6 ? "the camera is rolled"
                                          : "a choice, since the cross product with the world's up is 0");
  }
  sheet.let("up", is_right_handed ? "cross({right}, {forward})" : "cross({forward}, {right})", view.up);
}

void add_viewport(Worksheet& sheet, const Camera& camera, const Projector& view) {
  const Vec2 half = view.center * view.step;
  const bool is_vertical = camera.fov_axis == FovAxis::vertical;
  view.perspective ? sheet.given("fov", camera.fov, is_vertical ? "degrees, vertical" : "degrees, horizontal")
                   : sheet.given("extent", camera.extent);
  const std::string_view half_span = view.perspective ? "tan({fov}° / 2)" : "{extent} / 2";
  if (is_vertical) {
    sheet.let("half_h", half_span, half.y);
    sheet.let("half_w", "{half_h} × {width} / {height}", half.x);
  } else {
    sheet.let("half_w", half_span, half.x);
    sheet.let("half_h", "{half_w} × {height} / {width}", half.y);
  }
}

void add_lens(Worksheet& sheet, const Camera& camera, const Projector& view, const Ray& pinhole, const Ray& traced) {
  sheet.given("focus", camera.focus);
  const Vec3 sharp =
      sheet.let("sharp", "{O} + {D} × {focus} / ({D}·{forward})",
                pinhole.origin + pinhole.direction * (camera.focus / glm::dot(pinhole.direction, view.forward)),
                "where all of this sample's rays meet");
  const Vec3 offset = sheet.given("on_lens", traced.origin - pinhole.origin, "drawn at random");
  const Vec3 origin = sheet.let("O", "{O} + {on_lens}", pinhole.origin + offset);
  sheet.let("D", "normalize({sharp} − {O})", glm::normalize(sharp - origin));
}

}  // namespace

Working work_out_camera(const CameraView& sight, const World& world, glm::ivec2 pixel, const Ray& traced) {
  const Projector view(sight.camera, world, sight.size);
  const Vec2 middle = Vec2(pixel) + 0.5;
  Worksheet sheet;
  sheet.know("x", static_cast<double>(pixel.x));
  sheet.know("y", static_cast<double>(pixel.y));
  sheet.know("width", 2 * view.center.x);
  sheet.know("height", 2 * view.center.y);
  add_basis(sheet, sight.camera, world, view);
  add_viewport(sheet, sight.camera, view);
  const double u = sheet.let("u", "2 × ({x} + 0.5) / {width} − 1", middle.x / view.center.x - 1, "-1 is the left edge");
  const double v = sheet.let("v", "1 − 2 × ({y} + 0.5) / {height}", 1 - middle.y / view.center.y, "1 is the top edge");
  Vec3 across = sheet.let("across", "{u} × {half_w} × {right} + {v} × {half_h} × {up}",
                          view.step * (u * view.center.x * view.right + v * view.center.y * view.up));
  if (view.shift != 0) {
    const double rise = sheet.given("rise", view.shift * view.step, "an upright camera shifts its lens");
    across = sheet.let("across", "{across} + {rise} × {up}", across + rise * view.up);
  }
  const Ray ray = view.ray(middle);
  sheet.let("O", view.perspective ? "{eye}" : "{eye} + {across}", ray.origin);
  sheet.let("D", view.perspective ? "normalize({forward} + {across})" : "{forward}", ray.direction);
  if (sight.camera.aperture > 0) add_lens(sheet, sight.camera, view, ray, traced);
  return sheet.lines;
}

}  // namespace raydial::inspect
