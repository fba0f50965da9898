#include "document/ruler.hpp"

#include <numbers>

#include "scene/camera.hpp"

namespace raydial::ui {

/// A corner is as often clicked from just beside the shape as from on it, so rays all around the pixel are tried.
Ruler::Found Ruler::find(Inspector& inspector, const Aim& aim, const Progress& /*progress*/) {
  constexpr int spokes = 8;
  const Scene& scene = aim.scene.scene();
  const Projector view(aim.sight.camera, scene.world, aim.sight.size);
  std::optional<Pick> nearest = inspector.pick(aim.scene, aim.sight, aim.pixel);
  const std::optional<Pick> under = nearest;
  for (int i = 0; i < spokes && aim.reach > 0; ++i) {
    const double angle = 2 * std::numbers::pi * i / spokes;
    const auto seen =
        inspector.pick(aim.scene, aim.sight, aim.pixel + 0.6 * aim.reach * Vec2(std::cos(angle), std::sin(angle)));
    if (seen && (!nearest || view.depth(seen->point) < view.depth(nearest->point))) nearest = seen;
  }
  if (!nearest) return {aim, std::nullopt};
  const auto snap_near = [&](const Pick& seen) {
    const double reach = 1.5 * aim.reach * view.pixel_length(seen.point);
    return snap(scene, seen, reach, aim.start);
  };
  const Snap own = snap_near(under.value_or(*nearest));
  if (own.kind != Snap::Kind::surface || !under) return {aim, own};
  const Snap beside = snap_near(*nearest);
  return {aim, beside.kind != Snap::Kind::surface ? beside : own};
}

void Ruler::follow(const std::optional<Aim>& hover) {
  if (!hover) offered_.reset();
  while (hover || !clicks_.empty()) {
    Aim aim = clicks_.empty() ? *hover : clicks_.front();
    if (points_.size() == 1) aim.start = points_.front();
    query_.ask(aim);
    const Found* found = query_.answer();
    if (found != nullptr && hover) offered_ = found->second;
    if (found == nullptr || clicks_.empty() || found->first != aim) return;
    clicks_.pop_front();
    if (!found->second) continue;
    if (points_.size() == 2) points_.clear();
    points_.push_back(found->second->point);
  }
}

void Ruler::clear() {
  points_.clear();
  clicks_.clear();
  offered_.reset();
  query_.forget();
}

std::optional<Vec3> Ruler::span() const {
  if (points_.size() == 2) return points_[1] - points_[0];
  return points_.size() == 1 && offered_ ? std::optional(offered_->point - points_[0]) : std::nullopt;
}

}  // namespace raydial::ui
