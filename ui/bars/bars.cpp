#include "bars/bars.hpp"

#include "widgets/widgets.hpp"

namespace raydial::ui {

Area Bars::draw_frame(const std::function<void()>& status) {
  const Vec2 window = vec(ImGui::GetIO().DisplaySize);
  const double height = ImGui::GetFontSize() + 2 * em(0.3F);
  menu_bar_.draw();
  pane("status", {{0, window.y - height}, {window.x, height}}, {ImGui::GetStyle().WindowPadding.x, em(0.3F)},
       colors::backdrop, [&] { status ? status() : draw_status_line(session_.document, session_.view); });
  return {{0, height}, {window.x, window.y - 2 * height}};
}

Area Bars::draw_strips(Area room) {
  const Vec2 padding = vec(ImGui::GetStyle().WindowPadding);
  const auto strip = [&](const char* id, auto& part) {
    const double height = std::min(part.height() + 2 * padding.y, room.size.y - 1);
    room.size.y -= height;
    pane(id, {room.corner + Vec2(0, room.size.y), {room.size.x, height}}, padding, std::nullopt, [&] { part.draw(); });
  };
  if (folder_.files().size() > 1 && session_.modes.shows_folder) strip("folder", folder_strip_);
  if (session_.playback.shown) strip("timeline", timeline_);
  if (studies_.terms.shown) strip("terms", terms_bar_);
  if (studies_.tour.is_open()) strip("tour", tour_bar_);
  return room;
}

}  // namespace raydial::ui
