#include <fmt/format.h>

#include "facade/basics.hpp"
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

}  // namespace

void CompareTab::draw_result(const compare::Comparison& result) {
  const float width = share_of_row(3);
  for (const auto& [label, mode] :
       {std::pair("Wipe", Comparer::Mode::wipe), std::pair("Difference", Comparer::Mode::difference),
        std::pair("Live scene", Comparer::Mode::scene)}) {
    if (mode != Comparer::Mode::wipe) ImGui::SameLine();
    if (toggle_button(label, comparer_.mode == mode, width)) comparer_.mode = mode;
  }
  ImGui::Spacing();
  if (result.crop) paragraph(compare::describe(*result.crop), colors::faint);
  draw_findings("Bugs", compare::Finding::Kind::bug, result.findings);
  draw_findings("Choices", compare::Finding::Kind::choice, result.findings);
  if (!result.findings.empty()) ImGui::Separator();
  paragraph(compare::outcome(result), result.match ? colors::good : colors::text);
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
  const inspect::Explanation* explanation = pin_.explanation();
  if (explanation == nullptr || pin_.sight()->size != size) {
    return paragraph("Drag to move the wipe. Click a pixel to explain it.", colors::faint);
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

void CompareTab::draw() {
  if (!comparer_.is_open()) {
    paragraph(
        "Drop your own ray tracer's picture of this scene on the window, or a screenshot of it. Raydial says whether "
        "they match, and if not, why.");
    ImGui::Spacing();
    if (button("Choose a picture…")) opener_.choose_comparison();
    return;
  }
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  bold(comparer_.file().filename().string());
  ImGui::SameLine(width - em(4));
  if (button("Close", em(4))) editor_.later([this] { comparer_.close(); });
  if (!comparer_.result()) return text("Comparing…", colors::faint);
  draw_result(*comparer_.result());
}

}  // namespace raydial::ui
