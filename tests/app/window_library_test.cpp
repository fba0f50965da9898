// The library of materials, with the mouse.
#include "app/window_fixture.hpp"
#include "scene/presets.hpp"

namespace raydial {
namespace {

class LibraryWindow : public Desktop {
 protected:
  void SetUp() override {
    Desktop::SetUp();
    if (IsSkipped()) return;
    environment.push_back("XDG_DATA_HOME=" + (folder / "data").string());
    folder.write("a.toml", scene_text + "[[lights]]\ntype = \"ambient\"\n");
    start();
    click("Studio");
  }

  [[nodiscard]] bool is_blue(const Vec3& point) const {
    const Pixel seen = color_at(seen_at(point));
    return seen.b > seen.r + 30;
  }

  static constexpr Vec3 on_ball{-0.4, -0.4, 0.82};
  static constexpr Vec3 on_box{-3, -0.5, 1};
};

TEST_F(LibraryWindow, PreviewsWithoutAnEditAndDressesWhatAPresetIsDroppedOn) {
  click_at(seen_at(on_ball));
  point_at(in("Anodised aluminium"));
  EXPECT_TRUE(eventually([&] { return is_blue(on_ball); }));
  point_at(in("picture", empty_corner));
  EXPECT_TRUE(eventually([&] { return !is_blue(on_ball); }));

  pull(in("Anodised aluminium"), seen_at(on_box) - in("Anodised aluminium"));
  EXPECT_TRUE(eventually([&] { return is_blue(on_box); }));
  act("mouseup 1");
  settle();
  const Scene scene = saved();
  EXPECT_EQ(scene.objects[0].material, "");
  EXPECT_TRUE(scene.materials.at(scene.objects[1].material) == find_preset("anodised-aluminium")->material);
}

TEST_F(LibraryWindow, MakesAMaterialOfMapsAndKeepsItAsTheUsersOwn) {
  Image blue({2, 2});
  blue.pixels.assign(4, {.b = 255});
  fs::create_directory(folder / "tile");
  save_image(blue, folder / "tile/tile_diff_1k.png");
  click_at(seen_at(on_box));
  click("From maps…");
  wait_for_dialog();
  act("type tile/tile_diff_1k.png");
  press("Return");
  EXPECT_TRUE(eventually([&] { return is_blue(on_box); }));
  click("Add yours…");
  press("Return");
  EXPECT_TRUE(eventually([&] { return fs::exists(folder / "data/raydial/materials/tile/tile_diff_1k.png"); }));

  click_at(seen_at(on_ball));
  click("Library/Tile");
  const Scene scene = saved();
  EXPECT_EQ(scene.materials.at(scene.objects[0].material).texture, folder / "textures/tile_diff_1k.png");
}

}  // namespace
}  // namespace raydial
