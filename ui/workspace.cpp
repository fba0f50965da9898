#include "workspace.hpp"

#include <fmt/format.h>

#include "facade/files.hpp"
#include "widgets/toolkit.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

Workspace::Workspace(const Hardware& hardware, const fs::path& data, const Wake& wake, const Reader::Tell& tell)
    : session_(hardware, wake), files_(session_, studies_, data, tell, [this] { start_afresh(); }) {}

void Workspace::start_afresh() {
  classroom_.close();
  tools_.active().release();
  tools_.leave_probe();
  studies_.close_all();
  studies_.photograph.close();
  session_.start_afresh();
  search_.put_setting_away();
  panel_.reset(io::scene_format(files_.source.path) == io::SceneFormat::model);
}

std::string Workspace::title() const {
  const Folder& folder = files_.folder;
  if (folder.files().empty()) return files_.source.name() + " - Raydial";
  return fmt::format("{} ({} of {}) - Raydial", files_.source.name(), folder.current() + 1, folder.files().size());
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
  if (search_.put_setting_away() || tools_.leave_probe() || std::exchange(session_.playback.playing, false)) return;
  if (studies_.pin.sight()) return studies_.pin.clear();
  if (studies_.comparer.is_open()) return studies_.comparer.close();
  if (session_.document.selection != Selection()) return session_.editor.select({});
  studies_.close_all();
}

void Workspace::take_keys(const Input& input) {
  if (classroom_.open_lesson()) {
    viewport_.steering.fly({});
    menus_.take_keys(input);
    return classroom_.take_keys(input);
  }
  viewport_.steering.fly(input);
  if (input.was_pressed(Key::escape)) cancel();
  if (viewport_.steering.is_tool_dragging()) return;
  if (studies_.tour.is_open() && input.was_pressed(Key::enter)) studies_.tour.step_on();
  menus_.take_keys(input);
}

std::vector<Layer> Workspace::lay_out(const Input& input) {
  const Area room = bars_.draw_frame();
  const double panel_width =
      session_.modes.shows_panel ? std::min<double>(em(room.size.x < em(50) ? 19.5F : 22.5F), room.size.x) : 0;
  const Area picture = bars_.draw_strips({room.corner, glm::max(room.size - Vec2(panel_width, 0), 1.0)});
  Toolkit::current().picture_area = picture;
  std::vector<Layer> layers;
  pane("picture", picture, {0, 0}, std::nullopt, [&] { layers = viewport_.draw(picture); });
  pane("panel", {room.corner + Vec2(room.size.x - panel_width, 0), {panel_width, room.size.y}},
       vec(ImGui::GetStyle().WindowPadding), std::nullopt, [&] { panel_.draw(); });
  bars_.banners.draw(picture, activities());
  search_.draw(picture, input);
  return layers;
}

std::vector<Layer> Workspace::lay_out_lesson(const Input& input) {
  const Area room = bars_.draw_frame([&] { classroom_.draw_status(); });
  const double panel_width = std::min<double>(em(room.size.x < em(60) ? 21 : 25), room.size.x);
  const Area picture{room.corner, glm::max(room.size - Vec2(panel_width, 0), 1.0)};
  std::vector<Layer> layers;
  session_.playback.playing = false;
  pane("picture", picture, {0, 0}, std::nullopt, [&] { layers = classroom_.draw_stage(picture); });
  pane("lesson", {room.corner + Vec2(room.size.x - panel_width, 0), {panel_width, room.size.y}},
       Vec2(em(0.8F), em(0.5F)), std::nullopt, [&] { classroom_.draw_panel(); });
  search_.put_setting_away();
  search_.draw(picture, input);
  return layers;
}

/// Behind a lesson, an unfinished picture shrinks to a speck, so that it takes none of the lesson's time.
void Workspace::show_scene() {
  LiveView& view = session_.view;
  const bool is_finished = view.is_current() && view.frame()->finished;
  scene_rests_ = classroom_.open_lesson() && (scene_rests_ || !is_finished);
  const Size size = std::exchange(view.size, scene_rests_ ? Size{1, 1} : view.size);
  studies_.show();
  view.size = size;
}

std::vector<Layer> Workspace::draw(const Input& input) {
  track_mouse_rest();
  const bool had_menu = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  // The key that ends the typing, such as Enter or Esc, belongs to the field too.
  const bool is_typing = ImGui::GetIO().WantTextInput;
  const bool field_has_keys = std::exchange(was_typing_, is_typing) || is_typing;
  studies_.follow();
  studies_.tour.advance(ImGui::GetIO().DeltaTime);

  std::vector<Layer> layers = classroom_.open_lesson() ? lay_out_lesson(input) : lay_out(input);
  if (had_menu && input.was_pressed(Key::escape)) close_menus();
  const bool had_dialog = dialogs_.draw(input);
  const bool keys_are_free = !had_menu && !had_dialog && !field_has_keys;
  take_keys(keys_are_free ? input : Input());

  session_.editor.finish_frame(held_item());
  if (session_.editor.is_idle()) session_.view.follow_scene_camera();
  studies_.follow();
  show_scene();
  return layers;
}

}  // namespace raydial::ui
