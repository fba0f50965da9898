#include "document/adding.hpp"

#include "base/rounding.hpp"
#include "document/edits.hpp"
#include "scene/schema/property.hpp"

namespace raydial::ui {
namespace {

constexpr int readable_digits = 2;
constexpr std::array<Color, 8> palette{{{0.8, 0.12, 0.1},
                                        {0.12, 0.3, 0.85},
                                        {0.9, 0.65, 0.08},
                                        {0.12, 0.6, 0.2},
                                        {0.55, 0.2, 0.75},
                                        {0.08, 0.6, 0.65},
                                        {0.9, 0.3, 0.05},
                                        {0.9, 0.35, 0.55}}};

double readable(double length) { return rounded_to_digits(length, readable_digits); }

/// The height of the highest level floor below the eye: a plane, or a shape as wide as the scene. If there is none,
/// that of the lowest object's underside.
double floor_height(const Document& document, const Vec3& eye) {
  const Vec3 up = up_axis(document.scene().world.up);
  const Layout& layout = document.layout();
  // A scene's only shape is as wide as the scene, but is no floor. Nor is an operand.
  const auto sized = std::ranges::count_if(layout.placements, [](const Placement& p) { return !p.bounds.empty(); });
  std::optional<double> highest;
  for (std::size_t i = 0; i < layout.placements.size(); ++i) {
    const Placement& placement = layout.placements[i];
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

struct Spot {
  Vec3 foot;    ///< On the floor.
  double size;  ///< About half of what will stand there.
};

class SpotFinder {
 public:
  SpotFinder(const Document& document, LiveView& view)
      : layout_(document.layout()),
        view_(view),
        eye_(view.projector()),
        up_(up_axis(document.scene().world.up)),
        floor_(floor_height(document, eye_.position)) {}

  Spot find() {
    const Vec2 picture = 2.0 * eye_.center;
    const Vec2 favourite(0.5, 0.62);
    const Vec3 pivot = view_.pivot();
    const Vec3 ahead = floor_at(favourite * picture).value_or(pivot);
    const double depth = std::min(eye_.depth(ahead), 3 * eye_.depth(pivot));
    const double size =
        readable(std::max(eye_.pixel_length(eye_.position + eye_.forward * depth) * picture.y / 12, 1e-9));
    // With no floor in view, it floats in the middle.
    Spot best{pivot - up_ * size, size};
    double least = std::numeric_limits<double>::infinity();
    for (int row = 5; row <= 17; ++row) {
      for (int column = 3; column <= 17; ++column) {
        const Vec2 place = Vec2(column, row) / 20.0;
        const auto foot = floor_at(place * picture);
        if (!foot || eye_.depth(*foot) > 3 * depth) continue;
        const double cost = glm::length((place - favourite) * Vec2(1, 2));
        if (cost >= least) continue;
        const Spot spot{*foot, size};
        const double total = cost + crowding(spot);
        if (total < least) std::tie(best, least) = std::pair(spot, total);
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
  double crowding(const Spot& spot) {
    constexpr std::size_t most_tried = 2000;
    const Vec3 center = spot.foot + up_ * spot.size;
    const Vec2 pixel = eye_.project(center).value_or(eye_.center);
    const Ray sight = eye_.ray(pixel);
    const auto seen = view_.pick(sight);
    bool touches = false;
    bool covers = false;
    const std::size_t stride = 1 + layout_.placements.size() / most_tried;
    for (std::size_t left = layout_.placements.size(); left > 0; left -= std::min(stride, left)) {
      const Bounds& bounds = layout_.placements[left - 1].bounds;
      if (bounds.empty() || glm::dot(bounds.high - spot.foot, up_) < 1e-3 * spot.size) continue;
      touches |= glm::distance(glm::clamp(center, bounds.low, bounds.high), center) < 1.5 * spot.size;
      const auto other = eye_.project(bounds.center());
      const double reach = 0.65 * bounds.radius() / eye_.pixel_length(bounds.center());
      covers |= other && glm::distance(*other, pixel) < reach + 1.3 * spot.size / eye_.pixel_length(center);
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

Bounds bounds_alone(const Document& document, const Object& object) {
  return place_objects({.world = document.scene().world, .objects = {object}, .assets = document.scene().assets})[0]
      .bounds;
}

/// `object` is at the origin. A flat one stays a hair above the floor, which would otherwise show through it.
void stand_on(const Spot& spot, Object& object, const Document& document) {
  const Vec3 up = up_axis(document.scene().world.up);
  const Bounds bounds = bounds_alone(document, object);
  const double height = bounds.empty() ? 0 : glm::dot(bounds.high - bounds.low, up);
  const Vec3 underside = bounds.empty() ? Vec3(0) : bounds.center() - up * (height / 2);
  const bool is_flat = height == 0 && object.shape != Shape::group;
  object.position = spot.foot - underside + up * (is_flat ? spot.size / 50 : 0);
}

/// The default material, in the colour that the scene has least of.
Material fresh_material(const Scene& scene) {
  Material material = scene.materials.at("default");
  material.color = std::ranges::min(palette, {}, [&](const Color& color) {
    return std::ranges::count_if(scene.materials, [&](const auto& entry) { return entry.second.color == color; });
  });
  return material;
}

}  // namespace

Scene new_scene() {
  Scene scene{.world = {.sky = {0.3, 0.45, 0.75}, .ground = Color(0.75, 0.8, 0.85)},
              .camera = {.position = {0, 4, 9}, .pitch = -20, .fov = 45},
              .lights = {{.type = LightType::point, .name = "lamp", .intensity = 0.9, .position = {-2.6, 3.3, 1.8}},
                         {.type = LightType::ambient, .intensity = 0.15}},
              .objects = {{.shape = Shape::plane, .name = "floor", .material = "floor"}}};
  scene.materials["floor"] = {.color = Color(0.75), .specular = 0};
  return scene;
}

void add_shape(Document& document, LiveView& view, Shape shape) {
  const Spot spot = SpotFinder(document, view).find();
  const double size = spot.size;
  const Object sized{
      .radius = size,
      .height = 2 * size,
      .side = 2 * size,
      .size = Vec3(readable(1.5 * size)),
      .points = {Vec3(-size, 0, 0), Vec3(size, 0, 0), up_axis(document.scene().world.up) * readable(1.5 * size)},
      .tube_radius = readable(size / 4)};
  Object object{.shape = shape};
  for (const char* dimension : {"radius", "tube_radius", "height", "side", "size", "points"}) {
    const auto& property = *find_property<Object>(dimension);
    if (property.applies(object)) property.set(object, property.get(sized));
  }
  stand_on(spot, object, document);
  add_object(document, object, shape == Shape::group ? std::nullopt : std::optional(fresh_material(document.scene())));
}

void add_combination(Document& document, LiveView& view, Shape shape) {
  const Spot spot = SpotFinder(document, view).find();
  const double ball = readable(1.3 * spot.size);
  const Vec3 center = spot.foot + up_axis(document.scene().world.up) * (shape == Shape::union_ ? ball : spot.size);
  const std::string name = add_parent(document, {.shape = shape, .position = center});
  const Selection whole = document.selection;
  add_object(document, {.shape = Shape::box, .parent = name, .size = Vec3(2 * spot.size)},
             fresh_material(document.scene()));
  add_object(document, {.shape = Shape::sphere, .parent = name, .radius = ball}, fresh_material(document.scene()));
  document.selection = whole;
}

void add_model(Document& document, LiveView& view, Object model) {
  const Spot spot = SpotFinder(document, view).find();
  model.scale = Vec3(readable(1.7 * spot.size / bounds_alone(document, model).radius()));
  stand_on(spot, model, document);
  add_object(document, model, std::nullopt);
}

void add_light(Document& document, LiveView& view, LightType type) {
  const Spot spot = SpotFinder(document, view).find();
  add_light(document, type, spot.foot + up_axis(document.scene().world.up) * spot.size * 5.0);
}

}  // namespace raydial::ui
