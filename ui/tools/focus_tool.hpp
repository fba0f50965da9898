// Sets the distance at which the camera is sharp to that of a clicked point.
#pragma once

#include "tools/tool.hpp"

namespace raydial::ui {

class FocusTool : public Tool {
 public:
  FocusTool(Session& session, Studies& studies)
      : Tool(session, studies, {"Click to focus", Kind::probe, {}, "Click what should be sharp."}) {}

  Then click(const Pointer& pointer) override {
    LiveView& view = session_.view;
    const auto seen = view.pick_at(pointer.pixel());
    if (!seen) return Then::stay;
    Camera focused = view.camera;
    focused.focus = std::max(Projector(focused, session_.document.scene().world, view.size).depth(seen->point), 1e-9);
    session_.edit_camera(focused);
    return Then::leave;
  }
};

}  // namespace raydial::ui
