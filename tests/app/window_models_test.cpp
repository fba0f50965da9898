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
  for (const char* name : {"Shading/Phong", "Variant/Blue", "Cameras/view-1", "Use its light"}) click(name);
  const Scene scene = saved_with_view();
  EXPECT_EQ(scene.lights.size(), 2);
  EXPECT_THAT(scene.camera.position, near({0, 0, 3}));
  EXPECT_EQ(scene.objects[0].variant, "Blue");
  EXPECT_EQ(scene.objects[0].shading, MaterialModel::phong);
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Desktop, AModelsOtherSceneAndItsMovingCameraAreOneClickEach) {
  constexpr std::array<float, 9> corners{0, 1, 4, 1, -1, 5, 0, 1, 0};
  folder.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  folder.write("thing.gltf", R"({"asset": {"version": "2.0"},
    "scenes": [{"name": "Still", "nodes": [0]}, {"name": "Film", "nodes": [0, 1]}], "nodes": [{"mesh": 0}, {"camera": 0}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1}}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "animations": [{"name": "Fly", "samplers": [{"input": 1, "output": 0}],
                    "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "componentType": 5126, "count": 3, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]})");
  folder.write("a.toml", scene_of_model("thing.gltf"));
  start();
  for (const char* name : {"Scene/Film", "Follow its camera"}) click(name);
  const Scene scene = saved();
  EXPECT_EQ(scene.objects[0].scene, "Film");
  EXPECT_EQ(scene.objects[0].animation, "Fly");
  EXPECT_THAT(camera_at(scene, 1).position, near({1, -1, 5}));
}

TEST_F(Desktop, OneClickShowsAModelInTheStudio) {
  folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("a.toml", scene_of_model("a.obj"));
  start();
  click("Show it in the studio");
  const Scene scene = saved();
  EXPECT_EQ(scene.lights.at(0).file, "studio");
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Desktop, APointCloudHasASliderForItsPoints) {
  folder.write("dots.ply",
               "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
               "end_header\n0 0 0\n1 0 0\n0 1 0\n");
  folder.write("a.toml", scene_of_model("dots.ply"));
  start();
  slide("Point size", End::low);
  const Scene scene = saved();
  EXPECT_EQ(scene.objects[0].point_size, 0.1);
  EXPECT_EQ(screenshot(), fresh(scene));
}

TEST_F(Window, PbrValuesAreLiveSlidersAndTheRarerOnesFoldAway) {
  click("Material/PBR");
  slide("Metallic", End::high);
  const Scene scene = saved();
  EXPECT_EQ(scene.materials.at("default").model, MaterialModel::pbr);
  EXPECT_EQ(scene.materials.at("default").metallic, 1);
  EXPECT_EQ(screenshot(), fresh(scene));
  click("Material/More");
  click("Material/Clear coat");
  slide("Clear coat", End::high);
  EXPECT_EQ(saved().materials.at("default").clearcoat, 1);
}

TEST_F(Desktop, AReadersWarningShowsInTheWindow) {
  folder.write("a.toml", scene_text + "[materials.default]\ntexture = \"gone.png\"\n");
  start();
  const auto shows_warnings = [&] { return shows("status/warnings"); };
  EXPECT_TRUE(eventually(shows_warnings));
  folder.write("a.toml", scene_text);
  EXPECT_TRUE(eventually([&] { return !shows_warnings(); }));
}

TEST_F(Desktop, ATransparentBackgroundShowsACheckerAndReachesScreenshots) {
  start({"a.toml", "--set", "world.background=transparent"});
  EXPECT_TRUE(eventually(
      [&] { return color_at(in("picture", Vec2(0)) + 6) != color_at(in("picture", Vec2(0)) + glm::ivec2(18, 6)); }));
  ASSERT_TRUE(press_until("F12", [&] { return fs::exists(folder / "a-0001.png"); }));
  const Image picture = load_image(folder / "a-0001.png");
  EXPECT_EQ(picture.at(0, 0).a, 0);
  EXPECT_EQ(picture.at(460, 336).a, 255);
}

/// The triangle in models/thing/, with its buffer and its picture under these names.
void write_gltf(const TempFolder& folder, const std::string& buffer, const std::string& picture) {
  constexpr std::array<float, 9> corners{-1, -1, 0, 1, -1, 0, 0, 1, 0};
  for (const char* name : {"models/thing", "elsewhere"}) fs::create_directories(folder / name);
  folder.write("models/thing/" + buffer, {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  save_image(Image({2, 2}), folder / "models/thing" / picture);
  folder.write("models/thing/a.gltf",
               R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": ")" +
                   buffer + R"("}], "images": [{"uri": ")" + picture + R"("}]})");
  folder.write("a.toml", scene_of_model("models/thing/a.gltf"));
}

TEST_F(Desktop, OneClickAllowsAFolderAndTheSceneRemembersIt) {
  write_gltf(folder, "corners.bin", "../../elsewhere/black.png");
  start();
  const Image without = screenshot();
  click("Allow this folder");
  EXPECT_FALSE(shows("refusal") || shows("status/warnings"));
  EXPECT_NE(screenshot(), without);
  EXPECT_THAT(saved().objects[0].allow, testing::ElementsAre(fs::canonical(folder / "elsewhere").string()));
}

TEST_F(Desktop, OneClickOpensAModelThatNeedsAnotherFolder) {
  write_gltf(folder, "../../elsewhere/corners.bin", "black.png");
  open_window({"models/thing/a.gltf", "--samples", "1"});
  focus();
  click("error/Allow " + fs::canonical(folder / "elsewhere").string());
  wait_for_picture();
  settle();
  EXPECT_FALSE(shows("error") || says("Unsaved edits"));
}

constexpr const char* flat_pyramid = "v -4 0 -3\nv 4 0 -3\nv 0 0 4\nv 0 1 0\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n";

TEST_F(Desktop, AModelIsSeenFromTheFrontAtHalfItsHeight) {
  folder.write("flat.obj", flat_pyramid);
  start({"flat.obj", "--samples", "1", "--set", "render.denoise=false"});
  press("1 ctrl+Home");
  press("ctrl+s");
  wait_for_dialog();
  click("dialog/Save");
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "flat.toml"); }));
  EXPECT_NEAR(load_scene(folder / "flat.toml").scene.camera.position.y, 0.5, 1e-3);
}

TEST_F(Desktop, AModelThatWasOnlyInspectedIsLeftWithoutAQuestion) {
  folder.write("flat.obj", flat_pyramid);
  start({"flat.obj", "--samples", "1", "--set", "render.denoise=false"});
  press("y v");
  ASSERT_TRUE(eventually([&] { return says("Unsaved edits"); }));
  press("ctrl+n");
  ASSERT_TRUE(eventually([&] { return !is_titled("flat.obj") || shows("dialog"); }));
  EXPECT_FALSE(shows("dialog"));
}

TEST_F(Window, TheBannerForAFileThatWasCutShortGoesOnceItIsWhole) {
  write_gltf(folder, "corners.bin", "black.png");
  ASSERT_TRUE(eventually([&] { return shows("Shading/Phong"); }));
  const std::string whole = platform::read_bytes(folder / "models/thing/corners.bin");
  // First it belongs to the open scene, and then to a file that is being opened.
  for (const bool is_dropped : {false, true}) {
    if (is_dropped) {
      folder.write("a.toml", scene_text);
      ASSERT_TRUE(eventually([&] { return !shows("Shading/Phong"); }));
    }
    folder.write("models/thing/corners.bin", whole.substr(0, 20));
    if (is_dropped) drop_file(display, folder / "models/thing/a.gltf");
    ASSERT_TRUE(eventually([&] { return says("short"); }));
    folder.write("models/thing/corners.bin", whole);
    EXPECT_TRUE(eventually([&] { return !shows("error") && shows("Shading/Phong"); }));
  }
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
