// What the left button does in the picture. One tool is active at a time. A drag that it does not take orbits, and the
// other buttons and the wheel always move the viewpoint. Each tool is a file of this folder, listed in toolbox.cpp,
// which gives it its menu item, its key and its line in the help.
#pragma once

#include "overlays/canvas.hpp"
#include "studies/studies.hpp"

namespace raydial::ui {

/// The mouse, over the picture.
struct Pointer {
  [[nodiscard]] Vec2 pixel() const { return canvas.to_pixel(place + 0.5); }

  const Canvas& canvas;
  Vec2 place;  ///< In the window.
  bool ctrl = false;
  bool shift = false;
};

class Tool {
 public:
  enum class Kind {
    handles,  ///< It stays until another is chosen, and is in the Edit menu.
    probe,    ///< It gives way to the handles when it is done or Esc is pressed, and is in the Inspect menu.
  };
  struct Card {
    const char* name;
    Kind kind;
    std::optional<char> key;
    const char* hint;  ///< What to do with it.
  };
  enum class Then { stay, leave };

  Tool(Session& session, Studies& studies, const Card& own) : card(own), session_(session), studies_(studies) {}
  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;
  virtual ~Tool() = default;

  virtual void start() {}
  virtual void stop() {}
  /// Esc was pressed. Returns whether there was anything to take back.
  virtual bool cancel() { return false; }

  /// The button went down. Returns true to have `drag` called until `release` is, and no `click`.
  virtual bool grab(const Pointer& /*pointer*/) { return false; }
  virtual void drag(const Pointer& /*pointer*/) {}
  virtual void release() {}
  virtual Then click(const Pointer& pointer) = 0;

  /// Called in every frame. The pointer is null unless the mouse is over the picture and is not moving the viewpoint.
  virtual void draw(const Canvas& /*canvas*/, const Pointer* /*pointer*/) {}

  const Card card;

 protected:
  Session& session_;
  Studies& studies_;
};

}  // namespace raydial::ui
