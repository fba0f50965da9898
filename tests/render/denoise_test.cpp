// Those that go through `Renderer` try Open Image Denoise where it is there, as under ./dev oidn.
#include "render/denoise.hpp"

#include "render/denoising/oidn.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

Scene small_traced_scene(const std::string& text) {
  const TempFolder folder;
  return folder.load("a.toml", "version = 1\n" + text, {{"render.indirect=path", "render.size=64x48"}}).scene;
}

const std::string ball_on_tiles = R"(
  lights = [{ type = "ambient" }]
  materials.tiles.checker = { color = [0.1, 0.1, 0.1], size = 0.7 }
  objects = [{ shape = "plane", material = "tiles" }, { position = [0, 1, 0], color = [0.8, 0.1, 0.1] }]
  camera = { position = [0, 1.5, 6], look_at = [0, 1, 0], fov = 30, focus = 2 }
)";

/// The camera looks along -z at `between`. A red wall stands behind that, and a green one behind the camera.
Scene between_two_walls(const std::string& between) {
  return small_traced_scene(R"(
    camera = { position = [0, 0, 5], fov = 5 }
    lights = [{ type = "ambient" }]
    materials.wall = { ambient = 1, diffuse = 1, specular = 0 }
    materials.between = { )" +
                            between + R"( }
    objects = [{ material = "between" },
               { position = [0, 0, -104], radius = 100, material = "wall", color = [1, 0, 0] },
               { position = [0, 0, 106], radius = 100, material = "wall", color = [0, 1, 0] }]
  )");
}

Image drawn_with(Scene scene, int samples, bool denoise) {
  scene.render.samples = samples;
  scene.render.denoise = denoise;
  return Renderer(std::move(scene)).render();
}

double levels_apart(const Image& a, const Image& b, std::uint8_t Pixel::*channel = &Pixel::g) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::pow(a.pixels[i].*channel - b.pixels[i].*channel, 2);
  return std::sqrt(sum / static_cast<double>(a.pixels.size()));
}

double error_left(const Scene& scene, int samples, std::uint8_t Pixel::*channel = &Pixel::g) {
  const Image truth = drawn_with(scene, 512, false);
  return levels_apart(drawn_with(scene, samples, true), truth, channel) /
         levels_apart(drawn_with(scene, samples, false), truth, channel);
}

/// A film and its guides, for the built-in denoiser.
struct GuidedFilm {
  explicit GuidedFilm(const Scene& scene, const Hardware& hardware = {})
      : engine(hardware), shot(engine, render::prepare_on(engine, scene), {scene.camera, scene.render.size}) {}

  void take(int more, bool with_guides = true) {
    render::sweep(engine, shot,
                  {.first_sample = samples, .samples = more, .film = &film, .guides = with_guides ? &guides : nullptr});
    samples += more;
  }

  LinearRgbaImage denoised(render::Denoiser denoiser = render::Denoiser::built_in) {
    LinearRgbaImage image(shot.region.size);
    const auto keep = [&](const TileJob& job, const TileColors& tile) {
      render::write_tile(shot, job, tile, 1, image);
    };
    EXPECT_TRUE(render::denoise(engine, shot, film, samples, {}, keep, {&guides, denoiser}));
    return image;
  }

  [[nodiscard]] LinearRgbaImage raw() const { return render::mean_of(shot, film, samples); }

  Engine engine;
  render::Shot shot;
  render::Film film;
  render::FilmGuides guides;
  int samples = 0;
};

Scene plain_cornell_box(const std::string& size = "64x64") {
  return load_scene(asset("examples/11-cornell-box.toml"),
                    {{"render.indirect=path", "render.estimator=plain", "render.size=" + size}})
      .scene;
}

/// In levels of a screen with a gamma of 2.
double light_apart(const LinearRgbaImage& a, const LinearRgbaImage& b) {
  const auto level = [](const glm::vec4& pixel) { return 255 * std::sqrt(std::min(pixel.g, 1.0F)); };
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::pow(level(a.pixels[i]) - level(b.pixels[i]), 2);
  return std::sqrt(sum / static_cast<double>(a.pixels.size()));
}

TEST(Denoising, FindsASmallSubjectWhereverItLiesAmongTheBlocks) {
  for (const double x : {-3.1, -0.4, 0.0, 2.3}) {
    Scene scene = small_traced_scene(R"(
      camera = { position = [0, 0, 10], projection = "orthographic", extent = 4 }
      world.sky = [0.5, 0.5, 0.5]
      lights = [{ type = "environment", file = "outdoor" }]
      objects = [{ radius = 0.3 }, { shape = "box", size = [0.8, 0.1, 0.8] }]
    )");
    scene.render.size = {300, 170};
    for (Object& object : scene.objects) object.position += Vec3(x, x / 2, 0);
    const Image truth = drawn_with(scene, 128, false);
    EXPECT_LT(levels_apart(drawn_with(scene, 4, true), truth), 0.8 * levels_apart(drawn_with(scene, 4, false), truth))
        << x;
  }
}

TEST(Denoising, CleansWhatIsOutOfFocus) {
  Scene scene = small_traced_scene(ball_on_tiles);
  scene.camera.aperture = 0.1;
  EXPECT_LT(error_left(scene, 8), 0.6);
}

TEST(Denoising, CleansTheAlphaOfASoftOutline) {
  const Scene scene = small_traced_scene(R"(
    camera = { position = [0, 0, 6], fov = 30, aperture = 0.3, focus = 2 }
    world.background = "transparent"
    lights = [{ type = "ambient" }]
    objects = [{}]
  )");
  EXPECT_LT(error_left(scene, 8, &Pixel::a), 0.6);
}

TEST(Denoising, CleansAFloorsShadowAndLeavesAlphaSolid) {
  Scene scene = small_traced_scene(R"(
    camera = { position = [0, 3, 5], look_at = [0, -0.5, 0], fov = 45 }
    world = { floor = "shadow", sky = [0.8, 0.8, 0.8] }
    lights = [{ type = "directional", direction = [0, -1, 0.5], radius = 0.2 }]
    objects = [{}]
  )");
  scene.render.size = {128, 96};
  scene.world.background = Background::transparent;
  // Below the ball, whose outline has few samples but no noise.
  const auto shadow = [&](int samples, bool denoise) {
    scene.render.samples = samples;
    scene.render.denoise = denoise;
    return Renderer(scene).render({.region = Region{32, 64, {64, 24}}});
  };
  const Image truth = shadow(256, false);
  EXPECT_LT(levels_apart(shadow(2, true), truth, &Pixel::a), 0.8 * levels_apart(shadow(2, false), truth, &Pixel::a));
  const Image clear = drawn_with(scene, 2, true);
  EXPECT_EQ(clear.at(64, 38).a, 255);
  EXPECT_EQ(clear.at(0, 0).a, 0);
  EXPECT_GT(clear.at(64, 64).a, 20);
  EXPECT_EQ(clear.at(64, 64).g, 0);
}

TEST(Denoising, IsGuidedByWhatMirrorsAndGlassShow) {
  const auto albedo_seen = [](const std::string& between) {
    GuidedFilm picture(between_two_walls(between));
    picture.take(1);
    const Float3 albedo = picture.guides[picture.shot.columns + 2].albedo.at(tile_slot(0, 8));
    return Vec3(albedo.x, albedo.y, albedo.z);
  };
  EXPECT_THAT(albedo_seen("diffuse = 0, reflection = 1"), near({0, 1, 0}, 0.05));
  EXPECT_THAT(albedo_seen("model = 'pbr', color = [1, 1, 1], metallic = 1, roughness = 0"), near({0, 1, 0}, 0.05));
  // Each of the two faces reflects 4%.
  EXPECT_THAT(albedo_seen("model = 'pbr', color = [1, 1, 1], metallic = 0, transmission = 1, roughness = 0"),
              near({1, 0.08, 0.08}, 0.05));
  EXPECT_THAT(albedo_seen("model = 'pbr', color = [1, 1, 1], metallic = 1, roughness = 0.5"), near({1, 1, 1}, 0.2));
}

TEST(Denoising, HelpsFromOneSampleAndNeverHarms) {
  Scene scene = plain_cornell_box("32x32");
  scene.camera.fov /= 2;  // Without the lamp, whose jagged outline would be most of so small a picture's error.
  // The truth shares no sample with the picture, which would flatter the raw one.
  GuidedFilm later(scene);
  later.film.resize(later.shot.tile_count());
  later.samples = 1024;
  later.take(1024, false);
  const LinearRgbaImage truth = render::mean_of(later.shot, later.film, 1024);
  GuidedFilm picture(scene);
  for (const auto& [samples, most_left] : {std::pair(1, 0.6), {4, 0.6}, {16, 0.7}, {256, 1.0}}) {
    picture.take(samples - picture.samples);
    EXPECT_LT(light_apart(picture.denoised(), truth), most_left * light_apart(picture.raw(), truth)) << samples;
  }
}

TEST(Denoising, KeepsTheLightOfFireflies) {
  GuidedFilm picture(plain_cornell_box("128x128"));
  picture.take(4);
  const auto below_the_lamp = [](const LinearRgbaImage& image) {
    double sum = 0;
    for (std::size_t i = image.index(0, 40); i < image.pixels.size(); ++i) sum += image.pixels[i].g;
    return sum;
  };
  EXPECT_NEAR(below_the_lamp(picture.denoised()) / below_the_lamp(picture.raw()), 1, 0.03);
}

TEST(Denoising, FadesOutAsThePictureConverges) {
  Scene scene = small_traced_scene(ball_on_tiles);
  scene.render.size = {32, 32};
  EXPECT_LT(levels_apart(drawn_with(scene, 2048, true), drawn_with(scene, 2048, false)), 1);
}

// Pixels keep their random numbers from frame to frame, and the filter makes no sudden choices.
TEST(Denoising, ChangesLittleBetweenTheFramesOfASlowVideo) {
  Scene scene = plain_cornell_box();
  const auto change = [&](int samples, bool denoise) {
    Scene next = scene;
    next.camera.position.x += 0.001 * glm::length(scene.camera.position);
    return levels_apart(drawn_with(scene, samples, denoise), drawn_with(next, samples, denoise));
  };
  EXPECT_LT(change(4, true), 0.5 * change(4, false));
}

TEST(Denoising, CanBeSwitchedOnForAFilmThatWasBegunWithout) {
  GuidedFilm from_start(plain_cornell_box());
  from_start.take(8);
  GuidedFilm later(plain_cornell_box());
  later.take(4, false);
  later.take(4);
  EXPECT_TRUE(later.raw().pixels == from_start.raw().pixels);
  EXPECT_LT(light_apart(later.denoised(), from_start.denoised()),
            0.4 * light_apart(later.raw(), from_start.denoised()));
  EXPECT_TRUE(later.guides[5].albedo.channels == from_start.guides[5].albedo.channels);
}

TEST(Denoising, DependsOnNeitherThreadsNorRoundsNorInstructionSet) {
  Scene scene = between_two_walls("model = 'pbr', metallic = 0, transmission = 1, roughness = 0");
  scene.camera.fov = 40;
  scene.render.size = {150, 40};
  GuidedFilm at_once(scene, {.threads = 1});
  at_once.take(4);
  for (const Simd simd : available_simd()) {
    GuidedFilm in_rounds(scene, {3, simd});
    in_rounds.take(1);
    in_rounds.take(3);
    if (simd == available_simd().front()) {
      EXPECT_TRUE(in_rounds.denoised().pixels == at_once.denoised().pixels);
    }
    in_rounds.film = at_once.film;
    in_rounds.guides = at_once.guides;
    EXPECT_LT(light_apart(in_rounds.denoised(), at_once.denoised()), 0.1);
  }
}

TEST(Denoising, LeavesEvenLightAsItIsAtAnyLevelAndSize) {
  for (const Size size : {Size{1, 1}, {17, 300}, {270, 130}}) {
    Scene scene = between_two_walls("color = [0.5, 0.5, 0.5]");
    scene.render.size = size;
    GuidedFilm picture(scene);
    picture.take(1);
    for (const float level : {0.0F, 1e-9F, 1e9F}) {
      for (std::size_t tile = 0; tile < picture.film.size(); ++tile) {
        picture.guides[tile] = picture.guides[0];
        for (auto& channel : picture.guides[tile].albedo.channels) channel.fill(0.5F);
        for (auto& channel : picture.film[tile].channels) channel.fill(level);
      }
      const auto is_kept = [&](const glm::vec4& pixel) { return std::abs(pixel.g - level) <= 1e-3F * level; };
      EXPECT_TRUE(std::ranges::all_of(picture.denoised().pixels, is_kept)) << size.width << " " << level;
    }
  }
}

TEST(Denoising, KeepsANumberThatIsNoneFromSpreading) {
  GuidedFilm picture(plain_cornell_box());
  picture.take(2);
  picture.film[5].channels[1][7] = std::numeric_limits<float>::quiet_NaN();
  picture.film[9].channels[1][7] = std::numeric_limits<float>::infinity();
  EXPECT_TRUE(
      std::ranges::all_of(picture.denoised().pixels, [](const glm::vec4& pixel) { return std::isfinite(pixel.g); }));
}

TEST(Denoising, CanBeStoppedAndRunAgain) {
  GuidedFilm picture(plain_cornell_box());
  picture.take(2);
  const LinearRgbaImage whole = picture.denoised();
  for (const render::Denoiser denoiser : {render::Denoiser::built_in, render::Denoiser::best}) {
    std::atomic<int> asked = 0;
    const Stop after_the_guides = [&] { return ++asked > picture.shot.tile_count(); };
    const auto refuse = [](const TileJob& /*job*/, const TileColors& /*tile*/) { ADD_FAILURE(); };
    EXPECT_FALSE(render::denoise(picture.engine, picture.shot, picture.film, 2, after_the_guides, refuse,
                                 {&picture.guides, denoiser}));
  }
  EXPECT_TRUE(picture.denoised().pixels == whole.pixels);
}

TEST(Denoising, GivesFinalPicturesToOidnWhereItIsThere) {
  const char* named = std::getenv("RAYDIAL_OIDN");
  if (named != nullptr && *named != 0) {
    EXPECT_EQ(render::denoising::has_oidn(), named != std::string("none"));
  }
  Scene scene = plain_cornell_box();
  GuidedFilm picture(scene);
  picture.take(scene.render.samples = 4);
  scene.render.denoise = true;
  const LinearRgbaImage finished = Renderer(scene).render_linear_rgba();
  EXPECT_TRUE(finished.pixels == picture.denoised(render::Denoiser::best).pixels);
  EXPECT_EQ(finished.pixels == picture.denoised().pixels, !render::denoising::has_oidn());
}

TEST(Denoising, IsOnForAModelButNotForASceneOrForExplain) {
  const TempFolder folder;
  Scene model = folder
                    .load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                          {{"render.size=32x32", "render.samples=1"}})
                    .scene;
  EXPECT_TRUE(model.render.denoise);
  EXPECT_FALSE(
      folder.load("a.toml", "version = 1\nobjects = [{ shape = 'model', file = 'a.obj' }]\n").scene.render.denoise);
  const Pixel told = explained(model, {16, 16}).shown;
  EXPECT_NE(Renderer(model).render().at(16, 16), told);
  model.render.denoise = false;
  EXPECT_EQ(Renderer(model).render().at(16, 16), told);
}

}  // namespace
}  // namespace raydial
