// The live picture, and the eye that it is seen through: what lies under a pixel, and what the eye orbits.
#pragma once

#include <raydial/inspect.hpp>
#include "background/job.hpp"
#include "document/document.hpp"
#include "session/navigation.hpp"

namespace raydial::ui {

class LiveView {
 public:
  LiveView(const Document& document, const Hardware& hardware, const Wake& wake);

  /// Passes on to the viewpoint what an edit, an undo or a reload has changed in the scene's camera.
  void follow_scene_camera();
  void go_home() { camera = followed_ = document_.camera(); }
  [[nodiscard]] bool is_home() const { return camera == document_.camera(); }
  /// The scene as it is seen.
  [[nodiscard]] Draft draft() const { return {document_.snapshot(), camera}; }

  /// Asks for a picture of the document's scene, or of one made from it.
  void show(std::shared_ptr<const Scene> scene);
  /// Picks up the newest picture. Returns whether it is another.
  bool take_frame();

  /// Null before the first.
  [[nodiscard]] const std::shared_ptr<const Frame>& frame() const { return frame_; }
  /// The number of the newest request for a picture, and that of the one on show.
  [[nodiscard]] long request() const { return request_; }
  [[nodiscard]] long shown_request() const { return frame_ ? frame_->request : 0; }
  /// Whether the picture is one of the newest request.
  [[nodiscard]] bool is_current() const { return frame_ && frame_->request == request_; }
  /// Whether a picture that was asked for has been so long in coming that the user should be told.
  [[nodiscard]] bool is_late() const { return request_ > 0 && !is_current() && waiting_.seconds() > 0.4; }
  /// What the picture shows, unless that is still a scene with other objects.
  [[nodiscard]] std::optional<Traceable> traceable() const;

  [[nodiscard]] Camera& eye() { return outside ? *outside : camera; }
  [[nodiscard]] const Camera& eye() const { return outside ? *outside : camera; }
  [[nodiscard]] Projector projector() const { return {eye(), document_.scene().world, size}; }
  [[nodiscard]] Navigator navigator() { return {eye(), document_.scene().world, size}; }

  std::optional<Pick> pick(const Ray& ray);
  std::optional<Pick> pick_at(const Vec2& pixel) { return pick(projector().ray(pixel)); }

  /// The point that the eye orbits: the one chosen, or else one in the middle of the view.
  Vec3 pivot() { return pivot_of(eye()); }
  Vec3 pivot_of(const Camera& viewpoint);
  /// A lone model that is seen from outside turns on the spot. Anything else turns around the pivot.
  Vec3 turntable_pivot();
  void set_pivot(const Vec3& point) { pivot_ = {point, eye()}; }
  void forget_pivot() { pivot_.reset(); }
  /// For moves that keep the chosen pivot, unlike any other change of the eye.
  void move_about_pivot(const std::function<void(Navigator&, Vec3& pivot)>& move);
  /// Looks at the pivot along a direction, from as far as now.
  void look_along(const Vec3& direction);
  /// The viewpoint with its other projection, in which the pivot keeps its size.
  [[nodiscard]] Camera with_other_projection();
  void toggle_projection();

  Size size{1280, 720};
  /// The viewpoint. It starts as the scene's camera, but moving it is no edit. It never has a `look_at`.
  Camera camera;
  /// A second viewpoint, from which to look at the first. Without one, the eye is `camera`.
  std::optional<Camera> outside;

 private:
  struct ChosenPivot {
    Vec3 point;
    Camera camera;
  };

  const Document& document_;
  Camera followed_;      ///< The scene's camera, when `camera` last took its changes.
  Inspector inspector_;  ///< For single rays, which are quick enough for the window's own thread.
  std::shared_ptr<const Frame> frame_;
  long request_ = 0;
  Stopwatch waiting_;
  std::optional<ChosenPivot> pivot_;
  LiveRenderer renderer_;
};

}  // namespace raydial::ui
