#include "workspace.hpp"

#include "widgets/widgets.hpp"

namespace raydial::ui {

Workspace::Workspace(const Hardware& hardware, const fs::path& data, const Wake& wake, const Reader::Tell& tell)
    : session_(hardware, wake), files_(session_, studies_, data, tell, [this] { start_afresh(); }) {}

void Workspace::start_afresh() {
  tools_.active().release();
  tools_.leave_probe();
  studies_.close_all();
  session_.start_afresh();
  panel_.reset();
}

std::vector<Activity> Workspace::activities() {
  std::vector<Activity> all = files_.activities();
  for (const auto& activity : {session_.editor.activity(), studies_.comparer.activity()}) {
    if (activity) all.push_back(*activity);
  }
  return all;
}

bool Workspace::tick() {
  Messages& messages = session_.messages;
  const auto outward_state = [&] {
    return std::tuple(messages.notice, messages.error, messages.questions.size(), activities().size(),
                      session_.editor.is_idle());
  };
  const auto before = outward_state();
  const auto drawn = session_.document.snapshot();
  bool changed = files_.tick() || session_.editor.has_worked();
  changed |= session_.view.take_frame();
  if (messages.notice_age.seconds() > messages.notice_seconds) messages.notice.clear();
  studies_.tick(drawn == session_.document.snapshot());
  panel_.tick();
  // Redrawing a progress bar at full speed would slow the work itself.
  if ((!activities().empty() || session_.view.is_late()) && since_progress_.seconds() > 0.2) {
    since_progress_ = {};
    changed = true;
  }
  return changed || drawn != session_.document.snapshot() || before != outward_state();
}

void Workspace::cancel() {
  if (tools_.active().cancel()) return;
  if (const auto change = session_.editor.activity(); change && change->is_slow()) return change->cancel();
  if (files_.reader.running()) return files_.reader.cancel();
  if (!session_.messages.error.empty() && session_.document.has_scene()) return session_.messages.error.clear();
  if (tools_.leave_probe() || std::exchange(session_.playback.playing, false)) return;
  if (studies_.pin.sight()) return studies_.pin.clear();
  if (studies_.comparer.is_open()) return studies_.comparer.close();
  if (session_.document.selection != Selection()) return session_.editor.select({});
  studies_.close_all();
}

void Workspace::take_keys(const Input& input) {
  viewport_.steering.fly(input);
  if (input.was_pressed(Key::escape)) cancel();
  if (viewport_.steering.is_tool_dragging()) return;
  if (studies_.tour.is_open() && input.was_pressed(Key::enter)) studies_.tour.step_on();
  menus_.take_keys(input);
}

std::vector<Layer> Workspace::lay_out() {
  const Area room = bars_.draw_frame();
  const double panel_width =
      session_.modes.shows_panel ? std::min<double>(em(room.size.x < em(50) ? 19.5F : 22.5F), room.size.x) : 0;
  const Area picture = bars_.draw_strips({room.corner, glm::max(room.size - Vec2(panel_width, 0), 1.0)});
  std::vector<Layer> layers;
  pane("picture", picture, {0, 0}, std::nullopt, [&] { layers = viewport_.draw(picture); });
  pane("panel", {room.corner + Vec2(room.size.x - panel_width, 0), {panel_width, room.size.y}},
       vec(ImGui::GetStyle().WindowPadding), std::nullopt, [&] { panel_.draw(); });
  bars_.banners.draw(picture, activities());
  return layers;
}

std::vector<Layer> Workspace::draw(const Input& input) {
  track_mouse_rest();
  const bool had_menu = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  // The key that ends the typing, such as Enter or Esc, belongs to the field too.
  const bool is_typing = ImGui::GetIO().WantTextInput;
  const bool field_has_keys = std::exchange(was_typing_, is_typing) || is_typing;
  studies_.follow();
  studies_.tour.advance(ImGui::GetIO().DeltaTime);

  std::vector<Layer> layers = lay_out();
  if (had_menu && input.was_pressed(Key::escape)) close_menus();
  const bool had_dialog = dialogs_.draw(input);
  const bool keys_are_free = !had_menu && !had_dialog && !field_has_keys;
  take_keys(keys_are_free ? input : Input());

  session_.editor.finish_frame(held_item());
  if (session_.editor.is_idle()) session_.view.follow_scene_camera();
  studies_.follow();
  studies_.show();
  return layers;
}

}  // namespace raydial::ui
