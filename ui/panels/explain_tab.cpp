#include <fmt/format.h>

#include "analysis/narration.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

void draw_steps(std::span<const Step> steps, const RenderSettings& render, bool are_details) {
  for (int i = 0; i < std::ssize(steps); ++i) {
    const Step& step = steps[i];
    const Scope scope(i);
    if (step.label == "Sum") ImGui::Separator();
    const float left = ImGui::GetCursorPosX();
    bool open = !step.steps.empty();
    if (step.is_ray) {
      ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
      ImGui::PushStyleColor(ImGuiCol_Text, colors::accent);
      open = ImGui::TreeNodeEx(step.label.c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen);
      ImGui::PopStyleColor();
      ImGui::PopStyleVar();
    } else {
      are_details ? text(step.label, colors::faint) : bold(step.label);
    }
    ImGui::SameLine(0, 0);
    ImGui::SetCursorPosX(std::max(left + em(are_details ? 4.2F : 4.7F), ImGui::GetCursorPosX() + em(0.4F)));
    if (step.swatch) {
      swatch(swatch_of(*step.swatch, render));
      ImGui::SameLine();
    }
    paragraph(step.text);
    if (!open) continue;
    ImGui::Indent(em(0.5F));
    draw_steps(step.steps, render, !step.is_ray);
    ImGui::Unindent(em(0.5F));
  }
}

std::vector<Step> steps_of(const Pin& pin) {
  return pin.explained_for ? narrate(pin.explanation, 3) : std::vector<Step>();
}

/// The terms scroll and the result stays in sight. Their heights are fixed, or the sliders below would move under the
/// mouse as the sum grows and shrinks.
void draw_sum(const Pin& pin) {
  const std::vector<Step> steps = steps_of(pin);
  const auto result = std::ranges::find(steps, "Sum", &Step::label);
  const float terms_height = std::max(ImGui::GetWindowHeight() * 0.66F, em(10));
  ImGui::BeginChild("terms", {0, terms_height});
  draw_steps({steps.begin(), result}, pin.explanation.render, false);
  ImGui::EndChild();
  const float lines = pin.explanation.render.exposure == 0 ? 2.3F : 3.1F;
  ImGui::BeginChild("result", {0, lines * ImGui::GetTextLineHeightWithSpacing()}, false, ImGuiWindowFlags_NoScrollbar);
  draw_steps({result, steps.end()}, pin.explanation.render, false);
  ImGui::EndChild();
}

/// The sliders that the sum depends on, so that its numbers can be watched as they move.
void draw_controls(Context& context) {
  const auto& hit = context.pin->explanation.first.hit;
  const Selection kept = context.document.selection;
  if (hit && hit->object < std::ssize(context.document.scene().objects)) {
    context.document.selection = {Selection::Kind::object, hit->object, hit->part};
  }
  const Selection shown = context.document.selection;
  const std::size_t earlier = context.deferred.size();
  draw_material_section(context);
  // Its edits run later, and go by the selection.
  if (context.deferred.size() == earlier && context.document.selection == shown) context.document.selection = kept;
  draw_lights_section(context);
}

}  // namespace

void draw_explanation(const Pin& pin) { draw_steps(steps_of(pin), pin.explanation.render, false); }

void draw_explain_tab(Context& context) {
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Checkbox("Follow the mouse", &context.explains_hover);
  tooltip("Explains the pixel under the mouse. A click pins it.");
  if (!context.pin) {
    ImGui::Spacing();
    paragraph(
        "Alt+click any pixel to see why it has its colour: what its ray hits, and the light model as a sum with the "
        "real numbers.");
    return paragraph(
        "The pixel stays pinned. Orbit to see its rays from the side, and move the sliders to watch its numbers.",
        colors::faint);
  }
  const Pin pin = *context.pin;
  const bool moved = context.document.camera != pin.framing.camera;
  ImGui::SameLine(width - em(moved ? 9 : 4) - (moved ? ImGui::GetStyle().ItemSpacing.x : 0));
  if (moved && ImGui::Button("Go back", {em(5), 0})) {
    context.document.camera = with_angles(pin.framing.camera, context.document.scene().world.up);
  }
  if (moved) ImGui::SameLine();
  const bool unpinned = ImGui::Button("Unpin", {em(4), 0});
  text(fmt::format("Pixel {},{} of {}×{}, first sample", pin.pixel.x, pin.pixel.y, pin.framing.size.width,
                   pin.framing.size.height),
       colors::faint);
  draw_sum(pin);
  draw_controls(context);
  if (unpinned) context.pin.reset();
}

}  // namespace raydial::ui
