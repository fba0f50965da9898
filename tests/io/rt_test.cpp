#include <fmt/format.h>

#include "platform/disk.hpp"
#include "scene/assets.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using testing::HasSubstr;

const std::string start = "L 5,9,-4 0.7 255,128,0\nA 0.2 255,255,255\nC 0,1,-9 0,0,1 70\n";
const std::string clean = start + "sp 0,0,2 3 255,0,51\ncy 3,0,0 0,0.6,0.8 1 4 0,255,0\npl 0,-2,0 0,1,0 9,9,9\n";

class Rt : public testing::Test {
 protected:
  [[nodiscard]] Scene read(const std::string& text, std::vector<std::string> settings = {}) const {
    return folder.load("a.rt", text, {.settings = std::move(settings)}).scene;
  }
  TempFolder folder;
};

TEST_F(Rt, IsReadAsTheSubjectSays) {
  const Scene scene = read(clean);
  EXPECT_EQ(scene.lights[0].type, LightType::ambient);
  EXPECT_EQ(scene.objects[0].radius, 1.5);
  EXPECT_EQ(scene.objects[0].color, Color(1, 0, 0.2));
  EXPECT_EQ(scene.objects[1].line.number, 5);
  EXPECT_THAT(rotation_matrix(scene.objects[1].rotation, Up::y)[1], near({0, 0.6, 0.8}));
  EXPECT_THAT(Projector(scene.camera, scene.world, {1, 1}).right, near({1, 0, 0}));
  EXPECT_EQ(scene.camera.fov_axis, FovAxis::horizontal);
  EXPECT_TRUE(scene.objects[1].caps);
  EXPECT_FALSE(read(clean + "R 64 48").objects[1].caps);
}

TEST_F(Rt, IsTheSameHoweverItIsSaved) {
  const auto replaced = [](char from, const std::string& to) {
    std::string text;
    for (const char c : clean) text += c == from ? to : std::string(1, c);
    return text;
  };
  for (const std::string& text :
       {replaced('\n', "\r\n"), replaced('\n', "\r"), replaced(' ', "\t \t"), replaced(' ', "\xC2\xA0"),
        replaced(',', " , "), replaced('\n', " # note\n\n"), replaced('\n', "// note\n"), "\xEF\xBB\xBF" + clean,
        clean.substr(0, clean.size() - 1),
        start + "sp +0,.0,2. 3e0 255.0,0,51 extra\ncy 3,0,0 0,3,4 0,255,0 1 4\npl 0,-2,0 0,1,0 9,9,9"}) {
    EXPECT_EQ(Renderer(folder.load("B.RT", text, {{"render.size=40x30"}}).scene).render(),
              Renderer(read(clean, {"render.size=40x30"})).render())
        << text;
  }
}

TEST_F(Rt, KeepsPlusXOnTheRightLookingStraightDown) {
  for (const char* hand : {"world.handedness=left", "world.handedness=right"}) {
    const Scene scene = read("C 0,9,0 0,-1,0 70", {hand});
    EXPECT_THAT(Projector(scene.camera, scene.world, {1, 1}).right, near({1, 0, 0}));
  }
}

TEST_F(Rt, FollowsItsSettings) {
  const std::string shapes = start + "cy 0,0,0 1,0,0 1 4 9,9,9\nco 0,0,0 0,1,0 1 4 9,9,9";
  const auto tip = [&](const char* setting) {
    return transform_point(local_matrix(read(shapes, {setting}).objects[1], Up::y), {0, 2, 0});
  };
  EXPECT_THAT(read(shapes, {"rt.cylinder_anchor=base"}).objects[0].position, near({2, 0, 0}));
  EXPECT_EQ(read(shapes, {"rt.size=radius"}).objects[0].radius, 1);
  EXPECT_FALSE(read(shapes, {"rt.caps=false"}).objects[0].caps);
  EXPECT_THAT(tip("rt.cone_anchor=apex"), near({0, 0, 0}));
  EXPECT_THAT(tip("rt.cone_anchor=base"), near({0, 4, 0}));
  EXPECT_THAT(tip("rt.cone_anchor=center"), near({0, 2, 0}));
}

TEST_F(Rt, ErrorsGiveTheLineAndWhatWasExpected) {
  EXPECT_THAT(folder.refusal("a.rt", start + "sp 0,0,0 2"), HasSubstr("a.rt:4: error: 'sp' lacks its colour"));
  EXPECT_THAT(folder.refusal("a.rt", start + "sp 0,0,0 1,5 9,9,9"), HasSubstr("decimals take a point"));
  for (const char* number : {"nan", "inf", "1e99", "0x1", "1.2.3", "--1"}) {
    EXPECT_THAT(folder.refusal("a.rt", start + "sp 0,0,0 " + number + " 9,9,9"),
                HasSubstr("a.rt:4: error: the diameter"));
  }
  EXPECT_THAT(folder.refusal("a.rt", "# nothing\n"), HasSubstr("no miniRT element"));
  EXPECT_THAT(folder.refusal("a.rt", platform::read_bytes(asset("raydial.png"))), HasSubstr("binary"));
  EXPECT_THAT(folder.refusal("a.rt", std::string("\xFF\xFE"
                                                 "A\0 \0",
                                                 6)),
              HasSubstr("UTF-16"));
}

TEST_F(Rt, ReadsACameraWithNoFov) {
  const std::string text = "A 0.2 255,255,255\nl 0,5,0 1\nc 1,2,3 0,0,1 \r\nsp 0,0,9 2 9,9,9";
  const auto loaded = folder.load("a.rt", text);
  EXPECT_EQ(loaded.scene.camera.position, Vec3(1, 2, 3));
  EXPECT_NEAR(loaded.scene.camera.fov, 53, 0.5);
  EXPECT_EQ(loaded.warnings.size(), 1);
  EXPECT_THAT(folder.refusal("a.rt", text, {.strict = true}), HasSubstr(":3: error: the camera lacks its FOV"));
  EXPECT_THAT(folder.refusal("a.rt", start + "c 1,2,3 70"), HasSubstr("a.rt:4: error: the direction"));
}

TEST_F(Rt, StrictListsAllThatIsOtherwiseForgiven) {
  const std::string sloppy =
      start + "C 0,0,0 0,0,0 180\nL 0,0,0 1.5\npy 1 2\npl 0,0,0 0,2,0 300,0,0\nsp 0,0,0 1 9,9,9 0.5";
  EXPECT_EQ(folder.load("a.rt", sloppy).warnings.size(), 6);
  const std::string errors = folder.refusal("a.rt", sloppy, {.strict = true});
  for (const char* part : {":4: error: 'C' may appear only once", ":4: error: a FOV of 180", ":5: error: ratios",
                           ":6: error: unknown element", ":7: error: the direction 0,2,0", ":7: error: colours",
                           ":8: error: 'sp' has extra"}) {
    EXPECT_THAT(errors, HasSubstr(part));
  }
  EXPECT_EQ(folder.refusal("a.rt", clean + "# fine\npl 0,0,0 0.707,0.707,0 1,1,1", {.strict = true}), "");
}

TEST_F(Rt, RunsOfTrianglesBecomeAMeshThatKeepsLinesAndColours) {
  std::string text = "A 1 255,255,255\nC 40.2,0.2,-5 0,0,1 1\nR 1 1\n";
  for (int i = 0; i < 50; ++i) text += fmt::format("tr {0},0,0 {1},0,0 {0},1,0 {2},0,0\n", i, i + 1, i * 5);
  const Scene scene = read(text);
  EXPECT_EQ(scene.objects.size(), 1);
  EXPECT_EQ(count_triangles(scene), 50);
  const inspect::Explanation explanation = explained(scene);
  EXPECT_EQ(explanation.first.hit->name, "triangle-41");
  EXPECT_EQ(explanation.first.hit->line, 44);
  EXPECT_EQ(explanation.shown.r, 200);
}

TEST_F(Rt, ConvertsBothWaysToTheSamePicture) {
  const Scene scene = read(clean +
                           "sq -3,0,0 0,0.6,-0.8 2 1,2,200\nco 0,4,0 1,-2,0 2 2 9,99,9\ncu -3,3,0 1,1,0 1 99,9,9\ndi "
                           "3,3,0 0,1,-1 2 9,9,99\nR 64 48");
  EXPECT_THAT(save_scene(scene, folder / "b.toml"), testing::IsEmpty());
  EXPECT_THAT(save_scene(load_scene(folder / "b.toml").scene, folder / "c.rt"), testing::IsEmpty());
  EXPECT_EQ(share_alike(Renderer(load_scene(folder / "c.rt").scene).render(), Renderer(scene).render(), 1), 1);
}

TEST_F(Rt, SaysWhatItCannotHold) {
  std::string said;
  for (const Diagnostic& loss : save_scene(random_scene(1, true), folder / "a.rt")) said += loss.message + "\n";
  for (const char* loss : {"materials.reflection", "spot lights", "world.sky", "uneven scales"}) {
    EXPECT_THAT(said, HasSubstr(loss));
  }
  EXPECT_GE(load_scene(folder / "a.rt").scene.objects.size(), 10);
}

TEST_F(Rt, SavingOverUnreadLinesKeepsABackupHoweverManyWarningsComeFirst) {
  std::string original = start;
  for (int i = 0; i < 200; ++i) original += "sp 0,0,0 -1 255,0,0\n";
  original += "torus 0,0,0 1 2\n";
  save_scene(folder.load("a.rt", original).scene, folder / "a.rt");
  EXPECT_EQ(platform::read_bytes(folder / "a.rt.bak"), original);
}

TEST_F(Rt, SavingOverASecondAmbientLightKeepsABackup) {
  const std::string original = clean + "A 0.5 255,0,0\n";
  save_scene(read(original), folder / "a.rt");
  EXPECT_EQ(platform::read_bytes(folder / "a.rt.bak"), original);
}

TEST_F(Rt, WritesAnEnvironmentAsAmbientLightAndNamesWhatMeshesLose) {
  const Mesh cloud{.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
  const Mesh painted{.points = cloud.points, .faces = {{0, 1, 2}}, .colors = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const Scene scene{.world = {.sky = Color(0.6), .ground = Color(0.2)},
                    .lights = {{.type = LightType::environment}},
                    .objects = {{.shape = Shape::mesh, .mesh = std::make_shared<Mesh>(cloud)},
                                {.shape = Shape::mesh, .mesh = std::make_shared<Mesh>(painted)}}};
  std::string said;
  for (const Diagnostic& loss : save_scene(scene, folder / "a.rt")) said += loss.message + "\n";
  EXPECT_THAT(said, testing::AllOf(HasSubstr("point clouds"), HasSubstr("colours that change across a triangle")));
  const Scene again = load_scene(folder / "a.rt").scene;
  ASSERT_EQ(again.lights.size(), 1);
  EXPECT_EQ(std::pair(again.lights[0].type, again.lights[0].color), std::pair(LightType::ambient, Color(0.4)));
  EXPECT_EQ(again.objects.at(0).color, Color(1 / 3.0));
}

TEST_F(Rt, KeepsATubeOpenBesideClosedOnesThatAreLeftOut) {
  const Scene scene{.objects = {{.shape = Shape::cylinder, .caps = false},
                                {.shape = Shape::union_, .name = "solid"},
                                {.shape = Shape::cylinder, .parent = "solid"}}};
  save_scene(scene, folder / "a.rt");
  EXPECT_FALSE(load_scene(folder / "a.rt").scene.objects.at(0).caps);
}

}  // namespace
}  // namespace raydial
