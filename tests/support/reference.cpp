#include "support/reference.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "compare/compare.hpp"
#include "scene/transform.hpp"

namespace raydial {
namespace {

Mat4 turned(double yaw, double pitch, double roll) {
  return glm::rotate(glm::rotate(glm::rotate(Mat4(1), glm::radians(yaw), {0, 1, 0}), glm::radians(pitch), {1, 0, 0}),
                     glm::radians(roll), {0, 0, -1});
}

struct Crossing {
  double t = HUGE_VAL;
  Vec3 normal{0};
};

class Solid {
 public:
  Solid(Object object, const Mistakes& mistakes) : object_(std::move(object)) {
    const auto [yaw, pitch, roll] = std::get<EulerAngles>(object_.rotation);
    far_root_ = mistakes.contains("far_root") && object_.shape == Shape::sphere;
    if (mistakes.contains("rt.size")) object_.radius *= 2;
    if (mistakes.contains("rt.caps")) object_.caps = !object_.caps;
    const bool lifted = mistakes.contains("rt.cylinder_anchor") && object_.shape == Shape::cylinder;
    const Mat4 placed = glm::scale(glm::translate(Mat4(1), object_.position) * turned(yaw, pitch, roll), object_.scale);
    to_local_ = glm::inverse(glm::translate(placed, {0, lifted ? object_.height / 2 : 0, 0}));
  }

  [[nodiscard]] const Object& object() const { return object_; }

  [[nodiscard]] Crossing cross(const Vec3& origin, const Vec3& direction, double near, bool from_camera = false) const {
    const Vec3 o = to_local_ * glm::dvec4(origin, 1);
    const Vec3 d = to_local_ * glm::dvec4(direction, 0);
    Crossing best;
    const auto offer = [&](double t, const Vec3& normal, bool inside) {
      if (far_root_ && from_camera && glm::dot(normal, d) < 0) return;
      if (inside && t > near && t < best.t) best = {t, normal * Mat3(to_local_)};
    };
    if (object_.shape == Shape::sphere || object_.shape == Shape::cylinder || object_.shape == Shape::cone) {
      cross_round(o, d, offer);
    } else {
      cross_flat(o, d, offer);
    }
    return best;
  }

 private:
  void cross_round(const Vec3& o, const Vec3& d, const auto& offer) const {
    const double r = object_.radius;
    const double h = object_.height / 2;
    const bool cone = object_.shape == Shape::cone;
    const bool sphere = object_.shape == Shape::sphere;
    // x^2 + k y^2 + z^2 = c, measured from the tip for a cone.
    const Vec3 k(1, sphere ? 1 : cone ? -r * r / (4 * h * h) : 0, 1);
    const Vec3 p = o - Vec3(0, cone ? h : 0, 0);
    const double a = glm::dot(d * k, d);
    const double b = glm::dot(p * k, d);
    const double root = std::sqrt(b * b - a * (glm::dot(p * k, p) - (cone ? 0 : r * r)));
    for (const double t : {(-b - root) / a, (-b + root) / a}) {
      offer(t, (p + t * d) * k, sphere || std::abs(o.y + t * d.y) <= h);
    }
    for (const double y : {-h, h}) {
      const double t = (y - o.y) / d.y;
      offer(t, {0, y, 0}, !sphere && object_.caps && !(cone && y > 0) && std::hypot(o.x + t * d.x, o.z + t * d.z) <= r);
    }
  }

  void cross_flat(const Vec3& o, const Vec3& d, const auto& offer) const {
    const double t = -o.y / d.y;
    const Vec3 p = glm::abs(o + t * d);
    if (object_.shape == Shape::plane) offer(t, {0, 1, 0}, true);
    if (object_.shape == Shape::disk) offer(t, {0, 1, 0}, glm::length(p) <= object_.radius);
    if (object_.shape == Shape::square) offer(t, {0, 1, 0}, std::max(p.x, p.z) <= object_.side / 2);
    for (int face = 0; face < 6 && object_.shape == Shape::box; ++face) {
      const int axis = face % 3;
      const double at = ((face < 3 ? 0.5 : -0.5) * object_.size[axis] - o[axis]) / d[axis];
      offer(at, Mat3(face < 3 ? 1 : -1)[axis],
            glm::all(glm::lessThanEqual(glm::abs(o + at * d), object_.size * (0.5 + 1e-9))));
    }
    if (object_.shape == Shape::triangle) {
      const auto [a, b, c] = object_.points;
      const Vec3 solved = glm::inverse(Mat3(b - a, c - a, -d)) * (o - a);
      offer(solved.z, glm::cross(b - a, c - a), solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1);
    }
  }

  Object object_;
  Mat4 to_local_;
  bool far_root_;
};

class PlainTracer {
 public:
  PlainTracer(const Scene& scene, const Mistakes& mistakes)
      : scene_(scene), mistakes_(mistakes), material_(scene.materials.at("default")) {
    for (const Object& object : scene.objects) solids_.emplace_back(object, mistakes);
    if (errs("specular")) material_.specular = 0.5;
    const Camera& camera = scene.camera;
    const Mat3 axes = camera.look_at ? glm::transpose(Mat3(glm::lookAt(camera.position, *camera.look_at, {0, 1, 0})))
                                     : Mat3(turned(camera.yaw, camera.pitch, camera.roll));
    const bool turns_over = errs("world.handedness") && std::abs(camera.pitch) == 90;
    const bool mirrored = (scene.world.handedness == Handedness::left) != (errs("world.handedness") && !turns_over);
    const bool vertical = (camera.fov_axis == FovAxis::vertical) != errs("camera.fov_axis");
    const double half_angle =
        errs("fov_in_degrees") ? camera.fov / 2 : glm::radians(camera.fov) / (errs("fov_not_halved") ? 1 : 2);
    const Vec2 size(scene.render.size.width, scene.render.size.height);
    const Vec2 step = 2 * std::tan(half_angle) / (errs("aspect_ratio_missing") ? size : Vec2(size[vertical ? 1 : 0]));
    film_ = {axes[0] * (mirrored ? -step.x : step.x), axes[1] * (errs("upside_down") != turns_over ? step.y : -step.y),
             -axes[2]};
  }

  [[nodiscard]] bool errs(const char* mistake) const { return mistakes_.contains(mistake); }

  [[nodiscard]] Color trace(const Vec2& from_center, const PlainShader& shader) const {
    const Vec3 direction = glm::normalize(film_ * Vec3(from_center, 1));
    Crossing hit;
    const Object* object = nullptr;
    for (const Solid& solid : solids_) {
      if (const Crossing crossing = solid.cross(scene_.camera.position, direction, 0, true); crossing.t < hit.t) {
        std::tie(hit, object) = std::pair(crossing, &solid.object());
      }
    }
    if (object == nullptr) return scene_.world.sky;
    const bool keeps_its_side = object->shape == Shape::sphere ? far_root_ : one_sided_ && is_flat(object->shape);
    const Vec3 normal =
        glm::normalize(keeps_its_side || glm::dot(hit.normal, direction) < 0 ? hit.normal : -hit.normal);
    if (shader) return shader(plain_hit(scene_.camera.position + hit.t * direction, normal, -direction, *object));
    Color ambient(0);
    Color direct(0);
    bool is_reached = false;
    for (const Light& light : scene_.lights) {
      if (light.type == LightType::ambient) {
        ambient += light.color * light.intensity * (flat_ambient_ ? Color(1) : object->color);
      } else if (const auto color =
                     lit(light, scene_.camera.position + hit.t * direction, normal, -direction, *object)) {
        direct += (white_lights_ ? Color(1) : light.color) * light.intensity * *color;
        is_reached = true;
      }
    }
    return drops_ambient_ && !is_reached ? direct : ambient + direct;
  }

 private:
  static bool is_flat(Shape shape) {
    return shape == Shape::plane || shape == Shape::square || shape == Shape::disk || shape == Shape::triangle;
  }

  [[nodiscard]] PlainHit plain_hit(const Vec3& point, const Vec3& normal, const Vec3& view,
                                   const Object& object) const {
    PlainHit hit{object.color, Color(0), is_flat(object.shape)};
    for (const Light& light : scene_.lights) {
      if (light.type == LightType::ambient) {
        hit.ambient += light.color * light.intensity;
        continue;
      }
      const double distance = glm::distance(light.position, point);
      const Vec3 l = (light.position - point) / distance;
      const auto is_behind = [&](bool itself) {
        return std::ranges::any_of(solids_, [&](const Solid& solid) {
          return (&solid.object() == &object) == itself && solid.cross(point, l, near_).t < distance;
        });
      };
      hit.lamps.push_back({light.color, light.intensity, distance, glm::dot(normal, l),
                           glm::dot(glm::reflect(-l, normal), view), is_behind(false), is_behind(true)});
    }
    return hit;
  }

  /// Nothing in a shadow.
  [[nodiscard]] std::optional<Color> lit(const Light& light, const Vec3& point, const Vec3& normal, const Vec3& view,
                                         const Object& object) const {
    const double distance = glm::distance(light.position, point);
    const Vec3 l = (light.position - point) / distance;
    const auto blocks = [&](const Solid& solid) {
      return solid.cross(point, l, near_).t < (beyond_ ? HUGE_VAL : distance - 1e-6);
    };
    const bool is_round =
        object.shape == Shape::sphere || object.shape == Shape::cylinder || object.shape == Shape::cone;
    const double n_dot_l =
        glm::dot(normal, l) * (long_l_ ? distance : 1) * (long_normals_ && is_round ? object.radius : 1);
    const double fading = fades_ ? distance * distance : 1;
    if (n_dot_l <= 0) return object.color * (unclamped_ ? n_dot_l / fading : 0);
    if (shadows_ && std::ranges::any_of(solids_, blocks)) return std::nullopt;
    const double cosine = material_.highlight == Highlight::phong ? glm::dot(glm::reflect(-l, normal), view)
                                                                  : glm::dot(normal, glm::normalize(l + view));
    return (object.color * n_dot_l + material_.specular * std::pow(std::max(cosine, 0.0), material_.shininess)) /
           fading;
  }

  const Scene& scene_;
  const Mistakes& mistakes_;
  Material material_;
  double near_ = errs("shadow_acne") ? 0 : 1e-6;
  bool beyond_ = errs("shadow_beyond_light");
  bool shadows_ = !errs("render.shadows");
  bool fades_ = errs("falloff");
  bool far_root_ = errs("far_root");
  bool one_sided_ = errs("plane_lit_from_one_side");
  bool flat_ambient_ = errs("ambient_not_multiplied");
  bool drops_ambient_ = errs("ambient_dropped_in_shadows");
  bool white_lights_ = errs("light_color_ignored");
  bool long_l_ = errs("light_vector_not_normalised");
  bool long_normals_ = errs("normal_not_normalised");
  bool unclamped_ = errs("cosine_not_clamped");
  std::vector<Solid> solids_;
  Mat3 film_;
};

}  // namespace

std::vector<std::string> common_mistakes() {
  return {"world.handedness",
          "camera.fov_axis",
          "rt.cylinder_anchor",
          "rt.caps",
          "rt.size",
          "render.shadows",
          "render.transfer",
          "falloff",
          "specular",
          "upside_down",
          "swapped_channels",
          "shadow_acne",
          "shadow_beyond_light"};
}

std::vector<std::string> formula_mistakes() {
  return {"fov_not_halved",
          "fov_in_degrees",
          "aspect_ratio_missing",
          "channels_wrap",
          "ambient_not_multiplied",
          "ambient_dropped_in_shadows",
          "light_vector_not_normalised",
          "normal_not_normalised",
          "light_color_ignored",
          "cosine_not_clamped",
          "far_root",
          "plane_lit_from_one_side"};
}

Image draw_reference(const Scene& scene, const Mistakes& mistakes, int samples_across) {
  return draw_with(scene, {}, {}, mistakes, samples_across);
}

Image draw_with(const Scene& scene, const PlainShader& shader, const PlainScreen& screen, const Mistakes& mistakes,
                int samples_across) {
  const PlainTracer tracer(scene, mistakes);
  const bool gamma = tracer.errs("render.transfer");
  const bool wraps = tracer.errs("channels_wrap");
  const auto level = [&](double light) {
    const double x = wraps ? light : std::clamp(light, 0.0, 1.0);
    return static_cast<std::uint8_t>(std::lround(255 * (!gamma           ? x
                                                        : x <= 0.0031308 ? 12.92 * x
                                                                         : 1.055 * std::pow(x, 1 / 2.4) - 0.055)));
  };
  Image image(scene.render.size);
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      Color sum(0);
      for (int i = 0; i < samples_across * samples_across; ++i) {
        const auto [down, across] = std::div(i, samples_across);
        const Vec2 pixel = Vec2(x, y) + Vec2(across + 0.5, down + 0.5) / static_cast<double>(samples_across) -
                           Vec2(image.size.width, image.size.height) / 2.0;
        sum += tracer.trace(screen ? screen(pixel) : pixel, shader);
      }
      sum /= samples_across * samples_across;
      image.at(x, y) = {level(sum.b), level(sum.g), level(sum.r)};
      if (tracer.errs("swapped_channels")) std::swap(image.at(x, y).r, image.at(x, y).b);
    }
  }
  return image;
}

Mistakes mistakes_named_by(const compare::Comparison& comparison) {
  const std::vector<std::string> faults = comparison.faults();
  Mistakes named(faults.begin(), faults.end());
  for (const compare::Finding& finding : comparison.findings) {
    if (std::ranges::count(faults, finding.name) > 0) continue;
    for (const std::string& setting : finding.settings) {
      const std::string path = setting.substr(0, setting.find('='));
      named.insert(path.ends_with(".falloff") || path.ends_with(".color") ? finding.name
                   : setting == "materials.default.specular=0.5"          ? "specular"
                                                                          : path);
    }
  }
  return named;
}

}  // namespace raydial
