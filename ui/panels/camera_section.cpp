#include "facade/scene.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"
#include "tools/focus_tool.hpp"

namespace raydial::ui {

void CameraSection::draw_saved_views() {
  const Scene& scene = editor_.scene();
  const Camera camera = session_.view.camera;
  const std::vector<std::string> names = view_names(scene);
  const auto is_current = [&](const View& view) { return with_angles(view.camera, scene.world.up) == camera; };
  const auto current = static_cast<int>(std::ranges::find_if(scene.views, is_current) - scene.views.begin());
  row("Views", "Saved cameras. They are part of the scene's file.");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(4.2F) - ImGui::GetStyle().ItemSpacing.x);
  if (const int picked = drop_down("##views", names, current); picked >= 0) {
    session_.view.camera = with_angles(scene.views[picked].camera, scene.world.up);
  }
  ImGui::SameLine();
  if (current == std::ssize(names)) {
    const std::string name =
        unused_name("view", [&](const std::string& taken) { return std::ranges::count(names, taken) > 0; });
    if (button("Save", em(4.2F))) editor_.edit([=](Scene& s) { s.views.push_back({name, camera}); });
    return tooltip("Adds this view to the list.");
  }
  if (button("Remove", em(4.2F))) editor_.edit([=](Scene& s) { s.views.erase(s.views.begin() + current); });
  const IdScope scope(current);
  if (View view = scene.views[current]; rows_except(view, {}, row_style(editor_))) {
    editor_.edit([=](Scene& s) { s.views.at(current) = view; });
  }
}

void CameraSection::draw_view_buttons() {
  const bool is_home = session_.view.is_home();
  const Disabled disabled(is_home);
  const char* note = is_home ? "This is the scene's camera already." : "";
  row("");
  const float width = ImGui::GetContentRegionAvail().x - em(5) - ImGui::GetStyle().ItemSpacing.x;
  if (toggle_button("Keep this view", !is_home, width)) session_.keep_view();
  tooltip("Makes this view the scene's camera. Looking around alone is no edit, and is not saved.", note);
  ImGui::SameLine();
  if (button("Go back", em(5))) session_.view.go_home();
  tooltip("Returns to the scene's camera. Home does too.", note);
}

void CameraSection::draw() {
  if (!section("Camera", &more_)) return;
  const IdScope scope("camera");
  LiveView& view = session_.view;
  const RowStyle style = row_style(editor_);
  const Keys placing{"position", "yaw", "pitch", "roll"};
  const Keys spans{"fov", "extent"};
  Camera camera = view.camera;
  bool changed = rows(camera, placing, style);
  changed |= rows(camera, {camera.projection == Projection::perspective ? "fov" : "extent"}, style);
  if (changed) session_.edit_camera(camera);
  if (rows(camera, {"projection"}, style)) session_.edit_camera(view.with_other_projection());
  draw_view_buttons();
  if (!more_) return;

  camera = view.camera;
  const Projector lens(camera, editor_.scene().world, view.size);
  if (rows_except(camera, {placing, spans, {"projection", "look_at"}}, style)) {
    const bool was_opened = view.camera.aperture == 0 && camera.aperture > 0;
    if (was_opened && camera.focus == Camera().focus) {
      camera.focus = std::max(lens.depth(view.pivot_of(view.camera)), 1e-9);
    }
    session_.edit_camera(camera);
  }
  {
    const Disabled disabled(camera.aperture == 0);
    Tool& tool = tools_.get<FocusTool>();
    row("");
    if (toggle_button(tool.card.name, tools_.is_active(tool), ImGui::GetContentRegionAvail().x)) tools_.toggle(tool);
    tooltip(tool.card.hint, schema::find_property<Camera>("focus")->idle(camera));
  }
  draw_saved_views();
  matrix_rows("View matrix", lens.view_matrix());
}

}  // namespace raydial::ui
