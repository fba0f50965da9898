// STEP and IGES. cad/make.tcl says what the files hold.
#include <numbers>
#include <raydial/inspect.hpp>

#include "io/model/read_model.hpp"
#include "sent_fixture.hpp"

namespace raydial {
namespace {

class Cad : public SentFixture {
 protected:
  static std::string sample(const std::string& name) { return platform::read_bytes(asset("../tests/io/cad/" + name)); }

  [[nodiscard]] double volume(int part = -1) const {
    return measure(loaded.scene, {.object = 0, .part = part}).volume.value_or(0);
  }

  [[nodiscard]] std::vector<fs::path> remembered() const {
    return {fs::directory_iterator(cache / "raydial/meshes"), {}};
  }

  static constexpr double pi = std::numbers::pi;
};

TEST_F(Cad, KeepsAnAssemblysTreeNamesColorsInstancesAndUnits) {
  open("cart.STP", sample("cart.step"));
  EXPECT_THAT(warnings(), IsEmpty());
  std::vector<std::string> names;
  for (const Model::Part& part : model().parts) names.push_back(part.name);
  ASSERT_THAT(names, ElementsAre("bed/color-ff0000", "bed/color-00ff00", "axle/Räd", "axle/Räd-2", "axle-2/Räd",
                                 "axle-2/Räd-2"));
  EXPECT_EQ(mesh(1).faces.size(), 2);
  EXPECT_THAT(material(1).color, near({0, 1, 0}));
  EXPECT_THAT(material(5).color, near({0, 0, 1}));
  EXPECT_EQ(&mesh(2), &mesh(5));
  EXPECT_THAT(bounds().low, near({0, -2, 0}, 0.02));
  EXPECT_THAT(bounds().high, near({40, 22, 14}, 0.02));
  EXPECT_EQ(length_unit(loaded.scene), "mm");
  EXPECT_EQ(loaded.scene.world.up, Up::z);
  EXPECT_NEAR(volume(2) / (pi * 25 * 2), 1, 0.002);
  EXPECT_NEAR(volume() / (40 * 20 * 4 + 4 * pi * 25 * 2), 1, 0.002);
}

TEST_F(Cad, GivesRoundSolidsTheirVolumesAndTrueNormalsFarFromTheOrigin) {
  open("round.step", sample("round.step"));
  ASSERT_EQ(model().parts.size(), 3);
  EXPECT_NEAR(volume(0) / (4 * pi * 1000 / 3), 1, 0.002);
  EXPECT_NEAR(volume(1) / (2 * pi * pi * 20 * 9), 1, 0.002);
  EXPECT_NEAR(volume(2) / (pi * 36 * 12 / 3), 1, 0.002);
  double worst = 0;
  for (std::size_t i = 0; i < mesh().points.size(); ++i) {
    const Vec3 outwards = transform_point(model().parts[0].transform, mesh().points[i]) - Vec3(100'000, 0, 0);
    worst = std::max(worst, glm::distance(Vec3(mesh().normals[i]), outwards / 10.0));
  }
  EXPECT_LT(worst, 0.005);
}

TEST_F(Cad, IsNotShownFromInsideItsMaterial) {
  open("pinned.step", sample("pinned.step"));
  EXPECT_THAT(loaded.scene.lights, testing::Contains(testing::Field(&Light::name, "studio")));
}

TEST_F(Cad, SewsTheFacesOfIgesHoweverItsLinesEnd) {
  std::string from_windows = "\xEF\xBB\xBF\r\n";
  platform::for_each_line(sample("rod.igs"), [&](std::string_view line, int) { (from_windows += line) += "\r\n"; });
  for (const std::string& text : {sample("rod.igs"), from_windows}) {
    open("rod.igs", text);
    EXPECT_THAT(warnings(), IsEmpty());
    EXPECT_NEAR(volume() / (pi * 100 * 30), 1, 0.002);
    EXPECT_EQ(model().parts.at(0).material, "color-800000");
  }
}

TEST_F(Cad, RemembersItsMeshAndSurvivesADamagedMemory) {
  const auto progress_of = [&](const std::string& name, const std::string& text) {
    io::Report report(name);
    int calls = 0;
    report.on_progress = [&](double /*share*/) { ++calls; };  // Only while the helper runs.
    EXPECT_FALSE(io::read_model(folder.write(name, text), report).parts.empty());
    return calls;
  };
  EXPECT_GT(progress_of("a.step", sample("cart.step")), 0);
  EXPECT_EQ(progress_of("elsewhere/b.step", sample("cart.step")), 0);
  ASSERT_EQ(remembered().size(), 1);
  platform::write_bytes(remembered()[0], platform::read_bytes(remembered()[0]).replace(200, 8, "damaged!"));
  EXPECT_GT(progress_of("a.step", sample("cart.step")), 0);
  EXPECT_GT(progress_of("a.step", with(sample("cart.step"), "'bed'", "'top'")), 0);
}

TEST_F(Cad, TellsItsProgressAndCanBeGivenUp) {
  struct Abandoned {};
  const auto give_up = [](double share) {
    if (share > 0.1) throw Abandoned();
  };
  EXPECT_THROW(std::ignore = folder.load("a.step", sample("round.step"), {.progress = give_up}), Abandoned);
  EXPECT_TRUE(fs::is_empty(cache.path()));
}

TEST_F(Cad, ReadsOnlyThePartFilesThatItMay) {
  const std::string whole = sample("whole.step");
  folder.write("own/part.stp", sample("part.stp"));
  open("own/a.step", whole);
  EXPECT_NEAR(volume(), 6, 1e-4);
  EXPECT_THAT(model().files, ElementsAre(folder / "own/part.stp"));
  folder.write("own/part.stp", sample("cart.step"));
  open("own/a.step", whole);
  EXPECT_GT(bounds().high.x, 39);

  std::string prying = whole;
  while (prying.find("'part.stp'") != std::string::npos) prying = with(prying, "'part.stp'", "'../own/part.stp'");
  EXPECT_THAT(folder.refusal("other/a.step", prying), HasSubstr("--allow"));
  EXPECT_EQ(folder.refusal("other/a.step", prying, {.allow = {folder / "own"}}), "");
  EXPECT_THAT(folder.refusal("other/a.step", prying), HasSubstr("--allow"));
}

TEST_F(Cad, SaysWhatIsWrongWithADamagedFile) {
  EXPECT_THAT(folder.refusal("a.step", sample("cart.step").substr(0, 5000)), HasSubstr("cut short"));
  EXPECT_THAT(folder.refusal("a.igs", sample("rod.igs").substr(0, 81 * 20)), HasSubstr("cut short"));
  EXPECT_THAT(folder.refusal("a.step", square), HasSubstr("not STEP"));
  EXPECT_THAT(folder.refusal("a.iges", square), HasSubstr("not IGES"));
  open("a.step", with(sample("cart.step"), "= PLANE(", "= PLAIN("));
  EXPECT_THAT(warnings(), testing::Contains(HasSubstr("damaged")));
}

}  // namespace
}  // namespace raydial
