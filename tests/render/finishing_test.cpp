// What is done to a film after its rays: known answers, and the same pixels in any region.
#include "render/finishing.hpp"

#include "compare/compare.hpp"
#include "image/pictures.hpp"
#include "image/srgb.hpp"
#include "platform/disk.hpp"
#include "render/draw.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

Scene even_sky(const Color& light, Transfer transfer = Transfer::srgb) {
  Scene scene = looking(Vec3(0), {1, 0, 0});
  scene.world.sky = light;
  scene.render.size = {32, 16};
  scene.render.transfer = transfer;
  return scene;
}

Pixel first_pixel(const Scene& scene) { return Renderer(scene).render().at(0, 0); }

image::DeepImage deep_picture(const Scene& scene) {
  render::Easel easel({});
  easel.set_scene(scene);
  return render::draw_deep_image(easel.engine, easel.indirect, easel.prepared, {});
}

double mean_red(const auto& picture) {
  double sum = 0;
  for (const auto& pixel : picture.pixels) sum += pixel.r;
  return sum / static_cast<double>(picture.pixels.size());
}

Scene glowing_ball(const Vec3& place) {
  Scene scene = looking({0, 0, 6}, Vec3(0));
  scene.camera.fov = 40;
  scene.render.size = {150, 90};
  scene.materials["default"].emission = Color(0.9);
  scene.objects = {{.position = place, .radius = 0.5}};
  return scene;
}

TEST(Finishing, ContrastTurnsAboutMiddleGrey) {
  for (const auto& [light, shown] : {std::pair(0.18, 0.18), std::pair(0.36, 0.72), std::pair(0.09, 0.045)}) {
    Scene scene = even_sky(Color(light), Transfer::linear);
    scene.render.contrast = 2;
    EXPECT_EQ(first_pixel(scene).g, std::lround(255 * shown));
  }
}

TEST(Finishing, WhiteBalanceMakesItsOwnLightGrey) {
  Scene scene = even_sky(Color(1.845, 0.826, 0.233) * 0.3);  // CIE's illuminant A, as bright as a grey of 0.3.
  scene.render.white_balance = 2856;
  const Pixel shown = first_pixel(scene);
  for (const int level : {shown.r, shown.g, shown.b}) EXPECT_NEAR(level, 255 * image::linear_to_srgb(0.3), 1.5);
  scene.world.sky = Color(0.3);
  EXPECT_GT(first_pixel(scene).b, first_pixel(scene).r + 50) << "daylight looks blue beside a lamp";
  scene.render.white_balance = 6501;
  EXPECT_EQ(first_pixel(scene), first_pixel(even_sky(Color(0.3))));
}

TEST(Finishing, AgxPutsMiddleGreyInTheMiddleAndTakesBrightColoursToWhite) {
  EXPECT_NEAR(first_pixel(even_sky(Color(0.18), Transfer::agx)).g, 128, 1);
  EXPECT_EQ(first_pixel(even_sky(Color(0), Transfer::agx)), Pixel());
  EXPECT_GE(first_pixel(even_sky(Color(17), Transfer::agx)).g, 254);
  EXPECT_GT(first_pixel(even_sky({30, 0, 0}, Transfer::agx)).g, 200);
}

TEST(Finishing, DitherKeepsTheMeanBetweenTwoLevelsAndLeavesBlackAndWhite) {
  for (const double level : {0.0, 100.25, 100.6, 255.0}) {
    Scene scene = even_sky(Color(image::srgb_to_linear(level / 255)));
    scene.render.dither = true;
    const Image picture = Renderer(scene).render();
    EXPECT_NEAR(mean_red(picture), level, 0.005);
    for (const Pixel pixel : picture.pixels) ASSERT_LT(std::abs(pixel.r - level), 1);
  }
}

TEST(Finishing, BloomMovesLightAndAddsNone) {
  for (const Vec3 place : {Vec3(0), Vec3(3.3, -1.9, 0)}) {
    Scene scene = glowing_ball(place);
    const image::DeepImage plain = deep_picture(scene);
    scene.render.bloom = 0.5;
    const image::DeepImage glowing = deep_picture(scene);
    EXPECT_NEAR(mean_red(glowing) / mean_red(plain), 1, 0.01);
    const auto is_lit = [](const glm::u16vec4& pixel) { return pixel.r > 100; };
    EXPECT_GT(std::ranges::count_if(glowing.pixels, is_lit), 3 * std::ranges::count_if(plain.pixels, is_lit));
  }
  Scene even = even_sky(Color(0.4));
  even.render.size = {37, 21};
  const Image plain = Renderer(even).render();
  even.render.bloom = 1;
  EXPECT_EQ(Renderer(even).render(), plain);
}

TEST(Finishing, BloomLooksTheSameAtAnySize) {
  const auto glow_beside_ball = [](int factor) {
    Scene scene = glowing_ball(Vec3(0));
    scene.render.size = {150 * factor, 90 * factor};
    scene.render.bloom = 0.5;
    return static_cast<double>(deep_picture(scene).at(95 * factor, 45 * factor).r);
  };
  EXPECT_NEAR(glow_beside_ball(3) / glow_beside_ball(1), 1, 0.2);
}

TEST(Finishing, AutomaticExposureUndoesAnyChangeOfAllTheLight) {
  Scene scene = random_scene(3, false);
  scene.render.transfer = Transfer::srgb;
  scene.render.auto_exposure = true;
  const Image usual = Renderer(scene).render();
  for (Light& light : scene.lights) light.intensity *= 700;
  scene.world.sky *= 700;
  EXPECT_EQ(share_alike(Renderer(scene).render(), usual, 1), 1);

  Scene wall = even_sky(Color(0.001), Transfer::linear);
  wall.render.auto_exposure = true;
  EXPECT_EQ(first_pixel(wall).g, 51);
  wall.render.exposure = 1;
  EXPECT_EQ(first_pixel(wall).g, 102);
  wall.world.sky = Color(0);
  EXPECT_EQ(first_pixel(wall), Pixel());
}

TEST(Finishing, ARegionAndAnExplanationHaveTheVeryPixelsOfTheWhole) {
  Scene scene = random_scene(5, true);
  scene.render.transfer = Transfer::agx;
  scene.render.auto_exposure = scene.render.dither = true;
  scene.render.bloom = 0.2;
  scene.render.contrast = 1.3;
  scene.render.white_balance = 5000;
  const Image whole = Renderer(scene).render();
  const Region region{21, 9, {30, 27}};
  const Image part = Renderer(scene, {.threads = 1}).render({.region = region});
  ASSERT_EQ(part.size, region.size);
  for (int i = 0; i < 30 * 27; ++i) ASSERT_EQ(part.pixels[i], whole.at(21 + i % 30, 9 + i / 30));
  const inspect::Explanation explanation = explained(scene, {40, 30});
  EXPECT_EQ(explanation.shown, whole.at(40, 30));
  EXPECT_THAT(inspect::narrate(explanation, 3).back().text,
              testing::ContainsRegex("automatic exposure .*5000 K, contrast 1.3, the AgX curve, dithered"));
}

TEST(Finishing, AWhiteBackgroundIs255UnderEveryCurveAndChangesNothingElse) {
  for (const Transfer transfer : {Transfer::filmic, Transfer::aces, Transfer::agx}) {
    Scene scene = glowing_ball(Vec3(0));
    scene.render.transfer = transfer;
    scene.render.dither = true;
    const Pixel ball = Renderer(scene).render().at(75, 45);
    scene.world.sky = Color(1);
    Renderer renderer(scene);
    EXPECT_EQ(renderer.render().at(75, 45), ball);
    EXPECT_EQ(renderer.render_linear_rgba().at(0, 0), glm::vec4(1));
    scene.render.bloom = 0.1;
    scene.render.white_balance = 4000;
    scene.render.auto_exposure = true;
    EXPECT_EQ(first_pixel(scene), (Pixel{255, 255, 255}));
    EXPECT_THAT(explained(scene).first.color, near(Vec3(1)));
  }
}

TEST(Finishing, CompareKnowsItsOwnPicture) {
  Scene scene = random_scene(3, false);
  scene.render.auto_exposure = true;
  scene.render.bloom = 0.3;
  Inspector inspector;
  const compare::Picture picture{.image = Renderer(scene).render()};
  EXPECT_EQ(compare::compare(inspector, inspector.prepare(scene), std::nullopt, picture).verdict,
            compare::Verdict::match);
}

TEST(Finishing, SixteenBitsComeBackFromAPng) {
  const TempFolder folder;
  for (const Background background : {Background::gradient, Background::transparent}) {
    Scene scene = random_scene(2, false);
    scene.world.background = background;
    scene.render.samples = 3;
    const image::DeepImage picture = deep_picture(scene);
    image::save_deep_png(picture, folder / "a.png");
    const auto read = image::decode_picture(platform::read_bytes(folder / "a.png"), "a.png");
    EXPECT_EQ(std::get<image::DeepImage>(read), picture);
    EXPECT_EQ(share_alike(load_image(folder / "a.png"), Renderer(scene).render(), 1), 1);
  }
  EXPECT_EQ(deep_picture(even_sky(Color(0.3), Transfer::linear)).at(0, 0).r, 19661);
  Scene scene;
  EXPECT_THROW(apply_setting(scene, "render.bit_depth=12"), UsageError);
}

}  // namespace
}  // namespace raydial
