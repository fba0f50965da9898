#include "compare/compare.hpp"

#include "support/reference.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using testing::ElementsAre;

class Compare : public testing::Test {
 protected:
  compare::Comparison against(const compare::Picture& picture) {
    return compare::compare(inspector, inspector.prepare(scene), io::RtSettings(), picture);
  }

  Scene read(const std::string& text, std::vector<std::string> settings = {}) {
    settings.insert(settings.end(), {"render.size=320x200", "render.samples=1"});
    return folder.load("a.rt", text, {settings}).scene;
  }

  TempFolder folder;
  Inspector inspector;
  // The floor's normal points down, and the last sphere lies behind a light.
  const std::string lines =
      "A 0.2 255,255,255\nC 1,4,-9 0,-0.3,1 60\nL -3,6,-4 0.7\nL 1,3,6 0.5 255,200,120\npl 0,0,0 0,-1,0 200,190,120\n"
      "sp -2,1.3,0 2.6 255,60,40\ncy 2.5,1.2,0 0.2,0.7,-0.7 2.4 2 40,90,255\nsp -5,11,-7 2.5 9,9,9";
  Scene scene = read(lines);
};

TEST_F(Compare, NeverBlamesACorrectPicture) {
  save_image(draw_reference(scene, {}, 3), folder / "smooth.jpg");
  for (const compare::Picture& picture :
       {compare::Picture{draw_reference(scene)}, compare::Picture{draw_reference(scene, {}, 3)},
        compare::load_picture(folder / "smooth.jpg")}) {
    const compare::Comparison result = against(picture);
    EXPECT_EQ(result.verdict, compare::Verdict::match);
    EXPECT_THAT(mistakes_named_by(result), testing::IsEmpty());
  }
}

class CompareOne : public Compare, public testing::WithParamInterface<std::string> {};

TEST_P(CompareOne, NamesTheMistakeAndNothingElse) {
  if (GetParam() == "channels_wrap") scene.lights[1].intensity = 1;
  const Image theirs = draw_reference(scene, {GetParam()});
  const compare::Comparison result = against({theirs});
  EXPECT_EQ(mistakes_named_by(result), Mistakes{GetParam()}) << compare::verdict(result);
  EXPECT_FALSE(result.crop);
  if (GetParam() != "shadow_acne") {
    EXPECT_GT(result.best_matching_pixels, 0.999);
  }
  if (!result.settings().empty()) {
    EXPECT_GT(share_alike(Renderer(read(lines, result.settings())).render(), theirs, 3), 0.999) << "with its settings";
  }
}

INSTANTIATE_TEST_SUITE_P(Common, CompareOne, testing::ValuesIn(common_mistakes()));
INSTANTIATE_TEST_SUITE_P(Formula, CompareOne, testing::ValuesIn(formula_mistakes()));

TEST_F(Compare, NamesSeveralMistakesAtOnce) {
  const std::vector<Mistakes> cases{{"world.handedness", "rt.cylinder_anchor"},
                                    {"specular", "render.transfer", "upside_down"},
                                    {"shadow_acne", "rt.size"},
                                    {"fov_not_halved", "ambient_not_multiplied", "light_color_ignored"}};
  for (const Mistakes& mistakes : cases) {
    EXPECT_EQ(mistakes_named_by(against({draw_reference(scene, mistakes)})), mistakes);
  }
  EXPECT_THAT(compare::verdict(against({draw_reference(scene, cases[0])})),
              testing::StartsWith("Your picture is mirrored, and your cylinders start at their base. With that, "));
}

TEST_F(Compare, FitsAnUnusualHighlight) {
  Scene theirs = scene;
  theirs.materials["default"] = {.specular = 0.35, .shininess = 10};
  EXPECT_THAT(against({draw_reference(theirs)}).settings(),
              ElementsAre("materials.default.specular=0.35", "materials.default.shininess=10"));
}

TEST_F(Compare, FitsAmountsAndGivesSettingsThatReproduceThem) {
  Scene theirs = scene;
  theirs.camera.fov = 47;
  theirs.camera.roll = 12;
  theirs.world.sky = {0.1, 0.1, 0.2};
  theirs.render.transfer = Transfer::gamma2;
  theirs.materials["default"] = {
      .ambient = 0.5, .diffuse = 0.7, .specular = 0.4, .shininess = 50, .highlight = Highlight::blinn};
  const compare::Picture picture{Renderer(theirs).render()};
  const compare::Comparison result = against(picture);
  EXPECT_THAT(compare::verdict(result), testing::HasSubstr("Blinn highlight of strength 0.4 and shininess 50"));
  for (const std::string& setting : result.settings()) apply_setting(scene, setting);
  EXPECT_NEAR(scene.camera.fov, 47, 0.05);
  EXPECT_EQ(against(picture).verdict, compare::Verdict::match) << compare::verdict(result);
}

TEST_F(Compare, FindsACameraThatWasMoved) {
  Scene theirs = scene;
  theirs.camera.position += Vec3(2.5, 0.5, 1);
  theirs.camera.yaw -= 16;
  const compare::Comparison result = against({draw_reference(theirs)});
  EXPECT_GT(result.best_matching_pixels, 0.999) << compare::verdict(result);
  for (const std::string& setting : result.settings()) apply_setting(scene, setting);
  EXPECT_LT(glm::distance(scene.camera.position, theirs.camera.position), 0.05);
}

TEST_F(Compare, FindsALightThatWasMoved) {
  Scene theirs = scene;
  theirs.lights[1].position = {-3, 3.5, -4};
  const compare::Comparison result = against({draw_reference(theirs)});
  ASSERT_EQ(result.settings().size(), 1) << compare::verdict(result);
  apply_setting(scene, result.settings()[0]);
  EXPECT_LT(glm::distance(scene.lights[1].position, theirs.lights[1].position), 0.1);
}

TEST_F(Compare, FindsAFadingLightThatWasMovedFar) {
  scene.lights.pop_back();
  for (const Vec3& place : {Vec3(0, 5, 2), Vec3(-5, 3, 1), Vec3(1, 2, 3)}) {
    Scene theirs = scene;
    theirs.lights[1].position = place;
    theirs.lights[1].intensity = 15;
    const compare::Comparison result = against({draw_reference(theirs, {"falloff"})});
    EXPECT_GT(result.best_matching_pixels, 0.99) << compare::verdict(result);
    Scene found = scene;
    for (const std::string& setting : result.settings()) apply_setting(found, setting);
    EXPECT_LT(glm::distance(found.lights[1].position, place), 0.1) << compare::verdict(result);
  }
}

/// A picture at twice its size, at `place` in a larger one that `around(x, y)` fills.
Image captured(const Image& picture, Size whole, glm::ivec2 place, const std::function<Pixel(int, int)>& around) {
  Image shot(whole);
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x) {
      const glm::ivec2 at = glm::ivec2(x, y) - place;
      const bool inside = at.x >= 0 && at.y >= 0 && at.x < 2 * picture.size.width && at.y < 2 * picture.size.height;
      shot.at(x, y) = inside ? picture.at(at.x / 2, at.y / 2) : around(x, y);
    }
  }
  return shot;
}

TEST_F(Compare, FindsThePictureInAScreenshot) {
  const auto title_bar = [](int x, int y) {
    return x / 12 % 40 == 1 && y / 12 == 1 ? Pixel{80, 90, 255} : Pixel{210, 210, 210};
  };
  const auto drop_shadow = [](int x, int y) {
    return x >= 40 && x < 680 && y >= 20 && y < 50 ? Pixel{60, 60, 60} : Pixel{.a = 70};
  };
  const auto desktop = [](int x, int y) {
    const bool is_frame = x >= 197 && x < 843 && y >= 60 && y < 493;
    return is_frame ? Pixel{70, 70, 70}
                    : Pixel{static_cast<std::uint8_t>(x / 5), 140, static_cast<std::uint8_t>(y / 3)};
  };
  const auto bars = [](int /*x*/, int /*y*/) { return Pixel(); };
  const std::vector<std::tuple<Size, glm::ivec2, std::function<Pixel(int, int)>>> cases{
      {{640, 436}, {0, 36}, title_bar},
      {{720, 500}, {40, 50}, drop_shadow},
      {{1000, 600}, {200, 90}, desktop},
      {{800, 400}, {80, 0}, bars}};
  for (const auto& [whole, place, around] : cases) {
    const compare::Comparison result =
        against({captured(draw_reference(scene, {"world.handedness"}), whole, place, around)});
    ASSERT_TRUE(result.crop) << compare::verdict(result);
    EXPECT_EQ(glm::ivec2(result.crop->x, result.crop->y), place);
    EXPECT_EQ(result.crop->size, (Size{640, 400}));
    EXPECT_EQ(mistakes_named_by(result), Mistakes{"world.handedness"});
    EXPECT_GT(result.best_matching_pixels, 0.999);
  }
  save_image(captured(draw_reference(scene), {640, 436}, {0, 36}, title_bar), folder / "shot.jpg");
  EXPECT_EQ(against(compare::load_picture(folder / "shot.jpg")).verdict, compare::Verdict::match);
}

TEST_F(Compare, SaysSoIfOnlyTheOutlinesFit) {
  Image odd = draw_reference(scene);
  for (int y = 0; y < odd.size.height; ++y) {
    for (int x = 0; x < odd.size.width; ++x) {
      for (std::uint8_t* level : {&odd.at(x, y).r, &odd.at(x, y).g, &odd.at(x, y).b}) {
        *level = static_cast<std::uint8_t>(*level * (0.7 + 0.25 * std::sin(x / 25.0)));
      }
    }
  }
  const compare::Comparison result = against({odd});
  EXPECT_THAT(mistakes_named_by(result), testing::IsEmpty());
  EXPECT_THAT(compare::verdict(result),
              testing::EndsWith("The outlines fit, but I cannot tell why the shading differs."));
  EXPECT_EQ(result.verdict, compare::Verdict::unsure);
  ASSERT_FALSE(result.leftovers.empty());
  EXPECT_EQ(result.leftovers[0].object, "plane-1");
}

TEST_F(Compare, FitsTheShadingOfACheckeredFloorBesideAMirror) {
  scene.materials["tiles"] = {.specular = 0, .checker = Checker{.color = Color(0.2), .size = 2}};
  scene.materials["mirror"] = {.specular = 0, .reflection = 0.7};
  scene.objects[0].material = "tiles";
  scene.objects[1].material = "mirror";
  Scene theirs = scene;
  theirs.render.shadows = false;
  theirs.render.samples = 1;
  theirs.camera.fov_axis = FovAxis::vertical;
  const compare::Comparison result = against({Renderer(theirs).render()});
  EXPECT_THAT(result.settings(), ElementsAre("camera.fov_axis=vertical", "render.shadows=false"));
  EXPECT_GT(result.best_matching_pixels, 0.98);
}

TEST_F(Compare, CopesWithTinyPicturesAndEmptyScenes) {
  for (const Size size : {Size{1, 1}, Size{2, 300}, Size{300, 3}, Size{12, 9}}) {
    Image white(size);
    std::ranges::fill(white.pixels, Pixel{255, 255, 255});
    EXPECT_EQ(against({white}).theirs.size, size);
  }
  const compare::Picture picture{draw_reference(scene)};
  scene.objects.clear();
  EXPECT_EQ(against(picture).verdict, compare::Verdict::unrelated);
}

TEST_F(Compare, PointsAtWhatNoConventionExplains) {
  Scene theirs = scene;
  theirs.objects[1].color *= 0.6;
  const compare::Comparison result = against({draw_reference(theirs, {"world.handedness"})});
  EXPECT_THAT(result.settings(), ElementsAre("world.handedness=right"));
  ASSERT_FALSE(result.leftovers.empty());
  EXPECT_EQ(result.leftovers[0].object, "sphere-1");
  EXPECT_EQ(result.leftovers[0].kind, "shading");
  scene.world.handedness = Handedness::right;
  EXPECT_EQ(explained(scene, result.leftovers[0].pixel).first.hit->name, "sphere-1");
}

TEST_F(Compare, CallsAnUnrelatedPictureUnrelated) {
  for (const Image& other :
       {draw_reference(read("A 0.2 255,255,255\nC 0,2,-7 0,0,1 70\nL 3,6,-4 0.7\npl 0,0,0 0,1,0 200,190,120\nsp 0,1,0 "
                            "2 255,60,40\nsp 3,3,2 1 0,255,0")),
        draw_reference(random_scene(1, false)), load_image(asset("textures/planks.png"))}) {
    EXPECT_THAT(mistakes_named_by(against({other})), ElementsAre("unrelated"));
  }
}

}  // namespace
}  // namespace raydial
