#include "scene/light_axes.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

Light equinox_at(double time) { return {.type = LightType::daylight, .time = time, .day = 80, .latitude = 45}; }

/// A point of a white floor, on which a pole of height 1 stands at the origin. `at` is east and north.
Color floor_by_day(const Light& light, const Vec2& at, Up up = Up::y, Indirect method = Indirect::none) {
  const Vec3 point = Vec3(at.x, 0, 0) + forward_axis(up) * at.y;
  Scene scene = looking(point + up_axis(up) * 0.5 + Vec3(0.3, 0, 0), point);
  scene.world.up = up;
  scene.render.indirect = method;
  scene.render.size = {16, 16};
  scene.render.samples = method == Indirect::path ? 16 : 1;
  scene.lights = {light};
  scene.objects = {{Shape::plane},
                   {.shape = Shape::cylinder, .position = up_axis(up) * 0.5, .radius = 0.02, .height = 1}};
  return light_of(scene);
}

TEST(Daylight, CastsAPolesShadowAsASundialDoes) {
  for (const Up up : {Up::y, Up::z}) {
    Light light = equinox_at(12);
    const auto is_shaded = [&](const Vec2& at) {
      return floor_by_day(light, at, up).r < 0.5 * floor_by_day(light, {9, -9}, up).r;
    };
    EXPECT_TRUE(is_shaded({0, 0.97}));
    EXPECT_FALSE(is_shaded({0, 1.04}));
    light.north = 90;
    EXPECT_TRUE(is_shaded({-0.97, 0}));
    // On that day the tip runs from west to east, along the line that is 1 to the north.
    light = equinox_at(9);
    EXPECT_TRUE(is_shaded(Vec2(-std::sqrt(2), 1) * 0.97));
  }
}

TEST(Daylight, HasTheSunOfItsSeasonAndHemisphere) {
  EXPECT_NEAR(sun_place({.time = 12, .day = 172, .latitude = 48}).elevation, 90 - 48 + 23.44, 0.05);
  EXPECT_NEAR(sun_place({.time = 12, .day = 355, .latitude = 48}).elevation, 90 - 48 - 23.44, 0.05);
  EXPECT_GT(sun_place({.time = 0, .day = 172, .latitude = 80}).elevation, 0);
  EXPECT_LT(sun_place({.time = 12, .day = 80, .latitude = -34}).direction(Up::y).z, 0);
}

TEST(Daylight, IsWhiteAtNoonWarmInTheEveningAndDarkAtNight) {
  const Vec2 open(9, -9);
  const Color noon = floor_by_day(equinox_at(12), open);
  EXPECT_THAT(noon, near(Color(1), 0.3));
  EXPECT_THAT(floor_by_day({.type = LightType::daylight, .time = 12}, open), near(Color(1), 0.3));
  EXPECT_THAT(floor_by_day(equinox_at(12), open, Up::y, Indirect::path), near(noon, 0.03));
  const Color shade = floor_by_day(equinox_at(12), {0, 0.5});
  EXPECT_GT(shade.b, 1.3 * shade.r);
  const Color sun = floor_by_day(equinox_at(17), open) - floor_by_day(equinox_at(17), {2, 2 / 5.278});
  EXPECT_GT(sun.r, 1.5 * sun.b);
  EXPECT_LT(floor_by_day(equinox_at(23), open).b, 1e-4);
}

TEST(Daylight, IsTheBackgroundAndBrightestTowardsItsSun) {
  for (const double haze : {1, 3, 10}) {
    Light light = equinox_at(9);
    light.haze = haze;
    light.north = 30;
    const auto sky = [&](const Vec3& direction) {
      Scene scene = looking(Vec3(0), direction);
      scene.lights = {light};
      return light_of(scene).g;
    };
    const Vec3 sun = sun_place(light).direction(Up::y);
    EXPECT_GT(sky(sun), 5);
    EXPECT_GT(sky(sun + Vec3(0, 0.1, 0)), 2 * sky(sun * Vec3(-1, 1, -1)));
    EXPECT_GT(sky(sun * Vec3(-1, 1, -1)), 0.03);
  }
}

}  // namespace
}  // namespace raydial
