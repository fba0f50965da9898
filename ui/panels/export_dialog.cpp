#include "base/text.hpp"
#include "panels/dialogs.hpp"
#include "scene/camera_path.hpp"
#include "widgets/property_rows.hpp"

namespace raydial::ui {
namespace {

void draw_subjects(ExportSubject& chosen, bool has_path) {
  using enum ExportSubject;
  row("What");
  const float width = share_of_row(3);
  if (toggle_button("This view", chosen == view, width)) chosen = view;
  ImGui::SameLine();
  if (toggle_button("A turntable", chosen == turntable, width)) chosen = turntable;
  tooltip("One turn around the point that the camera orbits, as a numbered file for each frame.");
  ImGui::SameLine();
  const Dimmed dimmed(!has_path);
  if (toggle_button("Camera path", chosen == path, width)) chosen = path;
  tooltip("A numbered file for each frame.", has_path ? "" : "There is no path yet. Make one under View, Timeline.");
}

}  // namespace

void ExportDialog::open(const std::string& stem, const Vec3& pivot, bool prefers_path) {
  const bool takes_path = prefers_path && path_keys(editor_.scene()).size() > 1;
  plan_ = {editor_.scene().render, takes_path ? ExportSubject::path : ExportSubject::view, pivot};
  stem_ = stem;
  is_open_ = true;
}

// Every row is always there, or the dialog would jump under the mouse.
void ExportDialog::draw(const Input& input) {
  if (input.was_pressed(Key::escape)) is_open_ = false;
  if (!begin_dialog("export", is_open_, "Export", {28, 0})) return;
  draw_subjects(plan_.subject, path_keys(editor_.scene()).size() > 1);
  rows(plan_.render, {"size", "samples", "denoise"}, row_style(editor_));
  {
    const Dimmed dimmed(!plan_.has_frames());
    rows(plan_.render, {"fps"}, row_style(editor_));
  }
  row("");
  text(counted(plan_.picture_count(editor_.scene()), plan_.has_frames() ? "frame" : "picture"), colors::faint);
  paragraph(
      "It runs in the background. The name's ending picks the type: .png, .jpg, .bmp, .ppm or .exr. Only .png and .exr "
      "keep a transparent background.",
      colors::faint);
  ImGui::Spacing();
  if (const Dimmed dimmed(exporter_.running()); toggle_button("Export…", true, em(6))) {
    is_open_ = false;
    messages_.file_request = {
        "Export to",
        "./" + stem_ + (plan_.has_frames() ? "-####.png" : ".png"),
        {".png", ".jpg", ".jpeg", ".bmp", ".ppm", ".exr"},
        true,
        [this](const std::filesystem::path& file) { exporter_.start(editor_.document.draft(), plan_, file); }};
  }
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {em(6), 0})) is_open_ = false;
  ImGui::EndPopup();
}

}  // namespace raydial::ui
