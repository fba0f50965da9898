// The state that the parts of the window share.
#pragma once

#include "analysis/inspector.hpp"
#include "document/files.hpp"
#include "examples.hpp"
#include "viewport/handles.hpp"
#include "viewport/navigation.hpp"
#include "widgets/file_browser.hpp"
#include "widgets/property_rows.hpp"

namespace raydial::ui {

enum class Tab { scene, objects, explain, compare };

/// A pixel that stays explained while the camera moves on.
struct Pin {
  Sight framing;
  glm::ivec2 pixel{0};
  Explanation explanation;
  std::shared_ptr<const PreparedScene> explained_for;  ///< Null until there is an explanation.
  std::shared_ptr<const LightCache> light;
};

/// The user's own picture, beside Raydial's.
struct Comparing {
  enum class Mode { wipe, difference, scene };

  fs::path file;
  std::shared_ptr<const Picture> picture;
  std::shared_ptr<const Comparison> result;
  std::shared_ptr<const PreparedScene> result_for;
  Mode mode = Mode::wipe;
  double wipe = 0.5;
};

struct Timeline {
  bool shown = false;
  bool playing = false;
  bool was_playing = false;  ///< In the last frame.
  double time = 0;
  double span = 1;  ///< The seconds that the track shows, held still during a drag.
  int held_key = -1;
};

struct Context {
  Context(const Hardware& chosen_hardware, const fs::path& data, std::function<void()> wake_up);

  /// Does something that the user asked for, once this frame's widgets are done with the scene. Errors are shown.
  void later(std::function<void()> action) { deferred.push_back(std::move(action)); }
  void edit(std::function<void(Scene&)> change) {
    later([this, change = std::move(change)] { document.edit(change); });
  }

  [[nodiscard]] Projector projector() const { return {document.camera, document.scene().world, picture}; }
  [[nodiscard]] Navigator navigator() { return {document.camera, document.scene().world, picture}; }
  [[nodiscard]] RowStyle row_style() const { return {slider_length, document.scene().world.up}; }

  /// The example that is so many places after the open one, or null.
  [[nodiscard]] const Example* example_at(int offset) const;

  /// What is at a pixel of the picture.
  std::optional<Pick> pick_at(const Vec2& pixel);
  /// The point that the camera orbits: the one chosen, or else one in the middle of the view.
  Vec3 pivot();
  void set_pivot(const Vec3& point);
  /// For moves that keep the chosen pivot, unlike any other change of the camera.
  void move_about_pivot(const std::function<void(Navigator&, Vec3& pivot)>& move);
  void pin_pixel(const Sight& framing, glm::ivec2 pixel);
  /// Explains the pinned pixel again if the scene or its light has changed.
  void refresh_pin();

  Hardware hardware;
  std::vector<Example> examples;
  std::function<void()> wake;
  Document document;
  Messages messages;
  FileBrowser browser;
  Files files;
  Inspector inspector;  ///< For the small queries of the window's own thread.
  std::shared_ptr<const Frame> frame;
  bool is_waiting = false;  ///< For the first picture of the newest request.
  Stopwatch waiting;
  Size picture{1280, 720};
  double slider_length = 1;  ///< The scene's radius, held still during a drag.

  Handles handles;
  std::optional<Pin> pin;
  std::optional<Comparing> comparing;
  Timeline timeline;
  Job<std::string> exporting;  ///< Ends with a notice.
  Tab tab = Tab::scene;
  int light = -1;  ///< That the panel shows.
  bool shows_panel = true;
  bool shows_markers = true;
  bool shows_description = true;
  bool shows_help = false;
  bool shows_export = false;
  bool explains_hover = false;
  bool picks_focus = false;
  bool wants_rename = false;
  bool wants_screenshot = false;
  bool animating = false;  ///< Set during a frame if the next should follow at once.
  bool quitting = false;
  std::vector<std::function<void()>> deferred;

 private:
  struct ChosenPivot {
    Vec3 point;
    Camera camera;
  };
  std::optional<ChosenPivot> pivot_;
};

}  // namespace raydial::ui
