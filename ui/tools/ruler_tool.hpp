// Measures between two clicked points. Finding what they snap to may take a while, so clicks wait their turn.
#pragma once

#include <deque>
#include <numbers>
#include <raydial/inspect.hpp>
#include "tools/tool.hpp"
#include "widgets/theme.hpp"

namespace raydial::ui {

class RulerTool : public Tool {
 public:
  RulerTool(Session& session, Studies& studies)
      : Tool(session, studies, {"Measure", Kind::probe, 'u', "Click two points. They snap, unless you hold Ctrl."}),
        query_(find, session.hardware.simd, session.wake) {}

  void start() override { session_.modes.tab = Tab::inspect; }

  void stop() override {
    points_.clear();
    clicks_.clear();
    offered_.reset();
    query_.forget();
  }

  /// A third point starts anew.
  Then click(const Pointer& pointer) override {
    if (const auto aim = aim_of(pointer)) clicks_.push_back(*aim);
    return Then::stay;
  }

  void draw(const Canvas& canvas, const Pointer* pointer) override {
    follow(pointer != nullptr ? aim_of(*pointer) : std::nullopt);
    draw_measurement(canvas);
  }

  /// From the first point to the second or, until there is one, to what a click would take.
  [[nodiscard]] std::optional<Vec3> span() const {
    if (points_.size() == 2) return points_[1] - points_[0];
    return points_.size() == 1 && offered_ ? std::optional(offered_->point - points_[0]) : std::nullopt;
  }

 private:
  struct Aim {
    Traceable scene;
    CameraView sight;
    Vec2 pixel{0};
    double reach = 0;  ///< In pixels. With none, nothing snaps.
    std::optional<Vec3> start;
    bool operator==(const Aim&) const = default;
  };
  using Found = std::pair<Aim, std::optional<Snap>>;

  [[nodiscard]] std::optional<Aim> aim_of(const Pointer& pointer) const {
    const LiveView& view = session_.view;
    const auto scene = view.traceable();
    if (!scene) return std::nullopt;
    return Aim{*scene, {view.eye(), view.size}, pointer.pixel(), pointer.ctrl ? 0 : 0.5 * pointer.canvas.em};
  }

  /// A corner is as often clicked from just beside the shape as from on it, so rays all around the pixel are tried.
  static Found find(Inspector& inspector, const Aim& aim, const Progress& /*progress*/) {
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

  void follow(const std::optional<Aim>& hover) {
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

  void draw_measurement(const Canvas& canvas) const {
    for (const Vec3& point : points_) {
      if (const auto at = canvas.place(point)) canvas.dot(*at, 0.2, colors::light_ray);
    }
    if (const auto line = span(); line && *line != Vec3(0)) {
      const Vec3& start = points_.front();
      canvas.line(start, start + *line, colors::light_ray);
      if (const auto middle = canvas.place(start + *line / 2.0)) {
        const Vec2 run = glm::abs(canvas.place(start).value_or(*middle) - *middle);
        canvas.tag(*middle + (run.y > run.x ? Vec2(3, 0) : Vec2(0, -1.4)) * canvas.em,
                   length_text(glm::length(*line)) + unit_suffix(session_.document), colors::light_ray);
      }
    }
    const auto at = offered_ ? canvas.place(offered_->point) : std::nullopt;
    if (!at) return;
    constexpr std::array kinds{"", "outline", "vertex", "straight across"};
    const Snap::Kind kind = offered_->kind;
    canvas.dot(*at, 0.2, kind == Snap::Kind::surface ? colors::text : colors::good);
    if (kind != Snap::Kind::surface) {
      canvas.tag(*at + Vec2(0, 2.2 * canvas.em), kinds.at(static_cast<std::size_t>(kind)), colors::good);
    }
  }

  std::vector<Vec3> points_;
  std::optional<Snap> offered_;  ///< What a click would take.
  std::deque<Aim> clicks_;
  BackgroundQuery<Aim, Found> query_;
};

}  // namespace raydial::ui
