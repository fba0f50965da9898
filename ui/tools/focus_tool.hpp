// Sets the distance at which the camera is sharp to that of a clicked point.
#pragma once

#include <fmt/format.h>

#include "facade/basics.hpp"
#include "tools/tool.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {

class FocusTool : public Tool {
 public:
  FocusTool(Session& session, Studies& studies)
      : Tool(session, studies, {"Click to focus", Kind::probe, {}, "Click what should be sharp."}) {}

  Then click(const Pointer& pointer) override {
    const auto depth = depth_at(pointer);
    if (!depth) return Then::stay;
    Camera focused = session_.view.camera;
    focused.focus = *depth;
    if (focused.aperture == 0) {
      constexpr double far_blur = 0.025;  // Its radius, as a share of half the picture.
      focused.aperture = rounded_to_digits(far_blur * focused.focus * std::tan(glm::radians(focused.fov) / 2), 2);
      session_.messages.notify("The lens is now open. Aperture, in the Camera section, sets how much the rest blurs.",
                               6);
    }
    session_.edit_camera(focused);
    return Then::leave;
  }

  void draw(const Canvas& canvas, const Pointer* pointer) override {
    const auto depth = pointer != nullptr ? depth_at(*pointer) : std::nullopt;
    if (!depth) return;
    const std::string_view unit = session_.document.layout().unit;
    canvas.dot(pointer->place, 0.2, colors::selection);
    canvas.tag(pointer->place - Vec2(0, 1.4 * canvas.em),
               fmt::format("{:g}{}{}", rounded_to_digits(*depth, 3), unit.empty() ? "" : " ", unit), colors::text);
  }

 private:
  std::optional<double> depth_at(const Pointer& pointer) {
    LiveView& view = session_.view;
    const auto seen = view.pick_at(pointer.pixel());
    if (!seen) return std::nullopt;
    return std::max(Projector(view.camera, session_.document.scene().world, view.size).depth(seen->point), 1e-9);
  }
};

}  // namespace raydial::ui
