// The scene's looks: a button for each, and the making of new ones.
#pragma once

#include "session/editor.hpp"

namespace raydial::ui {

class LooksSection {
 public:
  explicit LooksSection(Editor& editor) : editor_(editor) {}
  void draw();
  /// One line with no heading, so that looks can be made beside whatever they change.
  void draw_brief();

 private:
  /// The look that the scene has on, or -1.
  int worn_look(const std::vector<std::string>& names);
  void draw_choice(const std::vector<std::string>& names, int worn);
  void draw_name_field(const std::vector<std::string>& names, int worn, float reserved);
  void draw_new_button(float width);
  void draw_name(const std::vector<std::string>& names, int worn);

  Editor& editor_;
  std::weak_ptr<const Scene> examined_;
  int worn_ = -1;  ///< In that scene.
};

}  // namespace raydial::ui
