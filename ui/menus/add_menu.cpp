#include "menus/menus.hpp"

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
    all.push_back(
        addition(capitalised(schema::word_for(type)) + " light", at_free_site<LightType>(session_, add_light, type)));
  }
  return all;
}

}  // namespace raydial::ui
