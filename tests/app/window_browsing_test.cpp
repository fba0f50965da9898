// The first screen, the search, folders and missing files.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

const std::string triangle_obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

TEST_F(Desktop, APhongSceneOpensOnItsSlidersAndAModelInTheStudio) {
  start();
  const Region panel = place_of("panel");
  for (const char* name :
       {"Camera/Yaw/slider", "Camera/FOV/slider", "Lights/Intensity/slider", "Material/Ambient/slider",
        "Material/Diffuse/slider", "Material/Specular/slider", "Material/Shininess/slider"}) {
    const Region slider = place_of(name);
    EXPECT_LE(slider.y + slider.size.height, panel.y + panel.size.height) << name;
  }
  folder.write("b.obj", triangle_obj);
  drop_file(display, folder / "b.obj");
  ASSERT_TRUE(eventually([&] { return shows("panel/Export…"); }));
  for (const char* page : {"Materials", "Lighting", "Camera", "Picture"}) {
    EXPECT_TRUE(shows(std::string("panel/") + page));
  }
}

TEST_F(Window, TheSearchFindsActionsSettingsChoicesAndExamples) {
  search("add tor");
  search("occlusion ind");
  search("exposure");
  slide("setting/Exposure", End::high);
  const Scene scene = saved();
  EXPECT_EQ(scene.objects.back().shape, Shape::torus);
  EXPECT_EQ(scene.render.indirect, Indirect::occlusion);
  EXPECT_GT(scene.render.exposure, 1);
  press("Escape");
  EXPECT_FALSE(shows("setting/Exposure"));

  click("Search");
  type("normals");
  click("search/1. Normals");
  EXPECT_TRUE(eventually([&] { return is_titled("01-normals"); }));
}

TEST_F(Desktop, PageDownStepsThroughAFolderAndPastABadFile) {
  fs::create_directories(folder / "parts");
  for (const char* name : {"parts/1.obj", "parts/10.obj"}) folder.write(name, triangle_obj);
  folder.write("parts/2.stl", "solid x\nfacet oops\n");
  start({"parts", "--samples", "1"});
  EXPECT_TRUE(is_titled("^1.obj .1 of 3"));
  EXPECT_TRUE(eventually([&] { return shows("folder/10.obj") && !says(" is coming"); }));
  press("Next");
  EXPECT_TRUE(eventually([&] { return shows("error"); }));
  press("Next");
  EXPECT_TRUE(eventually([&] { return is_titled("^10.obj .3 of 3") && !shows("error"); }));
  click("folder/1.obj");
  EXPECT_TRUE(eventually([&] { return is_titled("^1.obj"); }));
  press("Prior");
  EXPECT_TRUE(eventually([&] { return is_titled("^10.obj"); }));
  drop_file(display, folder / "a.toml");
  EXPECT_TRUE(eventually([&] { return is_titled("^a.toml - ") && !shows("folder"); }));
}

TEST_F(Window, ADoubleClickOnAFolderOnlyEntersIt) {
  fs::create_directories(folder / "parts");
  folder.write("parts/x.obj", triangle_obj);
  press("ctrl+o");
  wait_for_dialog();
  double_click_at(in("dialog/parts"));
  for (int i = 0; i < 2; ++i) click("dialog/x.obj");
  EXPECT_TRUE(shows("dialog")) << "two single clicks only choose a file";
  double_click_at(in("dialog/x.obj"));
  EXPECT_TRUE(eventually([&] { return is_titled("^x.obj - "); }));
}

TEST_F(Desktop, FindingOneMissingFileFindsThoseBesideIt) {
  for (const char* name : {"moved", "other"}) fs::create_directories(folder / name);
  for (const char* name : {"moved/x.obj", "moved/y.obj"}) folder.write(name, triangle_obj);
  for (const char* name : {"other/p.png", "other/q.png"}) save_image(Image({2, 2}), folder / name);
  folder.write("a.toml",
               scene_text +
                   "[[objects]]\nshape = \"model\"\nfile = \"old/x.obj\"\n"
                   "[[objects]]\nshape = \"model\"\nfile = \"old/y.obj\"\n"
                   "[materials.default]\ntexture = \"/gone/for/good/p.png\"\nbump_map = \"/gone/for/good/q.png\"\n");
  open_window({"a.toml"});
  focus();
  for (const auto& [banner, place, file] :
       {std::tuple("error", "moved", "x.obj"), std::tuple("missing", "other", "p.png")}) {
    click(std::string(banner) + "/Find it…");
    wait_for_dialog();
    for (const std::string step : {place, file, "Open"}) click("dialog/" + step);
    ASSERT_TRUE(eventually([&, name = banner] { return !shows(name); }));
  }
  const Scene scene = saved();
  EXPECT_EQ(scene.objects.at(3).file, folder / "moved/y.obj");
  EXPECT_FALSE(shows("status/warnings"));
  EXPECT_TRUE(load_scene(folder / "a.toml").warnings.empty());
}

}  // namespace
}  // namespace raydial
