#include "lights/daylight.hpp"

#include <glm/glm.hpp>
#include <numbers>

#include "base/parallel.hpp"
#include "lights/environment_map.hpp"

namespace raydial::inline lights {
namespace {

/// The kilolux under which a white surface shows 1: those of a clear noon in the middle latitudes.
constexpr double white_kilolux = 103;

/// Perez's distribution for the luminance Y and the chromaticities x and y, in that order.
class SkyModel {
 public:
  /// The sun's angle is from straight up, and at most a right angle.
  SkyModel(float sun_angle, float turbidity)
      : horizon_(glm::vec3(0.1787F, -0.0193F, -0.0167F) * turbidity + glm::vec3(-1.4630F, -0.2592F, -0.2608F)),
        gradient_(glm::vec3(-0.3554F, -0.0665F, -0.0950F) * turbidity + glm::vec3(0.4275F, 0.0008F, 0.0092F)),
        aureole_(glm::vec3(-0.0227F, -0.0004F, -0.0079F) * turbidity + glm::vec3(5.3251F, 0.2125F, 0.2102F)),
        width_(glm::vec3(0.1206F, -0.0641F, -0.0441F) * turbidity + glm::vec3(-2.5771F, -0.8989F, -1.6537F)),
        backscatter_(glm::vec3(-0.0670F, -0.0033F, -0.0109F) * turbidity + glm::vec3(0.3703F, 0.0452F, 0.0529F)),
        scale_(zenith(sun_angle, turbidity) / (by_height(1) * by_sun(std::cos(sun_angle)))) {}

  [[nodiscard]] glm::vec3 by_height(float height) const { return 1.0F + horizon_ * glm::exp(gradient_ / height); }

  /// Linear sRGB, in kilocandelas for each square metre.
  [[nodiscard]] glm::vec3 luminance(const glm::vec3& of_height, float sun_cosine) const {
    const glm::vec3 own = scale_ * of_height * by_sun(sun_cosine);
    const glm::vec3 xyz = glm::vec3(own[1], own[2], 1 - own[1] - own[2]) * (own[0] / own[2]);
    glm::vec3 color = glm::max(glm::vec3(glm::dot(xyz, glm::vec3(3.2406F, -1.5372F, -0.4986F)),
                                         glm::dot(xyz, glm::vec3(-0.9689F, 1.8758F, 0.0415F)),
                                         glm::dot(xyz, glm::vec3(0.0557F, -0.2040F, 1.0570F))),
                               0.0F);
    // The fit turns purple near the horizon, which the air never does by day.
    color.g = std::max(color.g, std::min(glm::mix(color.r, color.b, 0.5F), 1.03F * std::sqrt(color.r * color.b)));
    // An eye in the shade adapts to its blue, and one that looks at a picture of a room does not.
    constexpr float paler = 0.2F;
    return glm::mix(color, glm::vec3(own[0]), paler);
  }

 private:
  [[nodiscard]] glm::vec3 by_sun(float cosine) const {
    const float angle = std::acos(std::clamp(cosine, -1.0F, 1.0F));
    return 1.0F + aureole_ * glm::exp(width_ * angle) + backscatter_ * (cosine * cosine);
  }

  static glm::vec3 zenith(float angle, float turbidity) {
    const glm::vec4 powers(angle * angle * angle, angle * angle, angle, 1);
    const auto fitted = [&](const glm::vec4& square, const glm::vec4& linear, const glm::vec4& constant) {
      return glm::dot((square * turbidity + linear) * turbidity + constant, powers);
    };
    const float chi = (4.0F / 9 - turbidity / 120) * (std::numbers::pi_v<float> - 2 * angle);
    return {(4.0453F * turbidity - 4.9710F) * std::tan(chi) - 0.2155F * turbidity + 2.4192F,
            fitted({0.00166F, -0.00375F, 0.00209F, 0}, {-0.02903F, 0.06377F, -0.03202F, 0.00394F},
                   {0.11693F, -0.21196F, 0.06052F, 0.25886F}),
            fitted({0.00275F, -0.00610F, 0.00317F, 0}, {-0.04214F, 0.08970F, -0.04153F, 0.00516F},
                   {0.15346F, -0.26756F, 0.06670F, 0.26688F})};
  }

  glm::vec3 horizon_, gradient_, aureole_, width_, backscatter_, scale_;
};

/// How much more air than straight up lies towards the sun (Kasten 1966).
double air_mass(double elevation) {
  return 1 / (std::sin(glm::radians(elevation)) + 0.15 * std::pow(elevation + 3.885, -1.253));
}

/// Below the horizon lies a grey-brown plain under this sky and sun, which fades into the haze far away.
void paint_ground(LinearImage& picture, const glm::vec3& sun_on_ground) {
  const glm::vec3 albedo(0.27F, 0.26F, 0.22F);
  const auto [width, height] = picture.size;
  glm::vec3 sky(0);
  float weights = 0;
  for (int y = 0; y < height / 2; ++y) {
    const Float3 ring = texel_direction({1, height}, 0, y);
    for (int x = 0; x < width; ++x) sky += picture.at(x, y) * (ring.x * ring.y);
    weights += static_cast<float>(width) * ring.x * ring.y;
  }
  const glm::vec3 ground = albedo * (sky / weights + sun_on_ground);
  for (int y = height / 2; y < height; ++y) {
    const float haze = std::exp(25 * texel_direction({1, height}, 0, y).y);
    for (int x = 0; x < width; ++x) picture.at(x, y) = glm::mix(ground, picture.at(x, height / 2 - 1), haze);
  }
}

}  // namespace

Color ClearSky::sun() const {
  if (elevation <= 0) return Color(0);
  constexpr double kilolux_in_space = 128;
  const Color micrometres(0.61, 0.55, 0.465);
  const Color by_air = 0.008735 * glm::pow(micrometres, Color(-4.08));
  const Color by_haze = (0.04608 * turbidity - 0.04586) * glm::pow(micrometres, Color(-1.3));
  const double risen = std::min(elevation / glm::degrees(2 * sun_radius), 1.0);
  return glm::exp(-(by_air + by_haze) * air_mass(elevation)) * (risen * kilolux_in_space / white_kilolux);
}

LinearImage ClearSky::picture() const {
  constexpr int width = 256;
  constexpr int height = width / 2;
  // The model holds only from this turbidity up, and only by day. So the sunset's sky fades into the night.
  constexpr double clearest = 2;
  constexpr double dusk_degrees = 2.2;
  constexpr double night = 1e-4;
  const auto angle = static_cast<float>(glm::radians(90 - std::max(elevation, 0.0)));
  const SkyModel model(angle, static_cast<float>(std::max(turbidity, clearest)));
  const double dusk = std::max(std::exp(std::min(elevation, 0.0) / dusk_degrees), night);
  const auto unit = static_cast<float>(dusk * std::numbers::pi / white_kilolux);

  LinearImage picture({width, height});
  std::array<float, width / 2> towards_sun{};
  for (int x = 0; x < width / 2; ++x) towards_sun[x] = texel_direction({width, 1}, x, 0).x * std::sin(angle);
  parallel_for(height / 2, [&](std::size_t row) {
    const int y = static_cast<int>(row);
    const Float3 ring = texel_direction({1, height}, 0, y);
    const glm::vec3 of_height = model.by_height(ring.y);
    for (int x = 0; x < width / 2; ++x) {
      picture.at(x, y) = picture.at(width - 1 - x, y) =
          unit * model.luminance(of_height, ring.x * towards_sun[x] + ring.y * std::cos(angle));
    }
  });
  paint_ground(picture, glm::vec3(sun()) * std::cos(angle));
  return picture;
}

}  // namespace raydial::inline lights
