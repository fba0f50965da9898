#include "session/free_site.hpp"

#include "facade/basics.hpp"

namespace raydial::ui {
namespace {

/// The height of the highest level floor below the eye: a plane, or a shape as wide as the scene. If there is none,
/// that of the lowest object's underside.
double floor_height(const Document& document, const Vec3& eye) {
  const Vec3 up = up_axis(document.scene().world.up);
  const Layout& layout = document.layout();
  // A scene's only shape is as wide as the scene, but is no floor. Nor is an operand.
  const auto sized =
      std::ranges::count_if(layout.placements, [](const placement::Placement& p) { return !p.bounds.empty(); });
  std::optional<double> highest;
  for (std::size_t i = 0; i < layout.placements.size(); ++i) {
    const placement::Placement& placement = layout.placements[i];
    const Shape shape = document.scene().objects[i].shape;
    const bool is_wide = (shape == Shape::square || shape == Shape::disk || shape == Shape::box) &&
                         placement.bounds.radius() > 0.9 * layout.subject.radius() && sized > 1 && placement.solid < 0;
    if (!placement.visible || (shape != Shape::plane && !is_wide)) continue;
    const bool is_level = std::abs(glm::dot(unit_vector(Mat3(placement.to_world) * up), up)) > 0.999;
    const double height = glm::dot(shape == Shape::plane ? Vec3(placement.to_world[3]) : placement.bounds.high, up);
    if (is_level && height < glm::dot(eye, up)) highest = std::max(height, highest.value_or(height));
  }
  return highest.value_or(glm::dot(layout.subject.low, up));
}

class SiteFinder {
 public:
  SiteFinder(const Document& document, LiveView& view)
      : layout_(document.layout()),
        view_(view),
        eye_(view.projector()),
        up_(up_axis(document.scene().world.up)),
        floor_(floor_height(document, eye_.position)) {}

  Site find() {
    const Vec2 picture = 2.0 * eye_.center;
    const Vec2 favourite(0.5, 0.62);
    const Vec3 pivot = view_.pivot();
    const Vec3 ahead = floor_at(favourite * picture).value_or(pivot);
    const double depth = std::min(eye_.depth(ahead), 3 * eye_.depth(pivot));
    const double size =
        readable(std::max(eye_.pixel_length(eye_.position + eye_.sight() * depth) * picture.y / 12, 1e-9));
    // With no floor in view, it floats in the middle.
    Site best{pivot - up_ * size, size};
    double least = std::numeric_limits<double>::infinity();
    for (int row = 5; row <= 17; ++row) {
      for (int column = 3; column <= 17; ++column) {
        const Vec2 place = Vec2(column, row) / 20.0;
        const auto foot = floor_at(place * picture);
        if (!foot || eye_.depth(*foot) > 3 * depth) continue;
        const double cost = glm::length((place - favourite) * Vec2(1, 2));
        if (cost >= least) continue;
        const Site site{*foot, size};
        const double total = cost + crowding(site);
        if (total < least) std::tie(best, least) = std::pair(site, total);
      }
    }
    const Vec3 round = rounded_like(best.foot, size, readable_digits);
    return {round + up_ * glm::dot(best.foot - round, up_), size};
  }

 private:
  [[nodiscard]] std::optional<Vec3> floor_at(const Vec2& pixel) const {
    const Ray ray = eye_.ray(pixel);
    const double distance = (floor_ - glm::dot(ray.origin, up_)) / glm::dot(ray.direction, up_);
    if (!(distance > 0) || !std::isfinite(distance)) return std::nullopt;
    const Vec3 point = ray.origin + ray.direction * distance;
    return point + up_ * (floor_ - glm::dot(point, up_));
  }

  /// Worst is to touch another object, next to be hidden, and then to cover another in the picture.
  double crowding(const Site& site) {
    constexpr std::size_t most_tried = 2000;
    const Vec3 center = site.foot + up_ * site.size;
    const Vec2 pixel = eye_.project(center).value_or(eye_.center);
    const Ray sight = eye_.ray(pixel);
    const auto seen = view_.pick(sight);
    bool touches = false;
    bool covers = false;
    const std::size_t stride = 1 + layout_.placements.size() / most_tried;
    for (std::size_t left = layout_.placements.size(); left > 0; left -= std::min(stride, left)) {
      const Bounds& bounds = layout_.placements[left - 1].bounds;
      if (bounds.empty() || glm::dot(bounds.high - site.foot, up_) < 1e-3 * site.size) continue;
      touches |= glm::distance(glm::clamp(center, bounds.low, bounds.high), center) < 1.5 * site.size;
      const auto other = eye_.project(bounds.center());
      const double reach = 0.65 * bounds.radius() / eye_.pixel_length(bounds.center());
      covers |= other && glm::distance(*other, pixel) < reach + 1.3 * site.size / eye_.pixel_length(center);
    }
    const bool hidden = seen && eye_.depth(seen->point) < eye_.depth(center);
    return (touches ? 8 : 0) + (hidden ? 4 : 0) + (covers ? 2 : 0);
  }

  const Layout& layout_;
  LiveView& view_;
  Projector eye_;
  Vec3 up_;
  double floor_;
};

}  // namespace

Site find_free_site(const Document& document, LiveView& view) { return SiteFinder(document, view).find(); }

}  // namespace raydial::ui
