#include "io/foreign/environments.hpp"

#include <numbers>

#include "base/parallel.hpp"
#include "io/foreign/assembly.hpp"

namespace raydial::io::foreign {
namespace {

using Layout = Environment::Layout;

/// From 0 to 1, and from the top left.
Vec2 in_equal_area_square(const Vec3& way) {
  const double radius = std::sqrt(std::max(1 - std::abs(way.z), 0.0));
  const double turn = std::atan2(std::abs(way.y), std::abs(way.x)) * 2 * std::numbers::inv_pi;
  Vec2 at = radius * Vec2(1 - turn, turn);
  if (way.z < 0) at = {1 - at.y, 1 - at.x};
  return 0.5 + 0.5 * Vec2(std::copysign(at.x, way.x), std::copysign(at.y, way.y));
}

/// In texels, whose middles are whole numbers.
Vec2 place_in_picture(const Vec3& way, Layout layout, Size size) {
  const Vec2 sides(size.width, size.height);
  if (layout == Layout::equal_area) return in_equal_area_square(way) * sides - 0.5;
  const Vec3 own = layout == Layout::mitsuba ? Vec3(-way.z, way.x, way.y) : way;
  const double around = glm::fract(std::atan2(own.y, own.x) * 0.5 * std::numbers::inv_pi);
  const double down = std::acos(std::clamp(own.z, -1.0, 1.0)) * std::numbers::inv_pi;
  return {around * sides.x - 0.5, layout == Layout::mitsuba ? down * (sides.y - 1) : down * sides.y - 0.5};
}

glm::vec3 blended_texels(const LinearImage& image, const Vec2& at, Layout layout) {
  const int width = image.size.width;
  const glm::ivec2 first(glm::floor(at));
  const glm::vec2 share(at - Vec2(first));
  const auto texel = [&](int right, int down) {
    const int x = first.x + right;
    return image.at(layout == Layout::equal_area ? std::clamp(x, 0, width - 1) : (x + width) % width,
                    std::clamp(first.y + down, 0, image.size.height - 1));
  };
  return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x), share.y);
}

/// As Raydial lays a picture. Each texel is the mean of a few lookups, so that a small sun keeps its light.
LinearImage relaid(const LinearImage& from, Layout layout, const Mat3& to_own) {
  constexpr int least_height = 256;
  constexpr int most_height = 2048;
  const int height = std::clamp(from.size.height, least_height, most_height);
  const int steps = from.size.height * 2 <= height ? 1 : std::min(2 * from.size.height / height, 4);
  LinearImage image({2 * height, height});
  std::vector<Vec2> around(static_cast<std::size_t>(2 * height * steps));
  for (std::size_t i = 0; i < around.size(); ++i) {
    const double angle =
        2 * std::numbers::pi * ((static_cast<double>(i) + 0.5) / static_cast<double>(around.size()) - 0.5);
    around[i] = {std::cos(angle), std::sin(angle)};
  }
  parallel_for(height, [&](std::size_t row) {
    const int y = static_cast<int>(row);
    for (int step = 0; step < steps; ++step) {
      const double down = std::numbers::pi * (y + (step + 0.5) / steps) / height;
      const Vec2 level(std::sin(down), std::cos(down));
      for (int i = 0; i < std::ssize(around); ++i) {
        const Vec3 way = glm::normalize(to_own * Vec3(level.x * around[i].x, level.y, level.x * around[i].y));
        image.at(i / steps, y) +=
            blended_texels(from, place_in_picture(way, layout, from.size), layout) / static_cast<float>(steps * steps);
      }
    }
  });
  return image;
}

}  // namespace

Light environment_light(const Environment& environment, Up up, Assembly& assembly) {
  constexpr int fine_height = 512;  // Half a row of such a picture is too little to be seen.
  Light light{.type = LightType::environment, .name = environment.name};
  set_strength(light, environment.radiance.color);
  const std::optional<LinearImage> picture = assembly.painter.pixels(environment.radiance);
  if (!picture) return light;
  Mat3 to_own = glm::inverse(environment.to_world) * from_y_up(up);
  const double scale = std::cbrt(std::abs(glm::determinant(to_own)));
  to_own /= scale;
  if (!(glm::length(to_own[0]) + glm::length(to_own[1]) + glm::length(to_own[2]) < 1e6)) {
    environment.place.fail("the environment's transform is flat");
  }
  if (environment.layout == Layout::equal_area && picture->size.width != picture->size.height) {
    assembly.warn(environment.place, "pbrt 4 wants a square environment; this one is taken as latitude and longitude");
  }
  const Layout layout = environment.layout == Layout::equal_area && picture->size.width != picture->size.height
                            ? Layout::about_z
                            : environment.layout;
  const bool is_upright = glm::distance(to_own[1], Vec3(0, 1, 0)) < 1e-4 &&
                          glm::distance(glm::cross(to_own[0], to_own[1]), to_own[2]) < 1e-4;
  if (layout == Layout::mitsuba && is_upright && picture->size.height >= fine_height &&
      environment.radiance.levels != Paint::Levels::linear) {
    // The middle of Mitsuba's picture lies along z, and that of Raydial's along x.
    light.file = environment.radiance.picture;
    light.rotation = glm::degrees(std::atan2(-to_own[2].z, to_own[0].z));
  } else {
    light.file = assembly.painter.embed(relaid(*picture, layout, to_own));
  }
  return light;
}

}  // namespace raydial::io::foreign
