#include <fmt/format.h>

#include "base/text.hpp"
#include "document/picture_files.hpp"
#include "io/frame_files.hpp"
#include "panels/panels.hpp"
#include "scene/camera_path.hpp"

namespace raydial::ui {
namespace {

enum class Subject { view, turntable, path };

struct Plan {
  RenderSettings render;
  Subject subject = Subject::view;

  [[nodiscard]] bool has_frames() const { return subject != Subject::view; }
};

/// A turntable ends where it began, and would stutter in a loop if that frame came twice.
int picture_count(const Scene& scene, const Plan& plan) {
  if (plan.subject == Subject::turntable) return std::max(frame_count(scene) - 1, 1);
  return plan.has_frames() ? frame_count(scene) : 1;
}

Scene planned(Context& context, const Plan& plan, Scene scene) {
  scene.render = plan.render;
  if (plan.subject == Subject::turntable) make_turntable(scene, context.document.camera, context.pivot());
  return scene;
}

void start(Context& context, const Plan& plan, fs::path file) {
  const Scene scene = planned(context, plan, context.document.for_saving());
  const bool frames = plan.has_frames();
  if (frames && !is_numbered(file)) file.replace_filename(file.stem().string() + "-####" + file.extension().string());
  const int count = picture_count(scene, plan);
  context.exporting.start([scene, file, frames, count, hardware = context.hardware](const Progress& progress) {
    Renderer renderer(scene, hardware);
    for (int frame = 1; frame <= count; ++frame) {
      const auto tell = [&](double share) { progress((frame - 1 + share) / count); };
      render_to_file(renderer, {frames ? camera_at(scene, time_of_frame(scene, frame)) : scene.camera, {}, tell},
                     frames ? frame_file(file, frame) : file);
    }
    return fmt::format("Exported {}{}", frames ? counted(count, "frame") + " to " : "", file.string());
  });
}

void draw_subjects(Subject& chosen, bool has_path) {
  row("What");
  const float width = share_of_row(3);
  if (toggle_button("This view", chosen == Subject::view, width)) chosen = Subject::view;
  ImGui::SameLine();
  if (toggle_button("A turntable", chosen == Subject::turntable, width)) chosen = Subject::turntable;
  tooltip("One turn around the point that the camera orbits, as a numbered file for each frame.");
  ImGui::SameLine();
  const Dimmed dimmed(!has_path);
  if (toggle_button("Camera path", chosen == Subject::path, width)) chosen = Subject::path;
  tooltip("A numbered file for each frame.", has_path ? "" : "There is no path yet. Make one under View, Timeline.");
}

}  // namespace

void draw_export_dialog(Context& context) {
  static Plan plan;
  if (!begin_dialog("export", context.shows_export, "Export", {28, 0})) return;
  const Scene& scene = context.document.scene();
  const bool has_path = path_keys(scene).size() > 1;
  if (ImGui::IsWindowAppearing()) {
    plan = {scene.render, has_path && context.timeline.shown ? Subject::path : Subject::view};
  }
  draw_subjects(plan.subject, has_path);
  rows(plan.render, {"size", "samples", "denoise"}, context.row_style());
  if (plan.has_frames()) {
    rows(plan.render, {"fps"}, context.row_style());
    row("");
    text(counted(picture_count(planned(context, plan, {.views = scene.views}), plan), "frame"), colors::faint);
  }
  paragraph("It runs in the background. The name's ending picks the type: .png, .jpg, .bmp or .exr.", colors::faint);
  ImGui::Spacing();
  if (const Dimmed dimmed(context.exporting.running()); toggle_button("Export…", true, em(6))) {
    context.shows_export = false;
    context.browser.open({"Export to",
                          "./" + context.files.path().stem().string() + (plan.has_frames() ? "-####.png" : ".png"),
                          {".png", ".jpg", ".jpeg", ".bmp", ".exr"},
                          true,
                          [&context, chosen = plan](const fs::path& file) { start(context, chosen, file); }});
  }
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {em(6), 0})) context.shows_export = false;
  ImGui::EndPopup();
}

}  // namespace raydial::ui
