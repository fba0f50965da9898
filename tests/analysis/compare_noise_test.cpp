#include "compare/compare.hpp"
#include "support/scenes.hpp"
#include "support/weekend.hpp"

namespace raydial {
namespace {

class CompareInNoise : public testing::Test {
 protected:
  compare::Comparison against(const Image& picture) {
    return compare::compare(inspector, inspector.prepare(scene), {}, {picture});
  }

  std::vector<std::string> names(const WeekendProgram& program) {
    std::vector<std::string> all;
    const compare::Comparison result = against(draw_weekend(scene, program));
    for (const compare::Finding& finding : result.findings) all.push_back(finding.name);
    if (all.empty()) all.push_back(compare::verdict(result));
    return all;
  }

  Inspector inspector;
  Scene scene = load_scene(asset("books/weekend/03-diffuse.toml"), {{"render.size=200x112"}}).scene;
};

TEST_F(CompareInNoise, ACorrectPictureMatchesHoweverNoisy) {
  for (const int samples : {1, 10, 100}) {
    const compare::Comparison result = against(draw_weekend(scene, {.samples = samples}));
    EXPECT_EQ(result.verdict, compare::Verdict::match) << samples << " samples: " << compare::verdict(result);
    EXPECT_THAT(compare::verdict(result), testing::HasSubstr("within their noise"));
  }
}

TEST_F(CompareInNoise, NamesMissingGammaAcneAndTooFewBounces) {
  using testing::ElementsAre;
  EXPECT_THAT(names({.gamma = false}), ElementsAre("no_gamma"));
  EXPECT_THAT(names({.nearest = 0}), ElementsAre("shadow_acne"));
  EXPECT_THAT(names({.nearest = 0, .gamma = false}), ElementsAre("no_gamma", "shadow_acne"));
  EXPECT_THAT(names({.depth = 1}), ElementsAre("too_few_bounces"));
  EXPECT_THAT(against(draw_weekend(scene, {.depth = 2})).settings(), ElementsAre("render.bounces=1"));
}

TEST_F(CompareInNoise, FindsTheCameraThroughTheNoise) {
  for (const double fov : {62, 70, 100}) {
    Scene theirs = scene;
    theirs.camera.fov = fov;
    const compare::Comparison result = against(draw_weekend(theirs, {}));
    ASSERT_EQ(result.faults(), std::vector<std::string>{"fov_differs"}) << fov << ": " << compare::verdict(result);
    EXPECT_NEAR(std::stod(result.settings()[0].substr(std::string("camera.fov=").size())), fov, 0.25);
  }
}

TEST_F(CompareInNoise, BlamesNoCauseForAnotherColour) {
  Scene theirs = scene;
  theirs.objects[0].color = {1.8, 0.4, 0.4};
  const compare::Comparison result = against(draw_weekend(theirs, {}));
  EXPECT_EQ(result.verdict, compare::Verdict::unsure);
  EXPECT_THAT(result.findings, testing::IsEmpty()) << compare::verdict(result);
  // The ball covers 14.6% of the picture, and its red falls on about as much of the ground.
  std::map<std::string, double> shares;
  for (const compare::Leftover& leftover : result.leftovers) {
    EXPECT_EQ(leftover.kind, "shading") << compare::describe(leftover);
    EXPECT_TRUE(shares.emplace(leftover.object, leftover.share).second) << compare::describe(leftover);
  }
  EXPECT_THAT(shares, testing::ElementsAre(testing::Key("ball"), testing::Key("ground")));
  EXPECT_NEAR(shares["ball"], 0.14, 0.01);
}

}  // namespace
}  // namespace raydial
