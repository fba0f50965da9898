
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

void fit_exposure(Context& context) {
  if (!context.frame || !context.frame->prepared) return;
  const double stops = context.inspector.fitting_exposure({context.frame->prepared, context.frame->light},
                                                          {context.document.camera, context.picture});
  context.document.edit([&](Scene& scene) { scene.render.exposure = stops; });
}

}  // namespace

void draw_render_section(Context& context) {
  static bool more = false;
  if (!section("Render", &more)) return;
  const Scope scope("render");
  RenderSettings render = context.document.scene().render;
  const RowStyle style = context.row_style();
  const Keys usual{"view", "indirect", "samples"};
  bool changed = rows(render, usual, style);
  const Keys for_indirect{"bounces", "reveal", "denoise", "exposure"};
  if (more || render.indirect > Indirect::occlusion) {
    changed |= rows(render, {"bounces", "reveal", "denoise"}, style);
    ImGui::SameLine();
    text(Inspector::denoiser(), colors::faint);
    changed |= rows(render, {"exposure"}, style);
    row("");
    if (ImGui::Button("Fit the exposure", {ImGui::GetContentRegionAvail().x, 0})) {
      context.later([&context] { fit_exposure(context); });
    }
    tooltip("Sets the exposure so that the view is neither dim nor washed out. A closed white room needs it.");
  }
  if (more) changed |= rows_except(render, {usual, for_indirect}, style);
  if (changed) context.edit([render](Scene& scene) { scene.render = render; });
}

}  // namespace raydial::ui
