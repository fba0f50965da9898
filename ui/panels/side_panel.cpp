#include "panels/side_panel.hpp"

#include "document/selection.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

SidePanel::SidePanel(Session& session, Studies& studies, Toolbox& tools, Opener& opener, const Menus& menus)
    : session_(session),
      camera_(session, tools),
      lights_(session.editor, opener, menus.lights),
      material_(session.editor, opener),
      model_(session.editor, session.view),
      render_(session.editor, session.view, session.hardware.simd, session.wake),
      world_(session.editor, session.view),
      object_(session.editor, session.modes),
      object_list_(session, menus.shapes),
      inspect_tab_(session, studies.measurer, tools),
      explain_tab_(session, studies.pin, tools, material_, lights_),
      compare_tab_(session.editor, studies.comparer, studies.pin, opener) {}

void SidePanel::draw() {
  constexpr std::array names{"Scene", "Objects", "Inspect", "Explain", "Compare"};
  // In a narrow panel, equal widths would clip the longest.
  const auto width_of = [](const char* name) { return ImGui::CalcTextSize(name).x; };
  float spare = share_of_row(names.size());
  for (const char* name : names) spare -= width_of(name) / names.size();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    const float width = std::floor(width_of(names[i]) + spare);
    if (toggle_button(names[i], session_.modes.tab == static_cast<Tab>(i), width)) {
      session_.modes.tab = static_cast<Tab>(i);
    }
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  // The Explain tab scrolls its terms alone.
  ImGui::BeginChild(names.at(static_cast<std::size_t>(session_.modes.tab)), {0, 0}, false,
                    session_.modes.tab == Tab::explain ? ImGuiWindowFlags_NoScrollbar : 0);
  const bool is_part = chosen_part(session_.document, session_.document.selection) >= 0;
  switch (session_.modes.tab) {
    case Tab::scene:
      camera_.draw();
      lights_.draw();
      model_.draw();  // First, since its switch to Phong changes the next one's height.
      material_.draw();
      render_.draw();
      world_.draw();
      break;
    case Tab::objects:
      object_list_.draw();
      if (session_.document.selection.light() >= 0) {
        lights_.draw();
        break;
      }
      if (session_.document.selection.object() >= 0) inspect_tab_.draw_brief();
      // The Object section is about a part's whole model, so the part's material comes first.
      if (is_part) material_.draw();
      object_.draw();
      if (session_.document.selection.object() >= 0 && !is_part) material_.draw();
      break;
    case Tab::inspect: inspect_tab_.draw(); break;
    case Tab::explain: explain_tab_.draw(); break;
    case Tab::compare: compare_tab_.draw(); break;
  }
  ImGui::EndChild();
}

}  // namespace raydial::ui
