// Scenes of pbrt 3 and 4: the camera, the lights, and the shapes in their places.
#include <numbers>

#include "base/text.hpp"
#include "io/pbrt/materials.hpp"
#include "io/pbrt/shapes.hpp"

namespace raydial::io::pbrt {
namespace {

class Reader {
 public:
  explicit Reader(ModelBuilder& builder)
      : assembly_(builder),
        description_(describe(assembly_)),
        textures_(description_, assembly_),
        materials_(description_, assembly_, textures_) {}

  void read() {
    read_film();
    if (description_.camera || description_.has_world) {
      read_camera(description_.camera.value_or(Entity{.type = "perspective"}));
    }
    check_part_count(shape_count());
    for (const Entity& light : description_.lights) read_light(light);
    for (; !description_.shapes.empty(); description_.shapes.pop_front()) {
      const ShapeEntity& shape = description_.shapes.front();
      if (auto part = read_shape(shape, assembly_.eye())) {
        assembly_.add_part(std::move(*part), Mat4(1), shape.shape.place);
      }
    }
    for (const Entity& instance : description_.instances) read_instance(instance);
    assembly_.finish(read_depth(), description_.integrator.place);
  }

 private:
  /// A short file can ask for very many, and is refused before any is made.
  [[nodiscard]] std::size_t shape_count() const {
    std::size_t count = description_.shapes.size();
    for (const Entity& instance : description_.instances) {
      const auto object = description_.objects.find(instance.name);
      if (object != description_.objects.end()) count += object->second.size();
    }
    return count;
  }

  void read_film() {
    const Parameters& film = description_.film.parameters;
    RenderSettings& render = assembly_.render;
    render.size = {film.integer("xresolution", 1280, 1, limits::picture_side),
                   film.integer("yresolution", 720, 1, limits::picture_side)};
    const double gain = film.number("scale", 1) * film.number("iso", 100) / 100;
    if (gain > 0) render.exposure = std::log2(gain);
    film.ignore("filename diagonal savefp16 maxcomponentvalue maxsampleluminance");
    if (film.text("sensor", "cie1931") != "cie1931") {
      assembly_.drop(description_.film.place, "the colours of its film's sensor");
    }
    assembly_.drop_unused(film, "the film");
    const Parameters& sampler = description_.sampler.parameters;
    const double samples =
        sampler.number("pixelsamples", sampler.number("xsamples", 4) * sampler.number("ysamples", 4));
    render.samples = static_cast<int>(std::clamp<double>(samples, 1, limits::samples));
  }

  int read_depth() {
    const Entity& integrator = description_.integrator;
    static const std::vector<std::string_view> unbiased =
        split("path volpath simplepath simplevolpath bdpt mlt sppm lightpath randomwalk", ' ');
    if (integrator.type == "directlighting" || integrator.type == "whitted") {
      const auto is_shiny = [](const auto& entry) { return entry.second.roughness == 0; };
      if (std::ranges::none_of(assembly_.builder.model.materials, is_shiny)) return 1;
    }
    if (!integrator.type.empty() && std::ranges::count(unbiased, integrator.type) == 0) {
      assembly_.warn(integrator.place, "the integrator " + in_quotes(integrator.type) + " is drawn as path tracing");
    }
    return static_cast<int>(std::clamp<double>(integrator.parameters.number("maxdepth", 5), 1, limits::bounces));
  }

  void read_camera(const Entity& from) {
    const Parameters& own = from.parameters;
    const Size size = assembly_.render.size;
    const double aspect = own.number("frameaspectratio", 1.0 * size.width / size.height);
    Camera camera{.fov = own.number("fov", 2 * own.number("halffov", 45)),
                  .fov_axis = aspect < 1 ? FovAxis::horizontal : FovAxis::vertical,
                  .extent = 2,
                  .aperture = own.number("lensradius", 0)};
    const double focus = own.number("focaldistance", 1e6);
    if (camera.aperture > 0 || focus < 1e6) camera.focus = focus;
    if (const auto window = own.numbers("screenwindow", 4); !window.empty()) {
      if (std::abs(window[0] + window[1]) + std::abs(window[2] + window[3]) > 1e-3) {
        assembly_.drop(from.place, "the shift of its screen window");
      }
      camera.extent = std::abs(aspect < 1 ? window[1] - window[0] : window[3] - window[2]);
      camera.fov = glm::degrees(2 * std::atan(std::tan(glm::radians(camera.fov) / 2) * camera.extent / 2));
    }
    const double exposed = own.number("shutterclose", 1) - own.number("shutteropen", 0);
    if (!description_.is_version_3 && exposed > 0) assembly_.render.exposure += std::log2(exposed);
    if (from.type == "orthographic") camera.projection = Projection::orthographic;
    if (from.type == "orthographic" || from.type == "perspective") {
      assembly_.drop_unused(own, "the camera");
    } else {
      assembly_.warn(from.place, "the camera " + in_quotes(from.type) + " is drawn as a perspective one");
      camera.fov = 45;
    }
    assembly_.add_camera({.name = "camera", .camera = camera}, from.transform, from.place);
  }

  Color strength_of(const Entity& light, std::string_view name) {
    light.parameters.ignore("samples nsamples");
    return textures_.color(light, name, Color(1), Role::light) * textures_.color(light, "scale", Color(1), Role::light);
  }

  void read_environment(const Entity& light) {
    const Parameters& own = light.parameters;
    own.ignore("portal");
    const std::string old_name = own.text("mapname");
    const std::string name = own.text("filename", old_name);
    Environment environment{.layout = old_name.empty() ? Environment::Layout::equal_area : Environment::Layout::about_z,
                            .to_world = Mat3(light.transform),
                            .place = light.place};
    if (!name.empty()) {
      environment.radiance = assembly_.painter.bitmap(name, false, light.place);
    } else if (const double wanted = own.number("illuminance", 0); wanted > 0) {
      environment.radiance.color *= wanted * std::numbers::inv_pi;
    }
    environment.radiance.color *= strength_of(light, "L");
    assembly_.add_environment(std::move(environment));
  }

  void read_light(const Entity& light) {
    constexpr double pi = std::numbers::pi;
    const Parameters& own = light.parameters;
    const std::string label = "the light " + in_quotes(light.type);
    const Vec3 from = own.vector("from", Vec3(0));
    Light lamp{.position = transform_point(light.transform, from)};
    const auto aim = [&](LightType type) {
      lamp.type = type;
      lamp.direction = Mat3(light.transform) * (own.vector("to", {0, 0, 1}) - from);
    };
    const auto add = [&](double solid_angle) {
      const double power = own.number("power", 0);
      assembly_.add_lamp(lamp, strength_of(light, "I") * (power > 0 ? power / solid_angle : 1), light.place);
    };
    if (light.type == "infinite") {
      read_environment(light);
    } else if (light.type == "distant") {
      aim(LightType::directional);
      lamp.position = Vec3(0);
      const double illuminance = own.number("illuminance", 0);
      assembly_.add_lamp(lamp, strength_of(light, "L") * (illuminance > 0 ? illuminance : 1), light.place);
    } else if (light.type == "spot") {
      aim(LightType::spot);
      lamp.outer_angle = own.number("coneangle", 30);
      lamp.inner_angle = lamp.outer_angle - own.number("conedeltaangle", own.number("conedelta", 5));
      lamp.edge = description_.is_version_3 ? SpotEdge::quartic : SpotEdge::smooth;
      add(pi * (2 - std::cos(glm::radians(lamp.inner_angle)) - std::cos(glm::radians(lamp.outer_angle))));
    } else if (light.type == "point" || light.type == "goniometric") {
      add(4 * pi);
    } else {
      return assembly_.drop(light.place, label);
    }
    assembly_.drop_unused(own, label);
  }

  void read_glow(const Entity& light, const std::function<double()>& area, Surface& surface) {
    const Parameters& own = light.parameters;
    const auto [entry, is_new] = glows_.try_emplace(&light);
    if (is_new) {
      if (const std::string file = own.text("filename"); !file.empty()) {
        entry->second = assembly_.painter.bitmap(file, false, light.place);
      }
      entry->second.color *= strength_of(light, "L");
    }
    surface.glow = entry->second;
    const bool is_two_sided = own.flag("twosided", false);
    surface.material.emission_sides = is_two_sided ? Sides::both : Sides::front;
    if (const double power = own.number("power", 0); power > 0) {
      surface.glow.color *= power / (std::numbers::pi * area() * (is_two_sided ? 2 : 1));
    }
    surface.name += surface.name.empty() ? "light" : "-light";
    assembly_.drop_unused(own, "the area light");
  }

  std::optional<Model::Part> read_shape(const ShapeEntity& entity, const std::optional<Vec3>& eye) {
    const Entity& shape = entity.shape;
    const std::string label = "the shape " + in_quotes(shape.type);
    const std::optional<MeshPlan> plan = plan_mesh(shape, assembly_, eye);
    if (!plan) {
      assembly_.drop(shape.place, label);
      return std::nullopt;
    }
    const Paint alpha = textures_.float_paint(shape, "alpha", 1);
    Surface surface = materials_.surface_of(entity);
    surface.opacity = assembly_.painter.product(surface.opacity, alpha);
    const Mat4 transform = shape.transform * plan->transform;
    const Treatment treatment{.is_flipped = entity.is_reversed, .needs_tangents = !surface.material.normal_map.empty()};
    auto mesh = assembly_.meshes.get(plan->key, treatment, shape.place, plan->make);
    if (entity.area_light != nullptr && mesh) {
      read_glow(
          *entity.area_light, [&] { return area_of(*mesh, transform); }, surface);
      if (alpha.color == Color(0)) assembly_.warn(shape.place, "an area light with an alpha of 0 gives no light here");
    }
    assembly_.drop_unused(shape.parameters, label);
    return assembly_.make_part(std::move(mesh), transform, surface, plan->name.empty() ? shape.type : plan->name);
  }

  void read_instance(const Entity& instance) {
    const auto object = description_.objects.find(instance.name);
    if (object == description_.objects.end()) {
      instance.place.fail("there is no object called " + in_quotes(instance.name));
    }
    std::vector<Model::Part>& parts = objects_[instance.name];
    for (std::deque<ShapeEntity>& shapes = object->second; !shapes.empty(); shapes.pop_front()) {
      if (auto part = read_shape(shapes.front(), std::nullopt)) {
        parts.emplace_back(std::move(*part)).name = instance.name;
      }
    }
    for (const Model::Part& part : parts) assembly_.add_part(part, instance.transform, instance.place);
  }

  Assembly assembly_;
  Description description_;
  Textures textures_;
  Materials materials_;
  std::map<const Entity*, Paint> glows_;
  std::map<std::string, std::vector<Model::Part>> objects_;
};

}  // namespace

void read_file(ModelBuilder& builder) { Reader(builder).read(); }

}  // namespace raydial::io::pbrt
