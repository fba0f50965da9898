// What a screenshot's cut does to the view must not be taken for a bug in the camera, nor hide one.
#include <fmt/format.h>

#include "compare/compare.hpp"
#include "compare/pixels/crops.hpp"
#include "support/reference.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

class CompareCamera : public testing::Test {
 protected:
  static Scene with_camera(const std::string& line) {
    const std::string rest =
        "\nA 0.2 255,255,255\nL -3,6,-4 0.7\npl 0,0,0 0,1,0 200,190,120\nsp -2,1.3,0 2.6 255,60,40\n"
        "sp 2,1,1 2 40,90,255\nsp 0.3,0.5,-2 1 40,220,90";
    return TempFolder().load("a.rt", line + rest, {{"render.size=320x200", "render.samples=1"}}).scene;
  }

  /// Each finding as its kind and its name.
  std::vector<std::string> findings_in(const Image& picture) {
    result = compare::compare(inspector, inspector.prepare(scene), io::RtSettings(), {picture});
    std::vector<std::string> all;
    for (const compare::Finding& finding : result.findings) {
      all.push_back(fmt::format("{} {}", compare::name_of(finding.kind), finding.name));
    }
    return all;
  }

  Inspector inspector;
  Scene scene = with_camera("C 1,4,-9 0,-0.3,1 60");
  compare::Comparison result;
};

TEST_F(CompareCamera, PassesACutPicture) {
  const Image whole = draw_reference(scene);
  for (const Region& part : {Region{0, 24, {320, 176}}, Region{50, 8, {262, 160}}, Region{30, 50, {220, 140}}}) {
    EXPECT_THAT(findings_in(compare::cropped(whole, part)), testing::ElementsAre("choice part_of_view")) << part.x;
    EXPECT_TRUE(result.correct()) << part.x;
  }
  findings_in(compare::cropped(whole, {3, 3, {314, 194}}));
  EXPECT_TRUE(result.correct()) << "with a rim lost";
}

TEST_F(CompareCamera, PassesACutPictureWithAVerticalFov) {
  const Image whole = draw_reference(scene, {"camera.fov_axis", "world.handedness"});
  EXPECT_THAT(findings_in(compare::cropped(whole, {40, 5, {270, 170}})),
              testing::ElementsAre("choice mirrored", "choice fov_axis", "choice part_of_view"));
  EXPECT_TRUE(result.correct());
}

TEST_F(CompareCamera, DoesNotPassAViewThatNoCutGives) {
  const Image too_wide = draw_reference(scene, {"fov_not_halved"});
  EXPECT_THAT(findings_in(too_wide), testing::ElementsAre("bug fov_not_halved"));
  EXPECT_THAT(findings_in(compare::cropped(too_wide, {20, 0, {300, 190}})), testing::ElementsAre("doubt other_frame"));
  EXPECT_EQ(result.verdict, compare::Verdict::unsure);
}

TEST_F(CompareCamera, DoubtsWhatTheKeysOfAProgramCouldHaveDone) {
  EXPECT_THAT(findings_in(draw_reference(with_camera("C 1,4,-9 0.15,-0.3,1 60"))),
              testing::ElementsAre("doubt camera_turned"));
  EXPECT_THAT(findings_in(draw_reference(with_camera("C 1,4,-9 0,-0.3,1 68"))),
              testing::ElementsAre("doubt fov_differs"));
}

TEST_F(CompareCamera, FitsAFovThatTheFileLacks) {
  scene = with_camera("c 1,4,-9 0,-0.3,1");
  for (const int fov : {40, 90}) {
    EXPECT_THAT(findings_in(draw_reference(with_camera(fmt::format("C 1,4,-9 0,-0.3,1 {}", fov)))),
                testing::ElementsAre("choice fov_not_given"));
    EXPECT_TRUE(result.correct());
    Scene fitted = scene;
    for (const std::string& setting : result.settings()) apply_setting(fitted, setting);
    EXPECT_NEAR(fitted.camera.fov, fov, 0.2);
  }
}

TEST_F(CompareCamera, CannotTellIfTheColoursFitAndTheOutlinesDoNot) {
  Scene theirs = scene;
  std::swap(theirs.objects[1].position, theirs.objects[3].position);
  theirs.objects[2].position = {3, 2.5, -1};
  findings_in(draw_reference(theirs));
  EXPECT_NE(result.verdict, compare::Verdict::unrelated);
  EXPECT_FALSE(result.correct());
}

}  // namespace
}  // namespace raydial
