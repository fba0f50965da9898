#include "bars/bars.hpp"
#include "facade/scene.hpp"
#include "facade/schema.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

float TermsBar::height() { return 2 * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y; }

void TermsBar::draw() {
  constexpr std::array names{"Ambient", "Diffuse", "Specular", "Sum"};
  const bool is_wide = ImGui::GetContentRegionAvail().x > em(40);
  if (toggle_button(is_wide ? "Side by side###all" : "All###all", !terms_.alone)) {
    terms_.alone.reset();
  }
  for (const Term term : all_terms) {
    ImGui::SameLine();
    if (toggle_button(names.at(static_cast<std::size_t>(term)), terms_.alone == term)) terms_.alone = term;
  }
  const auto& lights = document_.scene().lights;
  const std::vector<std::string> all_names = light_names(document_.scene());
  std::vector<std::string> labels{"Every light"};
  std::vector<std::optional<int>> lamps{std::nullopt};
  for (int i = 0; i < std::ssize(lights); ++i) {
    if (!schema::is_lamp(lights[i])) continue;
    labels.push_back("Only " + all_names[i]);
    lamps.emplace_back(i);
  }
  if (is_wide) ImGui::SameLine(0, em(1));
  ImGui::SetNextItemWidth(em(12));
  const int picked =
      drop_down("##lamp", labels, static_cast<int>(std::ranges::find(lamps, terms_.lamp) - lamps.begin()));
  if (picked >= 0) terms_.lamp = lamps[picked];
  tooltip("Whose diffuse and specular terms are shown. The ambient term belongs to no lamp, and stays.");
  ImGui::SameLine(0, is_wide ? em(1) : -1);
  if (button("Close")) terms_.shown = false;
  if (!is_wide) return;
  ImGui::AlignTextToFramePadding();
  text("The sum also shows what glows, and what is seen in mirrors and through glass.", colors::faint);
}

}  // namespace raydial::ui
