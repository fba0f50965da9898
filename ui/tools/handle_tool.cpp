#include "tools/handle_tool.hpp"

#include "document/selection.hpp"
#include "overlays/light_markers.hpp"
#include "tools/move_tool.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {
namespace {

const MoveGizmo moving;

}  // namespace

std::optional<HandleTool::Handles> HandleTool::handles(const Canvas& canvas) const {
  const Document& document = session_.document;
  const Selection& selection = document.selection;
  Handles found{gizmo_.get(), {Vec3(0), Mat3(1), 0}};
  if (!selection.others.empty()) {
    const Bounds bounds = selection_bounds(document, selection);
    found.rig.center =
        bounds.empty() ? Vec3(document.layout().placements[selection.index].to_world[3]) : bounds.center();
  } else if (selection.object() >= 0) {
    const placement::Placement& placement = document.layout().placements[selection.index];
    // A triangle or a mesh may lie far from its own origin.
    const Vec3 origin = placement.to_world[3];
    const bool near =
        placement.bounds.empty() || glm::distance(origin, placement.bounds.center()) <= placement.bounds.radius();
    found.rig.center = near ? origin : placement.bounds.center();
    found.rig.axes = gizmo_->axes(placement.to_world);
  } else if (selection.light() >= 0) {
    const Light& light = document.scene().lights[selection.index];
    const auto position = marker_position(light, document.layout().subject);
    if (!position) return std::nullopt;
    found.rig.center = *position;
    if (!gizmo_->suits(light)) found.gizmo = &moving;
  } else {
    return std::nullopt;
  }
  found.rig.length = canvas.world_length(found.rig.center, Rig::lines);
  return canvas.place(found.rig.center) ? std::optional(found) : std::nullopt;
}

std::optional<int> HandleTool::Handles::under(const Pointer& pointer) const {
  constexpr double middle_lines = 0.9;
  constexpr double reach_lines = 0.6;
  const Canvas& canvas = pointer.canvas;
  if (gizmo->has_middle() &&
      glm::distance(canvas.place(rig.center).value_or(Vec2(0)), pointer.place) < middle_lines * canvas.em) {
    return Rig::middle;
  }
  std::optional<int> best;
  double nearest = reach_lines * canvas.em;
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<Vec3> points = gizmo->outline(rig, axis);
    for (std::size_t i = 1; i < points.size(); ++i) {
      const auto a = canvas.place(points[i - 1]);
      const auto b = canvas.place(points[i]);
      if (!a || !b || distance_to_segment(pointer.place, *a, *b) >= nearest) continue;
      nearest = distance_to_segment(pointer.place, *a, *b);
      best = axis;
    }
  }
  return best;
}

bool HandleTool::grab_handle(const Pointer& pointer) {
  const Document& document = session_.document;
  auto shown = handles(pointer.canvas);
  auto handle = shown ? shown->under(pointer) : std::nullopt;
  if (const int light = marker_at(pointer.canvas, document, pointer.place); light >= 0 && handle != Rig::middle) {
    session_.editor.select({Selection::Kind::light, light});
    shown = handles(pointer.canvas);
    if (shown) shown->gizmo = &moving;
    handle = Rig::middle;
  }
  if (!handle || !shown) return false;
  const int index = document.selection.index;
  Grip grip{
      *handle, shown->rig, pointer.place, pointer.place, document.scene().world.up, document.layout().subject.center()};
  if (document.selection.light() >= 0) {
    held_ = Held{shown->gizmo, grip, index, document.scene().lights[index]};
    return true;
  }
  std::vector<HeldObject> objects;
  for (const int root : selected_roots(document, document.selection)) {
    objects.push_back({root, document.scene().objects[root], parent_axes(document, root),
                       Vec3(document.layout().placements[root].to_world[3])});
  }
  grip.holds_several = !document.selection.others.empty();
  grip.stops = SnapStops(document);
  held_ = Held{shown->gizmo, grip, index, std::move(objects)};
  return true;
}

bool HandleTool::grab(const Pointer& pointer) {
  // While a change is being made, the handles on show are of a scene that is about to go.
  if (!session_.modes.shows_markers || !session_.editor.is_idle()) return false;
  return section_.grab(pointer.canvas, session_.document, pointer.place) ||
         (session_.modes.shows_handles() &&
          (light_.grab(pointer.canvas, session_.document, pointer.place) || grab_handle(pointer)));
}

void HandleTool::drag_objects(const Pointer& pointer) {
  std::vector<std::pair<int, Object>> changed;
  Grip& grip = held_->grip;
  for (const HeldObject& held : std::get<std::vector<HeldObject>>(held_->before)) {
    grip.parent = held.parent;
    grip.origin = held.origin;
    held_->gizmo->drag(changed.emplace_back(held.index, held.before).second, grip, pointer);
    grip.last = pointer.place;  // The mouse's move counts once, however many are turned by it.
  }
  session_.editor.edit([changed = std::move(changed)](Scene& scene) {
    for (const auto& [index, object] : changed) scene.objects.at(index) = object;
  });
}

void HandleTool::drag(const Pointer& pointer) {
  light_.drag(session_, pointer.canvas, pointer.place);
  section_.drag(session_.editor, pointer.place);
  if (!held_) return;
  held_->grip.snaps = pointer.ctrl != session_.modes.snaps;
  if (const Light* before = std::get_if<Light>(&held_->before)) {
    Light light = *before;
    held_->gizmo->drag_light(light, held_->grip, pointer);
    session_.editor.edit([index = held_->index, light](Scene& scene) { scene.lights.at(index) = light; });
  } else {
    drag_objects(pointer);
  }
  held_->grip.last = pointer.place;
}

void HandleTool::release() {
  held_.reset();
  section_.release();
  light_.release();
}

bool HandleTool::cancel() {
  if (!held_ && !section_.holding() && !light_.holding()) return false;
  release();
  session_.editor.change(&Document::cancel_step);
  return true;
}

Tool::Then HandleTool::click(const Pointer& pointer) {
  const auto seen = session_.view.pick_at(pointer.pixel());
  if (!pointer.ctrl && !pointer.shift) {
    session_.editor.select(seen ? Selection{Selection::Kind::object, seen->object, seen->part} : Selection());
  } else if (seen) {
    session_.editor.select(toggled(session_.document.selection, seen->object));
  }
  return Then::stay;
}

void HandleTool::draw_handles(const Canvas& canvas, const Pointer* pointer) const {
  constexpr std::array names{"x handle", "y handle", "z handle"};
  const auto shown = handles(canvas);
  if (!shown) return;
  const int hot = held_ ? held_->grip.handle : pointer != nullptr ? shown->under(*pointer).value_or(-1) : -1;
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<Vec3> points = shown->gizmo->outline(shown->rig, axis);
    shown->gizmo->draw(canvas, points, hot == axis ? colors::text : colors::axes.at(axis));
    canvas.landmark(names.at(axis), points[1 + points.size() / 10]);  // An arm's end, or a ring away from the others.
  }
  if (shown->gizmo->has_middle() && session_.document.selection.object() >= 0) {
    canvas.dot(canvas.place(shown->rig.center).value_or(Vec2(0)), 0.35,
               hot == Rig::middle ? colors::text : colors::selection);
    canvas.landmark("middle handle", shown->rig.center);
  }
}

void HandleTool::draw(const Canvas& canvas, const Pointer* pointer) {
  const auto mouse = pointer != nullptr && !held_ ? std::optional(pointer->place) : std::nullopt;
  if (session_.modes.shows_handles()) {
    draw_light_markers(canvas, session_.document, mouse);
    draw_handles(canvas, pointer);
    light_.draw(canvas, session_.document, mouse);
  }
  if (session_.modes.shows_markers) section_.draw(canvas, session_.document, mouse);
}

}  // namespace raydial::ui
