#include "actions.hpp"

#include <fmt/format.h>

#include "document/edits.hpp"
#include "opening.hpp"

namespace raydial::ui {
namespace {

void frame_selection(Context& c) {
  const Document& document = c.document;
  Bounds bounds;
  for (int i = 0; i < std::ssize(document.layout().placements) && document.selection.object() >= 0; ++i) {
    if (descends_from(document.layout().placements, i, document.selection.index)) {
      bounds.add(document.layout().placements[i].bounds);
    }
  }
  if (bounds.radius() == 0) bounds = document.layout().subject;
  if (document.selection.light() >= 0) {
    if (const auto marker = marker_position(document.scene().lights[document.selection.index], bounds)) {
      bounds.add(*marker);
    }
  }
  frame_bounds(c.document.camera, document.scene().world, bounds, c.picture);
  c.set_pivot(bounds.center());
}

/// A mirrored picture's front is the side from which +x is still on the right.
template <int yaw, int pitch>
void face(Context& c) {
  const bool mirrored = c.document.scene().world.handedness == Handedness::left;
  c.move_about_pivot(
      [&](Navigator& navigator, Vec3& pivot) { navigator.face(pivot, mirrored ? 180 - yaw : yaw, pitch); });
}

bool has_selection(const Context& c) { return c.document.selection.kind != Selection::Kind::none; }
bool has_object(const Context& c) { return c.document.selection.object() >= 0; }

void quit(Context& c) {
  c.files.after_saving([&c] { c.quitting = true; });
}

void rename(Context& c) {
  c.wants_rename = c.shows_panel = true;
  c.tab = Tab::objects;
}

void toggle_projection(Context& c) {
  c.move_about_pivot([](Navigator& navigator, Vec3& pivot) { navigator.toggle_projection(pivot); });
}

void toggle_explaining(Context& c) {
  c.explains_hover = !c.explains_hover;
  if (c.explains_hover) c.tab = Tab::explain;
}

template <auto flag>
Action toggle(const char* label, Key letter) {
  return Action{label, {{letter}}, [](Context& c) { c.*flag = !(c.*flag); }}.ticked_if(
      [](const Context& c) { return c.*flag; });
}

template <Tool tool>
Action choice_of(const char* label, Key letter) {
  return Action{label, {{letter}}, [](Context& c) { c.handles.tool = tool; }}.ticked_if(
      [](const Context& c) { return c.handles.tool == tool; });
}

template <int offset>
Action step_to_example(const char* label, Key letter) {
  const auto open = [](Context& c) {
    if (const Example* example = c.example_at(offset)) open_any(c, example->file);
  };
  return Action{label, {{letter}}, open}.only_if([](const Context& c) { return c.example_at(offset) != nullptr; });
}

Keystroke ctrl(char letter) { return {key(letter), true}; }
Keystroke ctrl_shift(char letter) { return {key(letter), true, true}; }

std::vector<Action> file_actions() {
  return {
      Action{"Open…", {ctrl('o')}, browse_for_scene},
      step_to_example<1>("Next example", key('n')),
      step_to_example<-1>("Previous example", key('b')),
      Action{"Save", {ctrl('s')}, [](Context& c) { c.files.save(); }}.after_line(),
      Action{"Save as…", {ctrl_shift('s')}, [](Context& c) { c.files.save_as(); }},
      Action{"Screenshot", {{Key::f12}, {key('p')}}, [](Context& c) { c.wants_screenshot = true; }}.after_line(),
      Action{"Export a picture or frames…", {ctrl('e')}, [](Context& c) { c.shows_export = true; }},
      Action{"Compare with a picture…", {}, browse_for_comparison},
      Action{"Quit", {ctrl('q')}, quit}.after_line(),
  };
}

std::vector<Action> edit_actions() {
  const auto can_undo = [](const Context& c) { return c.document.can_undo(); };
  const auto can_redo = [](const Context& c) { return c.document.can_redo(); };
  const auto duplicate = [](Context& c) { duplicate_selection(c.document); };
  const auto hide = [](Context& c) { toggle_hidden(c.document, c.document.selection.object()); };
  return {
      Action{"Undo", {ctrl('z')}, [](Context& c) { c.document.undo(); }}.only_if(can_undo),
      Action{"Redo", {ctrl_shift('z'), ctrl('y')}, [](Context& c) { c.document.redo(); }}.only_if(can_redo),
      Action{"Duplicate", {ctrl('d')}, duplicate}.only_if(has_selection).after_line(),
      Action{"Delete", {{Key::erase}}, [](Context& c) { delete_selection(c.document); }}.only_if(has_selection),
      Action{"Hide or show", {{key('h')}}, hide}.only_if(has_object),
      Action{"Rename", {{Key::f2}}, rename}.only_if(has_object),
      choice_of<Tool::move>("Move handles", key('g')).after_line(),
      choice_of<Tool::turn>("Turn handles", key('r')),
      choice_of<Tool::scale>("Scale handles", key('t')),
  };
}

std::vector<Action> view_actions() {
  const auto is_orthographic = [](const Context& c) {
    return c.document.camera.projection == Projection::orthographic;
  };
  const auto shows_timeline = [](const Context& c) { return c.timeline.shown; };
  const auto is_explaining = [](const Context& c) { return c.explains_hover; };
  const auto toggle_timeline = [](Context& c) { c.timeline = {.shown = !c.timeline.shown, .time = c.timeline.time}; };
  const auto play = [](Context& c) { c.timeline.playing = !c.timeline.playing; };
  return {
      Action{"Frame the selection, or all", {{key('f')}}, frame_selection},
      Action{"The file's camera", {{Key::home}}, [](Context& c) { c.document.camera = c.document.home(); }},
      Action{"Front", {{key('1')}}, face<0, 0>}.after_line(),
      Action{"Side", {{key('3')}}, face<90, 0>},
      Action{"Top", {{key('7')}}, face<0, -90>},
      Action{"Orthographic", {{key('5')}}, toggle_projection}.ticked_if(is_orthographic),
      toggle<&Context::shows_panel>("Panel", Key::tab).after_line(),
      toggle<&Context::shows_markers>("Markers and handles", key('m')),
      toggle<&Context::shows_description>("Description", key('c')),
      Action{"Timeline", {{key('k')}}, toggle_timeline}.ticked_if(shows_timeline),
      Action{"Play the camera path", {{Key::space}}, play}.only_if(shows_timeline),
      Action{"Explain under the mouse", {{key('i')}}, toggle_explaining}.ticked_if(is_explaining),
  };
}

}  // namespace

const std::vector<Action>& actions(Menu menu) {
  static const std::array<std::vector<Action>, menus.size()> all{
      file_actions(), edit_actions(), view_actions(), {{"Mouse and keys", {{Key::f1}}, [](Context& c) {
                                                          c.shows_help = true;
                                                        }}}};
  return all.at(static_cast<std::size_t>(menu));
}

std::string keys_text(const Action& action) {
  constexpr std::array names{"Esc", "Enter", "Tab", "Space", "Home", "Del", "F1", "F2", "F12"};
  std::vector<std::string> all;
  for (const Keystroke& stroke : action.keys) {
    const int code = static_cast<int>(stroke.key);
    const std::string name = stroke.key < Key::escape ? std::string(1, static_cast<char>(std::toupper(code)))
                                                      : names.at(code - static_cast<int>(Key::escape));
    all.push_back(fmt::format("{}{}{}", stroke.ctrl ? "Ctrl+" : "", stroke.shift ? "Shift+" : "", name));
  }
  return fmt::format("{}", fmt::join(all, ", "));
}

}  // namespace raydial::ui
