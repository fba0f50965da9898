#include "panels/sections.hpp"
#include "scene/names.hpp"
#include "widgets/property_rows.hpp"

namespace raydial::ui {

void CameraSection::draw_saved_views() {
  const Scene& scene = editor_.scene();
  const Camera camera = editor_.document.camera;
  const std::vector<std::string> names = view_names(scene);
  const auto is_current = [&](const View& view) { return with_angles(view.camera, scene.world.up) == camera; };
  const auto current = static_cast<int>(std::ranges::find_if(scene.views, is_current) - scene.views.begin());
  row("Views", "Saved cameras. They are part of the scene's file.");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(4.2F) - ImGui::GetStyle().ItemSpacing.x);
  if (const int picked = drop_down("##views", names, current); picked >= 0) {
    editor_.document.camera = with_angles(scene.views[picked].camera, scene.world.up);
  }
  ImGui::SameLine();
  if (current == std::ssize(names)) {
    const std::string name =
        unused_name("view", [&](const std::string& taken) { return std::ranges::count(names, taken) > 0; });
    if (ImGui::Button("Save", {em(4.2F), 0})) editor_.edit([=](Scene& s) { s.views.push_back({name, camera}); });
    return tooltip("Keeps the camera as it stands.");
  }
  if (ImGui::Button("Remove", {em(4.2F), 0})) editor_.edit([=](Scene& s) { s.views.erase(s.views.begin() + current); });
  const IdScope scope(current);
  if (View view = scene.views[current]; rows_except(view, {}, row_style(editor_))) {
    editor_.edit([=](Scene& s) { s.views.at(current) = view; });
  }
}

void CameraSection::draw() {
  if (!section("Camera", &more_)) return;
  const IdScope scope("camera");
  Camera& camera = editor_.document.camera;
  const RowStyle style = row_style(editor_);
  const Keys placing{"position", "yaw", "pitch", "roll"};
  if (rows(camera, placing, style)) playback_.yield_camera();
  const Keys spans{"fov", "extent"};
  rows(camera, {camera.projection == Projection::perspective ? "fov" : "extent"}, style);
  if (Camera other = camera; rows(other, {"projection"}, style)) {
    view_.toggle_projection();
  }
  if (!more_) return;
  const Projector lens(camera, editor_.scene().world, view_.size);
  const bool was_sharp = camera.aperture == 0;
  rows_except(camera, {placing, spans, {"projection", "look_at"}}, style);
  if (was_sharp && camera.aperture > 0 && camera.focus == Camera().focus) {
    camera.focus = std::max(lens.depth(view_.pivot_of(camera)), 1e-9);
  }
  {
    const Disabled disabled(camera.aperture == 0);
    row("");
    if (toggle_button("Click to focus", modes_.picks_focus, ImGui::GetContentRegionAvail().x)) {
      modes_.picks_focus = !modes_.picks_focus;
    }
    tooltip("Then click in the picture on what should be sharp.", find_property<Camera>("focus")->idle(camera));
  }
  draw_saved_views();
  matrix_rows("View matrix", lens.view_matrix());
}

}  // namespace raydial::ui
