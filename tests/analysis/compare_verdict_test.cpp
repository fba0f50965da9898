// What `compare` says of pictures that are nearly right, and when it holds back from naming a bug.
#include "compare/compare.hpp"
#include "support/reference.hpp"
#include "support/scenes.hpp"
#include "support/weekend.hpp"

namespace raydial {
namespace {

using compare::Comparison;
using compare::Verdict;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> words_of(const Comparison& result) {
  std::vector<std::string> words;
  for (const compare::Finding& finding : result.findings) words.push_back(finding.words);
  return words;
}

class CompareParts : public testing::Test {
 protected:
  Scene read(const std::string& text) {
    return folder.load("a.rt", text, {{"render.size=320x200", "render.samples=1"}}).scene;
  }

  Comparison against(const Image& picture) {
    return compare::compare(inspector, inspector.prepare(scene), io::RtSettings(), {picture});
  }

  Comparison against_jpeg(const Image& picture) {
    save_image(picture, folder / "a.jpg");
    return compare::compare(inspector, inspector.prepare(scene), io::RtSettings(),
                            compare::load_picture(folder / "a.jpg"));
  }

  void expect_lack(const Image& picture, const std::string& words, const Image& right) {
    for (const Comparison& result : {against(picture), against_jpeg(picture)}) {
      EXPECT_GT(result.matching_pixels, 0.99) << "the share of pixels alone would pass it";
      EXPECT_EQ(result.verdict, Verdict::bug) << compare::verdict(result);
      EXPECT_THAT(words_of(result), ElementsAre("your picture lacks " + words));
    }
    EXPECT_EQ(against_jpeg(right).verdict, Verdict::match);
  }

  static Image drawn(const Scene& scene) { return Renderer(scene).render(); }

  TempFolder folder;
  Inspector inspector;
  const std::string lines =
      "A 0.2 255,255,255\nC 0,4,-9 0,-0.3,1 60\nL -3,7,-4 0.7\npl 0,0,0 0,1,0 200,190,120\n"
      "sp -2,1.3,0 2.6 255,60,40\nsp 2.5,1.2,0 2.4 40,90,255\nsp 0,0.6,-2 0.35 40,220,90\n";
  Scene scene = read(lines);
};

TEST_F(CompareParts, NamesASmallSphereThatIsMissing) {
  Scene theirs = scene;
  theirs.objects.pop_back();
  const Image picture = draw_reference(theirs, {}, 2);
  expect_lack(picture, "sphere-3 (line 7)", draw_reference(scene, {}, 2));
  const Comparison mirrored = against(draw_reference(theirs, {"world.handedness"}));
  EXPECT_THAT(words_of(mirrored), ElementsAre("your picture is mirrored", HasSubstr("lacks sphere-3")));
  EXPECT_GT(share_alike(mirrored.fitted, mirrored.theirs, 3), 0.9995);
  EXPECT_LT(share_alike(mirrored.ours, mirrored.theirs, 3), 0.9);
}

TEST_F(CompareParts, NamesOneShadowThatIsMissing) {
  Scene without = scene;
  without.objects.pop_back();
  const Image right = draw_reference(scene);
  Image picture = draw_reference(without);
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    if (right.pixels[i].g > right.pixels[i].r) picture.pixels[i] = right.pixels[i];
  }
  expect_lack(picture, "the shadow of sphere-3 (line 7) on plane-1 (line 4)", right);
}

TEST_F(CompareParts, TellsOneMissingHighlightFromHavingNone) {
  scene.materials["glossy"] = {.specular = 0.6, .shininess = 40};
  Scene theirs = scene;
  scene.objects[1].material = scene.objects[2].material = theirs.objects[1].material = "glossy";
  expect_lack(drawn(theirs), "a highlight on sphere-2 (line 6)", drawn(scene));

  theirs.objects[1].material.clear();
  const Comparison matte = against(drawn(theirs));
  EXPECT_EQ(matte.verdict, Verdict::convention);
  ASSERT_THAT(words_of(matte), ElementsAre("your surfaces have no highlight"));
  EXPECT_THAT(matte.findings[0].hint, HasSubstr("mandatory"));
}

TEST_F(CompareParts, NamesAReflectionThatIsMissing) {
  scene.objects[3].radius = 0.4;
  const Image picture = drawn(scene);
  scene.materials["mirror"] = {.specular = 0, .reflection = 0.5};
  scene.objects[3].material = "mirror";
  expect_lack(picture, "a reflection in sphere-3 (line 7)", drawn(scene));
}

TEST_F(CompareParts, PointsAtASmallThingThatDiffersForNoKnownCause) {
  Scene theirs = scene;
  theirs.objects[3].color = {0.9, 0.2, 0.9};
  const Comparison result = against(draw_reference(theirs));
  EXPECT_EQ(result.verdict, Verdict::unsure);
  EXPECT_THAT(words_of(result), testing::IsEmpty());
  EXPECT_THAT(compare::verdict(result), testing::AllOf(HasSubstr("I cannot tell"), HasSubstr("sphere-3 (line 7)")));
}

TEST_F(CompareParts, CallsABlankPictureBlank) {
  Image picture({320, 200});
  EXPECT_THAT(words_of(against(picture)), ElementsAre("your picture is black all over"));
  scene = load_scene(asset("books/weekend/03-diffuse.toml")).scene;
  EXPECT_THAT(against(Image({80, 45})).faults(), ElementsAre("blank_picture"));
  std::ranges::fill(picture.pixels, Pixel{.r = 255});
  EXPECT_THAT(words_of(against(picture)), ElementsAre("your picture is the colour 255,0,0 all over"));
}

TEST_F(CompareParts, FindsASmallBallMissingThroughTheNoise) {
  const Scene theirs = scene = load_scene(asset("books/weekend/03-diffuse.toml"), {{"render.size=160x90"}}).scene;
  Object& small = scene.objects.emplace_back(theirs.objects[0]);
  small.name = "small";
  small.position = {1.2, 0.5, -1.5};
  small.radius = 0.09;
  small.line = {};
  const auto judged = [&](const Scene& of) {
    return compare::compare(inspector, inspector.prepare(scene), {}, {draw_weekend(of, {.samples = 10})});
  };
  EXPECT_THAT(words_of(judged(theirs)), ElementsAre("your picture lacks small"));
  EXPECT_EQ(judged(scene).verdict, Verdict::match);
}

class CompareBlame : public CompareParts {};

TEST_F(CompareBlame, APictureThatDiffersByConventionsIsCorrect) {
  scene.lights[1].color = {1, 0.7, 0.4};
  const Comparison result = against(draw_reference(scene, {"camera.fov_axis", "light_color_ignored", "specular"}));
  EXPECT_EQ(result.verdict, Verdict::convention) << compare::verdict(result);
  EXPECT_TRUE(result.correct());
  EXPECT_THAT(result.faults(), testing::IsEmpty());
}

TEST_F(CompareBlame, DoubtsABugThatAConventionWouldDrawAlike) {
  Scene theirs = scene;
  theirs.lights[1].intensity = 1;
  const Comparison result = against(draw_reference(theirs));
  EXPECT_EQ(result.verdict, Verdict::unsure) << compare::verdict(result);
  ASSERT_THAT(words_of(result), ElementsAre("perhaps you ignore the lights' brightness"));
  EXPECT_THAT(result.findings[0].hint, HasSubstr("your diffuse light is 1.4"));
}

TEST_F(CompareBlame, NamesNoBugFromAnAccountThatLeavesMuchUnexplained) {
  // Each colour has a light model of its own, and that of the floor alone is a known bug.
  const PlainShader odd = [](const PlainHit& hit) {
    const PlainHit::Lamp& lamp = hit.lamps[0];
    if (!hit.is_flat) return hit.base * (0.5 + 0.4 * std::sin(9 * lamp.n_dot_l));
    return hit.ambient + hit.base * (lamp.is_behind_others ? 0 : lamp.ratio * lamp.n_dot_l);
  };
  const Comparison result = against(draw_with(scene, odd, {}));
  EXPECT_EQ(result.verdict, Verdict::unsure) << compare::verdict(result);
  EXPECT_FALSE(result.leftovers.empty());
}

}  // namespace
}  // namespace raydial
