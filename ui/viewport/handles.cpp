#include "viewport/handles.hpp"

#include <numbers>

#include "base/rounding.hpp"
#include "document/edits.hpp"
#include "scene/names.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

constexpr double rig_lines = 5.5;
constexpr double grab_lines = 0.6;

double snapped(double value, double step, bool snaps) { return snaps ? std::round(value / step) * step : value; }

/// To a thousandth of a handle's length or so, which keeps saved files readable.
Vec3 tidy(const Vec3& value, double length) { return rounded_like(value, length, 4); }

void draw_marker(const Canvas& canvas, const Light& light, const Vec3& position, bool selected) {
  const auto at = canvas.place(position);
  if (!at) return;
  const Color tint = light.color / std::max({light.color.r, light.color.g, light.color.b, 1e-9});
  const ImU32 color = packed(glm::mix(tint, Color(1), 0.35));
  if (light.type != LightType::point) {
    canvas.arrow(position, position + unit_vector(light.direction) * canvas.world_length(position, 3), color);
  }
  for (int i = 0; i < 8; ++i) {
    const Vec2 spoke = Vec2(std::cos(i * std::numbers::pi / 4), std::sin(i * std::numbers::pi / 4)) * canvas.em;
    canvas.segment(*at + 0.55 * spoke, *at + 0.85 * spoke, selected ? colors::selection : color);
  }
  canvas.dot(*at, 0.33, color);
}

int marker_at(const Canvas& canvas, const Document& document, const Vec2& mouse) {
  const auto& lights = document.scene().lights;
  for (int i = 0; i < std::ssize(lights); ++i) {
    const auto position = marker_position(lights[i], document.layout().subject);
    const auto at = position ? canvas.place(*position) : std::nullopt;
    if (at && glm::distance(*at, mouse) < 0.9 * canvas.em) return i;
  }
  return -1;
}

}  // namespace

std::optional<Handles::Rig> Handles::rig(const Canvas& canvas, const Document& document) const {
  const Selection selection = document.selection;
  Rig rig{tool_, Vec3(0), Mat3(1), 0};
  if (selection.object() >= 0) {
    const Placement& placement = document.layout().placements[selection.index];
    // A triangle or a mesh may lie far from its own origin.
    const Vec3 origin = placement.to_world[3];
    const bool near =
        placement.bounds.empty() || glm::distance(origin, placement.bounds.center()) <= placement.bounds.radius();
    rig.center = near ? origin : placement.bounds.center();
    for (int i = 0; i < 3 && tool_ == Tool::scale; ++i) rig.axes[i] = unit_vector(placement.to_world[i]);
  } else if (selection.light() >= 0) {
    const Light& light = document.scene().lights[selection.index];
    const auto position = marker_position(light, document.layout().subject);
    if (!position) return std::nullopt;
    rig.center = *position;
    if (tool_ == Tool::scale || light.type == LightType::point) rig.tool = Tool::move;
  } else {
    return std::nullopt;
  }
  rig.length = canvas.world_length(rig.center, rig_lines);
  return canvas.place(rig.center) ? std::optional(rig) : std::nullopt;
}

std::vector<Vec3> Handles::outline(const Rig& rig, int axis) {
  constexpr int steps = 40;
  if (rig.tool != Tool::turn) {
    return {rig.center + rig.axes[axis] * (0.2 * rig.length), rig.center + rig.axes[axis] * rig.length};
  }
  std::vector<Vec3> ring;
  for (int i = 0; i <= steps; ++i) {
    const double angle = 2 * std::numbers::pi * i / steps;
    ring.push_back(rig.center +
                   (rig.axes[(axis + 1) % 3] * std::cos(angle) + rig.axes[(axis + 2) % 3] * std::sin(angle)) *
                       (0.85 * rig.length));
  }
  return ring;
}

std::optional<int> Handles::handle_at(const Canvas& canvas, const Rig& rig, const Vec2& mouse) {
  if (rig.tool != Tool::turn && glm::distance(canvas.place(rig.center).value_or(Vec2(0)), mouse) < 0.9 * canvas.em) {
    return middle;
  }
  std::optional<int> best;
  double nearest = grab_lines * canvas.em;
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<Vec3> points = outline(rig, axis);
    for (std::size_t i = 1; i < points.size(); ++i) {
      const auto a = canvas.place(points[i - 1]);
      const auto b = canvas.place(points[i]);
      if (!a || !b || distance_to_segment(mouse, *a, *b) >= nearest) continue;
      nearest = distance_to_segment(mouse, *a, *b);
      best = axis;
    }
  }
  return best;
}

void Handles::draw(const Canvas& canvas, const Document& document, const std::optional<Vec2>& mouse) const {
  const Scene& scene = document.scene();
  const int hovered_light = mouse && !held_ ? marker_at(canvas, document, *mouse) : -1;
  for (int i = 0; i < std::ssize(scene.lights); ++i) {
    const auto position = marker_position(scene.lights[i], document.layout().subject);
    if (!position) continue;
    draw_marker(canvas, scene.lights[i], *position, document.selection.light() == i);
    if (i == hovered_light) canvas.tag(*mouse + Vec2(0, 2 * canvas.em), light_names(scene)[i], colors::text);
  }
  const auto shown = rig(canvas, document);
  if (!shown) return;
  const int hot = held_ ? held_->handle : mouse ? handle_at(canvas, *shown, *mouse).value_or(-1) : -1;
  for (int axis = 0; axis < 3; ++axis) {
    const ImU32 color = hot == axis ? colors::text : colors::axes[axis];
    const std::vector<Vec3> points = outline(*shown, axis);
    if (shown->tool == Tool::move) canvas.arrow(points[0], points[1], color);
    for (std::size_t i = 1; i < points.size() && shown->tool != Tool::move; ++i) {
      canvas.line(points[i - 1], points[i], color, 1.3);
    }
    if (const auto end = canvas.place(points[1]); end && shown->tool == Tool::scale) canvas.dot(*end, 0.35, color);
  }
  if (shown->tool != Tool::turn && document.selection.object() >= 0) {
    canvas.dot(canvas.place(shown->center).value_or(Vec2(0)), 0.35, hot == middle ? colors::text : colors::selection);
  }
}

bool Handles::grab(const Canvas& canvas, Document& document, const Vec2& mouse) {
  auto shown = rig(canvas, document);
  auto handle = shown ? handle_at(canvas, *shown, mouse) : std::nullopt;
  if (const int light = marker_at(canvas, document, mouse); light >= 0 && handle != middle) {
    document.selection = {Selection::Kind::light, light};
    shown = rig(canvas, document);
    if (shown) shown->tool = Tool::move;
    handle = middle;
  }
  if (!handle || !shown) return false;
  held_ = Held{*handle, *shown, mouse, document.snapshot(), Mat3(1), mouse};
  const int object = document.selection.object();
  const auto& placements = document.layout().placements;
  if (object >= 0) held_->origin = placements[object].to_world[3];
  if (object >= 0 && placements[object].parent >= 0) held_->parent = placements[placements[object].parent].to_world;
  return true;
}

Vec3 Handles::shift(const Canvas& canvas, const Held& held, const Vec2& mouse, bool snaps) {
  const double step = std::pow(10.0, std::floor(std::log10(held.rig.length / 2)));
  // The mouse moves over the plane through the handle that faces the camera best.
  const Vec3 axis = held.handle == middle ? Vec3(0) : held.rig.axes[held.handle];
  const Vec3 sight = held.handle == middle ? canvas.view.forward : canvas.ray_at(held.start).direction;
  const Vec3 normal = sight - axis * glm::dot(sight, axis);
  const auto on_plane = [&](const Vec2& at) {
    const Ray ray = canvas.ray_at(at);
    return ray.origin + ray.direction * (glm::dot(held.rig.center - ray.origin, normal) /
                                         std::max(glm::dot(ray.direction, normal), 1e-3));
  };
  const Vec3 move = on_plane(mouse) - on_plane(held.start);
  if (held.handle != middle) return axis * snapped(glm::dot(move, axis), step, snaps);
  return {snapped(move.x, step, snaps), snapped(move.y, step, snaps), snapped(move.z, step, snaps)};
}

/// The turn is about a world axis and is composed as a matrix, so no pose can lock it.
Mat3 Handles::twist(const Canvas& canvas, Held& held, const Vec2& mouse, bool snaps) {
  const Vec3 axis = held.rig.axes[held.handle];
  const Vec2 center = canvas.place(held.rig.center).value_or(held.start);
  const double facing = glm::dot(axis, canvas.ray_at(center).direction);
  if (std::abs(facing) > 0.25) {
    const Vec2 a = held.last - center;
    const Vec2 b = mouse - center;
    const double mirrored = glm::dot(glm::cross(canvas.view.right, canvas.view.up), canvas.view.forward) > 0 ? -1 : 1;
    held.angle += std::atan2(a.x * b.y - a.y * b.x, glm::dot(a, b)) * (facing > 0 ? mirrored : -mirrored);
  } else {  // A ring seen edge-on is pulled along, like a wheel.
    const Vec3 rim = glm::cross(axis, -canvas.view.forward);
    held.angle += glm::dot(mouse - held.last, Vec2(glm::dot(rim, canvas.view.right), -glm::dot(rim, canvas.view.up))) /
                  (rig_lines * canvas.em);
  }
  held.last = mouse;
  return rotation_matrix(AxisAngle{axis, snapped(glm::degrees(held.angle), snaps ? 15 : 0.1, true)}, Up::y);
}

double Handles::stretch(const Canvas& canvas, const Held& held, const Vec2& mouse, bool snaps) {
  const Vec2 pull = mouse - held.start;
  const double factor =
      held.handle == middle
          ? std::exp2((pull.x - pull.y) / (rig_lines * canvas.em))
          : 1 + glm::dot(shift(canvas, held, mouse, false), held.rig.axes[held.handle]) / held.rig.length;
  return std::max(snapped(factor, snaps ? 0.25 : 0.001, true), 0.01);
}

void Handles::drag(const Canvas& canvas, Document& document, const Vec2& mouse, bool snaps) {
  if (!held_ || (mouse == held_->start && !document.in_step())) return;
  Held& held = *held_;
  const Tool action = held.rig.tool;
  const Vec3 move = action == Tool::move ? shift(canvas, held, mouse, snaps) : Vec3(0);
  const Mat3 turn = action == Tool::turn ? twist(canvas, held, mouse, snaps) : Mat3(1);
  const Selection selection = document.selection;
  if (selection.light() >= 0) {
    Light light = held.before->lights.at(selection.index);
    if (light.type == LightType::directional && action == Tool::move) {
      light.direction = tidy(unit_vector(document.layout().subject.center() - held.rig.center - move), 1);
    } else if (action == Tool::move) {
      light.position = without_noise(light.position + tidy(move, held.rig.length));
    } else {
      light.direction = tidy(turn * unit_vector(light.direction), 1);
    }
    return document.edit([&](Scene& scene) { scene.lights.at(selection.index) = light; });
  }
  const Up up = held.before->world.up;
  const Object& original = held.before->objects.at(selection.index);
  Object object = original;
  const Mat3 into_parent = glm::inverse(held.parent);
  if (action == Tool::move) {
    object.position = without_noise(object.position + into_parent * tidy(move, held.rig.length));
  }
  if (action == Tool::turn) {
    const AxisAngle about = to_axis_angle(turn);
    const AxisAngle local{into_parent * about.axis, about.angle * (glm::determinant(held.parent) < 0 ? -1 : 1)};
    object.rotation =
        in_form_of(object.rotation, rotation_matrix(local, up) * rotation_matrix(object.rotation, up), up);
  } else if (action == Tool::scale) {
    const double factor = stretch(canvas, held, mouse, snaps);
    for (int axis = 0; axis < 3; ++axis) {
      object.scale[axis] *= held.handle == middle || held.handle == axis ? factor : 1;
    }
  }
  // Turning and scaling go about the handles, which need not be at the object's origin.
  const Vec3 arm = into_parent * (held.rig.center - held.origin);
  if (action != Tool::move && arm != Vec3(0)) {
    object.position += arm - Mat3(local_matrix(object, up)) * (glm::inverse(Mat3(local_matrix(original, up))) * arm);
  }
  document.edit([&](Scene& scene) { scene.objects.at(selection.index) = object; });
}

}  // namespace raydial::ui
