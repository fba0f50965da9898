// All that the user can ask for by menu or key. Each menu is made in a file of its name.
#pragma once

#include "files/files.hpp"
#include "lessons/classroom.hpp"
#include "tools/toolbox.hpp"
#include "widgets/action.hpp"

namespace raydial::ui {

class Menus {
 public:
  Menus(Session& session, Studies& studies, Files& files, Toolbox& tools, Classroom& classroom);

  struct Menu {
    const char* title;
    std::vector<const std::vector<Action>*> groups;
  };

  /// In the order of the menu bar.
  [[nodiscard]] std::vector<Menu> all() const;

  /// To be called before a choice from the menus or the search runs. Nearly all are about the scene, which a lesson
  /// hides.
  void leave_lesson() const { classroom_.close(); }

  /// Has the actions of the keys that were pressed run. In a lesson, only those of help and the file's with Ctrl count.
  void take_keys(const Input& input) const;

 private:
  std::vector<Action> file_actions();
  std::vector<Action> edit_actions();
  std::vector<Action> combining_actions(Shape shape);
  Action addition(const std::string& label, const std::function<void()>& add);
  std::vector<Action> shape_actions();
  std::vector<Action> light_actions();
  std::vector<Action> view_actions();
  std::vector<Action> scale_actions();
  std::vector<Action> look_actions();
  std::vector<Action> inspect_actions();
  std::vector<Action> learn_actions();
  /// Appends a group with each tool of this kind.
  void add_tools(std::vector<Action>& actions, Tool::Kind kind);

  Session& session_;
  Studies& studies_;
  Files& files_;
  Toolbox& tools_;
  Classroom& classroom_;

 public:
  const std::vector<Action> file = file_actions();
  const std::vector<Action> edit = edit_actions();
  const std::vector<Action> shapes = shape_actions();
  const std::vector<Action> lights = light_actions();
  const std::vector<Action> view = view_actions();
  const std::vector<Action> inspect = inspect_actions();
  const std::vector<Action> learn = learn_actions();
  const std::vector<Action> help{
      {"Search…", {ctrl('k')}, [this] { session_.modes.wants_search = true; }},
      {"Mouse and keys", {{Key::f1}}, [this] { session_.modes.wanted_dialog = Dialog::help; }}};
};

}  // namespace raydial::ui
