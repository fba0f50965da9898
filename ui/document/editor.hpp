// How panels change the document. They draw straight from its scene, so their edits wait until the frame is drawn.
#pragma once

#include <utility>

#include "document/document.hpp"
#include "document/messages.hpp"

namespace raydial::ui {

class Editor {
 public:
  explicit Editor(Document& edited) : document(edited) {}

  void later(std::function<void()> action) { deferred_.push_back(std::move(action)); }
  void edit(std::function<void(Scene&)> change) {
    later([this, change = std::move(change)] { document.edit(change); });
  }

  /// Does what has been put off. While `is_held`, a slider or a handle is being dragged, and all its edits are one
  /// step.
  void finish_frame(Messages& messages, bool is_held) {
    for (const auto& action : std::exchange(deferred_, {})) messages.guard(action);
    if (is_held) return;
    document.finish_step();
    slider_length_ = document.layout().subject.radius();
  }

  [[nodiscard]] const Scene& scene() const { return document.scene(); }
  /// The scene's radius, held still during a drag.
  [[nodiscard]] double slider_length() const { return slider_length_; }

  Document& document;

 private:
  std::vector<std::function<void()>> deferred_;
  double slider_length_ = 1;
};

}  // namespace raydial::ui
