#include "animation/camera_path.hpp"
#include "placement/layout.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

Projector view_of(const Camera& camera, const World& world = {}) { return {camera, world, {200, 100}}; }

TEST(Cameras, TurnAsTheManualSays) {
  EXPECT_THAT(view_of({}).forward, near({0, 0, -1}));
  EXPECT_THAT(view_of({.yaw = 90}).forward, near({-1, 0, 0}));
  EXPECT_THAT(view_of({.pitch = 90}).forward, near({0, 1, 0}));
  EXPECT_THAT(view_of({.roll = 90}).up, near({1, 0, 0}));
  EXPECT_THAT(view_of({}, {.up = Up::z}).forward, near({0, 1, 0}));
  EXPECT_THAT(view_of({.yaw = 90}, {.up = Up::z}).forward, near({-1, 0, 0}));
  EXPECT_THAT(view_of({}, {.handedness = Handedness::left}).right, near({-1, 0, 0}));
  EXPECT_THAT(view_of({.look_at = Vec3(0, -3, 0)}).right, near({1, 0, 0}));
}

TEST(Cameras, SpanTheirFovOrExtent) {
  Scene scene{.camera = {.fov = 90}, .render = {.size = {4, 2}}};
  EXPECT_THAT(explained(scene, {3, 0}).first.ray.direction, near(glm::normalize(Vec3(1.5, 0.5, -1))));
  scene.camera = {.projection = Projection::orthographic, .fov_axis = FovAxis::horizontal, .extent = 8};
  EXPECT_THAT(explained(scene, {3, 0}).first.ray.origin, near({3, 1, 0}));
}

TEST(Rotations, AreTheSameInAllThreeForms) {
  Dice dice(3);
  for (int i = 0; i < 200; ++i) {
    const Up up = static_cast<Up>(i % 2);
    const Mat3 matrix = rotation_matrix(
        EulerAngles{dice.between(-180, 180), i < 20 ? 90 : dice.between(-90, 90), dice.between(-180, 180)}, up);
    for (const Rotation& form :
         {Rotation(to_euler(matrix, up)), Rotation(to_axis_angle(matrix)), Rotation(to_quaternion(matrix))}) {
      EXPECT_THAT(rotation_matrix(form, up) * Vec3(1, 2, 3), near(matrix * Vec3(1, 2, 3), 1e-7));
    }
  }
}

TEST(Transforms, ScaleThenRotateThenMoveThenFollowTheParent) {
  const Scene scene{
      .objects = {{.parent = "table", .position = {0, 0, 1}, .rotation = EulerAngles{90, 0, 0}, .scale = {2, 1, 1}},
                  {.shape = Shape::group,
                   .name = "table",
                   .visible = false,
                   .position = {10, 0, 0},
                   .rotation = AxisAngle{{1, 0, 0}, 90}}}};
  const placement::Placement child = placement::place_objects(scene)[0];
  EXPECT_THAT(transform_point(child.to_world, {1, 0, 0}), near({10, 1, 0}));
  EXPECT_FALSE(child.visible);
}

TEST(Transforms, StandShapesAlongZWhenThatIsUp) {
  Scene scene = looking({0.5, 0, 9}, {0.5, 0, 0});
  scene.world.up = Up::z;
  for (const auto& [object, distance] :
       {std::pair(Object{Shape::cone}, 9), {{.shape = Shape::box, .size = {2, 4, 6}}, 6}, {{Shape::plane}, 9}}) {
    scene.objects = {object};
    EXPECT_NEAR(explained(scene).first.hit->distance, distance, 1e-4);
  }
}

TEST(Paths, PassThroughTheirKeysOnTheShortArc) {
  const Scene scene{.views = {{"b", {.position = {4, 0, 0}, .yaw = -170, .fov = 40}, 2},
                              {"a", {.yaw = 170, .fov = 80}, 0},
                              {"no key", {}, {}}}};
  EXPECT_EQ(animation::frame_count(scene), 49);
  EXPECT_EQ(camera_at(scene, 2), scene.views[0].camera);
  EXPECT_THAT(camera_at(scene, 0.5).position, near({1, 0, 0}));
  EXPECT_NEAR(camera_at(scene, 0.5).yaw, 175, 1e-9);
  EXPECT_NEAR(camera_at(scene, 0.5).fov, 80 - 40 * 0.15625, 1e-9);
}

TEST(Paths, OfATurntableKeepThePivotInTheMiddle) {
  const Vec3 pivot(1, 2, 3);
  Scene scene;
  animation::make_turntable(scene, {.position = {1, 5, 7}, .look_at = pivot}, pivot);
  for (int i = 0; i <= 60; ++i) {
    const Projector view = view_of(camera_at(scene, i / 10.0));
    EXPECT_THAT(view.position + view.forward * 5.0, near(pivot, 0.01));
  }
}

}  // namespace
}  // namespace raydial
