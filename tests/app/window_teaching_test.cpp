// The examples, a scene from nothing, the terms of the light, and the camera from outside.
#include "app/window_fixture.hpp"
#include "placement/layout.hpp"

namespace raydial {
namespace {

TEST_F(Desktop, StepsThroughTheExamplesFromAnyNameOfTheFirst) {
  start({asset("welcome.toml")});
  act("key n");
  ASSERT_TRUE(eventually([&] { return is_titled("00-sunlit-room"); }));
  act("key b");
  EXPECT_TRUE(eventually([&] { return is_titled("welcome"); }));
}

TEST_F(Desktop, StepsThroughTheScenesOfABook) {
  start({asset("books/challenge/02-shadows.toml")});
  act("key n");
  EXPECT_TRUE(eventually([&] { return is_titled("03-planes"); }));
}

TEST_F(Window, AddsADifferenceWithTwoOperands) {
  choose({"Add", "Difference"});
  act("key ctrl+s");
  ASSERT_TRUE(eventually([&] { return load_scene(folder / "a.toml").scene.objects.size() == 5; }));
  const Scene scene = load_scene(folder / "a.toml").scene;
  EXPECT_EQ(scene.objects[2].shape, Shape::difference);
  EXPECT_EQ(placement::place_objects(scene)[4].solid, 2);
  EXPECT_NE(scene.objects[3].material, scene.objects[4].material);
}

TEST_F(Window, SubtractsTheSelectionFromAnotherSolidAndOutlinesWhatIsGone) {
  click("picture");
  choose({"Edit", "Subtract from", "box-1"});
  const Scene scene = saved();
  ASSERT_EQ(scene.objects.size(), 3);
  EXPECT_EQ(scene.objects[0].shape, Shape::box);
  EXPECT_EQ(scene.objects[2].shape, Shape::difference);
  EXPECT_EQ(placement::place_objects(scene)[1].solid, 2);
  const glm::ivec2 edge = seen_at({-1, 0, 1 / 6.0});
  const glm::ivec2 inside = seen_at({-0.4, 0.3, 0});
  const auto is_outlined = [&] {
    const Image shown = screen();
    const Image left_edge = part_of(shown, {edge.x - 6, edge.y - 5, {12, 10}});
    return shown.at(inside.x, inside.y) == Pixel{} && std::ranges::count(left_edge.pixels, Pixel{60, 170, 255}) > 0;
  };
  EXPECT_TRUE(eventually(is_outlined));
}

TEST_F(Window, BuildsALitSceneOfThreeColouredShapesWithTheMouseAlone) {
  choose({"File", "New"});
  ASSERT_TRUE(eventually([&] { return is_titled("untitled"); }));
  for (const char* shape : {"Sphere", "Box", "Cone"}) choose({"Add", shape});
  act("key ctrl+s");
  ASSERT_TRUE(press_until("Return", [&] { return fs::exists(folder / "untitled.toml"); }));
  const Scene scene = load_scene(folder / "untitled.toml").scene;
  const std::vector<placement::Placement> placed = placement::place_objects(scene);
  const Projector view(scene.camera, scene.world, {920, 672});
  ASSERT_EQ(placed.size(), 4);
  for (std::size_t i = 1; i < 4; ++i) {
    const Bounds& own = placed[i].bounds;
    const Bounds& other = placed[i % 3 + 1].bounds;
    const Color color = scene.materials.at(scene.objects[i].material).color;
    EXPECT_NEAR(own.low.y, 0, 1e-6);
    EXPECT_TRUE(glm::any(glm::greaterThan(own.low, other.high)) || glm::any(glm::greaterThan(other.low, own.high)));
    EXPECT_NE(color, scene.materials.at(scene.objects[i % 3 + 1].material).color);
    const glm::ivec2 pixel = view.project(own.center()).value_or(Vec2(0));
    Scene sized = scene;
    sized.render.size = {920, 672};
    const inspect::RayExplanation seen = explained(sized, pixel).first;
    EXPECT_EQ(seen.hit.value().object, i);
    EXPECT_GT(glm::length(seen.color), 0.15);
  }
}

TEST_F(Desktop, ShowsTheTermsSideBySideOrAloneAndForOneLight) {
  folder.write("a.toml",
               scene_text + "[[lights]]\nposition = [-2, 2, 4]\n[[lights]]\ntype = \"ambient\"\nintensity = 0.1\n");
  start();
  Scene scene = load_scene(folder / "a.toml").scene;
  act("key l");
  const Image sheet = screenshot();
  const Size size{sheet.size.width / 2, sheet.size.height / 2};
  int index = 0;
  for (const RenderView view : {RenderView::ambient, RenderView::diffuse, RenderView::specular, RenderView::shaded}) {
    scene.render.view = view;
    EXPECT_EQ(part_of(sheet, {index % 2 * size.width, index / 2 * size.height, size}), fresh(scene, size)) << index;
    ++index;
  }
  for (const char* name : {"terms/Diffuse", "terms/list", "terms/Only point-2"}) click(name);
  scene.render.view = RenderView::diffuse;
  scene.lights.erase(scene.lights.begin());
  const Image alone = screenshot();
  EXPECT_EQ(alone, fresh(scene, alone.size));
  EXPECT_EQ(saved().render.view, RenderView::shaded) << "nothing is edited";
}

TEST_F(Desktop, FromOutsideThePixelsFillWithTheCamerasOwnColours) {
  folder.write("a.toml", scene_text + "[world]\nsky = [0, 0, 1]\n");
  start({"a.toml", "--set", "render.indirect=path"});
  act("key o");
  const Region grid = place_of("pixels");
  const auto cell = [&](const Image& shown, int x, int y) {
    const int side = grid.size.width / 16;
    return shown.at(grid.x + side * x + side / 2, grid.y + side * y + side / 2);
  };
  const auto shows_grid_of = [&](Scene scene) {
    scene.render.indirect = Indirect::none;
    const Image wanted = fresh(scene, {16, 9});
    return eventually([&] {
      Image got(wanted.size);
      const Image shown = screen();
      for (int i = 0; i < 16 * 9; ++i) got.pixels[i] = cell(shown, i % 16, i / 16);
      return got == wanted;
    });
  };
  const Scene scene = load_scene(folder / "a.toml").scene;
  const Pixel middle = fresh(scene, {16, 9}).at(8, 4);
  settle();
  EXPECT_NE(cell(screen(), 8, 4), middle);
  ASSERT_TRUE(eventually([&] {
    act("key Return");
    return cell(screen(), 8, 4) == middle;
  }));
  click("tour/Clear");
  EXPECT_TRUE(eventually([&] { return cell(screen(), 8, 4) != middle; }));
  orbit();
  EXPECT_EQ(saved_with_view().camera, scene.camera) << "the mouse moves only the outside viewpoint";
  act("key space");
  EXPECT_TRUE(eventually([&] { return cell(screen(), 0, 0) == Pixel{255, 0, 0}; }));
  click("tour/Fill");
  drag(in("Yaw/slider"), {7, 0});
  const Scene turned = saved();
  EXPECT_NE(turned.camera.yaw, 0);
  EXPECT_TRUE(shows_grid_of(turned));
}

}  // namespace
}  // namespace raydial
