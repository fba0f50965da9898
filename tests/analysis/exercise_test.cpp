// The mistakes that exercises hide.
#include "compare/exercises/exercise.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

class Exercises : public testing::Test {
 protected:
  compare::Exercise draw(const Scene& scene, unsigned seed, bool is_rt = false) {
    compare::Exercise exercise = compare::make_exercise(inspector, inspector.prepare(scene),
                                                        is_rt ? std::optional(io::RtSettings()) : std::nullopt,
                                                        {.seed = seed, .seen = seen, .longest_side = 128});
    seen.push_back(exercise.suspects.at(exercise.culprit).finding.name);
    return exercise;
  }

  static void expect_fair(const compare::Exercise& exercise) {
    for (const compare::Suspect& suspect : exercise.suspects) {
      SCOPED_TRACE(suspect.finding.name);
      EXPECT_EQ(suspect.finding.kind, compare::Finding::Kind::bug);
      EXPECT_NE(suspect.finding.hint, "");
      EXPECT_THAT(suspect.cause(), testing::Not(testing::ContainsRegex("[{]|, so ")));
      EXPECT_LT(share_alike(suspect.picture, exercise.right, 24), 0.98);
      for (const compare::Suspect& other : exercise.suspects) {
        if (&other == &suspect) continue;
        EXPECT_LT(share_alike(suspect.picture, other.picture, 24), 0.98) << other.finding.name;
      }
    }
  }

  Inspector inspector{{.threads = 2}};
  std::vector<std::string> seen;
};

TEST_F(Exercises, EachBuiltInSceneHidesTenPlainMistakesBeforeOneComesAgain) {
  std::set<std::size_t> places;
  unsigned seed = 0;
  for (const auto& entry : fs::directory_iterator(asset("exercises"))) {
    const fs::path& file = entry.path();
    SCOPED_TRACE(file);
    const LoadedScene loaded = load_scene(file);
    EXPECT_TRUE(loaded.warnings.empty());
    seen.clear();
    for (int round = 0; round < 10; ++round) {
      const compare::Exercise exercise = draw(loaded.scene, seed++, file.extension() == ".rt");
      EXPECT_EQ(exercise.suspects.size(), 4);
      expect_fair(exercise);
      places.insert(exercise.culprit);
    }
    EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), 10);
  }
  EXPECT_EQ(places.size(), 4);
}

TEST_F(Exercises, EachPictureIsWhatItsFindingsSettingsDraw) {
  Scene scene = load_scene(asset("exercises/still-life.toml"), {.settings = {"render.samples=1"}}).scene;
  std::set<std::string> checked;
  for (unsigned seed = 0; seed < 20; ++seed) {
    const compare::Exercise exercise = draw(scene, seed);
    scene.render.size = exercise.right.size;
    EXPECT_GT(share_alike(exercise.right, Renderer(scene).render(), 2), 0.99);
    const auto& [finding, picture] = exercise.suspects[exercise.culprit];
    if (finding.settings.empty()) continue;
    Scene wrong = scene;
    for (const std::string& setting : finding.settings) apply_setting(wrong, setting);
    EXPECT_GT(share_alike(picture, Renderer(wrong).render(), 2), 0.99) << finding.name;
    checked.insert(finding.name);
  }
  EXPECT_THAT(checked, testing::IsSupersetOf({"no_shadows", "no_gamma", "fov_not_halved"}));
}

TEST_F(Exercises, OfferOnlyWhatCanShowInTheScene) {
  Scene scene{.camera = {.position = {0, 0, 4}}};
  EXPECT_THROW(draw(scene, 0), Error);

  // A lone grey ball in the middle casts no shadow, and looks the same with red and blue swapped.
  scene.objects.push_back({.color = Color(0.5)});
  scene.lights.push_back({.position = {4, 0, 4}});
  for (unsigned seed = 0; seed < 8; ++seed) {
    for (const compare::Suspect& suspect : draw(scene, seed).suspects) {
      EXPECT_THAT(suspect.finding.name, testing::Not(testing::AnyOf("no_shadows", "swapped_channels", "upside_down")));
    }
  }
}

TEST_F(Exercises, AreRenderedWhereNoFormulaFitsTheLight) {
  expect_fair(draw(load_scene(asset("examples/05-five-lights.toml"), {.settings = {"render.samples=1"}}).scene, 1));
}

}  // namespace
}  // namespace raydial
