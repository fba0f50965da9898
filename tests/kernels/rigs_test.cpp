#include "placement/rigs.hpp"
#include "scene/light_axes.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

TEST(Rigs, LightASubjectAlikeAtAnySizeAndWithEitherAxisUp) {
  for (const placement::LightingRig& rig : placement::lighting_rigs()) {
    SCOPED_TRACE(rig.name);
    const auto lit = [&](double size, Up up) {
      Scene scene = looking(from_y_up(up) * Vec3(3, 2, 5) * size, Vec3(0));
      scene.world.up = up;
      scene.render.shadows = false;
      scene.objects = {{.radius = size}};
      apply_setting(scene, "rig=" + std::string(rig.name));
      return light_of(scene).g;
    };
    EXPECT_THAT(lit(1, Up::y), testing::AllOf(testing::Gt(0.2), testing::Lt(1.4)));
    EXPECT_NEAR(lit(250, Up::z), lit(1, Up::y), 0.01);
  }
  Scene scene;
  EXPECT_THROW(apply_setting(scene, "rig=disco"), UsageError);
}

/// Six by six and three high inside, with one window, which is in the wall at `side` along X.
Scene room_with_window(double side) {
  Scene room{.camera = {.position = {0, 1.5, 2.5}, .look_at = Vec3(0, 1, -3), .fov = 70},
             .render = {.size = {32, 18}, .indirect = Indirect::path}};
  const auto wall = [&](const Vec3& position, const Vec3& size) {
    room.objects.push_back({.shape = Shape::box, .position = position, .size = size});
  };
  for (const double end : {-1.0, 1.0}) {
    wall({0, 1.5 + 1.6 * end, 0}, {6.4, 0.2, 6.4});
    wall({0, 1.5, 3.1 * end}, {6.4, 3, 0.2});
    wall({3.1 * side, 1.5, 2 * end}, {0.2, 3, 2});
  }
  wall({-3.1 * side, 1.5, 0}, {0.2, 3, 6});
  wall({3.1 * side, 0.5, 0}, {0.2, 1, 2});
  return room;
}

TEST(Rigs, KeepTheirLightsWithinARoom) {
  const Bounds inside{{-3, 0, -3}, {3, 3, 3}};
  for (const placement::LightingRig& rig : placement::lighting_rigs()) {
    SCOPED_TRACE(rig.name);
    Scene room = room_with_window(1);
    apply_setting(room, "rig=" + std::string(rig.name));
    EXPECT_TRUE(room.render.auto_exposure);
    for (const Light& light : room.lights) {
      if (light.type != LightType::area) continue;
      for (const Vec2& corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
        EXPECT_TRUE(inside.holds(light.position + area_axes(light, Up::y) * Vec3(corner * light.size / 2.0, 0)));
      }
    }
  }
}

TEST(Rigs, TurnTheSunToARoomsWindow) {
  for (const double side : {-1.0, 1.0}) {
    for (const char* setting : {"rig=daylight", "rig=evening"}) {
      Scene room = room_with_window(side);
      apply_setting(room, setting);
      const Vec3 to_sun = sun_place(room.lights.at(0)).direction(Up::y);
      EXPECT_GT(side * to_sun.x, std::abs(to_sun.z) / 2) << setting;
    }
  }
}

TEST(Rigs, AreWornAsLooksInARoom) {
  Scene room = room_with_window(1);
  room.looks = {{.name = "day", .set = {"rig=daylight"}}};
  apply_setting(room, "look=day");
  EXPECT_EQ(room.lights.at(0).type, LightType::daylight);
}

}  // namespace
}  // namespace raydial
