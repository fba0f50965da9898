#include "adding.hpp"

#include "base/rounding.hpp"
#include "document/edits.hpp"
#include "opening.hpp"
#include "scene/assets.hpp"

namespace raydial::ui {
namespace {

constexpr int digits = 2;  // So that what is added has readable numbers.

/// A place in the middle of the view for something new, and a size that suits it there.
std::pair<Vec3, double> free_spot(Context& c) {
  const Projector view = c.projector();
  const auto seen = c.pick_at(view.center);
  const Vec3 pivot = c.pivot();
  const Vec3 point = seen && view.depth(seen->point) < view.depth(pivot) * 1.5 ? seen->point : pivot;
  const double size = rounded_to_digits(std::max(view.pixel_length(point) * c.picture.height / 12, 1e-9), digits);
  const Vec3 spot = point - view.forward * size + up_axis(c.document.scene().world.up) * size / 2.0;
  return {rounded_like(spot, size, digits), size};
}

void place_model(Context& c, Object model) {
  const auto [spot, size] = free_spot(c);
  const Bounds bounds = place_objects({.objects = {model}, .assets = c.document.scene().assets})[0].bounds;
  model.scale = Vec3(rounded_to_digits(2 * size / bounds.radius(), digits));
  model.position = spot - bounds.center() * model.scale;
  add_object(c.document, model);
}

void add_model(Context& c, const fs::path& file) {
  const Object model{.shape = Shape::model, .file = file.string()};
  c.files.edit_with_files([&](Scene& needs) { needs.objects.push_back(model); },
                          [&c, model] { place_model(c, model); });
}

}  // namespace

void add_shape(Context& context, Shape shape) {
  if (shape == Shape::model) return browse_for_model(context, std::bind_front(add_model, std::ref(context)));
  const auto [spot, size] = free_spot(context);
  const Object sized{
      .radius = size,
      .height = 2 * size,
      .side = 2 * size,
      .size = Vec3(1.5 * size),
      .points = {Vec3(-size, 0, 0), Vec3(size, 0, 0), up_axis(context.document.scene().world.up) * size * 1.5}};
  Object object{.shape = shape, .position = spot};
  for (const char* dimension : {"radius", "height", "side", "size", "points"}) {
    const auto& property = *find_property<Object>(dimension);
    if (property.applies(object)) property.set(object, property.get(sized));
  }
  add_object(context.document, object);
}

void add_light(Context& context, LightType type) {
  const auto [spot, size] = free_spot(context);
  add_light(context.document, type, spot + up_axis(context.document.scene().world.up) * size * 4.0);
}

}  // namespace raydial::ui
