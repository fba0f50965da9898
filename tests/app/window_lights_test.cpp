#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Window, ARigIsChosenByItsThumbnailAndAHighlightByAClick) {
  click("Studio");
  click("Lighting");
  click("Two soft");
  const Scene rigged = saved();
  ASSERT_EQ(rigged.lights.size(), 3);
  EXPECT_EQ(rigged.lights[0].type, LightType::area);

  click("Put a highlight here");
  const Vec3 point = glm::normalize(Vec3(0.4, 0.3, 1));
  click_at(seen_at(point));
  const Vec3 mirrored = glm::reflect(glm::normalize(point - rigged.camera.position), point);
  EXPECT_THAT(-saved().lights[0].direction, near(mirrored, 0.05));
}

TEST_F(Desktop, AnAreaLightIsSizedAndAimedByItsDots) {
  folder.write("a.toml", scene_text + "[[lights]]\ntype = \"area\"\nposition = [-1, 2.2, 0]\nsize = [3, 1]\n");
  start();
  click("light 1");
  drag(in("width handle"), seen_at({1.25, 2.2, 0}) - seen_at({0.5, 2.2, 0}));
  drag(in("aim handle"), seen_at({0, 0, 1}) - in("aim handle"));
  const Light light = saved().lights.at(1);
  EXPECT_NEAR(light.size.x, 4.5, 0.1);
  EXPECT_THAT(light.direction, near(glm::normalize(Vec3(0, 0, 1) - light.position), 0.02));
}

}  // namespace
}  // namespace raydial
