// Switches that one part of the window sets and another obeys. None of them is saved with the scene.
#pragma once

#include <array>
#include <optional>
#include <raydial/scene.hpp>
#include "session/user_state.hpp"

namespace raydial::ui {

enum class Tab { studio, scene, objects, inspect, explain, compare };
inline constexpr std::array tab_names{"Studio", "Scene", "Objects", "Inspect", "Explain", "Compare"};
/// Those of the Studio tab, in the order of the work.
enum class Page { materials, lighting, camera, picture };
inline constexpr std::array page_names{"Materials", "Lighting", "Camera", "Picture"};
enum class Dialog { help, export_ };

struct Modes {
  void show_tab(Tab wanted) {
    tab = wanted;
    shows_panel = true;
  }

  void show_page(Page wanted) {
    page = wanted;
    show_tab(Tab::studio);
  }

  /// Handles would be in the way while inspecting.
  [[nodiscard]] bool shows_handles() const { return shows_markers && tab != Tab::inspect; }

  Tab tab = Tab::scene;
  Page page = Page::materials;

  std::optional<double> scale = remembered_scale();  ///< Of all in the window, in place of the desktop's.
  bool shows_panel = true;
  bool shows_markers = true;
  bool shows_description = true;
  bool shows_folder = true;

  bool snaps = false;
  bool shows_frame = false;  ///< The picture has the shape of an export.
  bool shows_grid = false;
  bool shows_open_edges = false;
  std::optional<Size> export_size;  ///< While the export dialog is open.

  // Requests, which whoever fulfils them takes back.
  std::optional<Dialog> wanted_dialog;
  bool wants_rename = false;
  bool wants_search = false;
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
