#include "workspace.hpp"

#include <fmt/format.h>

#include "actions.hpp"
#include "opening.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

constexpr float panel_lines = 22.5F;

/// A fixed part of the window. With no background it shows the pictures or, where there are none, the panel's colour.
void pane(const char* id, const Area& area, const Vec2& padding, std::optional<ImU32> background,
          const std::function<void()>& draw) {
  if (area.size.x < 1 || area.size.y < 1) return;
  ImGui::SetNextWindowPos(im(area.corner));
  ImGui::SetNextWindowSize(im(area.size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, background.value_or(0));
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse | (background ? 0 : ImGuiWindowFlags_NoBackground));
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  draw();
  ImGui::End();
}

}  // namespace

Workspace::Workspace(const Hardware& hardware, const fs::path& data, const std::function<void()>& wake)
    : context_(hardware, data, wake), viewport_(context_), comparison_(wake), renderer_(wake, hardware) {}

std::string Workspace::title() const { return context_.files.path().filename().string() + " - Raydial"; }

void Workspace::drop(const fs::path& file) {
  context_.messages.guard([&] { open_any(context_, file); });
}

void Workspace::ask_to_quit() {
  if (context_.messages.questions.empty() || !context_.document.modified()) {
    context_.files.after_saving([this] { context_.quitting = true; });
  }
}

void Workspace::close() {
  context_.quitting ? context_.files.drop_unsaved_edits() : context_.files.keep_unsaved_edits();
}

void Workspace::keep_comparison_fresh() {
  std::optional<Comparing>& comparing = context_.comparing;
  if (!comparing) return comparison_.cancel();
  try {
    if (const auto done = comparison_.take()) {
      std::tie(comparing->picture, comparing->result) = std::pair(done->picture, done->result);
    }
  } catch (const Error&) {
    if (!comparing->result) comparing.reset();
    throw;
  }
  // The user's program may write the picture again.
  if (since_watching_.seconds() > 0.1) {
    since_watching_ = {};
    if (picture_watch_.changed()) comparing->result_for.reset();
  }
  const Frame* frame = context_.frame.get();
  if (frame == nullptr || frame->request != request_ || !frame->prepared || comparing->result_for == frame->prepared) {
    return;
  }
  if (comparison_.running() && comparing->result_for) return;
  comparing->result_for = frame->prepared;
  picture_watch_ = {};
  picture_watch_.add(comparing->file.string());
  comparison_.start([file = comparing->file, prepared = frame->prepared, rt = context_.document.rt(),
                     hardware = context_.hardware](const Progress& progress) {
    Inspector inspector(hardware);
    auto picture = std::make_shared<const Picture>(load_picture(file));
    return Compared{picture, std::make_shared<const Comparison>(inspector.compare({prepared}, rt, *picture, progress))};
  });
}

void Workspace::take_screenshot() {
  const Frame* frame = context_.frame.get();
  // A preview is smaller than the picture on the screen, so the first full one is waited for.
  if (!context_.wants_screenshot || frame == nullptr || frame->request != request_ ||
      frame->image.size != context_.picture) {
    return;
  }
  context_.wants_screenshot = false;
  fs::path file;
  for (int number = 1; file.empty() || fs::symlink_status(file).type() != fs::file_type::not_found; ++number) {
    file = fs::current_path() / fmt::format("{}-{:04}.bmp", context_.files.path().stem().string(), number);
  }
  save_image(frame->image, file);
  context_.messages.notify("Saved " + file.string());
}

bool Workspace::tick() {
  Messages& messages = context_.messages;
  const std::string said = messages.notice + messages.error;
  bool changed = context_.files.tick();
  const auto latest = renderer_.latest();
  changed |= std::exchange(context_.frame, latest) != latest;
  if (messages.notice_age.seconds() > messages.notice_seconds) messages.notice.clear();
  messages.guard([&] {
    if (const auto notice = context_.exporting.take()) messages.notify(*notice, 8);
  });
  messages.guard([&] { keep_comparison_fresh(); });
  messages.guard([&] { take_screenshot(); });
  context_.is_waiting = request_ > 0 && (!latest || latest->request != request_);
  if (!context_.is_waiting || changed) context_.waiting = {};
  return changed || context_.exporting.running() || context_.waiting.seconds() > 0.4 ||
         said != messages.notice + messages.error;
}

void Workspace::cancel_or_quit() {
  Context& c = context_;
  if (c.handles.holding()) {
    c.handles.release();
    return c.document.cancel_step();
  }
  if (c.files.loading()) return c.files.cancel_loading();
  if (!c.messages.error.empty()) return c.messages.error.clear();
  if (std::exchange(c.picks_focus, false) || std::exchange(c.timeline.playing, false)) return;
  if (std::exchange(c.explains_hover, false) || c.pin) return c.pin.reset();
  if (c.comparing) return c.comparing.reset();
  if (std::exchange(c.document.selection, {}) != Selection()) return;
  ask_to_quit();
}

void Workspace::take_keys(const Input& input, bool had_popup) {
  if (had_popup) return;
  viewport_.fly(input);
  if (input.was_pressed(Key::escape)) cancel_or_quit();
  if (context_.handles.holding()) return;
  for (const Menu menu : menus) {
    for (const Action& action : actions(menu)) {
      const bool pressed = std::ranges::find_first_of(input.pressed, action.keys) != input.pressed.end();
      if (pressed && action.enabled(context_)) context_.later([this, &action] { action.run(context_); });
    }
  }
}

std::vector<Layer> Workspace::lay_out(float density) {
  const Vec2 window = vec(ImGui::GetIO().DisplaySize);
  const Vec2 padding = vec(ImGui::GetStyle().WindowPadding);
  const double bar = ImGui::GetFontSize() + 2 * em(0.3F);
  const double panel = context_.shows_panel ? std::min<double>(em(panel_lines), window.x) : 0;
  const double strip = context_.timeline.shown ? ImGui::GetFrameHeightWithSpacing() + em(1.9F) + 2 * padding.y : 0;
  const Area picture{{0, bar}, glm::max(Vec2(window.x - panel, window.y - 2 * bar - strip), 1.0)};
  const glm::ivec2 pixels =
      glm::min(glm::round(picture.size * static_cast<double>(density)), static_cast<double>(limits::picture_side));
  context_.picture = {pixels.x, pixels.y};

  std::vector<Layer> layers;
  draw_menu_bar(context_);
  pane("picture", picture, {0, 0}, std::nullopt, [&] {
    auto& comparing = context_.comparing;
    const bool compares = comparing && comparing->result && comparing->mode != Comparing::Mode::scene;
    layers = compares ? draw_comparison(context_, *comparing, picture) : viewport_.draw(picture);
  });
  pane("timeline", {{0, bar + picture.size.y}, {picture.size.x, strip}}, padding, std::nullopt,
       [&] { draw_timeline(context_); });
  pane("panel", {{window.x - panel, bar}, {panel, window.y - 2 * bar}}, padding, std::nullopt,
       [&] { draw_side_panel(context_); });
  pane("status", {{0, window.y - bar}, {window.x, bar}}, {padding.x, em(0.3F)}, colors::backdrop,
       [&] { draw_status_line(context_, request_); });
  draw_floaters(context_, picture);
  return layers;
}

std::vector<Layer> Workspace::draw(const Input& input, float density) {
  Document& document = context_.document;
  context_.animating = false;
  track_mouse_rest();
  if (!ImGui::IsAnyItemActive()) context_.slider_length = document.layout().subject.radius();
  const bool had_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  const bool was_typing = std::exchange(was_typing_, ImGui::GetIO().WantTextInput);
  std::vector<Layer> layers = lay_out(density);
  if (had_popup && input.was_pressed(Key::escape)) close_menus();
  const bool had_dialog = draw_dialogs(context_, input);
  take_keys(input, had_popup || had_dialog || was_typing || was_typing_);

  for (const auto& action : std::exchange(context_.deferred, {})) context_.messages.guard(action);
  if (!ImGui::IsAnyItemActive()) document.finish_step();
  if (document.has_scene() || document.can_undo()) {
    request_ = renderer_.show(document.snapshot(), document.camera, context_.picture);
  }
  return layers;
}

}  // namespace raydial::ui
