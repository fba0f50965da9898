#include <fmt/format.h>

#include "facade/basics.hpp"
#include "facade/scene.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"
#include "tools/focus_tool.hpp"

namespace raydial::ui {
namespace {

struct FrameShape {
  const char* name;
  double aspect;
};

constexpr std::array<FrameShape, 8> frame_shapes{{{"16:9", 16 / 9.0},
                                                  {"3:2", 1.5},
                                                  {"4:3", 4 / 3.0},
                                                  {"1:1", 1},
                                                  {"4:5", 0.8},
                                                  {"2:3", 2 / 3.0},
                                                  {"9:16", 9 / 16.0},
                                                  {"21:9", 21 / 9.0}}};

/// Its longer side stays.
Size reshaped(Size size, double aspect) {
  const int longer = std::max(size.width, size.height);
  const int shorter = std::max(static_cast<int>(std::lround(longer * std::min(aspect, 1 / aspect))), 1);
  return aspect >= 1 ? Size{longer, shorter} : Size{shorter, longer};
}

}  // namespace

/// In degrees and in millimetres.
bool CameraSection::draw_fov(Camera& camera) {
  const auto& angle = *schema::find_property<Camera>("fov");
  const IdScope scope(angle.key);
  const double before = camera.fov;
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float unit_width = ImGui::CalcTextSize("mm").x + gap;
  row(angle.label, angle.help);
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - em(6) - unit_width - 2 * gap, em(2)));
  if (slider(camera.fov, angle.slider.low, angle.slider.high)) camera.fov = std::round(camera.fov);
  ImGui::SameLine(0, gap);
  const double shown_length = rounded_to_digits(focal_length(camera), 3);
  std::array<double, 2> numbers{camera.fov, shown_length};
  if (number_fields(numbers, 0.3, false, unit_width)) {
    camera.fov = numbers[0];
    if (numbers[1] != shown_length && numbers[1] > 0) set_focal_length(camera, numbers[1]);
  }
  tooltip("The field of view in degrees, and the focal length of the lens that has it on a film of 36 by 24 mm.");
  ImGui::SameLine(0, gap);
  text("mm", colors::faint);
  camera.fov = std::clamp(camera.fov, angle.limits.low, angle.limits.high);
  return camera.fov != before;
}

void CameraSection::draw_focus() {
  LiveView& view = session_.view;
  if (Camera camera = view.camera; rows(camera, {"aperture", "focus"}, row_style(editor_))) {
    const bool was_opened = view.camera.aperture == 0 && camera.aperture > 0;
    if (was_opened && camera.focus == Camera().focus) {
      camera.focus =
          std::max(Projector(camera, editor_.scene().world, view.size).depth(view.pivot_of(view.camera)), 1e-9);
    }
    session_.edit_camera(camera);
  }
  Tool& tool = tools_.get<FocusTool>();
  row("");
  if (toggle_button(tool.card.name, tools_.is_active(tool), ImGui::GetContentRegionAvail().x)) tools_.toggle(tool);
  tooltip(tool.card.hint);
}

void CameraSection::draw_frame_shape() {
  const Size size = editor_.scene().render.size;
  bool& is_shown = session_.modes.shows_frame;
  row("Frame", "Gives the picture the shape of an export, so that it shows just what the file will. 8 does too.");
  checkbox("##frame", is_shown);
  ImGui::SameLine();
  std::vector<std::string> names;
  for (const FrameShape& shape : frame_shapes) names.emplace_back(shape.name);
  const auto fits = [&](const FrameShape& shape) { return reshaped(size, shape.aspect) == size; };
  const auto current = static_cast<int>(std::ranges::find_if(frame_shapes, fits) - frame_shapes.begin());
  if (current == std::ssize(names)) names.push_back(fmt::format("{}×{}", size.width, size.height));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (const int picked = drop_down("##shape", names, current); picked >= 0 && picked < std::ssize(frame_shapes)) {
    editor_.edit([wanted = reshaped(size, frame_shapes.at(picked).aspect)](Scene& s) { s.render.size = wanted; });
    is_shown = true;
  }
}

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

void CameraSection::draw_pose() {
  if (Camera camera = session_.view.camera; rows(camera, {"position", "yaw", "pitch", "roll"}, row_style(editor_))) {
    session_.edit_camera(camera);
  }
}

void CameraSection::draw_lens() {
  const RowStyle style = row_style(editor_);
  Camera camera = session_.view.camera;
  if (camera.projection == Projection::perspective ? draw_fov(camera) : rows(camera, {"extent"}, style)) {
    session_.edit_camera(camera);
  }
  if (rows(camera, {"projection"}, style)) session_.edit_camera(session_.view.with_other_projection());
}

void CameraSection::draw_composition() {
  draw_frame_shape();
  if (Camera camera = session_.view.camera; rows(camera, {"upright"}, row_style(editor_))) session_.edit_camera(camera);
  draw_focus();
}

void CameraSection::draw_rest() {
  const Keys pose{"position", "yaw", "pitch", "roll", "look_at"};
  const Keys lens{"projection", "fov", "focal_length", "extent", "upright", "aperture", "focus"};
  Camera camera = session_.view.camera;
  if (rows_except(camera, {pose, lens}, row_style(editor_))) session_.edit_camera(camera);
  matrix_rows("View matrix", Projector(camera, editor_.scene().world, session_.view.size).view_matrix());
}

/// A photographer composes first, and a student wants the numbers.
void CameraSection::draw() {
  if (!section("Camera", &more_)) return;
  const IdScope scope("camera");
  const bool composes = session_.modes.tab == Tab::studio;
  composes ? draw_saved_views() : draw_pose();
  draw_lens();
  if (composes) draw_composition();
  draw_view_buttons();
  if (!more_) return;
  composes ? draw_pose() : draw_saved_views();
  if (!composes) draw_composition();
  draw_rest();
}

}  // namespace raydial::ui
