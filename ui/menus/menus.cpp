#include "menus/menus.hpp"

namespace raydial::ui {

Menus::Menus(Session& session, Studies& studies, Files& files, Toolbox& tools, Classroom& classroom)
    : session_(session), studies_(studies), files_(files), tools_(tools), classroom_(classroom) {}

void Menus::add_tools(std::vector<Action>& actions, Tool::Kind kind) {
  const std::size_t first = actions.size();
  for (const auto& owned : tools_.all()) {
    Tool& tool = *owned;
    if (tool.card.kind != kind) continue;
    actions.push_back({.label = std::string(tool.card.name) + (kind == Tool::Kind::handles ? " handles" : ""),
                       .run = [this, &tool] { tools_.toggle(tool); },
                       .ticked = [this, &tool] { return tools_.is_active(tool); },
                       .starts_group = actions.size() == first,
                       .help = [&tool] { return tool.card.hint; }});
    if (tool.card.key) actions.back().keys = {{key(*tool.card.key)}};
  }
}

std::vector<Menus::Menu> Menus::all() const {
  return {{"File", {&file}}, {"Edit", {&edit}},       {"Add", {&shapes, &lights}},
          {"View", {&view}}, {"Inspect", {&inspect}}, {"Learn", {&learn}},
          {"Help", {&help}}};
}

void Menus::take_keys(const Input& input) const {
  for (const auto* actions : {&file, &edit, &view, &inspect, &help}) {
    for (const Action& action : *actions) {
      if (std::ranges::find_first_of(input.pressed, action.keys) == input.pressed.end()) continue;
      if (classroom_.open_lesson() && actions != &help) {
        if (actions != &file || !action.keys.front().ctrl) continue;
        leave_lesson();
      }
      // Whether it can be done is known only once the changes before it have been made.
      session_.editor.later([&action] {
        if (action.enabled()) action.run();
      });
    }
  }
}

}  // namespace raydial::ui
