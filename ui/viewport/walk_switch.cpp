#include "viewport/walk_switch.hpp"

#include "widgets/widgets.hpp"

namespace raydial::ui {

void draw_walk_switch(Walk& walk, const Area& picture) {
  const double margin = em(0.7F);
  ImGui::SetNextWindowPos(im(glm::floor(picture.corner + Vec2(picture.size.x - margin, margin))), ImGuiCond_Always,
                          {1, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(22, 24, 28, 235));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.3F), em(0.3F)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {0, 0});
  ImGui::Begin("walk switch", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar(2);
  if (toggle_button("Walk", walk.is_on())) walk.set_on(true);
  tooltip(walking_hint, "9 switches.");
  ImGui::SameLine();
  if (toggle_button("Orbit", !walk.is_on())) walk.set_on(false);
  tooltip("A drag goes round a point, and the keys fly. Walls do not stop you.", "9 switches.");
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace raydial::ui
