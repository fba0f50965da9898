// A camera that has not turned looks along -Z, so +Z is behind it and -X on its left.
#include "lights/computed_environments.hpp"

#include <functional>
#include <glm/glm.hpp>

#include "base/parallel.hpp"

namespace raydial::inline lights {
namespace {

using glm::vec3;

/// A glowing rectangle with soft edges. Its half-sizes are tangents of angles.
class Softbox {
 public:
  Softbox(const vec3& towards, const glm::vec2& half, const vec3& light)
      : axis_(glm::normalize(towards)),
        right_(glm::normalize(glm::cross(vec3(0, 1, 0), axis_))),
        half_(half),
        light_(light) {}

  [[nodiscard]] vec3 from(const vec3& direction) const {
    const float depth = glm::dot(direction, axis_);
    if (depth < 0.3F) return vec3(0);
    const glm::vec2 at(glm::dot(direction, right_), glm::dot(direction, glm::cross(axis_, right_)));
    const glm::vec2 inside = glm::smoothstep(-0.04F, 0.04F, half_ - glm::abs(at) / depth);
    return light_ * inside.x * inside.y;
  }

 private:
  vec3 axis_, right_;
  glm::vec2 half_;
  vec3 light_;
};

/// A key light above on the left, a fill on the right, a rim light behind and a wide one overhead, in a grey room.
vec3 studio(const vec3& direction) {
  static const std::array boxes{Softbox({-0.85F, 0.9F, 0.6F}, {0.34F, 0.3F}, {6.1F, 6.0F, 5.8F}),
                                Softbox({1, 0.25F, 0.55F}, {0.2F, 0.42F}, {1.5F, 1.55F, 1.65F}),
                                Softbox({0.45F, 0.55F, -1}, {0.42F, 0.13F}, vec3(2.6F)),
                                Softbox({0, 1, -0.08F}, {0.42F, 0.42F}, vec3(1.5F))};
  vec3 light(glm::mix(0.3F, 0.16F, glm::smoothstep(-0.25F, 0.1F, direction.y)));
  for (const Softbox& box : boxes) light += box.from(direction);
  return light;
}

struct Daylight {
  vec3 zenith, horizon, ground;
  vec3 to_sun;
  vec3 sun;   ///< What a white surface that faces it shows.
  vec3 haze;  ///< Around the sun.

  vec3 operator()(const vec3& direction) const {
    constexpr float sun_radius = 0.035F;  // Eight times the true one, so that it spans several texels.
    const float away = glm::distance(direction, glm::normalize(to_sun));
    const float disk = glm::smoothstep(1.25F * sun_radius, 0.75F * sun_radius, away) / (sun_radius * sun_radius);
    const vec3 sky = glm::mix(zenith, horizon, std::exp(-4 * std::max(direction.y, 0.0F))) + haze * std::exp(-4 * away);
    return glm::mix(ground, sky + sun * disk, glm::smoothstep(-0.04F, 0.02F, direction.y));
  }
};

LinearImage painted(int width, const std::function<vec3(const vec3&)>& light_from) {
  LinearImage picture({width, width / 2});
  std::vector<Float3> equator(width);
  for (int x = 0; x < width; ++x) equator[x] = texel_direction({width, 1}, x, 0);
  parallel_for(picture.size.height, [&](std::size_t row) {
    const int y = static_cast<int>(row);
    const Float3 ring = texel_direction({1, picture.size.height}, 0, y);
    for (int x = 0; x < width; ++x) {
      picture.at(x, y) = light_from({ring.x * equator[x].x, ring.y, ring.x * equator[x].z});
    }
  });
  return picture;
}

LinearImage computed(const std::string& name) {
  if (name == "studio") return painted(512, studio);
  if (name == "outdoor") {
    return painted(512, Daylight{{0.14F, 0.27F, 0.6F},
                                 {0.6F, 0.7F, 0.82F},
                                 {0.2F, 0.2F, 0.15F},
                                 {-0.6F, 0.9F, 0.6F},
                                 {0.95F, 0.87F, 0.72F},
                                 vec3(0.5F)});
  }
  return painted(512, Daylight{{0.12F, 0.16F, 0.34F},
                               {0.75F, 0.45F, 0.33F},
                               {0.09F, 0.07F, 0.06F},
                               {-1, 0.2F, 0.45F},
                               {1.2F, 0.6F, 0.22F},
                               {2.2F, 0.9F, 0.25F}});
}

}  // namespace

std::shared_ptr<const LinearImage> environment_picture(const EnvironmentSource& source) {
  if (const auto* name = std::get_if<std::string>(&source)) return std::make_shared<LinearImage>(computed(*name));
  if (const auto* clear = std::get_if<ClearSky>(&source)) return std::make_shared<LinearImage>(clear->picture());
  if (const auto* sky = std::get_if<SkyColors>(&source)) {
    return std::make_shared<LinearImage>(painted(
        128, [&](const vec3& direction) { return vec3(glm::mix(sky->below, sky->above, 0.5 + 0.5 * direction.y)); }));
  }
  return std::get<std::shared_ptr<const LinearImage>>(source);
}

}  // namespace raydial::inline lights
