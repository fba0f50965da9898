// A lesson's picture. It has a renderer and an eye of its own, so the user's scene and viewpoint stay as they are.
#pragma once

#include <raydial/inspect.hpp>

#include "background/job.hpp"
#include "overlays/canvas.hpp"
#include "widgets/layer.hpp"

namespace raydial::ui::lessons {

struct Viewpoint {
  Camera camera;
  Vec3 pivot{0};
  bool operator==(const Viewpoint&) const = default;
};

Viewpoint looking(const Vec3& from, const Vec3& at, double fov = 35);

/// A live picture of a scene that may be made anew for each frame.
class Monitor {
 public:
  Monitor(const Hardware& hardware, const Wake& wake) : renderer_(wake, hardware) {}

  void show(std::shared_ptr<const Scene> scene, const Camera& camera, Size size);

  /// The newest, or null.
  [[nodiscard]] std::shared_ptr<const Frame> frame() const { return renderer_.latest(); }
  [[nodiscard]] std::shared_ptr<const Image> image() const;
  /// Nothing until a picture shows the scene that was last given.
  [[nodiscard]] std::optional<Traceable> traceable() const;
  [[nodiscard]] bool is_finished() const;

 private:
  LiveRenderer renderer_;
  std::shared_ptr<const Scene> scene_;
  long first_request_ = 0;  ///< For this scene.
  long request_ = 0;
};

class Stage {
 public:
  Stage(const Hardware& hardware, const Wake& wake) : monitor_(hardware, wake) {}

  /// A frame is `begin`, the lesson's drawing, and `end`. What the lesson leaves of the mouse moves the eye.
  void begin(const Area& area, const Viewpoint& home, std::shared_ptr<const Scene> scene);
  std::vector<Layer> end(const World& world);
  void go_home() { eye_ = home_; }

  [[nodiscard]] const Canvas& canvas() const { return canvas_.value(); }
  [[nodiscard]] const Monitor& monitor() const { return monitor_; }
  [[nodiscard]] CameraView view() const;
  [[nodiscard]] bool is_dragged() const { return is_down_; }
  /// Where the mouse is, if it is over the picture.
  [[nodiscard]] std::optional<Vec2> pointed() const;
  /// Where the left button has just been let go, if it did not drag.
  [[nodiscard]] std::optional<Vec2> clicked() const;

  /// A ring about a point, by which it is dragged across the line of sight. Returns where to, if it is.
  std::optional<Vec3> handle(const std::string& name, const Vec3& point, ImU32 color);
  /// Where the mouse is, as shares of `area` from 0 up to 1, while a press that began there lasts.
  std::optional<Vec2> pressed_in(const std::string& name, const Area& area);

  /// A place of this size in lines. An `anchor` of 0,0 is the top left of the picture, and 1,1 its bottom right.
  [[nodiscard]] Area inset(const Vec2& anchor, const Vec2& lines) const;
  /// A dark plate for an inset, with a caption under it.
  void plate(const Area& inset, std::string_view caption) const;
  /// Shows this in place of the ray-traced picture, for this frame.
  void cover(std::shared_ptr<const Image> image) { cover_ = std::move(image); }

 private:
  void steer(const World& world);

  Monitor monitor_;
  Viewpoint home_;
  Viewpoint eye_;
  std::optional<Canvas> canvas_;
  std::shared_ptr<const Image> cover_;
  std::string held_;    ///< The name of what the left button drags. If it is empty, that is the eye.
  Vec2 grip_{0};        ///< From the mouse to the held handle.
  Vec3 grabbed_at_{0};  ///< It stays as deep as this, however the lesson rounds it.
  bool is_hovered_ = false;
  bool is_pressed_ = false;  ///< In this very frame.
  bool is_down_ = false;
  bool is_released_ = false;
};

}  // namespace raydial::ui::lessons
