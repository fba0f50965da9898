// What every part of the window works on: the document, and all about it that is not saved.
#pragma once

#include "edits/inspecting.hpp"
#include "session/editor.hpp"
#include "session/live_view.hpp"
#include "session/modes.hpp"
#include "session/preview.hpp"
#include "session/walk.hpp"

namespace raydial::ui {

struct Session {
  Session(const Hardware& given, Wake waker) : hardware(given), wake(std::move(waker)) {}

  /// For a document that has just been opened.
  void start_afresh();

  /// Makes the viewpoint the scene's camera.
  void keep_view();
  /// A change to the viewpoint that is authored, and so is made to the scene's camera too.
  void edit_camera(const Camera& changed);

  void frame_selection();
  void stand_up(QuarterTurn turn);
  void duplicate();
  void drop();
  void toggle_section();
  /// To the selection, or to a lone model.
  void apply_preset(const std::string& name);

  /// The selected model if it has clips, or else the first that has; or -1.
  [[nodiscard]] int animated_object() const;
  /// -1 is none.
  void choose_clip(int object, int clip);
  /// If nothing moves yet, a model's first clip is chosen.
  void toggle_playing();

  const Hardware hardware;
  const Wake wake;
  Document document;
  Messages messages;
  Editor editor{document, messages, wake};
  LiveView view{document, hardware, wake};
  Walk walk{document, view};
  Preview preview{wake};
  Playback playback;
  Modes modes;
};

}  // namespace raydial::ui
