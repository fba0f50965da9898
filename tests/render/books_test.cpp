// The scenes that follow the books, and the conventions that they rest on.
#include "compare/compare.hpp"
#include "support/scenes.hpp"
#include "support/weekend.hpp"
#include "support/weekend_textures.hpp"

namespace raydial {
namespace {

TEST(Books, EverySceneOpensWithNoWarningAndShowsSomething) {
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(asset("books"))) {
    if (entry.is_directory()) continue;
    const auto [scene, warnings] = load_scene(entry.path(), {{"render.size=32x18", "render.samples=1"}});
    EXPECT_THAT(warnings, testing::IsEmpty()) << entry.path();
    EXPECT_NE(scene.description, "") << entry.path();
    const Image image = Renderer(scene).render();
    EXPECT_THAT(image.pixels, testing::Contains(testing::Ne(image.pixels.front()))) << entry.path();
    ++count;
  }
  EXPECT_EQ(count, 32);
}

TEST(Books, TheSkyBlendsByTheHeightOfTheUnitDirection) {
  Scene scene = load_scene(asset("books/weekend/01-sky.toml"), {{"render.size=1x1"}}).scene;
  scene.camera.look_at = {0, 3, -4};
  EXPECT_THAT(light_of(scene), near(glm::mix(Color(1), Color(0.5, 0.7, 1), 0.8)));
}

// Over a level floor, the mean of the sky's height weighted by the cosine is 2/3.
TEST(Books, TheSkyLightsTheSceneAndShowsInMirrorsAsItDoesBehindThem) {
  Scene scene = load_scene(asset("books/weekend/03-diffuse.toml"), {{"render.size=8x8"}}).scene;
  scene.camera = {.position = {0, 3, 4}, .look_at = Vec3(0), .fov = 0.01};
  scene.objects = {{.shape = Shape::plane, .material = "grey"}};
  const auto half_sky = [](double height) { return 0.5 * glm::mix(Color(1), Color(0.5, 0.7, 1), (height + 1) / 2); };
  EXPECT_THAT(light_of(scene), near(half_sky(2 / 3.0), 5e-4));
  scene.materials["grey"].reflection = 1;
  EXPECT_THAT(light_of(scene), near(half_sky(0.6)));
}

TEST(Books, Gamma2IsTheSquareRoot) {
  Scene scene = looking(Vec3(0), {0, 0, -1});
  scene.world.sky = {0.04, 0.16, 0.64};
  scene.render.transfer = Transfer::gamma2;
  EXPECT_EQ(Renderer(scene).render().at(0, 0), (Pixel{.b = 204, .g = 102, .r = 51}));
}

// The ray through this pixel meets the ball at (0, 0, -1), where N.L is 9 / sqrt(217) and R.V is the same.
TEST(Books, TheLitSphereFollowsPhongsModel) {
  const Scene scene = load_scene(asset("books/challenge/01-lit-sphere.toml"), {{"render.size=1x1"}}).scene;
  EXPECT_THAT(light_of(scene), near(Color(0.2, 0.7, 0.7) * (0.1 + 0.9 * 9 / std::sqrt(217))));
}

class BookChapter : public testing::TestWithParam<std::string> {};

TEST_P(BookChapter, MatchesAReadersPicture) {
  Scene scene = load_scene(asset("books/" + GetParam() + ".toml")).scene;
  scene.render.size = {96, 96 * scene.render.size.height / scene.render.size.width};
  Inspector inspector;
  const compare::Comparison result =
      compare::compare(inspector, inspector.prepare(scene), {}, {draw_weekend(scene, {.samples = 64})});
  EXPECT_EQ(result.verdict, compare::Verdict::match) << compare::verdict(result);
}

INSTANTIATE_TEST_SUITE_P(Books, BookChapter,
                         testing::Values("weekend/04-metal", "weekend/05-fuzzy-metal", "weekend/06-glass",
                                         "weekend/08-defocus", "next-week/01-checkers", "next-week/02-image-texture",
                                         "next-week/03-perlin-noise", "next-week/06-quads", "next-week/08-two-lights",
                                         "next-week/10-cornell-box"));

TEST(Books, TheFuzzOfAnEarlierEditionIsAConventionAndNoBug) {
  const fs::path file = asset("books/weekend/05-fuzzy-metal.toml");
  const Scene earlier =
      load_scene(file, {{"render.size=160x90", "materials.gold.fuzz_within=true", "materials.silver.fuzz_within=true"}})
          .scene;
  Inspector inspector;
  const compare::Comparison result = compare::compare(inspector, inspector.prepare(load_scene(file).scene), {},
                                                      {draw_weekend(earlier, {.samples = 100})});
  EXPECT_EQ(result.verdict, compare::Verdict::convention) << compare::verdict(result);
  EXPECT_THAT(result.findings, testing::ElementsAre(testing::Field(&compare::Finding::name, "other_fuzz")));
}

TEST(Books, TheCoverHasTheBallsThatTheBooksProgramDraws) {
  const Scene scene = load_scene(asset("books/weekend/09-cover.toml")).scene;
  BookRandom random;
  std::size_t index = 1;
  for (int cell = 0; cell < 22 * 22; ++cell) {
    const auto [a, b] = std::div(cell, 22);
    const double kind = random.between(0, 1);
    const double z = b - 11 + random.between(0, 0.9);
    const Vec3 center(a - 11 + random.between(0, 0.9), 0.2, z);
    if (glm::distance(center, Vec3(4, 0.2, 0)) <= 0.9) continue;
    const Object& ball = scene.objects.at(index++);
    const Material& material = scene.materials.at(ball.material);
    ASSERT_THAT(ball.position, near(center));
    using enum MaterialModel;
    ASSERT_EQ(material.model, kind < 0.8 ? phong : kind < 0.95 ? fuzzed_mirror : schlick_glass);
    if (material.model == schlick_glass) continue;
    const Color drawn = random.vector(material.model == phong ? 0 : 0.5, 1);
    ASSERT_THAT(ball.color, near(material.model == phong ? drawn * random.vector(0, 1) : drawn));
    ASSERT_NEAR(material.fuzz, material.model == phong ? 0 : random.between(0, 0.5), 1e-4);
  }
  EXPECT_EQ(index + 3, scene.objects.size());
}

/// What a reader of the Challenge finds along a ray in `06-refraction`. That book follows both rays, and gives
/// Schlick's formula the angle on the thinner side.
Color through_challenge_glass(const Vec3& origin, const Vec3& direction, int remaining) {
  struct Ball {
    Vec3 center;
    double radius, index_ratio;
  };
  double nearest = direction.z > 0 ? (5 - origin.z) / direction.z : HUGE_VAL;
  std::optional<Ball> hit;
  for (const Ball& ball : {Ball{{-1.6, 0, 0}, 1.4, 1 / 1.5}, {{1.6, 0, 0}, 1.4, 1 / 1.5}, {{1.6, 0, 0}, 0.84, 1.5}}) {
    const double middle = glm::dot(ball.center - origin, direction);
    const double half =
        std::sqrt(middle * middle + ball.radius * ball.radius - std::pow(glm::distance(ball.center, origin), 2));
    for (const double t : {middle - half, middle + half}) {
      if (t > 1e-6 && t < nearest) std::tie(nearest, hit) = std::pair(t, ball);
    }
  }
  const Vec3 point = origin + nearest * direction;
  if (nearest == HUGE_VAL || (hit && remaining == 0)) return Color(0);
  if (!hit) {
    return std::fmod(std::floor(point.x) + std::floor(point.y), 2) == 0 ? Color(0.9, 0.9, 0.85) : Color(0.15, 0.3, 0.5);
  }
  const Vec3 outward = glm::normalize(point - hit->center);
  const bool enters = glm::dot(outward, direction) < 0;
  const Vec3 normal = enters ? outward : -outward;
  const double ratio = enters ? hit->index_ratio : 1 / hit->index_ratio;
  const Color reflected = through_challenge_glass(point, glm::reflect(direction, normal), remaining - 1);
  const Vec3 bent = glm::refract(direction, normal, ratio);
  if (!(glm::length(bent) > 0)) return reflected;
  const double share = 0.04 + 0.96 * std::pow(1 + glm::dot(ratio > 1 ? bent : direction, normal), 5);
  return glm::mix(through_challenge_glass(point, bent, remaining - 1), reflected, share);
}

// A ray that leaves almost along the wall meets it so far off that rounding picks the square. Those pixels are left
// out.
TEST(Books, TheChallengesGlassMatchesAReadersPicture) {
  const Scene scene = load_scene(asset("books/challenge/06-refraction.toml"), {{"render.size=120x68"}}).scene;
  const LinearImage ours = Renderer(scene).render_linear();
  const double step = std::tan(glm::radians(30.0)) / 60;
  int steady = 0;
  int wrong = 0;
  for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
    const auto [y, x] = std::div(static_cast<int>(i), 120);
    const Vec3 through((x - 59.5) * step, (33.5 - y) * step, 1);
    const auto theirs = [&](double nudge) {
      return through_challenge_glass({0, 0, -7}, glm::normalize(through + Vec3(nudge, 0.7 * nudge, 0)), 5);
    };
    const Color light = theirs(0);
    if (std::ranges::any_of(std::array{1e-5, -3e-5},
                            [&](double by) { return glm::distance(theirs(by), light) > 0.005; })) {
      continue;
    }
    ++steady;
    wrong += glm::distance(Color(ours.pixels[i]), light) > 0.02 ? 1 : 0;
  }
  EXPECT_GT(steady, 0.95 * 120 * 68);
  EXPECT_LT(wrong, steady / 500);
}

}  // namespace
}  // namespace raydial
