// Looks in files, and the settings between two scenes.
#include "scene/looks.hpp"

#include "export/output_names.hpp"
#include "platform/disk.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

constexpr std::string_view scene_with_looks = R"(version = 1
[materials.paint]
[[looks]]
name = "red"
set = ["materials.paint.color=0.8,0.1,0.1", "materials.paint.texture=maps/grain.png", "camera.fov=20"]
[[looks]]
set = []
[[views]]
name = "top"
position = [0, 9, 0]
fov = 50
)";

TEST(Looks, AreAppliedByNameAndKeepTheirFilesWhenTheSceneIsSavedElsewhere) {
  const TempFolder folder;
  fs::create_directory(folder / "maps");
  save_image(Image({2, 2}), folder / "maps/grain.png");
  const LoadedScene loaded = folder.load("a.toml", scene_with_looks, {.settings = {"view=top", "look=red"}});
  EXPECT_THAT(loaded.warnings, testing::IsEmpty());
  EXPECT_EQ(loaded.scene.materials.at("paint").color, Color(0.8, 0.1, 0.1));
  EXPECT_EQ(loaded.scene.materials.at("paint").texture, folder / "maps/grain.png");
  EXPECT_EQ(loaded.scene.camera.position, Vec3(0, 9, 0));
  EXPECT_EQ(loaded.scene.camera.fov, 20);
  EXPECT_THAT(look_names(loaded.scene), testing::ElementsAre("red", "look-2"));
  save_scene(loaded.scene, folder / "maps/b.toml");
  EXPECT_THAT(platform::read_bytes(folder / "maps/b.toml"),
              testing::HasSubstr("\"materials.paint.texture=grain.png\""));
  EXPECT_EQ(load_scene(folder / "maps/b.toml").scene.looks, loaded.scene.looks);
}

TEST(Looks, ThatDoNotFitAreToldOf) {
  const TempFolder folder;
  EXPECT_THAT(folder.refusal("a.toml", "version = 1\n[[looks]]\nset = [1]\n"), testing::HasSubstr("a.toml:3: error"));
  for (const std::string setting : {"materials.gone.color=1,0,0", "look=a", "no value", "rig=disco", "orbit=far"}) {
    LoadedScene loaded = folder.load("a.toml", "version = 1\n[[looks]]\nname = \"a\"\nset = [\"" + setting + "\"]\n");
    ASSERT_EQ(loaded.warnings.size(), 1);
    EXPECT_EQ(loaded.warnings[0].line, 2);
    EXPECT_THROW(apply_setting(loaded.scene, "look=a"), UsageError);
    EXPECT_THROW(apply_setting(loaded.scene, "look=b"), UsageError);
  }
}

TEST(Looks, AreCheckedWithoutReadingTheModels) {
  const Scene scene{.objects = {{.shape = Shape::model, .file = "/no/such/model.obj"}},
                    .looks = {{.set = {"rig=soft", "lights.key.intensity=2", "orbit=30"}}}};
  EXPECT_EQ(with_look_unplaced(scene, 0).lights.at(0).intensity, 2);
  EXPECT_THROW(with_look(scene, 0), Error);
}

TEST(Looks, TheSettingsBetweenTwoScenesLeadFromOneToTheOther) {
  for (unsigned seed = 1; seed < 6; ++seed) {
    Scene from = random_scene(seed, false);
    Scene to = random_scene(seed + 10, false);
    from.lights[1].name = to.lights[1].name = from.lights[2].name = to.lights[2].name = "twin.001";
    to.objects[3].rotation = AxisAngle{{1, 2, 3}, 40};
    to.materials["default"].mappings["texture"].rotation = 30;
    for (Scene* scene : {&from, &to}) scene->objects.push_back({.shape = Shape::model, .file = "/a.obj"});
    from.objects.back().materials = {{"Paint", "default"}};
    from.objects.back().hidden = {"Door, left"};
    to.objects.back().part_materials = {{"Roof", "default"}};
    for (const std::string& setting : settings_between(from, to)) apply_setting(from, setting);
    EXPECT_THAT(settings_between(from, to), testing::IsEmpty());
    EXPECT_EQ(from.objects.back(), to.objects.back());
    EXPECT_EQ(from.materials, to.materials);
    for (Scene* scene : {&from, &to}) scene->objects.pop_back();
    EXPECT_EQ(Renderer(from).render(), Renderer(to).render());
  }
}

TEST(OutputNames, AreSafeAndNeverTheSame) {
  const std::vector<std::string> names{
      "a/b", "a_b", "A_B", "..", "", "-x#", "grün blau", "{view}", std::string(300, 'x')};
  EXPECT_THAT(exporting::safe_names(names), testing::ElementsAre("a_b-2", "a_b", "A_B-3", "__", "_", "_x_", "grün blau",
                                                                 "{view}", std::string(100, 'x')));
  exporting::OutputNames outputs;
  EXPECT_EQ(outputs.take("{name}/{look}-{view}{x}.png", {"n", "{view}", "", "c"}), "n/{view}-c{x}.png");
  EXPECT_EQ(outputs.take("{look}-{view}.png", {"", "a-b", "", "c"}), "a-b-c.png");
  EXPECT_EQ(outputs.take("{look}-{view}.png", {"", "a", "", "b-C"}), "a-b-C-2.png");
  const std::string most(100, 'x');
  EXPECT_LT(outputs.take("{name}{look}{variant}{view}.png", {most, most, most, most}).string().size(), 240);
}

}  // namespace
}  // namespace raydial
