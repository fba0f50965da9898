#include "facade/scene.hpp"
#include "search/catalogue.hpp"

namespace raydial::ui {
namespace {

void add_actions(std::vector<Command>& all, const std::vector<Action>& actions, const std::string& place) {
  for (const Action& action : actions) {
    if (!action.choices) {
      all.push_back({.label = action.label,
                     .place = place,
                     .keys = keys_text(action),
                     .is_enabled = action.enabled(),
                     .is_ticked = action.ticked(),
                     .run = action.run,
                     .help = action.help});
      continue;
    }
    const std::vector<Action> choices = action.choices();
    if (choices.empty()) all.push_back({.label = action.label, .place = place, .is_enabled = false});
    add_actions(all, choices, place + " › " + action.label);
  }
}

void add_places(std::vector<Command>& all, Modes& modes) {
  for (std::size_t i = 0; i < page_names.size(); ++i) {
    all.push_back({.label = page_names[i], .place = "Panel › Studio", .run = [&modes, i] {
                     modes.show_page(static_cast<Page>(i));
                   }});
  }
  for (std::size_t i = 0; i < tab_names.size(); ++i) {
    all.push_back(
        {.label = tab_names[i], .place = "Panel", .run = [&modes, i] { modes.show_tab(static_cast<Tab>(i)); }});
  }
}

void add_selections(std::vector<Command>& all, Session& session, const std::vector<std::string>& names,
                    Selection::Kind kind) {
  constexpr int most = 2000;  // The Objects tab has a search of its own, for more.
  for (int i = 0; i < std::min(static_cast<int>(names.size()), most); ++i) {
    const auto select = [&session, kind, i, count = names.size()] {
      const Scene& scene = session.document.scene();  // The file may have been reloaded meanwhile.
      if (count == (kind == Selection::Kind::light ? scene.lights.size() : scene.objects.size())) {
        session.editor.select({kind, i});
      }
    };
    all.push_back({.label = names[i],
                   .place = kind == Selection::Kind::light ? "Select a light" : "Select an object",
                   .run = select});
  }
}

}  // namespace

std::vector<Command> action_commands(Session& session, const Menus& menus) {
  std::vector<Command> all;
  for (const Menus::Menu& menu : menus.all()) {
    for (const auto* actions : menu.groups) add_actions(all, *actions, menu.title);
  }
  add_places(all, session.modes);
  add_selections(all, session, light_names(session.document.scene()), Selection::Kind::light);
  add_selections(all, session, session.document.layout().names, Selection::Kind::object);
  return all;
}

}  // namespace raydial::ui
