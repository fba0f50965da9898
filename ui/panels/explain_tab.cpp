#include <fmt/format.h>

#include "facade/basics.hpp"
#include "panels/tabs.hpp"
#include "tools/explain_tool.hpp"
#include "widgets/landmarks.hpp"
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
    if (words[i] == '(') {
      const std::string_view inside = words.substr(i + 1, words.find(')', i) - i - 1);
      in_triple = inside.find_first_not_of("0123456789.,+-e ") == std::string_view::npos;
    }
    if (words[i] == ')') in_triple = false;
    kept += in_triple && words[i] == ' ' ? "\u00A0" : words.substr(i, 1);
    // The dot product of two may be broken between them.
    if (kept.ends_with(")·(")) kept.replace(kept.rfind(')'), std::string::npos, ") · (");
  }
  return kept;
}

bool small_fold(std::string_view label) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  ImGui::PushStyleColor(ImGuiCol_Text, colors::accent);
  const bool open = ImGui::TreeNodeEx(label_of(label).c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  return open;
}

/// The formulas are faint, and the numbers stand out.
void draw_working(std::span<const inspect::Step> lines) {
  for (const inspect::Step& line : lines) {
    if (!line.working.empty()) {
      if (small_fold(line.label + " " + line.text)) draw_working(line.working);
      continue;
    }
    const std::vector<std::string_view> parts = split(line.text, '\n');
    bold(line.label);
    ImGui::SameLine(0, em(0.3F));
    parts.size() > 1 ? paragraph(parts[0], colors::faint) : paragraph(with_whole_triples(parts[0]));
    if (parts.size() == 1) continue;
    ImGui::Indent(em(0.8F));
    paragraph(with_whole_triples(parts[1]));
    ImGui::Unindent(em(0.8F));
  }
}

/// It stands at the end of its step's line, so that the short form gets no longer.
void draw_folded_working(const inspect::Step& step) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const float width = ImGui::CalcTextSize("steps").x + em(1.1F);
  if (ImGui::GetItemRectMax().x + width < right) ImGui::SameLine(0, 0);
  ImGui::SetCursorScreenPos({right - width, ImGui::GetCursorScreenPos().y});
  const bool open = small_fold("steps");
  landmarks().note_last_item(step.label + " steps");
  if (!open) return;
  ImGui::Indent(em(0.5F));
  draw_working(step.working);
  ImGui::Unindent(em(0.5F));
  ImGui::Separator();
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
      open = small_fold(step.label);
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
    if (!step.working.empty()) draw_folded_working(step);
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
  const RenderSettings& render = explanation.render;
  const bool is_graded =
      render.auto_exposure || render.contrast != 1 || render.white_balance != RenderSettings().white_balance;
  const float lines = (is_graded                               ? 4.7F
                       : render.exposure != 0 || render.dither ? 3.1F
                                                               : 2.3F) +
                      (render.bloom > 0 ? 1.0F : 0.0F);
  const float result_height = lines * ImGui::GetTextLineHeightWithSpacing();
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
  const auto& hit = explanation->first.hit;
  const float control_rows = hit && hit->model != MaterialModel::phong ? 5 : 7;
  draw_sum(pin_.steps(), *explanation, control_rows * ImGui::GetFrameHeightWithSpacing());
  draw_controls(*explanation);
}

}  // namespace raydial::ui
