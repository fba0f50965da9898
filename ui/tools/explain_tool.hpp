// Explains whichever pixel is under the mouse, until a click pins one.
#pragma once

#include "tools/tool.hpp"

namespace raydial::ui {

class ExplainTool : public Tool {
 public:
  ExplainTool(Session& session, Studies& studies)
      : Tool(session, studies, {"Explain under the mouse", Kind::probe, 'i', "Point at a pixel. A click pins it."}) {}

  void start() override { session_.modes.tab = Tab::explain; }

  bool cancel() override {
    studies_.pin.clear();
    return false;  // The same Esc goes on to leave the tool.
  }

  Then click(const Pointer& pointer) override {
    studies_.pin_pixel(pointer.pixel());
    return Then::leave;
  }

  void draw(const Canvas& /*canvas*/, const Pointer* pointer) override {
    if (pointer != nullptr) studies_.pin.set({session_.view.eye(), session_.view.size}, glm::floor(pointer->pixel()));
  }
};

}  // namespace raydial::ui
