// The selection's size, volume and open edges, worked out in the background and only while they are asked for.
#pragma once

#include <raydial/inspect.hpp>
#include "background/job.hpp"
#include "document/document.hpp"
#include "session/modes.hpp"
#include "session/scene_at_time.hpp"

namespace raydial::ui {

class Measurer {
 public:
  Measurer(const Document& document, const Playback& playback, const Wake& wake)
      : document_(document), playback_(playback), job_(wake) {}

  /// Of the selection, or else of the whole scene. Null until they are known. They stand still during a drag or while a
  /// clip plays.
  const Measurements* metrics();
  /// Picks up what has ended. Throws what the work threw.
  void tick();

 private:
  const Document& document_;
  const Playback& playback_;
  SceneAtTime scene_at_time_;
  std::shared_ptr<const Scene> asked_of_;
  std::pair<int, int> asked_for_;  ///< An object and a part.
  std::optional<Measurements> metrics_;
  Job<Measurements> job_;
};

/// To four digits or so, and without the unit.
std::string length_text(double length);
/// " mm", or empty if the scene has no unit.
std::string unit_suffix(const Document& document);

}  // namespace raydial::ui
