// The commands in the workspace's menus, with their keys.
#include <fmt/format.h>

#include "base/text.hpp"
#include "document/adding.hpp"
#include "document/combining.hpp"
#include "document/edits.hpp"
#include "document/selection.hpp"
#include "workspace.hpp"

namespace raydial::ui {
namespace {

Keystroke ctrl(char letter) { return {key(letter), true}; }
Keystroke ctrl_shift(char letter) { return {key(letter), true, true}; }

Action flag_action(const char* label, std::vector<Keystroke> keys, bool& flag) {
  return Action{label, std::move(keys), [&flag] { flag = !flag; }}.ticked_if([&flag] { return flag; });
}

/// An example that cannot be read says why when it is opened.
std::string description_of(const fs::path& file) {
  try {
    return load_scene(file).scene.description;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

std::vector<Action> Workspace::file_actions() {
  const auto recent = [this] {
    std::vector<Action> all;
    for (const fs::path& file : recent_files()) {
      all.push_back({.label = file.filename().string(),
                     .run = [this, file] { opener_.open(file); },
                     .help = [file] { return file.string(); }});
    }
    return all;
  };
  const auto openers = [this](std::span<const Example> scenes) {
    std::vector<Action> all;
    for (const Example& example : scenes) {
      all.push_back({.label = example.title,
                     .run = [this, &example] { opener_.open(example.file); },
                     .help = [&example] { return description_of(example.file); }});
    }
    return all;
  };
  const auto examples = [this, openers] {
    std::vector<Action> all = openers(examples_.own());
    for (const Course& book : examples_.books()) {
      all.push_back({.label = book.title, .choices = [openers, &book] { return openers(book.scenes); }});
      all.back().starts_group = &book == examples_.books().data();
    }
    return all;
  };
  const auto step_to_example = [this](const char* label, char letter, int offset) {
    const auto open = [this, offset] {
      if (const Example* example = examples_.at(offset)) opener_.open(example->file);
    };
    return Action{label, {{key(letter)}}, open}.only_if([this, offset] { return examples_.at(offset) != nullptr; });
  };
  return {
      Action{"New", {ctrl('n')}, [this] { files_.after_saving([this] { files_.open_untitled(new_scene()); }); }},
      Action{"Open…", {ctrl('o')}, [this] { opener_.choose_scene(); }},
      Action{.label = "Recent", .choices = recent},
      Action{.label = "Examples", .choices = examples},
      step_to_example("Next example", 'n', 1),
      step_to_example("Previous example", 'b', -1),
      Action{"Save", {ctrl('s')}, [this] { files_.save(); }}.after_line(),
      Action{"Save as…", {ctrl_shift('s')}, [this] { files_.save_as(); }},
      Action{"Screenshot", {{Key::f12}, {key('p')}}, [this] { wants_screenshot_ = true; }}.after_line(),
      Action{"Export a picture or a video…", {ctrl('e')}, [this] { start_export(); }},
      Action{"Compare with a picture…", {}, [this] { opener_.choose_comparison(); }},
      Action{"Quit", {ctrl('q')}, [this] { ask_to_quit(); }}.after_line(),
  };
}

std::vector<Action> Workspace::edit_actions() {
  const auto has_selection = [this] { return document_.selection.kind != Selection::Kind::none; };
  const auto has_object = [this] { return document_.selection.object() >= 0; };
  const auto rename = [this] {
    modes_.show_tab(Tab::objects);
    object_section_.start_renaming();
  };
  const auto choice_of = [this](const char* label, char letter, Tool tool) {
    return Action{label, {{key(letter)}}, [this, tool] { modes_.tool = tool; }}.ticked_if(
        [this, tool] { return modes_.tool == tool; });
  };
  const auto can_undo = [this] { return document_.can_undo(); };
  const auto can_redo = [this] { return document_.can_redo(); };
  const auto hide = [this] { toggle_shown(document_, document_.selection); };
  const auto erase = [this] {
    if (chosen_part(document_, document_.selection) < 0) return delete_selection(document_);
    const std::string name = selection_name(document_, document_.selection);
    document_.edit([&](Scene& scene) { scene.objects[document_.selection.index].hidden.insert(name); });
    messages_.notify(name + " is hidden. To delete the whole model, select its own row under Objects.", 6);
  };
  const auto combining = [this](const char* label, Shape shape) {
    return Action{.label = label, .choices = [this, shape] { return combining_actions(shape); }};
  };
  return {
      Action{"Undo", {ctrl('z')}, [this] { document_.undo(); }}.only_if(can_undo),
      Action{"Redo", {ctrl_shift('z'), ctrl('y')}, [this] { document_.redo(); }}.only_if(can_redo),
      Action{"Duplicate", {ctrl('d')}, [this] { duplicate_selection(document_); }}.only_if(has_selection).after_line(),
      Action{"Delete", {{Key::erase}}, erase}.only_if(has_selection),
      Action{"Hide or show", {{key('h')}}, hide}.only_if(has_object),
      Action{"Show alone", {ctrl('h')}, [this] { show_alone(document_, document_.selection); }}.only_if(has_object),
      Action{"Show all", {ctrl_shift('h')}, [this] { show_all(document_); }},
      Action{"Rename", {{Key::f2}}, rename}.only_if(has_object),
      choice_of("Move handles", 'g', Tool::move).after_line(),
      choice_of("Turn handles", 'r', Tool::turn),
      choice_of("Scale handles", 't', Tool::scale),
      combining("Subtract from", Shape::difference).after_line(),
      combining("Intersect with", Shape::intersection),
      combining("Unite with", Shape::union_),
  };
}

std::vector<Action> Workspace::combining_actions(Shape shape) {
  std::vector<Action> all;
  const int operand = document_.selection.object();
  for (const int base : solids_near(document_, operand)) {
    // The file may be reloaded while the menu is open.
    const auto is_unchanged = [this, layout = document_.contents().layout] {
      return layout == document_.contents().layout;
    };
    all.push_back(
        Action{document_.layout().names[base], {}, [=, this] { combine(document_, shape, base, operand); }}.only_if(
            is_unchanged));
  }
  return all;
}

Action Workspace::addition(const std::string& label, const std::function<void()>& add) {
  return {label, {}, [this, add] {
            add();
            modes_.start_editing();
          }};
}

std::vector<Action> Workspace::shape_actions() {
  using enum Shape;
  std::vector<Action> all;
  for (const Shape shape : {sphere, box, cylinder, cone, torus, plane, square, disk, triangle, group}) {
    all.push_back(addition(capitalised(word_for(shape)), [this, shape] { add_shape(document_, view_, shape); }));
  }
  for (const Shape shape : {union_, intersection, difference}) {
    all.push_back(addition(capitalised(word_for(shape)), [this, shape] {
      add_combination(document_, view_, shape);
      messages_.notify(
          "To combine shapes of your own, select one and choose Edit, Subtract from, Intersect with or Unite with.", 8);
    }));
  }
  const auto add = [this](const Object& object) { add_model(document_, view_, object); };
  all.push_back(addition("Model…", [this, add] { opener_.choose_model(add); }));
  return all;
}

std::vector<Action> Workspace::light_actions() {
  using enum LightType;
  std::vector<Action> all;
  for (const LightType type : {point, spot, directional, environment, hemisphere, ambient}) {
    all.push_back(
        addition(capitalised(word_for(type)) + " light", [this, type] { add_light(document_, view_, type); }));
  }
  return all;
}

void Workspace::frame_selection() {
  const Layout& layout = document_.layout();
  const Selection selection = document_.selection;
  Bounds bounds = selection_bounds(document_, selection);
  if (bounds.radius() == 0 || is_selection_hidden(document_)) bounds = layout.subject;
  if (selection.light() >= 0) {
    if (const auto marker = marker_position(document_.scene().lights[selection.index], bounds)) bounds.add(*marker);
  }
  if (view_.outside && selection == Selection()) bounds.add(document_.camera.position);
  frame_bounds(view_.eye(), document_.scene().world, bounds, view_.size);
  view_.set_pivot(bounds.center());
}

void Workspace::stand_up(QuarterTurn turn) {
  turn_upright(document_, turn);
  if (document_.scene().objects.size() == 1) {
    frame_bounds(document_.camera, document_.scene().world, document_.layout().subject, view_.size);
  }
}

std::vector<Action> Workspace::inspect_actions() {
  const auto measure = [this] {
    modes_.measures = !modes_.measures;
    if (modes_.measures) modes_.tab = Tab::inspect;
  };
  const auto cut = [this] {
    toggle_section(document_);
    if (document_.scene().world.section) modes_.tab = Tab::inspect;
  };
  return {
      Action{"Size and volume", {}, [this] { modes_.show_tab(Tab::inspect); }},
      Action{"Measure", {{key('u')}}, measure}.ticked_if([this] { return modes_.measures; }),
      Action{"Section", {{key('y')}}, cut}.ticked_if([this] { return document_.scene().world.section.has_value(); }),
      Action{"Wireframe", {{key('v')}}, [this] { toggle_wireframe(document_); }}
          .ticked_if([this] { return document_.scene().render.wireframe; })
          .after_line(),
      flag_action("Holes (open edges)", {}, modes_.shows_open_edges),
      flag_action("Grid", {{key('j')}}, modes_.shows_grid),
      Action{"Turn upright", {}, [this] { stand_up(QuarterTurn::tip); }}
          .only_if([this] { return target_object(document_, document_.selection) >= 0; })
          .after_line(),
  };
}

std::vector<Action> Workspace::scale_actions() {
  std::vector<Action> all;
  for (const auto scale : std::initializer_list<std::optional<double>>{std::nullopt, 1, 1.25, 1.5, 2, 3}) {
    const auto choose = [this, scale] { remember_scale(scale_ = scale); };
    all.push_back(Action{scale ? fmt::format("{:g}%", 100 * *scale) : "As the desktop", {}, choose}.ticked_if(
        [this, scale] { return scale_ == scale; }));
  }
  return all;
}

std::vector<Action> Workspace::view_actions() {
  // A mirrored picture's front is the side from which +x is still on the right.
  const auto face = [this](double yaw, double pitch) {
    return [=, this] {
      const bool mirrored = document_.scene().world.handedness == Handedness::left;
      view_.move_about_pivot(
          [&](Navigator& navigator, Vec3& pivot) { navigator.face(pivot, mirrored ? 180 - yaw : yaw, pitch); });
    };
  };
  const auto is_orthographic = [this] { return document_.camera.projection == Projection::orthographic; };
  const auto toggle_timeline = [this] {
    playback_.shown = !playback_.shown;
    playback_.playing = false;
  };
  const auto play = [this] {
    if (tour_.is_open()) return tour_.toggle_playing();
    timeline_.toggle_playing();
  };
  const auto toggle_explaining = [this] {
    modes_.explains_hover = !modes_.explains_hover;
    if (modes_.explains_hover) modes_.tab = Tab::explain;
  };
  // A comparison, the terms and the tour each take over the picture, so one closes the others.
  const auto toggle_terms = [this] {
    comparer_.close();
    tour_.close();
    terms_.shown = !terms_.shown;
    if (terms_.shown) modes_.shows_description = false;  // It would cover the sum.
  };
  const auto toggle_tour = [this] {
    comparer_.close();
    terms_.shown = false;
    pin_.clear();  // Its rays would be mistaken for the tour's.
    tour_.is_open() ? tour_.close() : tour_.open();
  };
  return {
      Action{"Frame the selection, or all", {{key('f')}}, [this] { frame_selection(); }},
      Action{"The file's camera", {{Key::home}}, [this] { document_.camera = document_.home(); }},
      Action{"Front", {{key('1')}}, face(0, 0)}.after_line(),
      Action{"Side", {{key('3')}}, face(90, 0)},
      Action{"Top", {{key('7')}}, face(0, -90)},
      Action{"Orthographic", {{key('5')}}, [this] { view_.toggle_projection(); }}.ticked_if(is_orthographic),
      Action{"Light, term by term", {{key('l')}}, toggle_terms}.ticked_if([this] { return terms_.shown; }).after_line(),
      Action{"From outside, step by step", {{key('o')}}, toggle_tour}.ticked_if([this] { return tour_.is_open(); }),
      Action{"Explain under the mouse", {{key('i')}}, toggle_explaining}.ticked_if(
          [this] { return modes_.explains_hover; }),
      Action{"Timeline", {{key('k')}}, toggle_timeline}.ticked_if([this] { return playback_.shown; }),
      Action{"Play or pause", {{Key::space}}, play}.only_if([this] { return playback_.shown || tour_.is_open(); }),
      flag_action("Panel", {{Key::tab}}, modes_.shows_panel).after_line(),
      flag_action("Markers and handles", {{key('m')}}, modes_.shows_markers),
      flag_action("Description", {{key('c')}}, modes_.shows_description),
      Action{.label = "Scale", .choices = [this] { return scale_actions(); }},
  };
}

}  // namespace raydial::ui
