#include "edits/adding.hpp"

#include "edits/lists.hpp"
#include "facade/basics.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

constexpr std::array<Color, 8> palette{{{0.8, 0.12, 0.1},
                                        {0.12, 0.3, 0.85},
                                        {0.9, 0.65, 0.08},
                                        {0.12, 0.6, 0.2},
                                        {0.55, 0.2, 0.75},
                                        {0.08, 0.6, 0.65},
                                        {0.9, 0.3, 0.05},
                                        {0.9, 0.35, 0.55}}};

Bounds bounds_alone(const Document& document, const Object& object) {
  return placement::place_objects(
             {.world = document.scene().world, .objects = {object}, .assets = document.scene().assets})[0]
      .bounds;
}

/// `object` is at the origin. A flat one stays a hair above the floor, which would otherwise show through it.
void stand_on(const Site& site, Object& object, const Document& document) {
  const Vec3 up = up_axis(document.scene().world.up);
  const Bounds bounds = bounds_alone(document, object);
  const double height = bounds.empty() ? 0 : glm::dot(bounds.high - bounds.low, up);
  const Vec3 underside = bounds.empty() ? Vec3(0) : bounds.center() - up * (height / 2);
  const bool is_flat = height == 0 && object.shape != Shape::group;
  object.position = site.foot - underside + up * (is_flat ? site.size / 50 : 0);
}

std::optional<double> metres_in_unit(const Object& object) {
  const std::string_view unit = object.shape == Shape::model ? io::format_to_read(object.file).unit : "";
  return unit.empty() ? std::nullopt : std::optional(unit == "mm" ? 0.001 : 1);
}

/// A scene's unit is that of the first of its models that has one.
double to_scene_unit(const Scene& scene, const Object& model) {
  const auto own = metres_in_unit(model);
  for (const Object& other : scene.objects) {
    if (const auto common = metres_in_unit(other); own && common) return *own / *common;
  }
  return 1;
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

double readable(double length) { return rounded_to_digits(length, readable_digits); }

Scene new_scene() {
  Scene scene{.world = {.sky = {0.3, 0.45, 0.75}, .ground = Color(0.75, 0.8, 0.85)},
              .camera = {.position = {0, 4, 9}, .pitch = -20, .fov = 45},
              .lights = {{.type = LightType::point, .name = "lamp", .intensity = 0.9, .position = {-2.6, 3.3, 1.8}},
                         {.type = LightType::ambient, .intensity = 0.15}},
              .objects = {{.shape = Shape::plane, .name = "floor", .material = "floor"}}};
  scene.materials["floor"] = {.color = Color(0.75), .specular = 0};
  return scene;
}

void add_shape(Document& document, const Site& site, Shape shape) {
  const double size = site.size;
  const Object sized{
      .radius = size,
      .height = 2 * size,
      .side = 2 * size,
      .size = Vec3(readable(1.5 * size)),
      .points = {Vec3(-size, 0, 0), Vec3(size, 0, 0), up_axis(document.scene().world.up) * readable(1.5 * size)},
      .tube_radius = readable(size / 4)};
  Object object{.shape = shape};
  for (const auto& property : schema::properties<Object>()) {
    if (property.spread == schema::Spread::length && property.applies(object)) {
      property.set(object, property.get(sized));
    }
  }
  stand_on(site, object, document);
  add_object(document, object, shape == Shape::group ? std::nullopt : std::optional(fresh_material(document.scene())));
}

void add_combination(Document& document, const Site& site, Shape shape) {
  const double ball = readable(1.3 * site.size);
  const Vec3 center = site.foot + up_axis(document.scene().world.up) * (shape == Shape::union_ ? ball : site.size);
  const std::string name = add_parent(document, {.shape = shape, .position = center});
  const Selection whole = document.selection;
  add_object(document, {.shape = Shape::box, .parent = name, .size = Vec3(2 * site.size)},
             fresh_material(document.scene()));
  add_object(document, {.shape = Shape::sphere, .parent = name, .radius = ball}, fresh_material(document.scene()));
  document.selection = whole;
}

void add_model(Document& document, const Site& site, const Object& unplaced) {
  const std::vector<std::string>& names = document.layout().names;
  Object named = unplaced;
  named.name = unused_name(as_utf8(std::filesystem::path(unplaced.file).stem().string()),
                           [&](const std::string& name) { return std::ranges::count(names, name) > 0; });
  const double factor = to_scene_unit(document.scene(), unplaced);
  add_object(document, named, std::nullopt);  // Its size is known once it is read.
  rescale_model(document, site, document.selection.index, factor);
}

double fitting_factor(const Document& document, const Site& site, int object) {
  const double radius = document.layout().placements[object].bounds.radius();
  return radius > 0 ? 1.7 * site.size / radius : 1;
}

void rescale_model(Document& document, const Site& site, int object, double factor) {
  document.edit([&](Scene& scene) {
    Object& model = scene.objects[object];
    model.position = Vec3(0);
    model.scale = without_noise(model.scale * factor);
    stand_on(site, model, document);
    model.position = without_noise(model.position);
  });
}

void add_light(Document& document, const Site& site, LightType type) {
  add_light(document, type, site.foot + up_axis(document.scene().world.up) * site.size * 5.0);
}

}  // namespace raydial::ui
