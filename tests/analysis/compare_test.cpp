#include "analysis/compare.hpp"

#include "support/reference.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using testing::ElementsAre;

class Compare : public testing::Test {
 protected:
  Comparison against(const Picture& picture) {
    return compare(engine, prepare_on(engine, scene), RtSettings(), picture);
  }

  TempFolder folder;
  Engine engine;
  Scene scene =
      folder
          .load("a.rt",
                "A 0.2 255,255,255\nC 1,4,-9 0,-0.3,1 60\nL -3,6,-4 0.5\nL 1,3,6 0.3\npl 0,0,0 0,1,0 200,190,120\nsp "
                "-2,1,0 2 255,60,40\n"
                "cy 2.5,1.2,0 0.2,0.7,-0.7 2 2 40,90,255\nsp -5,11,-7 2.5 9,9,9",
                {{"render.size=320x200"}})
          .scene;
};

TEST_F(Compare, NeverBlamesACorrectPicture) {
  save_image(draw_reference(scene, {}, 3), folder / "smooth.jpg");
  for (const Picture& picture :
       {Picture{draw_reference(scene)}, Picture{draw_reference(scene, {}, 3)}, load_picture(folder / "smooth.jpg")}) {
    const Comparison result = against(picture);
    EXPECT_TRUE(result.match);
    EXPECT_THAT(mistakes_named_by(result), testing::IsEmpty());
  }
}

TEST_F(Compare, NamesEachMistakeAloneAndWithOthers) {
  std::vector<Mistakes> cases{{"world.handedness", "rt.cylinder_anchor"},
                              {"specular", "render.transfer", "upside_down"},
                              {"shadow_acne", "rt.size"}};
  for (const std::string& mistake : all_mistakes()) cases.push_back({mistake});
  for (const Mistakes& mistakes : cases) {
    EXPECT_EQ(mistakes_named_by(against({draw_reference(scene, mistakes)})), mistakes);
  }
  EXPECT_THAT(verdict(against({draw_reference(scene, cases[0])})),
              testing::StartsWith("Your picture is mirrored, and your cylinders start at their base. With that, "));
}

TEST_F(Compare, FitsAnUnusualHighlight) {
  Scene theirs = scene;
  theirs.materials["default"] = {.specular = 0.35, .shininess = 10};
  EXPECT_THAT(against({draw_reference(theirs)}).settings(),
              ElementsAre("materials.default.specular=0.35", "materials.default.shininess=10"));
}

TEST_F(Compare, PointsAtWhatNoConventionExplains) {
  Scene theirs = scene;
  theirs.objects[1].color *= 0.6;
  const Comparison result = against({draw_reference(theirs, {"world.handedness"})});
  EXPECT_THAT(result.settings(), ElementsAre("world.handedness=right"));
  ASSERT_FALSE(result.leftovers.empty());
  EXPECT_EQ(result.leftovers[0].object, "sphere-1");
  EXPECT_EQ(result.leftovers[0].kind, "shading");
  scene.world.handedness = Handedness::right;
  EXPECT_EQ(explained(scene, result.leftovers[0].pixel).first.hit->name, "sphere-1");
}

TEST_F(Compare, CallsAnUnrelatedPictureUnrelated) {
  for (const Image& other :
       {draw_reference(random_scene(1, false)), load_image(asset("textures/planks.png")), Image({64, 64})}) {
    EXPECT_THAT(mistakes_named_by(against({other})), ElementsAre("unrelated"));
  }
}

}  // namespace
}  // namespace raydial
