#include "session/walk.hpp"

#include <utility>

namespace raydial::ui {

void Walk::start_afresh() {
  stop();
  walker_.reset();
  opened_indoors_ = is_on_ = is_chosen_ = false;
  last_old_request_ = view_.request();
}

void Walk::stop() {
  glide_.reset();
  nudged_ = 0;
  is_settling_ = false;
}

Probe Walk::probe() const {
  return [&view = view_](const Ray& ray) {
    const auto hit = view.pick(ray);
    return hit ? glm::distance(ray.origin, hit->point) : std::numeric_limits<double>::infinity();
  };
}

bool Walk::is_indoors() const {
  const Scene& scene = document_.scene();
  const auto above = view_.pick({view_.camera.position, up_axis(scene.world.up)});
  if (!above) return false;
  // Planes and domes are the backdrops of still lifes, which are better orbited.
  const Shape ceiling = scene.objects[above->object].shape;
  return ceiling != Shape::plane && ceiling != Shape::sphere &&
         placement::is_enclosed(probe(), view_.camera.position, scene.world.up);
}

bool Walk::follow() {
  if (!view_.traceable()) return false;
  if (last_old_request_) {
    if (view_.shown_request() <= *last_old_request_) return false;
    last_old_request_.reset();
    known_position_ = view_.camera.position;
    opened_indoors_ = is_indoors();
    if (!is_chosen_) is_on_ = opened_indoors_;
    return is_on();
  }
  if (std::exchange(known_position_, view_.camera.position) == view_.camera.position) return false;
  stop();
  if (opened_indoors_ && !is_chosen_) is_on_ = is_indoors();
  return false;
}

bool Walk::is_on() const { return is_on_ && !view_.outside && view_.camera.projection == Projection::perspective; }

void Walk::set_on(bool on) {
  stop();
  walker_.reset();
  is_on_ = on;
  is_chosen_ = true;
  if (on && view_.camera.projection == Projection::orthographic) view_.toggle_projection();
  known_position_ = view_.camera.position;
  is_settling_ = on;
}

Walker* Walk::ready_walker() {
  if (!view_.traceable() || last_old_request_) return nullptr;
  const Vec3& eye = view_.camera.position;
  const Layout& layout = document_.layout();
  if (!walker_) walker_.emplace(probe(), document_.scene().world.up, eye, layout.unit == "m", layout.subject.radius());
  if (walker_->eye() != eye) walker_->stand_at(eye);
  return &*walker_;
}

void Walk::stride(const Vec3& seconds) {
  Walker* walker = ready_walker();
  if (walker == nullptr) return;
  const Projector level({.yaw = view_.camera.yaw}, document_.scene().world, view_.size);
  walker->stride((level.right * seconds.x + level.forward * seconds.z) * walker->speed());
  if (seconds.y != 0) walker->stretch(seconds.y * walker->stature() / 2);
  view_.camera.position = known_position_ = walker->eye();
  is_settling_ = true;
}

void Walk::move(const Vec3& seconds) {
  glide_.reset();
  stride(seconds);
}

void Walk::nudge(double seconds) {
  glide_.reset();
  nudged_ += seconds;
}

bool Walk::go_to(const Vec3& point) {
  const Walker* walker = ready_walker();
  const auto eye = walker != nullptr ? walker->eye_near(point) : std::nullopt;
  stop();
  if (eye) glide_ = Glide{view_.camera.position, *eye};
  return eye.has_value();
}

void Walk::advance(double seconds) {
  constexpr double glide_seconds = 0.8;
  constexpr double nudge_seconds = 0.1;
  if (!is_moving()) return stop();
  if (glide_) {
    glide_->share = std::min(glide_->share + seconds / glide_seconds, 1.0);
    view_.camera.position = known_position_ =
        glm::mix(glide_->from, glide_->to, glm::smoothstep(0.0, 1.0, glide_->share));
    if (glide_->share == 1) glide_.reset();
    return;
  }
  if (nudged_ != 0) {
    const double part = std::abs(nudged_) < 0.005 ? nudged_ : nudged_ * (1 - std::exp(-seconds / nudge_seconds));
    nudged_ -= part;
    stride({0, 0, part});
  }
  Walker* walker = ready_walker();
  is_settling_ = walker != nullptr && walker->settle(seconds);
  if (walker != nullptr) view_.camera.position = known_position_ = walker->eye();
}

}  // namespace raydial::ui
