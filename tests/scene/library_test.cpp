// Presets, the user's own, and folders of maps.
#include <fmt/format.h>

#include <cstdlib>

#include "facade/materials.hpp"
#include "platform/disk.hpp"
#include "scene/parts.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using testing::HasSubstr;

/// With an empty library of the user's own.
class Library : public testing::Test {
 protected:
  Library() { setenv("XDG_DATA_HOME", home.path().c_str(), 1); }
  ~Library() override { unsetenv("XDG_DATA_HOME"); }

  [[nodiscard]] Material read(const std::string& keys) const {
    return folder.load("a.toml", "version = 1\n[materials.m]\n" + keys).scene.materials.at("m");
  }

  [[nodiscard]] std::string saved(const Material& material) const {
    Scene scene;
    scene.materials["m"] = material;
    save_scene(scene, folder / "saved.toml");
    return platform::read_bytes(folder / "saved.toml");
  }

  void write_picture(const std::string& name, Pixel color) const {
    Image image({2, 2});
    image.pixels.assign(4, color);
    fs::create_directories((folder / name).parent_path());
    save_image(image, folder / name);
  }

  /// The file names of the maps that these files give, with the key of each.
  static std::string maps_of(std::initializer_list<const char*> names) {
    std::vector<fs::path> files;
    for (const char* name : names) files.push_back(fs::path("/maps") / name);
    const auto set = find_map_set(files);
    if (!set) return "nothing";
    std::string text = set->name + ":";
    for (const MapSlot& slot : map_slots) {
      const std::string& file = set->material.*slot.file;
      if (!file.empty()) text += " " + std::string(slot.key) + "=" + fs::path(file).filename().string();
    }
    return text;
  }

  TempFolder home, folder;
};

// Saved scenes hold only a preset's name. Add a new preset to that file, and never change one that is there.
TEST_F(Library, KeepsTheValuesOfEveryReleasedPreset) {
  Scene pinned = load_scene(asset("../tests/scene/presets.toml")).scene;
  pinned.materials.erase("default");
  EXPECT_EQ(pinned.materials.size(), presets().size());
  for (auto& [name, material] : pinned.materials) {
    ASSERT_EQ(material.preset, "") << "the values must be written out";
    material.preset = name;
    EXPECT_TRUE(read("preset = '" + name + "'") == material) << name;
  }
}

TEST_F(Library, OtherKeysOverrideAPresetAndOnlyTheyAreSaved) {
  const Material oak = read("roughness = 0.25\npattern.color = [0, 0, 1]\npreset = 'oak'\nmetallic = 0");
  EXPECT_EQ(oak.pattern, (Pattern{PatternType::wood, {0, 0, 1}, 0}));
  EXPECT_EQ(saved(oak),
            "version = 1\n\n[materials.m]\npreset = \"oak\"\nroughness = 0.25\npattern.color = [0, 0, 1]\n");
  EXPECT_THAT(saved(read("preset = 'gold'\nmetallic = 0\nmodel = 'phong'")),
              HasSubstr("preset = \"gold\"\nmodel = \"phong\"\nmetallic = 0\n"));
  EXPECT_THAT(folder.refusal("a.toml", "version = 1\n[materials.m]\npreset = 'golf'"),
              testing::AllOf(HasSubstr("a.toml:3"), HasSubstr("did you mean 'gold'?")));
}

TEST_F(Library, APatternThatWasTakenAwayStaysAway) {
  Material plain = read("preset = 'oak'");
  plain.pattern.reset();
  const Material again = folder.load("b.toml", saved(plain)).scene.materials.at("m");
  EXPECT_FALSE(again.pattern);
  EXPECT_EQ(again.color, plain.color);
}

TEST_F(Library, OneSettingDressesABareModel) {
  const fs::path file = folder.write(
      "part.stl", "solid\nfacet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n");
  for (const char* setting :
       {"materials.default.preset=gold", "materials.plain.preset=gold", "objects.0.material=gold"}) {
    const Scene scene = load_scene(file, {{setting}}).scene;
    const Object& model = scene.objects[0];
    EXPECT_TRUE(part_material(scene, model, model_of(scene, model)->parts[0]) == find_preset("gold")->material)
        << setting;
  }
  Scene scene;
  EXPECT_THROW(apply_setting(scene, "materials.new.preset=golf"), UsageError);
  EXPECT_EQ(scene.materials.size(), 1);
  apply_setting(scene, "materials.default.edge_radius=0.5");
  apply_setting(scene, "materials.default.preset=rubber");
  EXPECT_EQ(scene.materials["default"].edge_radius, 0.5);
}

TEST_F(Library, ASceneWithAPresetOfTheUsersOpensWholeWithoutTheirLibrary) {
  write_picture("downloads/gloss.png", {.g = 51});
  Material mine =
      read("preset = 'walnut'\nroughness_map = { file = 'downloads/gloss.png#inverted', projection = 'box' }");
  EXPECT_EQ(io::add_own_preset("../desk/top", mine, {}), "-desk-top");
  EXPECT_EQ(io::add_own_preset("gold", mine, {}), "gold-2");
  fs::remove_all(folder / "downloads");
  EXPECT_THAT(own_preset_names(), testing::ElementsAre("-desk-top", "gold-2"));

  folder.write("textures/gloss.png", "another picture of that name");
  const std::string text = saved(read("preset = 'gold-2'"));
  EXPECT_EQ(saved(read("preset = 'gold-2'")), text);
  fs::remove_all(own_presets_folder());
  const auto [scene, warnings] = folder.load("b.toml", text);
  EXPECT_THAT(warnings, testing::IsEmpty());
  mine.roughness_map = (folder / "textures/gloss-2.png#inverted").string();
  EXPECT_TRUE(scene.materials.at("m") == mine) << text;
}

TEST_F(Library, APresetOfTheUsersThatIsAtFaultIsNamed) {
  home.write("raydial/materials/loop.toml", "version = 1\n[materials.default]\npreset = 'loop'\n");
  home.write("raydial/materials/bad.toml", "version = 1\n[materials.default]\nrufness = 1\n");
  EXPECT_THAT(folder.refusal("a.toml", "version = 1\n[materials.m]\npreset = 'loop'"), HasSubstr("starts from itself"));
  EXPECT_THAT(folder.refusal("a.toml", "version = 1\n[materials.m]\npreset = 'bad'"), HasSubstr("bad.toml:3"));
}

TEST_F(Library, KnowsTheNamesOfTheTextureSites) {
  EXPECT_EQ(maps_of({"Metal032.png", "Metal032_2K-JPG_Color.jpg", "Metal032_2K-JPG_Displacement.jpg",
                     "Metal032_2K-JPG_Metalness.jpg", "Metal032_2K-JPG_NormalDX.jpg", "Metal032_2K-JPG_NormalGL.jpg",
                     "Metal032_2K-JPG_Roughness.jpg", "Metal032_2K-JPG_AmbientOcclusion.jpg", "Metal032_2K-JPG.mtlx"}),
            "metal032: texture=Metal032_2K-JPG_Color.jpg normal_map=Metal032_2K-JPG_NormalGL.jpg "
            "metallic_map=Metal032_2K-JPG_Metalness.jpg roughness_map=Metal032_2K-JPG_Roughness.jpg "
            "occlusion_map=Metal032_2K-JPG_AmbientOcclusion.jpg");
  EXPECT_EQ(maps_of({"rough_metal_02_diff_8k.jpg", "rough_metal_02_diff_2k.jpg", "rough_metal_02_diff_1k.jpg",
                     "rough_metal_02_nor_dx_2k.exr", "rough_metal_02_arm_2k.png", "._rough_metal_02_diff_2k.jpg"}),
            "rough-metal-02: texture=rough_metal_02_diff_2k.jpg normal_map=rough_metal_02_nor_dx_2k.exr#directx "
            "metallic_map=rough_metal_02_arm_2k.png roughness_map=rough_metal_02_arm_2k.png "
            "occlusion_map=rough_metal_02_arm_2k.png");
  EXPECT_EQ(
      maps_of({"Tiles05_COL_VAR2_3K.JPG", "Tiles05_COL_VAR1_3K.JPG", "Tiles05_GLOSS_3K.jpg", "Tiles05_REFL_3K.jpg",
               "Tiles05_DISP16_3K.tif", "Tiles05_DISP_3K.jpg", "Previews/Tiles05_Sphere.png"}),
      "tiles05: texture=Tiles05_COL_VAR1_3K.JPG bump_map=Tiles05_DISP_3K.jpg "
      "roughness_map=Tiles05_GLOSS_3K.jpg#inverted");
  EXPECT_EQ(maps_of({"Rust1_COL_2K_METALNESS.png", "Rust1_METALNESS_2K_METALNESS.png", "Rust1_NRM16_2K_METALNESS.tif"}),
            "rust1: texture=Rust1_COL_2K_METALNESS.png normal_map=Rust1_NRM16_2K_METALNESS.tif "
            "metallic_map=Rust1_METALNESS_2K_METALNESS.png");
  EXPECT_EQ(maps_of({"holiday.jpg", "heavy_metal.png", "notes_color.txt"}), "nothing");
}

TEST_F(Library, AnOpacityMapCutsHolesThatLetLightThroughButAMaskForRecolouringDoesNot) {
  Scene scene = looking({0, 0, 5}, Vec3(0));
  scene.lights = {{.position = {0, 0, 4}}};
  scene.objects = {{.shape = Shape::box, .position = {0, 0, -4}}};
  const Color behind = light_of(scene);
  ASSERT_GT(behind.r, 0.1);
  scene.objects.push_back({.shape = Shape::box, .material = "leaf"});
  for (const auto& [name, level, is_hole] :
       {std::tuple("opacity", 0, true), {"alpha", 255, false}, {"MASK", 0, true}, {"mask", 0, false}}) {
    const auto grey = static_cast<std::uint8_t>(level);
    const std::string set = fmt::format("{}{}", name, is_hole ? "-hole" : "");
    write_picture(set + "/leaf_color.png", {.g = 255});
    write_picture(fmt::format("{}/leaf_{}.png", set, name), {grey, grey, grey});
    scene.materials["leaf"] = read("maps = '" + set + "'");
    EXPECT_EQ(glm::distance(light_of(scene), behind) < 1e-4, is_hole) << name;
  }
}

TEST_F(Library, AFolderOfMapsMakesAMaterialWhoseNormalsAndGlossAreTurnedRound) {
  write_picture("oak/textures/oak_diff_1k.png", {255, 255, 255});
  write_picture("oak/textures/oak_nor_dx_1k.png", {.b = 218, .g = 37, .r = 128});
  write_picture("oak/textures/oak_gloss_1k.png", {51, 51, 51});
  Scene scene = looking({0, 0, 5}, Vec3(0));
  scene.objects = {{Shape::box}};
  scene.materials["default"] = read("maps = { folder = 'oak', projection = 'box', size = 3 }");
  EXPECT_EQ(scene.materials["default"].mappings.at("normal_map").size, 3);
  const auto texels = explained(scene).first.hit.value().texels;
  const auto roughness = std::ranges::find(texels, "roughness_map", &inspect::TexelExplanation::map);
  ASSERT_NE(roughness, texels.end());
  EXPECT_THAT(roughness->color, near(Color(0.8)));
  scene.render.view = RenderView::normals;
  EXPECT_THAT(2.0 * light_of(scene) - 1.0, near(glm::normalize(Vec3(0, 1, 1)), 0.02));

  Scene set;
  for (const std::string& setting :
       {"materials.m.maps=" + (folder / "oak").string(), std::string("materials.m.maps.projection=box"),
        std::string("materials.m.maps.size=3")}) {
    apply_setting(set, setting);
  }
  EXPECT_TRUE(set.materials.at("m") == scene.materials["default"]);
  EXPECT_THAT(folder.refusal("a.toml", "version = 1\n[materials.m]\nmaps = 'elm'"),
              testing::AllOf(HasSubstr("a.toml:3"), HasSubstr("no set of maps")));
}

}  // namespace
}  // namespace raydial
