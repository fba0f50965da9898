// The Compare tab: the student's loop, and the exercises.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Window, TheCompareTabJudgesAPictureAgainWhenItIsWrittenAndExplainsItsPixels) {
  Scene scene = load_scene(folder / "a.toml").scene;
  const Size size{160, 90};
  save_image(fresh(scene, size), folder / "mine.png");
  drop_file(display, folder / "mine.png");
  ASSERT_TRUE(eventually([&] { return shows("panel/Wipe"); }));
  EXPECT_FALSE(shows("Draw it my way"));
  click("panel/Wipe");
  click("picture");
  EXPECT_TRUE(eventually([&] { return says("Pixel 80,45") && shows("panel/Yours"); }));
  click("panel/Difference");
  EXPECT_FALSE(shows("picture/Yours"));

  scene.render.transfer = Transfer::linear;
  save_image(fresh(scene, size), folder / "mine.png");
  ASSERT_TRUE(eventually([&] { return shows("Draw it my way"); }));
  click("Draw it my way");
  ASSERT_TRUE(eventually([&] { return shows("panel/Wipe") && !shows("Draw it my way"); }));
  click("panel/Close");
  EXPECT_TRUE(shows("Choose a picture…"));
  EXPECT_EQ(saved().render.transfer, Transfer::linear);
}

TEST_F(Desktop, ASceneAndAPictureAreJudgedAgainWheneverEitherIsSaved) {
  const Size size{160, 90};
  const Image right = fresh(load_scene(folder / "a.toml").scene, size);
  folder.write("a.toml", "version = 1\n[camera\n");
  open_window({"mine.bmp", "a.toml"});
  ASSERT_TRUE(eventually([&] { return shows("error"); }));
  folder.write("a.toml", scene_text);
  ASSERT_TRUE(eventually([&] { return says("not there yet"); }));
  EXPECT_TRUE(is_titled("^a.toml - Raydial$"));

  save_image(right, folder / "whole.bmp");
  folder.write("mine.bmp", platform::read_bytes(folder / "whole.bmp").substr(0, 9000));
  ASSERT_TRUE(eventually([&] { return says("cut short"); }));
  fs::rename(folder / "whole.bmp", folder / "mine.bmp");
  ASSERT_TRUE(eventually([&] { return shows("panel/Right") && !says("cut short"); }));
  EXPECT_FALSE(shows("error"));
  for (const char* name : {"Yours picture", "Raydial's picture"}) {
    EXPECT_TRUE(eventually([&] { return color_at(in(name)).r > 2 * color_at(in(name)).g; })) << name;
  }

  folder.write("a.toml", scene_text + "[world]\nhandedness = \"left\"\n");
  EXPECT_TRUE(eventually([&] { return shows("panel/Right, by other conventions") && says("mirrored"); }));
  folder.write("a.toml", scene_text);
  EXPECT_TRUE(eventually([&] { return shows("panel/Right"); }));
}

TEST_F(Window, AnExerciseTakesGuessesUntilTheMistakeIsNamed) {
  search("name the mistake");
  ASSERT_TRUE(eventually([&] { return shows("choice 3") && shows("picture/As it should be"); }));
  int guesses = 0;
  while (guesses < 4 && !shows("That is it.")) {
    EXPECT_FALSE(shows("Next exercise"));
    click(fmt::format("choice {}", ++guesses));
    EXPECT_NE(shows("That is it."), shows("Not that one."));
    EXPECT_EQ(says("picture/If "), shows("Not that one."));
  }
  EXPECT_TRUE(says(guesses == 1 ? "1 of 1 at the first try" : "0 of 1 at the first try"));
  click("Next exercise");
  EXPECT_TRUE(eventually([&] { return shows("choice 3") && shows("Skip"); }));
  EXPECT_FALSE(shows("That is it."));

  click("The open scene");
  EXPECT_TRUE(eventually([&] { return shows("choice 3"); }));
  press("Escape");
  EXPECT_TRUE(shows("Choose a picture…"));
  EXPECT_FALSE(shows("picture/As it should be"));
}

}  // namespace
}  // namespace raydial
