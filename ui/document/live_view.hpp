// The live picture, and the eye that it is seen through: what lies under a pixel, and what the eye orbits.
#pragma once

#include <raydial/inspect.hpp>
#include "document/document.hpp"
#include "document/job.hpp"
#include "document/navigation.hpp"
#include "scene/camera.hpp"

namespace raydial::ui {

class LiveView {
 public:
  LiveView(Document& document, const Hardware& hardware, const Wake& wake);

  /// Asks for a picture of the document's scene, or of one made from it.
  void show(std::shared_ptr<const Scene> scene);
  /// Picks up the newest picture. Returns whether it is another.
  bool take_frame();

  /// Null before the first.
  [[nodiscard]] const std::shared_ptr<const Frame>& frame() const { return frame_; }
  [[nodiscard]] long request() const { return request_; }
  /// Whether the picture is one of the newest request.
  [[nodiscard]] bool is_current() const { return frame_ && frame_->request == request_; }
  /// Whether a picture that was asked for has been so long in coming that the user should be told.
  [[nodiscard]] bool is_late() const { return request_ > 0 && !is_current() && waiting_.seconds() > 0.4; }
  /// What the picture shows, unless that is still a scene with other objects.
  [[nodiscard]] std::optional<Traceable> traceable() const;

  [[nodiscard]] Camera& eye() { return outside ? *outside : document_.camera; }
  [[nodiscard]] const Camera& eye() const { return outside ? *outside : document_.camera; }
  [[nodiscard]] Projector projector() const { return {eye(), document_.scene().world, size}; }
  [[nodiscard]] Navigator navigator() { return {eye(), document_.scene().world, size}; }

  std::optional<Pick> pick(const Ray& ray);
  std::optional<Pick> pick_at(const Vec2& pixel) { return pick(projector().ray(pixel)); }

  /// The point that the eye orbits: the one chosen, or else one in the middle of the view.
  Vec3 pivot() { return pivot_of(eye()); }
  Vec3 pivot_of(const Camera& camera);
  /// A lone model that is seen from outside turns on the spot. Anything else turns around the pivot.
  Vec3 turntable_pivot();
  void set_pivot(const Vec3& point) { pivot_ = {point, eye()}; }
  void forget_pivot() { pivot_.reset(); }
  /// For moves that keep the chosen pivot, unlike any other change of the eye.
  void move_about_pivot(const std::function<void(Navigator&, Vec3& pivot)>& move);
  /// Looks at the pivot along a direction, from as far as now.
  void look_along(const Vec3& direction);
  /// That of the scene's camera, wherever the eye is.
  void toggle_projection();

  Size size{1280, 720};
  /// A second viewpoint. Without one, the eye is the scene's camera.
  std::optional<Camera> outside;

 private:
  struct ChosenPivot {
    Vec3 point;
    Camera camera;
  };

  Document& document_;
  Inspector inspector_;  ///< For single rays, which are quick enough for the window's own thread.
  std::shared_ptr<const Frame> frame_;
  long request_ = 0;
  Stopwatch waiting_;
  std::optional<ChosenPivot> pivot_;
  LiveRenderer renderer_;
};

}  // namespace raydial::ui
