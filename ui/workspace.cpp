#include "workspace.hpp"

#include "animation/camera_path.hpp"
#include "document/selection.hpp"
#include "viewport/comparison_view.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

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

/// Two by two, as the window shows them.
Image side_by_side(const Terms& terms, const Image& sum) {
  const auto [width, height] = sum.size;
  Image sheet({2 * width, 2 * height});
  for (const Term term : all_terms) {
    const auto frame = term == Term::sum ? nullptr : terms.frame(term);
    const Image& part = frame ? frame->image : sum;
    const auto index = static_cast<int>(term);
    for (int y = 0; y < height && part.size == sum.size; ++y) {
      std::copy_n(&part.at(0, y), width, &sheet.at(index % 2 * width, index / 2 * height + y));
    }
  }
  return sheet;
}

}  // namespace

Workspace::Workspace(const Hardware& hardware, const fs::path& data, const Wake& wake, const Files::Tell& tell)
    : examples_(data),
      files_(document_, messages_, data, {wake, [this] { reset_for_new_scene(); }, tell}),
      view_(document_, hardware, wake),
      pin_(hardware.simd, wake),
      comparer_(hardware, wake),
      exporter_(messages_, hardware, wake),
      terms_(hardware, wake),
      tour_(document_, view_, hardware.simd, wake),
      measurer_(document_, playback_, wake),
      ruler_(hardware.simd, wake),
      viewport_(document_, messages_, view_, modes_, playback_, pin_, terms_, tour_, measurer_, ruler_, hardware.simd,
                wake),
      render_section_(editor_, view_, hardware.simd, wake) {
  menus_ = {file_actions(),
            edit_actions(),
            shape_actions(),
            light_actions(),
            view_actions(),
            inspect_actions(),
            {{"Mouse and keys", {{Key::f1}}, [this] { help_dialog_.open(); }}}};
}

void Workspace::reset_for_new_scene() {
  examples_.follow(files_.path());
  pin_.clear();
  comparer_.close();
  tour_.close();
  terms_.shown = false;
  modes_.measures = false;
  viewport_.release_handle();
  view_.forget_pivot();
  lights_section_.reset();
  modes_.shows_description = true;
  playback_ = {.shown = path_keys(document_.scene()).size() > 1 || document_.layout().first_animated >= 0};
}

std::string Workspace::title() const { return files_.path().filename().string() + " - Raydial"; }

void Workspace::drop(const fs::path& file) {
  messages_.guard([&] { opener_.open(file); });
}

void Workspace::ask_to_quit() {
  if (!messages_.questions.empty() && (document_.modified() || exporter_.running())) return;
  const auto quit = [this] { files_.after_saving([this] { quitting_ = true; }); };
  if (!exporter_.running()) return quit();
  messages_.questions.push_back({"An export is running",
                                 "If you quit, the files that are finished stay, and the rest are not written.",
                                 {{"Quit anyway", quit}, {"Keep exporting", {}}}});
}

void Workspace::close() {
  exporter_.wait_for_screenshot();
  quitting_ ? files_.drop_unsaved_edits() : files_.keep_unsaved_edits();
}

void Workspace::start_export() {
  export_dialog_.open(files_.path().stem().string(), view_.turntable_pivot(), playback_);
}

std::vector<Activity> Workspace::activities() {
  std::vector<Activity> all;
  for (const auto& activity : {files_.activity(), exporter_.activity(), comparer_.activity()}) {
    if (activity) all.push_back(*activity);
  }
  return all;
}

void Workspace::take_screenshot() {
  const auto& frame = view_.frame();
  // A preview is smaller than the picture on the screen, so the first full one is waited for.
  const bool is_sharp = view_.is_current() && frame->image.size == view_.size;
  if (!wants_screenshot_ || !is_sharp || exporter_.is_shooting() || (terms_.side_by_side() && !terms_.are_sharp())) {
    return;
  }
  wants_screenshot_ = false;
  exporter_.save_screenshot(terms_.side_by_side() ? std::make_shared<const Image>(side_by_side(terms_, frame->image))
                                                  : std::shared_ptr<const Image>(frame, &frame->image),
                            files_.path().stem().string(),
                            document_.scene().world.background == Background::transparent);
}

bool Workspace::tick() {
  const std::string said = messages_.notice + messages_.error;
  const std::pair before(activities().size(), messages_.questions.size());
  const auto shown = document_.snapshot();
  bool changed = files_.tick();
  changed |= view_.take_frame();
  if (messages_.notice_age.seconds() > messages_.notice_seconds) messages_.notice.clear();
  // Until the next frame has asked for a new scene's picture, the one on show is not of the document.
  const bool shows_document = view_.is_current() && !terms_.shown && shown == document_.snapshot();
  messages_.guard([&] { comparer_.follow(shows_document ? view_.traceable() : std::nullopt, document_.rt()); });
  messages_.guard([&] { exporter_.tick(); });
  messages_.guard([&] { render_section_.tick(); });
  messages_.guard([&] { measurer_.tick(); });
  messages_.guard([&] { take_screenshot(); });
  changed |= before != std::pair(activities().size(), messages_.questions.size());
  // Redrawing a progress bar at full speed would slow the work itself.
  if ((before.first > 0 || view_.is_late()) && since_progress_.seconds() > 0.2) {
    since_progress_ = {};
    changed = true;
  }
  return changed || shown != document_.snapshot() || said != messages_.notice + messages_.error;
}

void Workspace::cancel_or_quit() {
  if (viewport_.holds_handle()) {
    viewport_.release_handle();
    return document_.cancel_step();
  }
  if (files_.loading()) return files_.cancel_loading();
  if (!messages_.error.empty() && document_.has_scene()) return messages_.error.clear();
  if (std::exchange(modes_.picks_focus, false) || std::exchange(modes_.measures, false) ||
      std::exchange(playback_.playing, false)) {
    return;
  }
  if (std::exchange(modes_.explains_hover, false) || pin_.sight()) return pin_.clear();
  if (comparer_.is_open()) return comparer_.close();
  if (std::exchange(document_.selection, {}) != Selection()) return;
  if (tour_.is_open()) return tour_.close();
  if (!std::exchange(terms_.shown, false)) ask_to_quit();
}

void Workspace::take_keys(const Input& input) {
  viewport_.fly(input);
  if (input.was_pressed(Key::escape)) cancel_or_quit();
  if (viewport_.holds_handle()) return;
  if (tour_.is_open() && input.was_pressed(Key::enter)) tour_.step_on();
  for (const auto* actions : {&menus_.file, &menus_.edit, &menus_.view, &menus_.inspect, &menus_.help}) {
    for (const Action& action : *actions) {
      const bool pressed = std::ranges::find_first_of(input.pressed, action.keys) != input.pressed.end();
      if (pressed && action.enabled()) editor_.later(action.run);
    }
  }
}

void Workspace::draw_side_panel() {
  constexpr std::array names{"Scene", "Objects", "Inspect", "Explain", "Compare"};
  // In a narrow panel, equal widths would clip the longest.
  const auto width_of = [](const char* name) { return ImGui::CalcTextSize(name).x; };
  float spare = share_of_row(names.size());
  for (const char* name : names) spare -= width_of(name) / names.size();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    const float width = std::floor(width_of(names[i]) + spare);
    if (toggle_button(names[i], modes_.tab == static_cast<Tab>(i), width)) modes_.tab = static_cast<Tab>(i);
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  // The Explain tab scrolls its terms alone.
  ImGui::BeginChild(names.at(static_cast<std::size_t>(modes_.tab)), {0, 0}, false,
                    modes_.tab == Tab::explain ? ImGuiWindowFlags_NoScrollbar : 0);
  const bool is_part = chosen_part(document_, document_.selection) >= 0;
  switch (modes_.tab) {
    case Tab::scene:
      camera_section_.draw();
      lights_section_.draw();
      model_section_.draw();  // First, since its switch to Phong changes the next one's height.
      material_section_.draw();
      render_section_.draw();
      world_section_.draw();
      break;
    case Tab::objects:
      object_list_.draw();
      if (document_.selection.light() >= 0) {
        lights_section_.draw();
        break;
      }
      if (document_.selection.object() >= 0) inspect_tab_.draw_brief();
      // The Object section is about a part's whole model, so the part's material comes first.
      if (is_part) material_section_.draw();
      object_section_.draw();
      if (document_.selection.object() >= 0 && !is_part) material_section_.draw();
      break;
    case Tab::inspect: inspect_tab_.draw(); break;
    case Tab::explain: explain_tab_.draw(); break;
    case Tab::compare: compare_tab_.draw(); break;
  }
  ImGui::EndChild();
}

std::vector<Layer> Workspace::lay_out() {
  const Vec2 window = vec(ImGui::GetIO().DisplaySize);
  const Vec2 padding = vec(ImGui::GetStyle().WindowPadding);
  const double bar = ImGui::GetFontSize() + 2 * em(0.3F);
  const double panel = modes_.shows_panel ? std::min<double>(em(window.x < em(50) ? 19.5F : 22.5F), window.x) : 0;
  Area picture{{0, bar}, glm::max(Vec2(window.x - panel, window.y - 2 * bar), 1.0)};
  const auto strip = [&](const char* id, auto& part) {
    const double height = std::min(part.height() + 2 * padding.y, picture.size.y - 1);
    picture.size.y -= height;
    pane(id, {{0, bar + picture.size.y}, {picture.size.x, height}}, padding, std::nullopt, [&] { part.draw(); });
  };

  std::vector<Layer> layers;
  menu_bar_.draw();
  if (playback_.shown) strip("timeline", timeline_);
  if (terms_.shown) strip("terms", terms_bar_);
  if (tour_.is_open()) strip("tour", tour_bar_);
  pane("picture", picture, {0, 0}, std::nullopt, [&] {
    layers =
        comparer_.fills_view() ? draw_comparison(comparer_, pin_, document_.scene(), picture) : viewport_.draw(picture);
  });
  pane("panel", {{window.x - panel, bar}, {panel, window.y - 2 * bar}}, padding, std::nullopt,
       [&] { draw_side_panel(); });
  pane("status", {{0, window.y - bar}, {window.x, bar}}, {padding.x, em(0.3F)}, colors::backdrop,
       [&] { status_line_.draw(); });
  banners_.draw(picture, activities());
  return layers;
}

bool Workspace::draw_dialogs(const Input& input) {
  const bool other_open = browser_.is_open() || help_dialog_.is_open() || export_dialog_.is_open();
  const bool any_open = other_open || !messages_.questions.empty();
  if (input.was_pressed(Key::escape)) browser_.close();
  help_dialog_.draw(input);
  export_dialog_.draw(input);
  modes_.export_size = export_dialog_.is_open() ? std::optional(export_dialog_.picture_size()) : std::nullopt;
  if (auto request = std::exchange(messages_.file_request, {})) browser_.open(std::move(*request));
  if (auto chosen = browser_.draw()) editor_.later(std::move(chosen));
  question_dialog_.draw(input, !other_open && !browser_.is_open());
  return any_open;
}

std::vector<Layer> Workspace::draw(const Input& input) {
  track_mouse_rest();
  const bool had_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  const bool was_typing = std::exchange(was_typing_, ImGui::GetIO().WantTextInput);
  if (comparer_.is_open()) {
    tour_.close();
    terms_.shown = false;
  }
  const auto follow = [&] {
    messages_.guard([&] { pin_.follow(view_.traceable()); });
    messages_.guard([&] { tour_.follow(); });
  };
  follow();
  tour_.advance(ImGui::GetIO().DeltaTime);
  std::vector<Layer> layers = lay_out();
  if (had_popup && input.was_pressed(Key::escape)) close_menus();
  const bool had_dialog = draw_dialogs(input);
  had_popup || had_dialog || was_typing || was_typing_ ? viewport_.fly({}) : take_keys(input);
  editor_.finish_frame(messages_, ImGui::IsAnyItemActive());
  follow();
  if (document_.has_scene() || document_.can_undo()) {
    view_.show(terms_.show(tour_.is_open() ? tour_.scene() : scene_at_time_.of(document_.snapshot(), playback_.time),
                           view_.eye(), view_.size));
  }
  return layers;
}

}  // namespace raydial::ui
