// What a scene holds of its files, and for how long.
#include <atomic>
#include <thread>

#include "image/texture.hpp"
#include "io/assets/asset_loader.hpp"
#include "model_fixture.hpp"

namespace raydial {
namespace {

class HeldAssets : public ModelFixture {
 protected:
  HeldAssets() {
    folder.write("a.png", png_row({red}));
    folder.write("b.png", png_row({green}));
    folder.write("a.mtl", "newmtl m\nmap_Kd b.png\n");
    folder.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    loaded = folder.load("a.toml", text);
  }

  static std::shared_ptr<const image::Texture> texture(const Scene& scene, const fs::path& file) {
    for (const auto& [key, held] : scene.assets->textures) {
      if (key.picture == file) return held;
    }
    return nullptr;
  }

  /// A square that fills the picture, and shows the colours of its texture.
  static Scene poster(const std::string& picture, Size size) {
    Scene scene = looking({0, 5, 0}, {0, 0, 0});
    scene.camera.projection = Projection::orthographic;
    scene.camera.extent = 1.9;
    scene.render.size = size;
    scene.objects = {{Shape::square}};
    scene.lights = {{.type = LightType::ambient}};
    scene.materials["default"].texture = picture;
    return scene;
  }

  const std::string text = R"(version = 1
    materials.default.texture = "a.png"
    objects = [{shape = "model", file = "a.obj"}]
    lights = [{type = "environment", file = "a.png"}])";
  Scene& scene = loaded.scene;
};

TEST_F(HeldAssets, AreOnlyThoseThatTheSceneNames) {
  const std::shared_ptr<const Assets> first = scene.assets;
  load_assets(scene);
  EXPECT_EQ(scene.assets, first);
  scene.objects.clear();
  scene.lights.clear();
  load_assets(scene);
  EXPECT_THAT(io::asset_files(scene), ElementsAre(folder / "a.png"));
  EXPECT_EQ(std::tuple(scene.assets->environments.size(), scene.assets->stamps.size()), std::tuple(0, 1));
  const std::weak_ptr<const image::Texture> old = texture(scene, folder / "a.png");
  scene.materials["default"].texture = folder / "b.png";
  load_assets(scene);
  EXPECT_THAT(io::asset_files(scene), ElementsAre(folder / "b.png"));
  EXPECT_EQ(old.use_count(), 1) << "only the first assets hold it";
}

TEST_F(HeldAssets, AreReadAgainWhenTheirFilesChangeButNotWhenTheyGo) {
  const auto untouched = texture(scene, folder / "b.png");
  for (const Pixel color : {green, blue, red}) {
    folder.write("a.png", png_row({color}));
    load_assets(scene);
    EXPECT_EQ(texture(scene, folder / "a.png")->texels()[0], color);
    EXPECT_EQ(scene.assets->environments.at(folder / "a.png")->pixels[0].b, color.b / 255);
  }
  folder.write("a.mtl", "newmtl m\nKd 0 0 1\nmap_Kd b.png\n");
  load_assets(scene);
  EXPECT_EQ(material().color, Color(0, 0, 1));
  EXPECT_EQ(texture(scene, folder / "b.png"), untouched);
  const std::shared_ptr<const Assets> before = scene.assets;
  for (const char* name : {"a.png", "a.obj"}) fs::remove(folder / name);
  EXPECT_THAT(load_assets(scene), IsEmpty());
  EXPECT_EQ(scene.assets, before);
}

TEST_F(HeldAssets, AreSharedWithAReloadUnlessItWouldReadSomethingElse) {
  EXPECT_EQ(folder.load("a.toml", text, {.assets = scene.assets}).scene.assets, scene.assets);
  fs::remove(folder / "b.png");
  for (int turn = 0; turn < 2; ++turn) {
    const LoadedScene again = folder.load("a.toml", text, {.assets = scene.assets});
    EXPECT_EQ(again.warnings.size(), 1);
    EXPECT_EQ(texture(again.scene, folder / "a.png"), texture(scene, folder / "a.png"));
    loaded = again;
  }
  folder.write("b.png", png_row({blue}));
  const Scene model_alone = load_scene(folder / "a.obj", {.assets = scene.assets}).scene;
  EXPECT_THAT(io::asset_files(model_alone), ElementsAre(folder / "a.mtl", folder / "a.obj", folder / "b.png"));
  EXPECT_EQ(texture(model_alone, folder / "b.png")->texels()[0], blue);
}

TEST_F(HeldAssets, StayAsTheyWereIfALoadIsGivenUp) {
  scene.materials["default"].texture =
      folder.write("tall.png", image::encode_image(Image({64, 999}), image::PictureFormat::png));
  const std::shared_ptr<const Assets> before = scene.assets;
  const auto give_up = [caller = std::this_thread::get_id()](double /*share*/) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    throw Error("given up");
  };
  EXPECT_THAT([&] { io::add_assets(scene, give_up); }, testing::ThrowsMessage<Error>(HasSubstr("given up")));
  EXPECT_EQ(scene.assets, before);
  EXPECT_THAT(folder.refusal("a.toml", text, {.progress = give_up}), HasSubstr("given up"));
  for (const image::PictureFormat format :
       {image::PictureFormat::png, image::PictureFormat::jpeg, image::PictureFormat::bmp, image::PictureFormat::ppm}) {
    const auto stop_midway = [rows = 0]() mutable {
      if (++rows == 50) throw std::range_error("given up");
    };
    EXPECT_THROW(image::decode_picture(image::encode_image(Image({8, 99}), format), "a", {.keep_going = stop_midway}),
                 std::range_error);
  }
}

TEST_F(HeldAssets, LetAlphaIntoMipmapsOnlyWhereItMakesHoles) {
  std::vector<Pixel> stripes(256, red);
  for (std::size_t x = 0; x < stripes.size(); x += 2) stripes[x] = {.b = 255, .a = 0};
  Scene afar = poster(folder.write("stripes.png", png_row(stripes)), {1, 1});
  afar.materials["default"].alpha = Alpha::opaque;
  EXPECT_THAT(light_of(afar), near({0.5, 0, 0.5}, 0.01));
  afar.materials["default"].alpha = Alpha::cutout;
  afar.materials["default"].alpha_cutoff = 0.1;
  EXPECT_THAT(light_of(afar), near({1, 0, 0}, 0.01));
  afar.lights.clear();
  afar.materials["default"] = {.emission = Color(1), .emission_map = folder / "stripes.png"};
  EXPECT_THAT(light_of(afar), near({0.5, 0, 0.5}, 0.01));
}

TEST_F(HeldAssets, ShowAGentleSlopeOfSixteenBitsWithoutTerraces) {
  std::string slope = "P2 512 1 65535\n";
  for (int x = 0; x < 512; ++x) slope += std::to_string(30000 + 5 * x) + ' ';
  for (const int width : {64, 1024}) {
    Scene ramp = poster("", {width, 1});
    ramp.camera.extent = 1.5 / width;
    ramp.camera.fov_axis = FovAxis::vertical;
    ramp.materials["default"].bump_map = folder.write("slope.pgm", slope);
    ramp.materials["default"].bump_height = 0.2 * 65535 / (5 * 512);  // It rises by 0.2 in 2.
    ramp.lights = {{.type = LightType::directional, .direction = {1, -1, 0}}};
    for (const glm::vec3& pixel : Renderer(ramp).render_linear().pixels) {
      EXPECT_NEAR(pixel.g, 1.1 / std::sqrt(2 * 1.01), 1e-3);
    }
  }
}

TEST_F(HeldAssets, PutOffATopLevelUntilItIsSeenAndShowTheSamePixels) {
  Dice dice(1);
  Image noise({512, 512});
  for (Pixel& pixel : noise.pixels) pixel.g = static_cast<std::uint8_t>(dice.below(256));
  const auto drawn = [&](MaterialModel model, int side, const image::Texture::Source& source) {
    Scene shown = poster("map", {side, side});
    shown.camera.extent = 2.5;  // Some lanes miss it.
    shown.materials["default"].model = model;
    const auto map = std::make_shared<image::Texture>(noise, TextureUse::cutout);
    if (source) map->put_off_top_level(source);
    shown.assets = std::make_shared<Assets>(Assets{.textures = {{{"map", TextureUse::cutout}, map}}});
    return Renderer(shown).render();
  };
  for (const MaterialModel model : {MaterialModel::phong, MaterialModel::pbr}) {
    std::atomic<int> fetches = 0;
    const auto source = [&] {
      ++fetches;
      return noise;
    };
    EXPECT_EQ(drawn(model, 100, source), drawn(model, 100, {}));
    EXPECT_EQ(fetches, 0);
    EXPECT_EQ(drawn(model, 400, source), drawn(model, 400, {}));
    EXPECT_EQ(fetches, 1);
  }
  image::Texture orphan(noise, TextureUse::data);
  orphan.put_off_top_level([] { return std::nullopt; });
  orphan.fetch_top_level();
  EXPECT_EQ(orphan.texels()[noise.index(301, 201)], orphan.texels()[orphan.level_start[1] + 100 * 256 + 150]);
}

}  // namespace
}  // namespace raydial
