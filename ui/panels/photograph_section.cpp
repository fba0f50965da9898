#include "panels/photograph_section.hpp"

#include "widgets/widgets.hpp"

namespace raydial::ui {

void draw_photograph_section(Opener& opener) {
  if (!section("Photograph")) return;
  paragraph("Match the camera and the light to a photograph, and export the object with its shadow to lay over it.",
            colors::faint);
  row("");
  const char* label = opener.has_photograph() ? "Take it away" : "Show one behind…";
  if (button(label, ImGui::GetContentRegionAvail().x)) opener.toggle_photograph();
}

}  // namespace raydial::ui
