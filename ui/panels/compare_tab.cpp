#include <fmt/format.h>

#include "facade/basics.hpp"
#include "panels/exercise_card.hpp"
#include "panels/tabs.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

void draw_findings(const char* heading, compare::Finding::Kind kind, std::span<const compare::Finding> findings) {
  if (std::ranges::count(findings, kind, &compare::Finding::kind) > 0) bold(heading);
  for (const compare::Finding& finding : findings) {
    if (finding.kind != kind) continue;
    paragraph(capitalised(finding.words) + ".");
    if (!finding.hint.empty()) paragraph(finding.hint, colors::accent);
  }
}

/// A plate across the panel, whose colour can be read from the other side of the desk.
void draw_headline(const compare::Comparison& result, bool is_stale) {
  constexpr ImU32 green = IM_COL32(34, 92, 52, 255), red = IM_COL32(122, 40, 36, 255),
                  amber = IM_COL32(108, 80, 22, 255);
  const ImU32 color = is_stale                                  ? colors::field
                      : result.correct()                        ? green
                      : result.verdict == compare::Verdict::bug ? red
                                                                : amber;
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 size(ImGui::GetContentRegionAvail().x, em(2));
  ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + size), color);
  ImGui::SetCursorScreenPos(im(corner + Vec2(em(0.6F), em(0.5F))));
  bold(compare::headline(result.verdict), is_stale ? colors::faint : colors::text);
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::Dummy(im(size));
}

}  // namespace

void CompareTab::draw_modes() {
  constexpr std::array names{"Side by side", "Wipe", "Difference", "Scene"};  // In the order of the modes.
  float spare = ImGui::GetContentRegionAvail().x + 1;
  for (const char* name : names) spare -= ImGui::CalcTextSize(name).x;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto mode = static_cast<Comparer::Mode>(i);
    const float width = std::floor(ImGui::CalcTextSize(names[i]).x + spare / names.size()) - 1;
    if (i > 0) ImGui::SameLine(0, 1);
    if (segment(names[i], comparer_.mode == mode, width)) comparer_.mode = mode;
  }
  ImGui::PopStyleVar();
}

void CompareTab::draw_result(const compare::Comparison& result) {
  draw_headline(result, comparer_.is_judging() || !comparer_.problem().empty());
  draw_modes();
  ImGui::Spacing();
  if (result.crop) paragraph(compare::describe(*result.crop), colors::faint);
  draw_findings("Bugs", compare::Finding::Kind::bug, result.findings);
  draw_findings("Bug or choice, I cannot tell", compare::Finding::Kind::doubt, result.findings);
  draw_findings("Choices", compare::Finding::Kind::choice, result.findings);
  if (!result.findings.empty()) ImGui::Separator();
  paragraph(compare::outcome(result));
  if (const std::vector<std::string> settings = result.settings(); !settings.empty()) {
    ImGui::Spacing();
    if (button("Draw it my way")) editor_.later([this, settings] { opener_.reopen_with(settings); });
    tooltip(fmt::format("Opens the scene again with these settings, which leaves only the real differences:\n--set {}",
                        fmt::join(settings, "\n--set ")));
  }
  const Size size = result.theirs.size;
  if (!result.leftovers.empty()) bold(result.findings.empty() ? "What differs" : "Still different");
  for (int i = 0; i < std::ssize(result.leftovers); ++i) {
    const IdScope scope(i);
    // A leftover's pixel is in the picture that the settings give.
    if (result.findings.empty() && ImGui::SmallButton("Explain")) {
      pin_.set({editor_.scene().camera, size}, result.leftovers[i].pixel);
    }
    if (result.findings.empty()) ImGui::SameLine();
    paragraph(compare::describe(result.leftovers[i]));
  }
  ImGui::Separator();
  draw_pixel(result);
}

void CompareTab::draw_pixel(const compare::Comparison& result) {
  const inspect::Explanation* explanation = pin_.explanation();
  if (explanation == nullptr || pin_.sight()->size != result.theirs.size) {
    if (comparer_.mode == Comparer::Mode::wipe) paragraph("Drag to move the wipe.", colors::faint);
    return paragraph("Click a pixel to explain it. Save either file to have it judged again.", colors::faint);
  }
  const Pixel theirs = result.theirs.at(pin_.pixel().x, pin_.pixel().y);
  const Pixel ours = explanation->shown;
  text(fmt::format("Pixel {},{}", pin_.pixel().x, pin_.pixel().y), colors::faint);
  for (const auto& [whose, pixel] : {std::pair("Yours", theirs), std::pair("Raydial", ours)}) {
    bold(whose);
    ImGui::SameLine(em(4.7F));
    swatch(Color(pixel.r, pixel.g, pixel.b) / 255.0);
    ImGui::SameLine();
    text(fmt::format("{}, {}, {}", pixel.r, pixel.g, pixel.b));
  }
  ImGui::Separator();
  draw_explanation(pin_);
}

void CompareTab::draw_invitation() {
  paragraph(
      "Drop your own ray tracer's picture of this scene on the window, or a screenshot of it. Raydial says whether "
      "they match, and if not, why.");
  ImGui::Spacing();
  if (button("Choose a picture…")) opener_.choose_comparison();
  ImGui::Dummy({0, em(1)});
  paragraph("Or practise on a picture in which Raydial has hidden a mistake.");
  ImGui::Spacing();
  if (button("Name the mistake")) editor_.later([this] { opener_.open_exercises(); });
}

void CompareTab::draw() {
  if (exercises_.is_open()) return draw_exercise_card(exercises_, editor_);
  if (!comparer_.is_open()) return draw_invitation();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  bold(shortened(comparer_.file().filename().string(), width - em(6)));
  ImGui::SameLine(width - em(4));
  if (button("Close", em(4))) editor_.later([this] { comparer_.close(); });
  if (!comparer_.problem().empty()) {
    paragraph(comparer_.problem() + " It is judged as soon as it is saved.", colors::warning);
  } else if (!comparer_.result()) {
    text("Comparing…", colors::faint);
  }
  if (comparer_.result()) draw_result(*comparer_.result());
}

}  // namespace raydial::ui
