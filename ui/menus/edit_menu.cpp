#include "menus/menus.hpp"

#include "document/selection.hpp"
#include "edits/combining.hpp"
#include "edits/dressing.hpp"
#include "edits/lists.hpp"
#include "menus/arranging_actions.hpp"

namespace raydial::ui {
namespace {

/// A menu for each family.
std::vector<Action> preset_actions(Session& session) {
  std::vector<std::pair<std::string, std::vector<Action>>> families;
  const auto add = [&](const std::string& name, std::string_view family, const std::string& help) {
    if (families.empty() || families.back().first != family) families.emplace_back().first = family;
    families.back().second.push_back({.label = preset_label(name),
                                      .run = [&session, name] { session.apply_preset(name); },
                                      .help = [help] { return help; }});
  };
  for (const std::string& name : own_preset_names()) add(name, "Yours", "One of your own.");
  for (const Preset& preset : presets()) add(std::string(preset.name), preset.family, std::string(preset.description));
  std::vector<Action> all;
  for (const auto& family : families) {
    all.push_back({.label = family.first, .choices = [own = family.second] { return own; }});
  }
  return all;
}

}  // namespace

std::vector<Action> Menus::edit_actions() {
  const Document& document = session_.document;
  const auto change = [this](const Editor::Change& what) { return [this, what] { session_.editor.change(what); }; };
  const auto to_selection = [&](void (*what)(Document&, const Selection&)) {
    return change([what](Document& edited) { what(edited, edited.selection); });
  };
  const auto has_selection = [&document] { return document.selection != Selection(); };
  const auto has_object = [&document] { return document.selection.object() >= 0; };
  const auto rename = [this] {
    session_.modes.show_tab(Tab::objects);
    session_.modes.wants_rename = true;
  };
  const auto erase = [this, &document] {
    if (chosen_part(document, document.selection) < 0) return session_.editor.change(delete_selection);
    const std::string name = selection_name(document, document.selection);
    session_.editor.edit(
        [name, index = document.selection.index](Scene& scene) { scene.objects[index].hidden.insert(name); });
    session_.messages.notify(name + " is hidden. To delete the whole model, select its own row under Objects.", 6);
  };
  const auto combining = [this](const char* label, Shape shape) {
    return Action{.label = label, .choices = [this, shape] { return combining_actions(shape); }};
  };
  std::vector<Action> all{
      Action{"Undo", {ctrl('z')}, change(&Document::undo)}.only_if([&document] { return document.can_undo(); }),
      Action{"Redo", {ctrl_shift('z'), ctrl('y')}, change(&Document::redo)}.only_if(
          [&document] { return document.can_redo(); }),
      Action{"Duplicate", {ctrl('d')}, [this] { session_.duplicate(); }}.only_if(has_selection).after_line(),
      Action{"Delete", {{Key::erase}}, erase}.only_if(has_selection),
      Action{"Hide or show", {{key('h')}}, to_selection(toggle_shown)}.only_if(has_object),
      Action{"Show alone", {ctrl('h')}, to_selection(show_alone)}.only_if(has_object),
      Action{"Show all", {ctrl_shift('h')}, change(show_all)},
      Action{"Rename", {{Key::f2}}, rename}.only_if(has_object),
      Action{.label = "Apply material", .choices = [this] { return preset_actions(session_); }}.after_line(),
      combining("Subtract from", Shape::difference).after_line(),
      combining("Intersect with", Shape::intersection),
      combining("Unite with", Shape::union_),
  };
  add_arranging_actions(all, session_);
  add_tools(all, Tool::Kind::handles);
  return all;
}

std::vector<Action> Menus::combining_actions(Shape shape) {
  const Document& document = session_.document;
  const int operand = document.selection.object();
  // The file may be reloaded while the menu is open.
  const auto is_unchanged = [&document, layout = document.contents().layout] {
    return layout == document.contents().layout;
  };
  std::vector<Action> all;
  for (const int base : solids_near(document, operand)) {
    const Editor::Change join = [=](Document& edited) { combine(edited, shape, base, operand); };
    all.push_back(Action{document.layout().names[base], {}, [this, join] { session_.editor.change(join); }}.only_if(
        is_unchanged));
  }
  return all;
}

}  // namespace raydial::ui
