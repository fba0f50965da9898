#include "support/weekend.hpp"

#include <glm/glm.hpp>
#include <random>

#include "placement/layout.hpp"
#include "support/weekend_textures.hpp"

namespace raydial {
namespace {

struct Hittable {
  Vec3 corner{0};  ///< Or a sphere's centre.
  double radius = 0;
  Vec3 u{0}, v{0};  ///< A quad's edges.
  Color tint{1};
  const Material* material = nullptr;
  BookTexture texture;
  double index = 1;  ///< Against what lies around it.
};

class WeekendTracer {
 public:
  WeekendTracer(const Scene& scene, const WeekendProgram& program) : scene_(scene), program_(program) {
    const std::vector<placement::Placement> placements = placement::place_objects(scene);
    for (std::size_t i = 0; i < scene.objects.size(); ++i) add(scene.objects[i], placements[i].to_world);
    for (Hittable& inner : world_) {
      for (const Hittable& outer : world_) {
        const bool holds = glm::distance(inner.corner, outer.corner) + inner.radius < outer.radius;
        if (holds && outer.material->model == MaterialModel::schlick_glass) inner.index /= outer.material->ior;
      }
    }
  }

  double chance() { return static_cast<double>(dice_()) / static_cast<double>(std::minstd_rand::max()); }

  Vec3 in_unit_ball(const Vec3& axes = Vec3(1)) {
    while (true) {
      const Vec3 point = (Vec3{chance(), chance(), chance()} * 2.0 - 1.0) * axes;
      if (glm::dot(point, point) < 1) return point;
    }
  }

  Color trace(Vec3 origin, Vec3 direction) {
    Color throughput(1);
    for (int depth = 0; depth < program_.depth; ++depth) {
      const auto [t, hit] = nearest_hit(origin, direction);
      if (hit == nullptr) {
        const double height = (glm::normalize(direction).y + 1) / 2;
        return throughput * glm::mix(scene_.world.ground.value_or(scene_.world.sky), scene_.world.sky, height);
      }
      if (hit->material->emission != Color(0)) return throughput * hit->material->emission;
      origin += t * direction;
      const Vec3 outward =
          hit->radius > 0 ? (origin - hit->corner) / hit->radius : glm::normalize(glm::cross(hit->u, hit->v));
      const std::optional<Vec3> scattered = scatter(*hit, direction, outward);
      if (!scattered) break;
      direction = *scattered;
      throughput *= hit->tint * hit->texture(origin, outward);
    }
    return Color(0);
  }

 private:
  void add(const Object& object, const Mat4& to_world) {
    const Material& material = scene_.materials.at(object.material.empty() ? "default" : object.material);
    Hittable own{.tint = object.color, .material = &material, .texture = book_texture(material), .index = material.ior};
    const auto add_quad = [&](const Vec3& middle, const Vec3& u, const Vec3& v) {
      own.corner = transform_point(to_world, middle - (u + v) / 2.0);
      own.u = Mat3(to_world) * u;
      own.v = Mat3(to_world) * v;
      world_.push_back(own);
    };
    if (object.shape == Shape::square) add_quad(Vec3(0), {0, 0, object.side}, {object.side, 0, 0});
    for (int face = 0; face < 6 && object.shape == Shape::box; ++face) {
      const auto edge = [&](int axis) { return Mat3(1)[axis % 3] * object.size; };
      const double sign = face < 3 ? 1 : -1;
      add_quad(edge(face) * (sign / 2), edge(face + 1) * sign, edge(face + 2));
    }
    if (object.shape != Shape::sphere) return;
    own.corner = object.position;
    own.radius = object.radius;
    world_.push_back(own);
  }

  std::optional<Vec3> scatter(const Hittable& hit, const Vec3& direction, const Vec3& outward) {
    const bool is_front = glm::dot(outward, direction) < 0;
    const Vec3 normal = is_front ? outward : -outward;
    if (hit.material->model == MaterialModel::phong) return normal + glm::normalize(in_unit_ball());
    const Vec3 unit = glm::normalize(direction);
    const Vec3 reflected = glm::reflect(unit, normal);
    if (hit.material->model == MaterialModel::fuzzed_mirror) {
      const Vec3 point = in_unit_ball();
      const Vec3 fuzzed = reflected + hit.material->fuzz * (hit.material->fuzz_within ? point : glm::normalize(point));
      return glm::dot(fuzzed, normal) > 0 ? std::optional(fuzzed) : std::nullopt;
    }
    const double ratio = is_front ? 1 / hit.index : hit.index;
    const double cosine = std::min(-glm::dot(unit, normal), 1.0);
    const double r0 = std::pow((1 - ratio) / (1 + ratio), 2);
    const bool cannot_refract = ratio * std::sqrt(1 - cosine * cosine) > 1;
    return cannot_refract || r0 + (1 - r0) * std::pow(1 - cosine, 5) > chance() ? reflected
                                                                                : glm::refract(unit, normal, ratio);
  }

  [[nodiscard]] std::pair<double, const Hittable*> nearest_hit(const Vec3& origin, const Vec3& direction) const {
    std::pair<double, const Hittable*> nearest{HUGE_VAL, nullptr};
    for (const Hittable& own : world_) {
      const auto offer = [&](double t) {
        if (t > program_.nearest && t < nearest.first) nearest = {t, &own};
      };
      const Vec3 to_corner = own.corner - origin;
      if (own.radius > 0) {
        const double a = glm::dot(direction, direction);
        const double h = glm::dot(direction, to_corner);
        const double discriminant = h * h - a * (glm::dot(to_corner, to_corner) - own.radius * own.radius);
        if (discriminant < 0) continue;
        offer((h - std::sqrt(discriminant)) / a);
        offer((h + std::sqrt(discriminant)) / a);
        continue;
      }
      const Vec3 n = glm::cross(own.u, own.v);
      const double t = glm::dot(n, to_corner) / glm::dot(n, direction);
      const Vec3 p = t * direction - to_corner;
      const Vec2 shares = Vec2(glm::dot(n, glm::cross(p, own.v)), glm::dot(n, glm::cross(own.u, p))) / glm::dot(n, n);
      if (shares == glm::clamp(shares, 0.0, 1.0)) offer(t);
    }
    return nearest;
  }

  const Scene& scene_;
  WeekendProgram program_;
  std::vector<Hittable> world_;
  std::minstd_rand dice_;
};

}  // namespace

Image draw_weekend(const Scene& scene, const WeekendProgram& program) {
  WeekendTracer tracer(scene, program);
  Image image(scene.render.size);
  const Camera& camera = scene.camera;
  const Vec3 w = camera.look_at ? glm::normalize(camera.position - *camera.look_at) : Vec3(0, 0, 1);
  const Vec3 u = glm::normalize(glm::cross(Vec3(0, 1, 0), w));
  const Mat3 basis(u, glm::cross(w, u), w);
  const Vec2 size(image.size.width, image.size.height);
  const double step = 2 * std::tan(glm::radians(camera.fov) / 2) / size.y;
  const bool has_lens = camera.aperture > 0;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      Color mean(0);
      for (int i = 0; i < program.samples; ++i) {
        const Vec2 at = (Vec2{x + tracer.chance(), y + tracer.chance()} - size / 2.0) * step;
        const Vec3 on_lens = has_lens ? camera.aperture * tracer.in_unit_ball({1, 1, 0}) : Vec3(0);
        const Vec3 sharp = Vec3(at.x, -at.y, -1) * (has_lens ? camera.focus : 1);
        mean += tracer.trace(camera.position + basis * on_lens, basis * (sharp - on_lens)) /
                static_cast<double>(program.samples);
      }
      const glm::u8vec3 levels = 256.0 * glm::min(program.gamma ? glm::sqrt(mean) : mean, 0.999);
      image.at(x, y) = {levels.b, levels.g, levels.r};
    }
  }
  return image;
}

}  // namespace raydial
