#include "panels/side_panel.hpp"

#include "document/selection.hpp"
#include "panels/floor_section.hpp"
#include "panels/photograph_section.hpp"
#include "panels/rigs_section.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

/// A model under a studio's kind of light, or anything by daylight.
bool is_studio_work(const Scene& scene) {
  const auto has = [&](LightType type) { return std::ranges::count(scene.lights, type, &Light::type) > 0; };
  const bool has_model = std::ranges::count(scene.objects, Shape::model, &Object::shape) > 0;
  return has(LightType::daylight) || (has_model && (has(LightType::environment) || has(LightType::area)));
}

}  // namespace

SidePanel::SidePanel(Session& session, Studies& studies, Toolbox& tools, Opener& opener, const Menus& menus)
    : session_(session),
      opener_(opener),
      camera_(session, tools),
      lights_(session.editor, tools, opener, menus.lights),
      library_(session, opener),
      material_(session.editor, opener),
      model_(session.editor, session.view),
      render_(session.editor, session.view, session.hardware.simd, session.wake),
      world_(session.editor, session.view),
      object_(session.editor, session.modes),
      object_list_(session, menus.shapes),
      inspect_tab_(session, studies.measurer, tools),
      explain_tab_(session, studies.pin, tools, material_, lights_),
      compare_tab_(session.editor, studies, opener) {}

void SidePanel::reset(bool is_model) {
  lights_.reset();
  Tab& tab = session_.modes.tab;
  if (tab != Tab::studio && tab != Tab::scene) return;
  tab = is_model || is_studio_work(session_.document.scene()) ? Tab::studio : Tab::scene;
}

void SidePanel::draw_page() {
  switch (session_.modes.page) {
    case Page::materials:
      library_.draw();
      material_.draw();
      model_.draw();
      break;
    case Page::lighting:
      draw_rigs_section(session_);
      lights_.draw_for_studio();
      draw_floor_section(session_.editor);
      break;
    case Page::camera:
      camera_.draw();
      draw_photograph_section(opener_);
      break;
    case Page::picture: render_.draw_page(); break;
  }
}

void SidePanel::draw_studio() {
  const auto& names = page_names;
  Modes& modes = session_.modes;
  const ImVec2 padding(0, em(0.32F));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
  const float button_height = ImGui::GetFrameHeightWithSpacing();
  const float width = std::floor((ImGui::GetContentRegionAvail().x + 1) / names.size()) - 1;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 1);
    if (segment(names[i], modes.page == static_cast<Page>(i), width)) modes.page = static_cast<Page>(i);
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  const bool offers_looks = modes.page == Page::materials || modes.page == Page::lighting;
  const float looks_height = offers_looks ? ImGui::GetFrameHeightWithSpacing() + ImGui::GetStyle().ItemSpacing.y : 0;
  const IdScope scope("page");
  ImGui::BeginChild(names.at(static_cast<std::size_t>(modes.page)), {0, -button_height - looks_height});
  draw_page();
  ImGui::EndChild();
  landmarks().enter(Landmarks::Level::heading, "");
  if (offers_looks) {
    ImGui::Separator();
    looks_.draw_brief();
    landmarks().enter(Landmarks::Level::row, "");
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
  if (toggle_button("Export…", true, ImGui::GetContentRegionAvail().x)) modes.wanted_dialog = Dialog::export_;
  ImGui::PopStyleVar();
  tooltip("Saves a picture, a set of pictures or a video. Ctrl+E does too.");
}

void SidePanel::draw_objects() {
  const bool is_part = chosen_part(session_.document, session_.document.selection) >= 0;
  object_list_.draw();
  if (session_.document.selection.light() >= 0) return lights_.draw();
  if (session_.document.selection.object() >= 0) inspect_tab_.draw_brief();
  // The Object section is about a part's whole model, so the part's material comes first.
  if (is_part) material_.draw();
  object_.draw();
  if (session_.document.selection.object() >= 0 && !is_part) material_.draw();
}

void SidePanel::draw() {
  const auto& names = tab_names;
  Tab& tab = session_.modes.tab;
  if (const int picked = tab_bar(names, static_cast<int>(tab)); picked >= 0) tab = static_cast<Tab>(picked);
  if (tab != Tab::scene) ImGui::Spacing();  // That one needs every line of a small screen.
  // These two scroll only a part of themselves.
  const bool scrolls = tab != Tab::studio && tab != Tab::explain;
  ImGui::BeginChild(names.at(static_cast<std::size_t>(tab)), {0, 0}, false, scrolls ? 0 : ImGuiWindowFlags_NoScrollbar);
  switch (tab) {
    case Tab::studio: draw_studio(); break;
    case Tab::scene:
      camera_.draw();
      lights_.draw();
      model_.draw();  // First, since its switch to Phong changes the next one's height.
      material_.draw();
      render_.draw();
      world_.draw();
      break;
    case Tab::objects: draw_objects(); break;
    case Tab::inspect: inspect_tab_.draw(); break;
    case Tab::explain: explain_tab_.draw(); break;
    case Tab::compare: compare_tab_.draw(); break;
  }
  ImGui::EndChild();
}

}  // namespace raydial::ui
