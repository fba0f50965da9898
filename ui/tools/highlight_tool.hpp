// Moves a light so that its reflection lands on a clicked point.
#pragma once

#include "edits/lighting.hpp"
#include "facade/schema.hpp"
#include "tools/tool.hpp"

namespace raydial::ui {

class HighlightTool : public Tool {
 public:
  HighlightTool(Session& session, Studies& studies)
      : Tool(session, studies,
             {"Put a highlight here",
              Kind::probe,
              {},
              "Click or drag on the model, and the light follows. Esc ends it."}) {}

  /// With no lamp selected it takes the scene's first, and with none at all it adds a soft one.
  bool grab(const Pointer& pointer) override {
    if (!session_.view.pick_at(pointer.pixel())) return false;
    const Document& document = session_.document;
    const std::vector<Light>& lights = document.scene().lights;
    index_ = document.selection.light();
    if (index_ < 0) index_ = static_cast<int>(std::ranges::find_if(lights, schema::is_lamp) - lights.begin());
    if (index_ < std::ssize(lights) && schema::is_lamp(lights[index_])) {
      before_ = lights[index_];
    } else {
      index_ = static_cast<int>(lights.size());
      before_ = placement::soft_light(document.layout().subject, session_.view.camera, document.scene().world.up);
    }
    drag(pointer);
    return true;
  }

  void drag(const Pointer& pointer) override {
    LiveView& view = session_.view;
    const auto seen = view.pick_at(pointer.pixel());
    if (!seen) return;
    const Document& document = session_.document;
    const Light light = placement::with_highlight_at(
        before_, {seen->point, seen->normal, view.projector().ray(pointer.pixel()).direction},
        document.layout().subject, view.camera, document.scene().world.up);
    session_.editor.change([index = index_, light](Document& edited) { put_light(edited, index, light); });
  }

  Then click(const Pointer& /*pointer*/) override { return Then::leave; }

 private:
  int index_ = 0;
  Light before_;
};

}  // namespace raydial::ui
