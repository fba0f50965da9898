// The ways of looking into the scene. Each works in the background, and only the photograph edits anything.
#pragma once

#include "session/session.hpp"
#include "studies/comparer.hpp"
#include "studies/exercises.hpp"
#include "studies/measurer.hpp"
#include "studies/photograph.hpp"
#include "studies/pinned_pixel.hpp"
#include "studies/terms.hpp"
#include "studies/tour.hpp"

namespace raydial::ui {

class Studies {
 public:
  explicit Studies(Session& session);

  // A comparison, an exercise, the terms and the tour each take over the picture, so one closes the others.
  void compare_with(const std::filesystem::path& picture);
  void open_exercises(const std::filesystem::path& scenes);
  void toggle_terms();
  void toggle_tour();
  void close_all();

  /// Whether other pictures take the live one's place.
  [[nodiscard]] bool hide_scene() const { return comparer.fills_view() || exercises.is_open(); }

  /// Explains this pixel of the live picture, and keeps it so.
  void pin_pixel(const Vec2& pixel);

  /// To be called several times a second. `is_drawn` says whether the document has been drawn since it last changed.
  void tick(bool is_drawn);
  /// Asks anew about whatever has changed.
  void follow();
  /// Asks for the live picture: of the document, or of the scene that a study makes of it.
  void show();

  PinnedPixel pin;
  Measurer measurer;
  Comparer comparer;
  Exercises exercises;
  Terms terms;
  Tour tour;
  Photograph photograph;

 private:
  void take_photograph();

  Session& session_;
  SceneAtTime scene_at_time_;
};

}  // namespace raydial::ui
