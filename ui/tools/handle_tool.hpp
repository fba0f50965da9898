// What the tools that move, turn and scale have in common. A click selects, and a drag takes a handle of the
// selection, a light's marker or the section's arrow.
#pragma once

#include "tools/gizmo.hpp"
#include "tools/light_handles.hpp"
#include "tools/section_handle.hpp"

namespace raydial::ui {

class HandleTool : public Tool {
 public:
  HandleTool(Session& session, Studies& studies, const Card& own, std::unique_ptr<Gizmo> gizmo)
      : Tool(session, studies, own), gizmo_(std::move(gizmo)) {}

  void stop() override { release(); }
  bool cancel() override;
  bool grab(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;
  void release() override;
  Then click(const Pointer& pointer) override;
  void draw(const Canvas& canvas, const Pointer* pointer) override;

 private:
  struct Handles {
    const Gizmo* gizmo;
    Rig rig;

    [[nodiscard]] std::optional<int> under(const Pointer& pointer) const;
  };
  struct HeldObject {
    int index;
    Object before;
    Mat3 parent;
    Vec3 origin;
  };
  struct Held {
    const Gizmo* gizmo;
    Grip grip;
    int index;
    std::variant<std::vector<HeldObject>, Light> before;
  };

  /// Those of the selection, if it is in view.
  [[nodiscard]] std::optional<Handles> handles(const Canvas& canvas) const;
  bool grab_handle(const Pointer& pointer);
  void drag_objects(const Pointer& pointer);
  void draw_handles(const Canvas& canvas, const Pointer* pointer) const;

  std::unique_ptr<Gizmo> gizmo_;
  std::optional<Held> held_;
  SectionHandle section_;
  LightHandles light_;
};

}  // namespace raydial::ui
