#include "facade/hardware.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {

void RenderSection::tick() {
  if (const auto stops = fitting_.take()) editor_.edit([stops](Scene& scene) { scene.render.exposure = *stops; });
}

void RenderSection::draw() {
  if (!section("Render", &more_)) return;
  const IdScope scope("render");
  RenderSettings render = editor_.scene().render;
  const RowStyle style = row_style(editor_);
  const Keys usual{"view", "indirect", "samples"};
  bool changed = rows(render, usual, style);
  const Keys for_indirect{"bounces", "reveal", "denoise", "exposure"};
  if (more_ || render.indirect > Indirect::occlusion) {
    changed |= rows(render, {"bounces", "reveal", "denoise"}, style);
    ImGui::SameLine();
    text(render::denoiser_name(), colors::faint);
    changed |= rows(render, {"exposure"}, style);
    row("");
    const auto scene = view_.traceable();
    const Disabled disabled(!scene || fitting_.running());
    if (button("Fit the exposure", ImGui::GetContentRegionAvail().x) && scene) {
      fitting_.start([scene, sight = CameraView{view_.camera, view_.size}, simd = simd_](const Progress& /*progress*/) {
        return Inspector({1, simd}).fitting_exposure(*scene, sight);
      });
    }
    tooltip("Sets the exposure so that the view is neither dim nor washed out. A closed white room needs it.");
  }
  if (more_) changed |= rows_except(render, {usual, for_indirect}, style);
  if (changed) editor_.edit([render](Scene& scene) { scene.render = render; });
}

}  // namespace raydial::ui
