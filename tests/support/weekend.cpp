#include "support/weekend.hpp"

#include <glm/glm.hpp>
#include <random>

namespace raydial {
namespace {

class WeekendTracer {
 public:
  WeekendTracer(const Scene& scene, const WeekendProgram& program) : scene_(scene), program_(program) {
    for (const Object& ball : scene.objects) {
      albedos_.push_back(ball.color * scene.materials.at(ball.material.empty() ? "default" : ball.material).color);
    }
  }

  double chance() { return static_cast<double>(dice_()) / static_cast<double>(std::minstd_rand::max()); }

  Color trace(Vec3 direction) {
    Vec3 origin(0);
    Color throughput(1);
    for (int depth = 0; depth < program_.depth; ++depth) {
      const auto [t, ball] = nearest_hit(origin, direction);
      if (t == HUGE_VAL) {
        const double height = (glm::normalize(direction).y + 1) / 2;
        return throughput * glm::mix(scene_.world.ground.value_or(scene_.world.sky), scene_.world.sky, height);
      }
      origin += t * direction;
      const Vec3 outward = (origin - scene_.objects[ball].position) / scene_.objects[ball].radius;
      direction = (glm::dot(outward, direction) < 0 ? outward : -outward) + any_direction();
      throughput *= albedos_[ball];
    }
    return Color(0);
  }

 private:
  [[nodiscard]] std::pair<double, std::size_t> nearest_hit(const Vec3& origin, const Vec3& direction) const {
    std::pair<double, std::size_t> nearest{HUGE_VAL, 0};
    for (std::size_t i = 0; i < scene_.objects.size(); ++i) {
      const Vec3 to_center = scene_.objects[i].position - origin;
      const double a = glm::dot(direction, direction);
      const double h = glm::dot(direction, to_center);
      const double root =
          std::sqrt(h * h - a * (glm::dot(to_center, to_center) - std::pow(scene_.objects[i].radius, 2)));
      for (const double t : {(h - root) / a, (h + root) / a}) {
        if (t > program_.nearest && t < nearest.first) nearest = {t, i};
      }
    }
    return nearest;
  }

  Vec3 any_direction() {
    while (true) {
      const Vec3 point = Vec3{chance(), chance(), chance()} * 2.0 - 1.0;
      if (glm::dot(point, point) < 1) return glm::normalize(point);
    }
  }

  const Scene& scene_;
  WeekendProgram program_;
  std::vector<Color> albedos_;
  std::minstd_rand dice_;
};

}  // namespace

Image draw_weekend(const Scene& scene, const WeekendProgram& program) {
  WeekendTracer tracer(scene, program);
  Image image(scene.render.size);
  const Vec2 size(image.size.width, image.size.height);
  const double step = 2 * std::tan(glm::radians(scene.camera.fov) / 2) / size.y;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      Color mean(0);
      for (int i = 0; i < program.samples; ++i) {
        const Vec2 at = (Vec2{x + tracer.chance(), y + tracer.chance()} - size / 2.0) * step;
        mean += tracer.trace({at.x, -at.y, -1}) / static_cast<double>(program.samples);
      }
      const glm::u8vec3 levels = 256.0 * glm::min(program.gamma ? glm::sqrt(mean) : mean, 0.999);
      image.at(x, y) = {levels.b, levels.g, levels.r};
    }
  }
  return image;
}

}  // namespace raydial
