#include "menus/menus.hpp"

#include "edits/lighting.hpp"
#include "facade/basics.hpp"
#include "session/free_site.hpp"

namespace raydial::ui {
namespace {

/// Has `add` put a thing of this kind where there is room for it.
template <class Type>
std::function<void()> at_free_site(Session& session, void (*add)(Document&, const Site&, Type), Type type) {
  return [&session, add, type] {
    session.editor.change([add, type, site = find_free_site(session.document, session.view)](Document& edited) {
      add(edited, site, type);
    });
  };
}

/// An area light's size and aim must suit the subject.
std::function<void()> aimed_soft_light(Session& session) {
  return [&session] {
    session.editor.change([viewpoint = session.view.camera](Document& edited) {
      put_light(edited, static_cast<int>(edited.scene().lights.size()),
                placement::soft_light(edited.layout().subject, viewpoint, edited.scene().world.up));
    });
  };
}

std::vector<Action> rig_actions(Session& session) {
  std::vector<Action> all;
  for (const placement::LightingRig& rig : placement::lighting_rigs()) {
    const auto choose = [&session, &rig] {
      session.editor.change(
          [&rig, viewpoint = session.view.camera](Document& edited) { choose_rig(edited, rig.name, viewpoint); });
    };
    all.push_back({.label = std::string(rig.label), .run = choose, .help = [&rig] { return std::string(rig.help); }});
  }
  return all;
}

}  // namespace

/// It leaves a tab or a tool that shows neither the new thing's sliders nor its handles.
Action Menus::addition(const std::string& label, const std::function<void()>& add) {
  return {label, {}, [this, add] {
            add();
            tools_.leave_probe();
            if (Tab& tab = session_.modes.tab; tab == Tab::inspect || tab == Tab::compare) tab = Tab::objects;
          }};
}

std::vector<Action> Menus::shape_actions() {
  using enum Shape;
  std::vector<Action> all;
  std::vector<Shape> plain;
  std::ranges::copy(simple_shapes(), std::back_inserter(plain));
  plain.push_back(group);
  for (const Shape shape : plain) {
    all.push_back(addition(capitalised(schema::word_for(shape)), at_free_site(session_, add_shape, shape)));
  }
  for (const Shape shape : {union_, intersection, difference}) {
    all.push_back(addition(capitalised(schema::word_for(shape)), [this, add = at_free_site(session_, add_combination,
                                                                                           shape)] {
      add();
      session_.messages.notify(
          "To combine shapes of your own, select one and choose Edit, Subtract from, Intersect with or Unite with.", 8);
    }));
  }
  all.push_back(addition("Model…", [this] { files_.opener.choose_model(); }));
  return all;
}

std::vector<Action> Menus::light_actions() {
  std::vector<Action> all;
  for (const LightType type : schema::light_types()) {
    const std::string word = capitalised(schema::word_for(type));
    all.push_back(addition(
        type == LightType::daylight ? word : word + " light",
        type == LightType::area ? aimed_soft_light(session_) : at_free_site<LightType>(session_, add_light, type)));
  }
  all.push_back({.label = "Lighting rig", .starts_group = true, .choices = [this] { return rig_actions(session_); }});
  return all;
}

}  // namespace raydial::ui
