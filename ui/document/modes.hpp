// Switches that one part of the window sets and another obeys. None of them is saved with the scene.
#pragma once

namespace raydial::ui {

enum class Tab { scene, objects, explain, compare };
enum class Tool { move, turn, scale };

struct Modes {
  void show_tab(Tab wanted) {
    tab = wanted;
    shows_panel = true;
  }

  Tab tab = Tab::scene;
  Tool tool = Tool::move;
  bool shows_panel = true;
  bool shows_markers = true;
  bool shows_description = true;
  bool explains_hover = false;
  bool picks_focus = false;
};

/// Where the timeline stands on the camera path.
struct Playback {
  bool shown = false;
  bool playing = false;
  double time = 0;
};

}  // namespace raydial::ui
