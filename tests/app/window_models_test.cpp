// PBR materials, what a model brings with it, and the environment.
#include "app/window_fixture.hpp"

namespace raydial {
namespace {

/// A triangle with a variant, a camera and a light of its own.
constexpr std::string_view furnished_gltf = R"({
  "asset": {"version": "2.0"},
  "extensions": {"KHR_materials_variants": {"variants": [{"name": "Blue"}]},
                 "KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 10}]}},
  "scenes": [{"nodes": [0, 1, 2]}],
  "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 3]},
            {"translation": [0, 0, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
  "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
  "materials": [{"name": "red", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}},
                {"name": "blue", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1], "metallicFactor": 0}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
              "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"uri": "corners.bin", "byteLength": 36}]})";

std::string scene_of_model(const std::string& file) {
  return fmt::format(
      "version = 1\n[camera]\nposition = [0, 0, 6]\n[render]\nsamples = 1\n[[lights]]\nposition = [2, 2, 2]\n"
      "[[objects]]\nshape = \"model\"\nfile = \"{}\"\n",
      file);
}

TEST_F(Desktop, AModelsVariantsCamerasLightsAndPhongAreOneClickEach) {
  constexpr std::array<float, 9> corners{-1, -1, 0, 1, -1, 0, 0, 1, 0};
  folder.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  folder.write("thing.gltf", furnished_gltf);
  folder.write("a.toml", scene_of_model("thing.gltf"));
  start();
  for (const int row : {382, 406, 430}) click(1160, row);
  click(1035, 454);
  const Scene scene = saved();
  EXPECT_EQ(scene.lights.size(), 2);
  EXPECT_THAT(scene.camera.position, near({0, 0, 3}));
  EXPECT_EQ(scene.objects[0].variant, "Blue");
  EXPECT_EQ(scene.objects[0].shading, MaterialModel::phong);
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Desktop, APointCloudHasASliderForItsPoints) {
  folder.write("dots.ply",
               "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
               "end_header\n0 0 0\n1 0 0\n0 1 0\n");
  folder.write("a.toml", scene_of_model("dots.ply"));
  start();
  drag(1100, 406, 1000, 406);
  const Scene scene = saved();
  EXPECT_EQ(scene.objects[0].point_size, 0.1);
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Window, PbrValuesAreLiveSlidersAndTheRarerOnesFoldAway) {
  click(1200, 406);
  drag(1100, 454, 1250, 454);
  const Scene scene = saved();
  EXPECT_EQ(scene.materials.at("default").model, MaterialModel::pbr);
  EXPECT_EQ(scene.materials.at("default").metallic, 1);
  EXPECT_EQ(screenshot(), fresh(scene));
  click(1245, 358);
  click(1000, 550);
  drag(1130, 574, 1250, 574);
  EXPECT_EQ(saved().materials.at("default").clearcoat, 1);
}

TEST_F(Desktop, AReadersWarningShowsInTheWindow) {
  folder.write("a.toml", scene_text + "[materials.default]\ntexture = \"gone.png\"\n");
  start();
  const auto shows_warnings = [&] {
    const Image status = part_of(screen(), {370, 700, {100, 18}});
    return std::ranges::any_of(status.pixels, [](const Pixel& pixel) { return pixel.r > pixel.b + 80; });
  };
  EXPECT_TRUE(eventually(shows_warnings));
  folder.write("a.toml", scene_text);
  EXPECT_TRUE(eventually([&] { return !shows_warnings(); }));
}

TEST_F(Desktop, ATransparentBackgroundShowsACheckerAndReachesScreenshots) {
  start({"a.toml", "--set", "world.background=transparent"});
  EXPECT_TRUE(eventually([&] { return screen().at(6, 30) != screen().at(18, 30); }));
  ASSERT_TRUE(press_until("F12", [&] { return fs::exists(folder / "a-0001.png"); }));
  const Image picture = load_image(folder / "a-0001.png");
  EXPECT_EQ(picture.at(0, 0).a, 0);
  EXPECT_EQ(picture.at(460, 336).a, 255);
}

TEST_F(Window, ADroppedEnvironmentBecomesTheLight) {
  LinearImage sky({8, 4});
  std::ranges::fill(sky.pixels, glm::vec3(0.5F));
  save_image(sky, folder / "небо.exr");
  drop_file(display, folder / "небо.exr");
  ASSERT_TRUE(eventually([&] { return has_kept_edits(); }));
  const Light light = saved().lights.back();
  EXPECT_EQ(light.type, LightType::environment);
  EXPECT_EQ(fs::path(light.file).filename(), "небо.exr");
}

}  // namespace
}  // namespace raydial
