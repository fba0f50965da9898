// Finishing, looks and a set of pictures, with the mouse.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

TEST_F(Desktop, MakesLooksAndExportsEachFromEveryView) {
  folder.write("a.toml", scene_text + "[[views]]\nname = \"near\"\n[[views]]\nname = \"far\"\nposition = [0, 0, 9]\n");
  start({"a.toml", "--size", "32x18"});
  click("Studio");
  click("Picture");
  slide("Finishing/Contrast", End::low);
  click("New look");
  slide("Finishing/Contrast", End::high);
  click("New look");
  click_at(in("Looks/Remove", {-1, 0.5}));  // The name lies to its left.
  press("ctrl+a h a r d Return");
  click("Look/look");
  const Scene scene = saved();
  EXPECT_EQ(scene.render.contrast, 0.5);
  EXPECT_THAT(scene.looks,
              testing::ElementsAre(Look{"look", {"render.contrast=0.5"}}, Look{"hard", {"render.contrast=2"}}));

  const auto export_set = [&](bool chooses) {
    act("key ctrl+e");
    wait_for_dialog();
    if (chooses) click("In every/Look");
    if (chooses) click("In every/View");
    click("dialog/Export…");
  };
  export_set(true);
  ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / "a-hard-far.png"); }));
  Scene far = load_scene(folder / "a.toml", {.settings = {"view=far", "look=hard"}}).scene;
  EXPECT_EQ(load_image(folder / "a-hard-far.png"), fresh(far, {32, 18}));
  EXPECT_TRUE(eventually([&] { return says("Exported 4 pictures"); }));

  fs::remove(folder / "a-hard-near.png");
  folder.write("a-look-near.png", "earlier");
  export_set(false);
  settle();
  press("Return");
  click("Draw the rest");
  EXPECT_TRUE(eventually([&] { return fs::exists(folder / "a-hard-near.png"); }));
  EXPECT_EQ(platform::read_bytes(folder / "a-look-near.png"), "earlier");
}

}  // namespace
}  // namespace raydial
