#include "session/session.hpp"

#include <utility>

#include "document/camera_change.hpp"
#include "document/selection.hpp"
#include "edits/dressing.hpp"
#include "edits/dropping.hpp"
#include "edits/lists.hpp"
#include "export/export.hpp"
#include "facade/scene.hpp"

namespace raydial::ui {

void Session::start_afresh() {
  view.forget_pivot();
  view.go_home();
  walk.start_afresh();
  modes.shows_description = true;
  playback = {.shown = animation::path_keys(document.scene()).size() > 1 || document.layout().first_animated >= 0};
}

void Session::keep_view() {
  editor.change([seen = view.camera](Document& edited) {
    edited.edit([&](Scene& scene) { scene.camera = with_change(scene.camera, edited.camera(), seen); });
  });
}

void Session::edit_camera(const Camera& changed) {
  const Camera before = std::exchange(view.camera, changed);
  if (!same_pose(before, changed)) playback.yield_camera();
  editor.edit([before, changed](Scene& scene) { scene.camera = with_change(scene.camera, before, changed); });
}

void Session::frame_selection() {
  const Selection selection = document.selection;
  Bounds bounds = selection_bounds(document, selection);
  if (bounds.radius() == 0 || is_selection_hidden(document)) bounds = document.layout().subject;
  if (selection.light() >= 0) {
    if (const auto marker = marker_position(document.scene().lights[selection.index], bounds)) bounds.add(*marker);
  }
  if (view.outside && selection == Selection()) bounds.add(view.camera.position);
  frame_bounds(view.eye(), document.scene().world, bounds, view.size);
  view.set_pivot(bounds.center());
}

void Session::stand_up(QuarterTurn turn) {
  editor.change([turn](Document& edited) { turn_upright(edited, turn); });
  editor.later([this] {
    if (document.scene().objects.size() != 1) return;
    frame_bounds(view.camera, document.scene().world, document.layout().subject, view.size);
  });
}

void Session::duplicate() {
  editor.change([seen = view.camera](Document& edited) { duplicate_selection(edited, seen); });
}

void Session::drop() {
  editor.change([given = hardware](Document& edited) { drop_selection(edited, given); });
}

void Session::toggle_section() {
  editor.change([seen = view.camera](Document& edited) { ui::toggle_section(edited, seen); });
}

void Session::apply_preset(const std::string& name) {
  const Selection target = dressing_target(document);
  if (target.object() < 0) return messages.notify("Select something first, or drag the material onto it.");
  editor.change([target, name](Document& edited) { wear_preset(edited, target, name); });
  if (target_object(document, document.selection) < 0) editor.select(target);  // For the Material section.
}

int Session::animated_object() const {
  const int selected = document.selection.object();
  const Model* model = selected < 0 ? nullptr : model_of(document.scene(), document.scene().objects[selected]);
  return model != nullptr && !model->clips.empty() ? selected : document.layout().first_animated;
}

void Session::choose_clip(int object, int clip) {
  editor.edit([object, clip](Scene& scene) {
    Object& chooser = scene.objects.at(object);
    chooser.animation = clip < 0 ? "" : model_of(scene, chooser)->clips.at(clip).name;
  });
  playback.time = 0;
}

void Session::toggle_playing() {
  const double end = exporting::motion_seconds(document.scene());
  if (end == 0 && animated_object() >= 0) choose_clip(animated_object(), 0);
  if (!playback.playing && playback.time >= end) playback.time = 0;
  editor.later([this] { playback.playing = !playback.playing; });
}

}  // namespace raydial::ui
