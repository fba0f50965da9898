#include <fmt/format.h>

#include "panels/panels.hpp"
#include "render/frames.hpp"
#include "scene/camera_path.hpp"
#include "scene/text.hpp"

namespace raydial::ui {
namespace {

struct Plan {
  RenderSettings render;
  bool frames = false;
};

void start(Context& context, const Plan& plan, fs::path file) {
  Scene scene = context.document.for_saving();
  scene.render = plan.render;
  if (plan.frames && !is_numbered(file)) {
    file.replace_filename(file.stem().string() + "-####" + file.extension().string());
  }
  context.exporting.start([scene, file, frames = plan.frames, hardware = context.hardware](const Progress& progress) {
    Renderer renderer(scene, hardware);
    const int count = frames ? frame_count(scene) : 1;
    for (int frame = 1; frame <= count; ++frame) {
      const auto tell = [&](double share) { progress((frame - 1 + share) / count); };
      render_to_file(renderer, {frames ? camera_at(scene, time_of_frame(scene, frame)) : scene.camera, {}, tell},
                     frames ? frame_file(file, frame) : file);
    }
    return fmt::format("Exported {}{}", frames ? counted(count, "frame") + " to " : "", file.string());
  });
}

}  // namespace

void draw_export_dialog(Context& context) {
  static Plan plan;
  if (!begin_dialog("export", context.shows_export, "Export", {24, 0})) return;
  Scene path{.render = context.document.scene().render, .views = context.document.scene().views};
  const bool has_path = path_keys(path).size() > 1;
  if (ImGui::IsWindowAppearing()) plan = {path.render, has_path && context.timeline.shown};
  row("What");
  const float width = share_of_row(2);
  if (toggle_button("This view", !plan.frames, width)) plan.frames = false;
  ImGui::SameLine();
  {
    const Dimmed dimmed(!has_path);
    if (toggle_button("The camera path", plan.frames, width)) plan.frames = true;
    tooltip("One numbered file for each frame.",
            has_path ? "" : "There is no path yet. Make one under View, Timeline.");
  }
  rows(plan.render, {"size", "samples", "denoise"}, context.row_style());
  if (plan.frames) {
    rows(plan.render, {"fps"}, context.row_style());
    path.render = plan.render;
    row("");
    text(counted(frame_count(path), "frame"), colors::faint);
  }
  paragraph("It runs in the background. The name's ending picks the type: .png, .jpg, .bmp or .exr.", colors::faint);
  ImGui::Spacing();
  if (const Dimmed dimmed(context.exporting.running()); toggle_button("Export…", true, em(6))) {
    context.shows_export = false;
    context.browser.open({"Export to",
                          "./" + context.files.path().stem().string() + (plan.frames ? "-####.png" : ".png"),
                          {".png", ".jpg", ".jpeg", ".bmp", ".exr"},
                          true,
                          [&context, chosen = plan](const fs::path& file) { start(context, chosen, file); }});
  }
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {em(6), 0})) context.shows_export = false;
  ImGui::EndPopup();
}

}  // namespace raydial::ui
