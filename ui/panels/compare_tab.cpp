#include <fmt/format.h>

#include "opening.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

/// The file is read again, since handedness and the `rt.*` settings steer the reading. The picture stays.
void adopt_settings(Context& context, const std::vector<std::string>& settings) {
  context.files.after_saving([&context, settings, picture = context.comparing->file] {
    context.files.reopen_with(settings, [&context, picture] { open_any(context, picture); });
  });
}

void draw_result(Context& context, Comparing& comparing) {
  const Comparison& result = *comparing.result;
  const float width = share_of_row(3);
  for (const auto& [label, mode] :
       {std::pair("Wipe", Comparing::Mode::wipe), std::pair("Difference", Comparing::Mode::difference),
        std::pair("Live scene", Comparing::Mode::scene)}) {
    if (mode != Comparing::Mode::wipe) ImGui::SameLine();
    if (toggle_button(label, comparing.mode == mode, width)) comparing.mode = mode;
  }
  ImGui::Spacing();
  paragraph(verdict(result), result.match ? colors::good : colors::text);
  if (const std::vector<std::string> settings = result.settings(); !settings.empty()) {
    for (const std::string& setting : settings) paragraph("--set " + setting, colors::accent);
    if (ImGui::Button("Draw it my way")) context.later([&context, settings] { adopt_settings(context, settings); });
    tooltip("Opens the scene again with these settings, which leaves only the real differences.");
  }
  const Size size = comparing.picture->image.size;
  if (!result.leftovers.empty()) bold(result.findings.empty() ? "What differs" : "Still different");
  for (int i = 0; i < std::ssize(result.leftovers); ++i) {
    const Scope scope(i);
    // A leftover's pixel is in the picture that the settings give.
    if (result.findings.empty() && ImGui::SmallButton("Explain")) {
      context.pin_pixel({context.document.scene().camera, size}, result.leftovers[i].pixel);
    }
    if (result.findings.empty()) ImGui::SameLine();
    paragraph(describe(result.leftovers[i]));
  }
  ImGui::Separator();
  if (!context.pin || context.pin->framing.size != size) {
    return paragraph("Drag to move the wipe. Click a pixel to explain it.", colors::faint);
  }
  const Pixel theirs = comparing.picture->image.at(context.pin->pixel.x, context.pin->pixel.y);
  const Pixel ours = context.pin->explanation.shown;
  text(fmt::format("Pixel {},{}", context.pin->pixel.x, context.pin->pixel.y), colors::faint);
  for (const auto& [whose, pixel] : {std::pair("Yours", theirs), std::pair("Raydial", ours)}) {
    bold(whose);
    ImGui::SameLine(em(4.7F));
    swatch(Color(pixel.r, pixel.g, pixel.b) / 255.0);
    ImGui::SameLine();
    text(fmt::format("{}, {}, {}", pixel.r, pixel.g, pixel.b));
  }
  ImGui::Separator();
  draw_explanation(*context.pin);
}

}  // namespace

void draw_compare_tab(Context& context) {
  if (!context.comparing) {
    paragraph(
        "Drop your own ray tracer's picture of this scene on the window. Raydial says whether they match, and if not, "
        "why.");
    ImGui::Spacing();
    if (ImGui::Button("Choose a picture…")) browse_for_comparison(context);
    return;
  }
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  bold(context.comparing->file.filename().string());
  ImGui::SameLine(width - em(4));
  if (ImGui::Button("Close", {em(4), 0})) context.later([&context] { context.comparing.reset(); });
  if (!context.comparing->result) return text("Comparing…", colors::faint);
  draw_result(context, *context.comparing);
}

}  // namespace raydial::ui
