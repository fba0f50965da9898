#include <fmt/format.h>

#include "panels/tabs.hpp"
#include "tools/explain_tool.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

bool shows_pbr(const inspect::Explanation& explanation) {
  return explanation.first.hit && explanation.first.hit->model == MaterialModel::pbr;
}

/// With spaces that do not break inside its brackets, so that a colour stays on one line.
std::string with_whole_triples(std::string_view words) {
  std::string kept;
  bool in_triple = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == '(') in_triple = words.substr(i, words.find(')', i) - i).find(',') != std::string_view::npos;
    if (words[i] == ')') in_triple = false;
    kept += in_triple && words[i] == ' ' ? "\u00A0" : words.substr(i, 1);
  }
  return kept;
}

void draw_steps(std::span<const inspect::Step> steps, const inspect::Explanation& explanation, bool are_details) {
  for (int i = 0; i < std::ssize(steps); ++i) {
    const inspect::Step& step = steps[i];
    const IdScope scope(i);
    if (step.label == "Sum") ImGui::Separator();
    const float left = ImGui::GetCursorPosX();
    bool open = !step.steps.empty();
    // A PBR pixel has so much to tell that its lobes would otherwise start out of sight.
    if (step.is_ray ||
        (shows_pbr(explanation) && (step.label == "Ray" || step.label == "Hit" || step.label == "Material"))) {
      ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
      ImGui::PushStyleColor(ImGuiCol_Text, colors::accent);
      open = ImGui::TreeNodeEx(label_of(step.label).c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen);
      ImGui::PopStyleColor();
      ImGui::PopStyleVar();
    } else {
      are_details ? text(step.label, colors::faint) : bold(step.label);
    }
    ImGui::SameLine(0, 0);
    ImGui::SetCursorPosX(std::max(left + em(are_details ? 4.2F : 4.7F), ImGui::GetCursorPosX() + em(0.4F)));
    if (step.swatch) {
      swatch(inspect::swatch_of(*step.swatch, explanation.render));
      ImGui::SameLine();
    }
    paragraph(with_whole_triples(step.text));
    if (!open) continue;
    ImGui::Indent(em(0.5F));
    draw_steps(step.steps, explanation, !step.is_ray);
    ImGui::Unindent(em(0.5F));
  }
}

/// The terms scroll and the result stays in sight. Their heights are fixed, or the sliders below would move under the
/// mouse as the sum grows and shrinks.
void draw_sum(std::span<const inspect::Step> steps, const inspect::Explanation& explanation, float kept_below) {
  const auto result = std::ranges::find(steps, "Sum", &inspect::Step::label);
  const float result_height = (explanation.render.exposure == 0 ? 2.3F : 3.1F) * ImGui::GetTextLineHeightWithSpacing();
  const float room =
      ImGui::GetContentRegionAvail().y - result_height - kept_below - 2 * ImGui::GetStyle().ItemSpacing.y;
  ImGui::BeginChild("terms", {0, std::max(room, em(3))});
  draw_steps({steps.begin(), result}, explanation, false);
  ImGui::EndChild();
  ImGui::BeginChild("result", {0, result_height}, false, ImGuiWindowFlags_NoScrollbar);
  draw_steps({result, steps.end()}, explanation, false);
  ImGui::EndChild();
}

}  // namespace

void draw_explanation(const PinnedPixel& pin) { draw_steps(pin.steps(), *pin.explanation(), false); }

/// The sliders that the sum depends on, so that its numbers can be watched as they move.
void ExplainTab::draw_controls(const inspect::Explanation& explanation) {
  const auto& hit = explanation.first.hit;
  const float width = share_of_row(2);
  if (toggle_button("Its material", !shows_light_, width)) shows_light_ = false;
  ImGui::SameLine();
  if (toggle_button("Lights", shows_light_, width)) shows_light_ = true;
  if (shows_light_) return lights_.draw_brief();
  if (!hit || hit->object < 0 || hit->object >= std::ssize(document_.scene().objects)) {
    return text("This pixel shows no object.", colors::faint);
  }
  material_.draw_brief({Selection::Kind::object, hit->object, hit->part});
}

void ExplainTab::draw() {
  const float width = ImGui::GetContentRegionAvail().x;
  Tool& tool = tools_.get<ExplainTool>();
  if (bool follows = tools_.is_active(tool); checkbox("Follow the mouse", follows)) tools_.toggle(tool);
  tooltip("Explains the pixel under the mouse. A click pins it.");
  if (!pin_.sight()) {
    ImGui::Spacing();
    paragraph(
        "Alt+click any pixel to see why it has its colour: what its ray hits, and the light model as a sum with the "
        "real numbers.");
    return paragraph(
        "The pixel stays pinned. Orbit to see its rays from the side, and move the sliders to watch its numbers.",
        colors::faint);
  }
  const CameraView sight = *pin_.sight();
  const bool moved = view_.camera != sight.camera;
  ImGui::SameLine(width - em(moved ? 8.4F : 4) - (moved ? ImGui::GetStyle().ItemSpacing.x : 0));
  if (moved && button("Go back", em(4.4F))) {
    view_.camera = with_angles(sight.camera, document_.scene().world.up);
  }
  if (moved) ImGui::SameLine();
  if (button("Unpin", em(4))) return pin_.clear();
  const inspect::Explanation* explanation = pin_.explanation();
  if (explanation == nullptr) return text("Tracing…", colors::faint);
  text(fmt::format("Pixel {},{} of {}×{}, first sample", explanation->pixel.x, explanation->pixel.y, sight.size.width,
                   sight.size.height),
       colors::faint);
  const float control_rows = shows_pbr(*explanation) ? 5 : 7;
  draw_sum(pin_.steps(), *explanation, control_rows * ImGui::GetFrameHeightWithSpacing());
  draw_controls(*explanation);
}

}  // namespace raydial::ui
