#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {
namespace {

const Keys usual_render_keys{"view", "indirect", "samples"};
const Keys indirect_keys{"bounces", "reveal", "denoise"};
const Keys exposure_keys{"exposure", "auto_exposure"};
const Keys grading_keys{"white_balance", "contrast", "bloom", "transfer", "dither"};
const Keys export_keys{"bit_depth"};  // The export dialog has it.

}  // namespace

void RenderSection::tick() {
  if (const auto stops = fitting_.take()) {
    editor_.edit([stops](Scene& scene) {
      scene.render.exposure = *stops;
      scene.render.auto_exposure = false;
    });
  }
}

bool RenderSection::draw_exposure(RenderSettings& render) {
  const bool changed = rows(render, exposure_keys, row_style(editor_));
  // An exposure that was right by itself would now come on top of the metered one.
  if (render.auto_exposure && !editor_.scene().render.auto_exposure) render.exposure = 0;
  ImGui::SameLine();
  const auto scene = view_.traceable();
  const Disabled disabled(!scene || fitting_.running());
  if (button("Fit the exposure", ImGui::GetContentRegionAvail().x) && scene) {
    fitting_.start([scene, sight = CameraView{view_.camera, view_.size}, simd = simd_](const Progress& /*progress*/) {
      return Inspector({1, simd}).fitting_exposure(*scene, sight);
    });
  }
  tooltip("Sets the exposure once, so that the view is neither dim nor washed out. A closed white room needs it.");
  return changed;
}

void RenderSection::draw() {
  if (!section("Render", &more_)) return;
  const IdScope scope("render");
  RenderSettings render = editor_.scene().render;
  const RowStyle style = row_style(editor_);
  bool changed = rows(render, usual_render_keys, style);
  if (more_ || render.indirect > Indirect::occlusion) {
    changed |= rows(render, indirect_keys, style);
    changed |= draw_exposure(render);
  }
  if (more_) changed |= rows_except(render, {usual_render_keys, indirect_keys, exposure_keys, export_keys}, style);
  if (changed) editor_.edit([render](Scene& scene) { scene.render = render; });
  if (more_ || !editor_.scene().looks.empty()) looks_.draw();
}

void RenderSection::draw_page() {
  RenderSettings render = editor_.scene().render;
  const RowStyle style = row_style(editor_);
  bool changed = false;
  if (section("Finishing")) {
    changed |= draw_exposure(render);
    changed |= rows(render, grading_keys, style);
  }
  looks_.draw();
  if (section("Render", &more_)) {
    const IdScope scope("render");
    changed |= rows(render, usual_render_keys, style);
    changed |= rows(render, indirect_keys, style);
    if (more_) {
      changed |=
          rows_except(render, {usual_render_keys, indirect_keys, exposure_keys, grading_keys, export_keys}, style);
    }
  }
  if (changed) editor_.edit([render](Scene& scene) { scene.render = render; });
}

}  // namespace raydial::ui
