#include "session/live_view.hpp"

#include <utility>

#include "document/camera_change.hpp"

namespace raydial::ui {
namespace {

bool is_outside_lone_model(const Document& document, const Camera& viewpoint) {
  const auto& objects = document.scene().objects;
  const Bounds& subject = document.layout().subject;
  return objects.size() == 1 && objects.front().shape == Shape::model &&
         glm::distance(viewpoint.position, subject.center()) > 1.5 * subject.radius();
}

}  // namespace

LiveView::LiveView(const Document& document, const Hardware& hardware, const Wake& wake)
    : document_(document), inspector_({1, hardware.simd}), renderer_(wake, hardware) {}

void LiveView::follow_scene_camera() {
  const Camera now = document_.camera();
  camera = with_change(camera, std::exchange(followed_, now), now);
}

void LiveView::show(std::shared_ptr<const Scene> scene) {
  if (is_current() || request_ == 0) waiting_ = {};
  request_ = renderer_.show(std::move(scene), eye(), size);
}

bool LiveView::take_frame() {
  const auto latest = renderer_.latest();
  const bool changed = std::exchange(frame_, latest) != latest;
  if (changed) waiting_ = {};
  return changed;
}

std::optional<Traceable> LiveView::traceable() const {
  const auto shown = Traceable::of(frame_.get());
  return shown && shown->scene().objects.size() == document_.scene().objects.size() ? shown : std::nullopt;
}

std::optional<Pick> LiveView::pick(const Ray& ray) {
  const auto shown = traceable();
  return shown ? inspector_.pick(*shown, ray.origin, ray.direction) : std::nullopt;
}

Vec3 LiveView::pivot_of(const Camera& viewpoint) {
  if (pivot_ && pivot_->camera == viewpoint) return pivot_->point;
  const Projector view(viewpoint, document_.scene().world, size);
  const Bounds& subject = document_.layout().subject;
  double depth = view.depth(subject.center());
  const Vec3 on_axis = view.position + view.sight() * depth;
  const bool faces_subject =
      depth > 0.7 * subject.radius() && glm::distance(on_axis, subject.center()) < subject.radius();
  // A model is framed with room for its shadow, so the middle of that view may lie under its floor.
  if (faces_subject && viewpoint == document_.camera() && is_outside_lone_model(document_, viewpoint)) {
    return subject.center();
  }
  if (!faces_subject) {
    const auto seen = pick(view.ray(view.center));
    const double furthest = glm::distance(view.position, subject.center()) + subject.radius();
    depth = seen ? std::min(view.depth(seen->point), furthest) : std::max(depth, subject.radius());
  }
  return view.position + view.sight() * depth;
}

Vec3 LiveView::turntable_pivot() {
  return is_outside_lone_model(document_, camera) ? document_.layout().subject.center() : pivot_of(camera);
}

void LiveView::move_about_pivot(const std::function<void(Navigator&, Vec3&)>& move) {
  Vec3 point = pivot();
  Navigator steering = navigator();
  move(steering, point);
  if (projector().depth(point) > 0) set_pivot(point);
}

void LiveView::look_along(const Vec3& direction) {
  Camera aimed;
  aim(aimed, direction, document_.scene().world.up);
  move_about_pivot([&](Navigator& steering, Vec3& point) { steering.face(point, aimed.yaw, aimed.pitch); });
}

Camera LiveView::with_other_projection() {
  Camera other = camera;
  Navigator(other, document_.scene().world, size).toggle_projection(pivot_of(camera));
  return other;
}

void LiveView::toggle_projection() {
  if (!outside) return move_about_pivot([](Navigator& steering, Vec3& point) { steering.toggle_projection(point); });
  camera = with_other_projection();
}

}  // namespace raydial::ui
