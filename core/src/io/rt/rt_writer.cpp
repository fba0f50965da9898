#include <fmt/format.h>

#include <set>

#include "animation/clips.hpp"
#include "base/text.hpp"
#include "io/rt/rt.hpp"
#include "placement/layout.hpp"
#include "scene/assets.hpp"
#include "scene/camera.hpp"
#include "scene/parts.hpp"

namespace raydial::io {
namespace {

/// Plain decimals, since students' parsers know no exponents, without the noise of the last few bits.
std::string number(double value, int digits = 12) {
  const int whole_digits = value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
  return decimal_text(value, std::clamp(digits - whole_digits, 1, 14));
}

std::string triple(const Vec3& v, int digits = 12) {
  return fmt::format("{},{},{}", number(v.x, digits), number(v.y, digits), number(v.z, digits));
}

std::string levels(const Color& color) { return triple(glm::round(glm::clamp(color, 0.0, 1.0) * 255.0)); }

bool near(const Vec3& a, const Vec3& b) { return glm::length(a - b) <= 1e-9 * glm::length(b); }

class RtWriter {
 public:
  explicit RtWriter(const Scene& scene)
      : scene_(scene),
        to_y_up_(glm::transpose(from_y_up(scene.world.up))),
        placements_(placement::place_objects(scene)) {}

  std::string write(Report& report) {
    is_old_form_ = has_tube(false) && !has_tube(true);
    if (has_tube(false) && !is_old_form_) lost_.insert("open cylinders or cones beside closed ones: all are closed");
    if (is_old_form_) add("R {} {}", scene_.render.size.width, scene_.render.size.height);
    World world = rt_defaults().world;
    world.up = scene_.world.up;
    world.handedness = rt_handedness(direction_of(scene_.camera));
    RenderSettings render = rt_defaults().render;
    const auto [width, height] = scene_.render.size;
    if (is_old_form_ && width <= rt_largest_screen.width && height <= rt_largest_screen.height) {
      render.size = {width, height};
    }
    note_differences("world", scene_.world, world);
    note_differences("render", scene_.render, render);
    if (scene_.world.up != Up::y) lost_.insert("world.up: the scene is turned so that Y is up");
    if (!scene_.description.empty()) lost_.insert("the description");
    if (!scene_.looks.empty()) lost_.insert("the looks");
    write_lights();
    write_cameras();
    for (std::size_t i = 0; i < scene_.objects.size(); ++i) write_object(scene_.objects[i], placements_[i]);
    for (const std::string& loss : lost_) report.warn(0, ".rt cannot hold " + loss);
    return std::move(text_);
  }

 private:
  /// Of the cylinders and cones that are written.
  [[nodiscard]] bool has_tube(bool caps) const {
    for (std::size_t i = 0; i < placements_.size(); ++i) {
      const Object& object = scene_.objects[i];
      const bool is_written = placements_[i].visible && placements_[i].solid < 0;
      if (is_written && object.caps == caps && (object.shape == Shape::cylinder || object.shape == Shape::cone)) {
        return true;
      }
    }
    return false;
  }

  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  template <class Owner>
  void note_differences(std::string_view section, const Owner& actual, const Owner& held) {
    if (actual == held) return;
    for (const auto& property : schema::properties<Owner>()) {
      if (property.applies(actual) && property.idle(actual).empty() && property.get(actual) != property.get(held)) {
        lost_.insert(fmt::format("{}.{}", section, property.key));
      }
    }
  }

  std::string color(const Color& value) {
    if (glm::length(glm::round(value * 255.0) - value * 255.0) > 1e-3) {
      lost_.insert("colours between the 256 levels: they are rounded");
    }
    return levels(value);
  }

  [[nodiscard]] Vec3 direction_of(const Camera& camera) const {
    const Vec3 direction = to_y_up_ * orientation(camera, scene_.world.up) * forward_axis(scene_.world.up);
    return glm::round(direction * 1e12) / 1e12;
  }

  std::string strength(const Color& tint, double intensity) {
    const double excess = std::max({tint.r, tint.g, tint.b, 1.0});
    return fmt::format("{} {}", number(intensity * excess), color(tint / excess));
  }

  void write_lights() {
    std::vector<Light> ambient;
    std::vector<Light> points;
    const Bounds subject = placement::subject_bounds(scene_, placements_);
    for (const Light& light : scene_.lights) {
      const bool everywhere = light.type == LightType::ambient || light.type == LightType::hemisphere ||
                              light.type == LightType::environment || light.type == LightType::daylight;
      Light held{.type = everywhere ? LightType::ambient : LightType::point,
                 .color = light.color,
                 .intensity = light.intensity,
                 .position = light.position};
      if (light.type == held.type) note_differences("lights", light, held);
      if (light.type != held.type) {
        lost_.insert(
            fmt::format("{} lights: they become {} lights", schema::word_for(light.type), schema::word_for(held.type)));
      }
      if (light.type == LightType::hemisphere) held.color = (light.color + light.ground_color) / 2.0;
      if (light.type == LightType::environment && light.file.empty()) {
        held.color *= (scene_.world.sky + scene_.world.ground.value_or(scene_.world.sky)) / 2.0;
      }
      if (light.type == LightType::directional) {
        held.position = subject.center() - unit_vector(light.direction) * 1000.0 * subject.radius();
      }
      (everywhere ? ambient : points).push_back(held);
    }
    if (ambient.size() > 1) {
      Color sum(0);
      for (const Light& light : ambient) sum += light.color * light.intensity;
      ambient = {{.color = sum}};
    }
    for (const Light& light : ambient) add("A {}", strength(light.color, light.intensity));
    for (const Light& light : points) {
      add("{} {} {}", is_old_form_ || points.size() > 1 ? "l" : "L", triple(to_y_up_ * light.position),
          strength(light.color, light.intensity));
    }
  }

  void write_cameras() {
    std::vector<Camera> cameras{scene_.camera};
    for (const View& view : scene_.views) {
      note_differences("views", view, View{.camera = view.camera});
      if (view.camera != scene_.camera) cameras.push_back(view.camera);
    }
    for (const Camera& camera : cameras) {
      Camera held = camera;
      held.roll = held.aperture = 0;
      held.upright = false;
      held.projection = Projection::perspective;
      note_differences("camera", camera, held);
      const Camera aimed = with_angles(camera, scene_.world.up);
      const double turn = std::remainder(aimed.yaw - rt_vertical_yaw(scene_.world.handedness), 360);
      if (std::abs(aimed.pitch) > 90 || (is_vertical(aimed) && turn != 0)) {
        lost_.insert("the turn of a camera that looks straight up or down, or beyond");
      }
      if (camera.fov_axis == FovAxis::vertical) {
        lost_.insert("a vertical FOV: it becomes the horizontal one of this picture size");
      }
      const Projector view(held, scene_.world, scene_.render.size);
      add("{} {} {} {}", is_old_form_ || cameras.size() > 1 ? "c" : "C", triple(to_y_up_ * camera.position),
          triple(direction_of(camera)), number(2 * glm::degrees(std::atan(view.center.x * view.step))));
    }
  }

  /// Notes what the material loses, and returns the colour that is left.
  Color surface(const Object& object, const Material& material) {
    Material held = plain_;
    held.color = material.color;
    note_differences("materials", material, held);
    return object.color * material.color;
  }

  void write_object(const Object& object, const placement::Placement& placement) {
    if (!object.name.empty()) lost_.insert("the names of objects");
    if (!object.parent.empty() || object.shape == Shape::group) {
      lost_.insert("parents and groups: their transforms are applied");
    }
    if (!placement.visible) lost_.insert("hidden objects: they are left out");
    if (!placement.visible || object.shape == Shape::group) return;
    if (placement.solid >= 0) {
      lost_.insert("unions, intersections and differences: they are left out");
      return;
    }
    const Mat4 matrix = Mat4(to_y_up_) * placement.to_world;
    if (animation::clip_of(scene_, object) != nullptr) lost_.insert("clips: models stand as their files store them");
    if (const Model* model = model_of(scene_, object)) {
      lost_.insert("models: they become flat triangles");
      for (const Model::Part& part : model->parts) {
        if (is_hidden(object, part)) continue;
        write_mesh(*part.mesh, matrix * part.transform, surface(object, part_material(scene_, object, part)));
      }
      return;
    }
    const Color base = surface(object, material_of(scene_, object));
    if (object.shape == Shape::mesh) return write_mesh(*object.mesh, matrix, base);
    if (object.shape == Shape::triangle) return write_triangle(object.points, matrix, color(base));
    write_shape(object.shape, matrix * Mat4(shape_matrix(object, scene_.world.up)), color(base));
  }

  void write_triangle(const schema::Points& points, const Mat4& matrix, const std::string& tint, int digits = 12) {
    const auto corner = [&](int i) { return triple(transform_point(matrix, points[i]), digits); };
    add("tr {} {} {} {}", corner(0), corner(1), corner(2), tint);
  }

  void write_mesh(const Mesh& mesh, const Mat4& matrix, const Color& base) {
    if (mesh.faces.empty()) lost_.insert("point clouds: they are left out");
    if (!mesh.normals.empty()) lost_.insert("the normals of meshes");
    for (const glm::uvec3& face : mesh.faces) {
      const auto at = [&](int corner) { return mesh.colors.empty() ? Color(1) : Color(mesh.colors[face[corner]]); };
      if (at(0) != at(1) || at(0) != at(2)) lost_.insert("colours that change across a triangle: it gets their mean");
      const Color tint = (at(0) + at(1) + at(2)) / 3.0;
      write_triangle({Vec3(mesh.points[face.x]), Vec3(mesh.points[face.y]), Vec3(mesh.points[face.z])}, matrix,
                     color(base * tint), matrix == Mat4(1) ? 9 : 12);
    }
  }

  void write_face(const Vec3& center, const Vec3& u, const Vec3& v, const Mat4& matrix, const std::string& tint) {
    write_triangle({center - u - v, center + u - v, center + u + v}, matrix, tint);
    write_triangle({center - u - v, center + u + v, center - u + v}, matrix, tint);
  }

  void write_shape(Shape shape, const Mat4& matrix, const std::string& tint) {
    const Mat3 axes(matrix);
    const Vec3 half(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const Vec3 normal = unit_vector(glm::transpose(glm::inverse(axes))[1]);
    const std::string center = triple(matrix[3]);
    const std::string placed = center + " " + triple(normal);
    const bool round = even_scale({axes[0], normal * half.x, axes[2]}).has_value();
    const Mat3 held = rotation_matrix(rt_rotation(normal), Up::y);
    const bool aligned =
        round &&
        (near(glm::abs(axes[0]), glm::abs(held[0] * half.x)) || near(glm::abs(axes[0]), glm::abs(held[2] * half.x))) &&
        std::abs(glm::dot(axes[0], held[0]) * glm::dot(axes[0], held[2])) < 1e-9 * half.x * half.x;
    if (shape == Shape::plane) return add("pl {} {}", placed, tint);
    if (shape == Shape::square && aligned) return add("sq {} {} {}", placed, number(2 * half.x), tint);
    if (shape == Shape::box && aligned && even_scale(axes)) return add("cu {} {} {}", placed, number(2 * half.x), tint);
    if (shape == Shape::square || shape == Shape::box) {
      lost_.insert("turned or stretched squares and boxes: they become triangles");
      if (shape == Shape::square) return write_face(Vec3(0), {1, 0, 0}, {0, 0, -1}, matrix, tint);
      for (int face = 0; face < 6; ++face) {
        const Mat3 sides(face < 3 ? 1 : -1);
        write_face(sides[face % 3], sides[(face + 1) % 3], Mat3(1)[(face + 2) % 3], matrix, tint);
      }
      return;
    }
    if (shape != Shape::sphere && shape != Shape::disk && shape != Shape::cylinder && shape != Shape::cone) {
      lost_.insert(fmt::format("each {}: it is left out", schema::word_for(shape)));
      return;
    }
    const bool true_to_form = shape == Shape::sphere
                                  ? even_scale(axes).has_value()
                                  : round && (shape == Shape::disk || near(normal * half.y, axes[1]));
    if (!true_to_form) lost_.insert("uneven scales: round shapes get their mean size");
    const std::string diameter = number(shape == Shape::sphere ? (half.x + half.y + half.z) * 2 / 3 : half.x + half.z);
    if (shape == Shape::sphere) add("sp {} {} {}", center, diameter, tint);
    if (shape == Shape::disk) add("di {} {} {}", placed, diameter, tint);
    if (shape == Shape::cylinder) {
      add("cy {} {} {} {} {}", center, triple(axes[1] / half.y), diameter, number(2 * half.y), tint);
    }
    if (shape == Shape::cone) {
      add("co {} {} {} {} {}", triple(Vec3(matrix[3]) + axes[1]), triple(-axes[1] / half.y), diameter,
          number(2 * half.y), tint);
    }
  }

  const Scene& scene_;
  const Material plain_ = rt_defaults().materials.at("default");
  Mat3 to_y_up_;
  std::vector<placement::Placement> placements_;
  bool is_old_form_ = false;  ///< It has an R line, which is the only way to say that cylinders have no caps.
  std::string text_;
  std::set<std::string> lost_;
};

}  // namespace

std::string write_rt(const Scene& scene, Report& report) { return RtWriter(scene).write(report); }

}  // namespace raydial::io
