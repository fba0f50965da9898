#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

void draw_scene_tab(Context& context) {
  draw_camera_section(context);
  draw_lights_section(context);
  draw_material_section(context);
  draw_render_section(context);
  draw_world_section(context);
}

void draw_objects_tab(Context& context) {
  draw_object_list(context);
  draw_object_section(context);
  if (context.document.selection.object() >= 0) draw_material_section(context);
}

}  // namespace

void draw_side_panel(Context& context) {
  constexpr std::array<std::pair<const char*, void (*)(Context&)>, 4> tabs{{{"Scene", draw_scene_tab},
                                                                            {"Objects", draw_objects_tab},
                                                                            {"Explain", draw_explain_tab},
                                                                            {"Compare", draw_compare_tab}}};
  const float width = share_of_row(tabs.size());
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (toggle_button(tabs[i].first, context.tab == static_cast<Tab>(i), width)) context.tab = static_cast<Tab>(i);
  }
  ImGui::Spacing();
  const auto [name, draw] = tabs.at(static_cast<std::size_t>(context.tab));
  ImGui::BeginChild(name);
  draw(context);
  ImGui::EndChild();
}

}  // namespace raydial::ui
