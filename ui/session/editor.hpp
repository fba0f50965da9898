// The one way in which the document changes. Each change copies the scene and may read files, so it is made on another
// thread, to a copy of the document. A quick one is waited for, and a slow one leaves the window to go on drawing.
#pragma once

#include <deque>
#include "document/document.hpp"
#include "session/messages.hpp"

namespace raydial::ui {

class Editor {
 public:
  /// It runs on another thread, so it may use only the document that it is given and what it holds by value. If it
  /// throws, nothing has changed.
  using Change = std::function<void(Document&)>;
  using Action = std::function<void()>;
  /// The control that the mouse or the keyboard holds, or 0.
  using Grip = unsigned;

  Editor(Document& edited, Messages& messages, const Wake& wake)
      : document(edited), current_(edited), messages_(messages), wake_(wake), job_(wake) {}

  // These are done in the order in which they were asked for, once the frame has been drawn.
  void change(Change change);
  void edit(std::function<void(Scene&)> edit);
  void select(const Selection& selection);
  /// Runs on the window's thread, and finds all earlier changes made.
  void later(Action action) { queue_.push_back({{}, std::move(action), gesture_, frame_}); }

  /// Does as much as there is time for. All changes under one grip are one step, in which each frame's take the place
  /// of any earlier that are still waiting. So they must set values, and not add to them.
  void finish_frame(Grip grip);
  /// For when the window must close.
  void finish_all();

  /// Only then may the document be changed from elsewhere, since a change in progress would overwrite that.
  [[nodiscard]] bool is_idle() const { return queue_.empty() && !job_.running(); }
  /// Whether the last frame ended in the work being finished, and so does not show it.
  [[nodiscard]] bool has_worked() const { return has_worked_; }
  [[nodiscard]] std::optional<Activity> activity();

  [[nodiscard]] const Scene& scene() const { return document.scene(); }
  /// The scene's radius, held still during a drag.
  [[nodiscard]] double slider_length() const { return slider_length_; }

  const Document& document;

 private:
  struct Task {
    Change change;
    Action action;
    long gesture;  ///< Tasks that share it are undone together.
    long frame;
  };

  void work_for(std::chrono::milliseconds patience);
  /// Returns false if there is nothing to do.
  bool start_next();
  void start(Change change);
  void adopt(Document changed);

  Document& current_;
  Messages& messages_;
  Wake wake_;
  std::deque<Task> queue_;
  Job<Document> job_;
  Grip grip_ = 0;
  long frame_ = 0;
  long gesture_ = 0;
  std::optional<long> open_gesture_;  ///< That of the changes which have not been made into a step yet.
  double slider_length_ = 1;
  bool has_worked_ = false;
};

}  // namespace raydial::ui
