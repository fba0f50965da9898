// Switches that one part of the window sets and another obeys. None of them is saved with the scene.
#pragma once

#include <optional>
#include <raydial/scene.hpp>

namespace raydial::ui {

enum class Tab { scene, objects, inspect, explain, compare };
enum class Tool { move, turn, scale };

struct Modes {
  void show_tab(Tab wanted) {
    tab = wanted;
    shows_panel = true;
  }

  /// Leaves a tab that has neither the selection's sliders nor its handles.
  void start_editing() {
    if (tab == Tab::inspect || tab == Tab::compare) tab = Tab::objects;
    measures = false;
  }

  /// Handles would be in the way while inspecting or measuring.
  [[nodiscard]] bool shows_handles() const { return shows_markers && !measures && tab != Tab::inspect; }

  Tab tab = Tab::scene;
  Tool tool = Tool::move;
  bool shows_panel = true;
  bool shows_markers = true;
  bool shows_description = true;
  bool explains_hover = false;
  bool picks_focus = false;
  bool measures = false;
  bool shows_grid = false;
  bool shows_open_edges = false;
  std::optional<Size> export_size;  ///< While the export dialog is open.
};

/// Where the timeline stands on the camera path and in the clips. Moving it is no edit.
struct Playback {
  /// The user has moved the camera. A clip alone plays on.
  void yield_camera() { playing = playing && !steers_camera; }

  bool shown = false;
  bool playing = false;
  double time = 0;
  bool loops = true;
  bool steers_camera = false;
};

}  // namespace raydial::ui
