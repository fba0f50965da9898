// Each tool.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Window, TheMoveToolKeepsToItsAxisAndEscTakesADragBack) {
  click("picture");
  const glm::ivec2 arm = in("x handle") - in("middle handle");
  pull(in("y handle"), {0, -50});
  press("Escape");
  act("mouseup 1");
  settle();
  EXPECT_FALSE(says("Unsaved edits"));
  drag(in("x handle"), arm + glm::ivec2(0, 30));
  const double pixel = 2 * 6 * std::tan(glm::radians(30.0)) / 672;
  EXPECT_THAT(saved().objects[0].position, near({arm.x * pixel, 0, 0}, 0.02));
}

TEST_F(Window, TheTurnToolTurnsAsFarAsTheMouseGoesRound) {
  click("picture");
  click("tools/Turn");
  const glm::ivec2 spoke = in("z handle") - in("picture");
  drag(in("z handle"), glm::ivec2(spoke.y, -spoke.x) - spoke);
  EXPECT_THAT(rotation_matrix(saved().objects[0].rotation, Up::y) * Vec3(1, 0, 0), near({0, 1, 0}, 0.03));
}

TEST_F(Window, TheScaleToolStretchesOneAxisOrAll) {
  click("picture");
  press("t");
  const int arm = in("x handle").x - in("middle handle").x;
  drag(in("x handle"), {arm, 0});
  EXPECT_THAT(saved().objects[0].scale, near({2, 1, 1}, 0.03));
  drag(in("middle handle"), {-arm, 0});
  EXPECT_THAT(saved().objects[0].scale, near({1, 0.5, 0.5}, 0.03));
}

TEST_F(Window, TheRulerSnapsToCornersAndGivesWayOnEsc) {
  press("u");
  click_at(seen_at({-2, 1, 1}) + glm::ivec2(-2, 2));
  click_at(seen_at({-2, -1, 1}) + glm::ivec2(-2, -2));
  point_at(in("picture", empty_corner));
  EXPECT_TRUE(eventually([&] { return shows("Measure/Distance/2"); }));
  EXPECT_FALSE(says("is selected"));
  press("Escape");
  click("picture");
  EXPECT_TRUE(says("is selected") && !shows("Measure/Distance/2"));
}

TEST_F(Window, TheFocusToolTakesOneClickAndIsAnEdit) {
  choose({"Inspect", "Click to focus"});
  click_at(seen_at({0, 0.6, 0.8}));
  EXPECT_TRUE(says("Unsaved edits") && !says("is selected"));
  click("picture");
  EXPECT_TRUE(says("is selected"));
  EXPECT_NEAR(saved().camera.focus, 5.2, 0.02);
}

TEST_F(Window, TheExplainToolFollowsTheMouseUntilAClickPinsIt) {
  const glm::ivec2 corner = in("picture", Vec2(0));
  press("i");
  point_at(corner + 100);
  EXPECT_TRUE(eventually([&] { return says("Pixel 100,100"); }));
  click_at(corner + 200);
  point_at(corner + 300);
  settle();
  EXPECT_TRUE(eventually([&] { return says("Pixel 200,200"); }));
}

}  // namespace
}  // namespace raydial
