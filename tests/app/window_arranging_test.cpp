// Walking in a room, handling several objects, and the camera's lens and frame.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Desktop, ARoomOpensReadyToWalk) {
  folder.write("a.toml",
               "version = 1\ncamera = { position = [0, 1.5, 2], pitch = -15 }\nrender.samples = 1\n"
               "objects = [{ shape = \"box\", position = [0, 1.4, 0], size = [6, 2.8, 6] }]\n");
  start();
  ASSERT_TRUE(eventually([&] { return says("Orbit"); }));
  const glm::ivec2 spot = seen_at({0.5, 0, -1});
  // Keeping the view would end a glide, so this waits until frames are drawn that ask for no new picture.
  const auto resting_place = [&] {
    const auto newest_request = [&] {
      settle();
      const std::string lines = log();
      const auto words = split(trim(lines), ' ');
      return std::pair(std::string(words[words.size() - 2]), std::string(words.back()));
    };
    EXPECT_TRUE(eventually([&] { return newest_request() == newest_request(); }));
    return saved_with_view().camera.position;
  };
  double_click_at(spot);
  ASSERT_THAT(resting_place(), near({0.5, 1.5, -1}, 0.1));
  EXPECT_FALSE(says("is selected"));
  act("click --repeat 12 --delay 10 4");
  EXPECT_THAT(resting_place(), near({0.5, 1.5, -2.8}, 0.1)) << "the wall stops it";
  orbit();
  EXPECT_THAT(saved_with_view().camera.position, near({0.5, 1.5, -2.8}, 0.1)) << "a drag only looks around";
}

TEST_F(Window, SeveralAreMovedTurnedAndScaledAsOne) {
  EXPECT_FALSE(says("Orbit")) << "this is no room";
  click("picture");
  act("keydown ctrl");
  click_at(seen_at({-2.5, 0, 1}));
  act("keyup ctrl");
  drag(in("y handle"), {0, -40});
  const Scene moved = saved();
  EXPECT_GT(moved.objects[0].position.y, 0.2);
  EXPECT_EQ(moved.objects[1].position, moved.objects[0].position - Vec3(3, 0, 0));
  const Vec3 middle = (moved.objects[0].position + moved.objects[1].position) / 2.0;

  press("r");
  drag(in("z handle"), {-60, -40});
  press("t");
  drag(in("middle handle"), {-40, 0});
  const Scene changed = saved();
  const Object& ball = changed.objects[0];
  EXPECT_LT(ball.scale.x, 0.9);
  EXPECT_NE(ball.rotation, Rotation());
  EXPECT_EQ(ball.rotation, changed.objects[1].rotation);
  EXPECT_THAT(transform_point(local_matrix(ball, Up::y), {-3, 0, 0}), near(changed.objects[1].position));
  EXPECT_THAT((ball.position + changed.objects[1].position) / 2.0, near(middle, 0.3));
  press("ctrl+z ctrl+z");
  EXPECT_EQ(saved().objects, moved.objects);
  press("Delete");
  EXPECT_THAT(saved().objects, testing::IsEmpty());
}

TEST_F(Window, TheFrameShowsJustWhatAnExportWillThroughALensInMillimetres) {
  type_in("FOV/1", "1 2");
  press("8");
  const Scene scene = saved();
  EXPECT_NEAR(scene.camera.fov, 90, 1e-9);
  const Image shown = screenshot();
  EXPECT_NEAR(static_cast<double>(shown.size.width) / shown.size.height, 16 / 9.0, 0.005);
  EXPECT_EQ(shown, fresh(scene, shown.size));
}

}  // namespace
}  // namespace raydial
