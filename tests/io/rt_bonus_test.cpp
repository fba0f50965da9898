#include <fmt/format.h>

#include "image/pictures.hpp"
#include "platform/disk.hpp"
#include "scene/assets.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

auto says(const std::string& words) { return Field(&Diagnostic::message, HasSubstr(words)); }

class RtBonus : public testing::Test {
 protected:
  RtBonus() {
    fs::create_directories(folder / "scenes/bonus");
    fs::create_directories(folder / "maps");
    paint("maps/skin.png", {.b = 32, .g = 64, .r = 128});
    paint("maps/dents.png", {.b = 99, .g = 99, .r = 99});
    paint("maps/tilts.png", {.b = 255, .g = 128, .r = 128});
    paint("maps/wall_bump.png", {.b = 99, .g = 99, .r = 99});
  }

  void paint(const std::string& name, Pixel color) const {
    Image image({4, 4});
    std::ranges::fill(image.pixels, color);
    save_image(image, folder / name);
  }

  [[nodiscard]] LoadedScene load(const std::string& lines, std::vector<std::string> settings = {}) const {
    return folder.load("scenes/bonus/a.rt", surroundings + lines, {.settings = std::move(settings)});
  }

  [[nodiscard]] Material material_from(const std::string& extras, const std::string& object = ball) const {
    const auto [scene, warnings] = load(object + extras);
    EXPECT_THAT(warnings, IsEmpty()) << extras;
    return material_of(scene, scene.objects[0]);
  }

  [[nodiscard]] static Pixel middle_of(Scene scene) {
    scene.render.size = {3, 3};
    return Renderer(scene).render().at(1, 1);
  }

  static inline const std::string surroundings = "A 1 255,255,255\nC 0,0,-9 0,0,1 5\nL 0,9,0 0 255,255,255\n";
  static inline const std::string ball = "sp 0,0,0 4 255,0,0 ";
  static inline const std::string ground = "pl 0,0,0 0,1,0 255,0,0 ";
  TempFolder folder;
};

TEST_F(RtBonus, ReadsOtherSeparatorsAndSaysHow) {
  const std::vector<std::pair<std::string, std::string>> lines{
      {"sp 0 1 0 2 255 100 9", "sp 0,1,0 2 255,100,9"},
      {"sp 0,1,0, 2, 255,100,9", "sp 0,1,0 2 255,100,9"},
      {"sp 0, 1, 0, 2, 255, 100, 9,", "sp 0,1,0 2 255,100,9"},
      {"sp 0,1,0,2,255,100,9", "sp 0,1,0 2 255,100,9"},
      {"sp 0,1 0 2 255,100,9", "sp 0,1,0 2 255,100,9"},
      {"cy 1 2 3 0 1 0 4 5 6 7 8", "cy 1,2,3 0,1,0 4 5 6,7,8"},
      {"cy 1,2,3, 0,1,0, 6,7,8, 4, 5", "cy 1,2,3 0,1,0 4 5 6,7,8"},
      {"c 0 0 0 0 0 -1 90", "c 0,0,0 0,0,-1 90"},
      {"l 1 2 3 0.5", "l 1,2,3 0.5 255,255,255"},
      {"R 64,48", "R 64 48"}};
  for (const auto& [typed, meant] : lines) {
    const auto [scene, warnings] = load(typed);
    const Scene wanted = load(meant).scene;
    EXPECT_TRUE(scene.objects == wanted.objects && scene.lights == wanted.lights && scene.views == wanted.views &&
                scene.render == wanted.render)
        << typed;
    EXPECT_THAT(warnings, ElementsAre(says("read as '" + meant + "'")));
    EXPECT_THAT(folder.refusal("a.rt", surroundings + typed, {.strict = true}), HasSubstr("a.rt:4: error"));
  }
  EXPECT_THAT(load("sp 0 0 0 1 9 9 9\nsp 5 0 0 1 9 9 9").warnings, testing::SizeIs(1));
}

TEST_F(RtBonus, RefusesSeparatorsThatLeaveADoubt) {
  for (const char* line : {"sp 0 0 0 2 255 0", "sp 0 0 0 2 255 0 0 1", "sp 0,0,0 1,5 9,9", "sp 0,0,0 255,0,0 0.5",
                           "sp 0,0,,0 1 9,9,9", "sp 0,0,0 1 9,9,9,9", "pl 0,0 0,1,0 9,9,9 0", "c 0,0,0,2 0,1 70",
                           "l 0,0,0 0,7", "sp 0,0,0 1 red", "sp 0 0 0 1 9 9 9x", "sp 0,0,0 1 mirror"}) {
    EXPECT_THAT(folder.refusal("a.rt", surroundings + line), HasSubstr("a.rt:4: error")) << line;
  }
  EXPECT_THAT(folder.refusal("a.rt", "sp 0 0 0 2 255 0"), HasSubstr("the line has 6 numbers, and 'sp' takes 7"));
  const Scene scene = load("sp 0 0 0 2 255 0 0 0.25", {"rt.extras=reflection"}).scene;
  EXPECT_EQ(material_of(scene, scene.objects[0]).reflection, 0.25);
}

TEST_F(RtBonus, ATextureTakesTheColoursPlaceWithItsOwnLevels) {
  for (const char* extras : {"tx maps/skin.png", "./maps/skin.png", "texture:maps/skin.png", "M image=maps\\SKIN.png",
                             "C:\"maps/skin.png\"", "-t ../../maps/skin.png", "uv-map:maps/skin.png"}) {
    const auto [scene, warnings] = load(ball + extras);
    EXPECT_THAT(warnings, IsEmpty()) << extras;
    EXPECT_EQ(middle_of(scene), (Pixel{.b = 32, .g = 64, .r = 128})) << extras;
  }
  EXPECT_EQ(middle_of(load("sp 0,0,0 4 maps/skin.png").scene).r, 128);
}

TEST_F(RtBonus, ATextureIsNotMirroredInEitherHandedness) {
  Image halves({8, 1});
  for (int x = 0; x < 4; ++x) halves.at(x, 0).r = halves.at(x + 4, 0).g = 255;
  save_image(halves, folder / "maps/halves.png");
  for (const char* hand : {"world.handedness=left", "world.handedness=right"}) {
    const Scene scene = load("sq 0,0,0 0,0,-1 0.8 9,9,9 maps/halves.png", {hand, "render.size=16x16"}).scene;
    EXPECT_EQ(Renderer(scene).render().at(4, 8), (Pixel{.r = 255})) << hand;
  }
}

TEST_F(RtBonus, TellsBumpMapsFromNormalMapsByWhatTheyHold) {
  const std::string dents = (folder / "maps/dents.png").string();
  for (const char* extras : {"bp maps/dents.png", "M bump_xpm=maps/dents.png", "maps/skin.png maps/dents.png",
                             "txt:maps/skin.png;bump:maps/dents.png"}) {
    EXPECT_EQ(material_from(extras).bump_map, dents) << extras;
  }
  EXPECT_EQ(material_from("maps/wall_bump.png").bump_map, (folder / "maps/wall_bump.png").string());
  EXPECT_EQ(material_from("normal=maps/dents.png").normal_map, dents);
  EXPECT_EQ(material_from("bump maps/tilts.png").normal_map, (folder / "maps/tilts.png").string());
  EXPECT_EQ(material_from("bump maps/tilts.png").bump_map, "");
}

TEST_F(RtBonus, AMissingPictureIsOneWarningAndLeavesTheColour) {
  const auto [scene, warnings] = load(ball + "tx gone.xpm\n" + ball + "tx gone.xpm");
  EXPECT_THAT(warnings, ElementsAre(says("cannot find the picture 'gone.xpm'")));
  EXPECT_EQ(middle_of(scene), (Pixel{.r = 255}));
  platform::write_bytes(folder / "maps/bad.xpm", R"(/* XPM */ "no header")");
  EXPECT_THAT(load(ball + "bp maps/bad.xpm").warnings, ElementsAre(says("damaged")));
}

TEST_F(RtBonus, ReadsCheckers) {
  for (const char* extras :
       {"checker", "checkerboard", "M checker=yes", "checker=1", "cb 0,0,0 1 1 0", "pat:checker"}) {
    EXPECT_EQ(material_from(extras, ground).checker, (Checker{Color(0), 1})) << extras;
  }
  for (const char* extras : {"checker=no", "checker 0"}) EXPECT_FALSE(material_from(extras).checker) << extras;
  const Scene scene = load(ground + "cd:0,255,0:0,0,255:2.5").scene;
  EXPECT_EQ(scene.objects[0].color, Color(0, 1, 0));
  EXPECT_EQ(material_of(scene, scene.objects[0]).checker, (Checker{Color(0, 0, 1), 2.5}));
  EXPECT_EQ(material_from("|0,0,255", "pl 0,0,0 0,1,0 9,9,9").checker, (Checker{Color(0, 0, 1), 1}));
  const Material round = material_from("checker 10,10");
  EXPECT_EQ(round.texture_scale / round.checker.value_or(Checker()).size, Vec2(10, 5));
  EXPECT_EQ(material_from("checker", "pl 0,0,0 0,1,0 0,0,0 ").checker, (Checker{Color(1), 1}));
}

TEST_F(RtBonus, ReadsNamedNumbers) {
  const Material shiny = material_from("M sheen=167.0,diffuse=0.6,specular=0.25,reflective=0.8");
  EXPECT_THAT((std::array{shiny.shininess, shiny.diffuse, shiny.specular, shiny.reflection}),
              ElementsAre(167, 0.6, 0.25, 0.8));
  const auto glass = [&](const char* extras) {
    const Material material = material_from(extras);
    return Vec2(material.transmission, material.ior);
  };
  EXPECT_EQ(glass("M transparency=0.9,refractive_index=1.8"), Vec2(0.9, 1.8));
  EXPECT_EQ(glass("transparency 0.5"), Vec2(0.5, 1));
  EXPECT_EQ(glass("refraction:1.33"), Vec2(1, 1.33));
  EXPECT_EQ(glass("refr=0.7"), Vec2(0.7, 1.5));
  EXPECT_EQ(glass("GLASS"), Vec2(1, 1.5));
  EXPECT_EQ(material_from("mirror").reflection, 1);
  EXPECT_GT(material_from("shine: 64").specular, 0);
  EXPECT_THAT(load(ball + "refl=3").warnings, ElementsAre(says("reflection must be from 0 to 1, not 3; 1 is used")));
}

TEST_F(RtBonus, ABlackMirrorReflects) {
  const Scene scene = load("sp 0,0,0 4 0,0,0 reflect=0.6\npl 0,0,-20 0,0,1 0,255,0").scene;
  EXPECT_EQ(middle_of(scene), (Pixel{.g = 153}));
}

TEST_F(RtBonus, BareNumbersMeanWhatTheSettingSays) {
  const std::string lines = ball + "0.25 7 64\n" + ball + "0.25,7,64\n" + ground + "0.5";
  EXPECT_THAT(load(lines).warnings, ElementsAre(says("'sp' has extra numbers from '0.25' on, which rt.extras"),
                                                says("'pl' has extra numbers from '0.5' on, which rt.extras")));
  const auto [scene, warnings] = load(lines, {"rt.extras=specular, skip, shininess"});
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(material_of(scene, scene.objects[1]).specular, 0.25);
  EXPECT_EQ(material_of(scene, scene.objects[1]).shininess, 64);
  EXPECT_EQ(material_of(scene, scene.objects[2]).specular, 0.5);
  EXPECT_THAT(load(lines, {"rt.extras=specular"}).warnings, ElementsAre(says("'sp' has extra numbers from '7'")));
  EXPECT_THAT([&] { return load(lines, {"rt.extras=specula"}); },
              testing::ThrowsMessage<UsageError>(HasSubstr("did you mean 'specular'")));
}

TEST_F(RtBonus, WarnsOnceOfWhatItDoesNotUnderstand) {
  const std::string line = ball + "fuzz=0.5 refl=0.25\n";
  const auto [scene, warnings] = load(line + line, {"rt.extras=specular"});
  EXPECT_THAT(warnings, ElementsAre(says("'fuzz', which is not understood")));
  EXPECT_EQ(material_of(scene, scene.objects[0]).reflection, 0.25);
  EXPECT_EQ(material_of(scene, scene.objects[0]).specular, 0);
  EXPECT_THAT(load("R samples:500").warnings, ElementsAre(says("the line is skipped")));
  EXPECT_THAT(folder.refusal("a.rt", surroundings + ball + "checker", {.strict = true}), HasSubstr("extra fields"));
}

TEST_F(RtBonus, ObjectsWithTheSameExtrasShareAMaterial) {
  std::string lines;
  for (int i = 1; i <= 300; ++i) {
    lines +=
        fmt::format("sp {0},0,0 {0} {1},0,9 {2} bp maps/dents.png\n", i, i / 2, i % 2 == 0 ? "refl=.5" : "mirror 0.5");
  }
  for (int i = 0; i < 100; ++i) lines += fmt::format("tr {0},0,0 {0},1,0 0,0,1 9,9,9 refl={1}\n", i, i / 50);
  const Scene scene = load(lines).scene;
  EXPECT_EQ(scene.materials.size(), 3);
  ASSERT_EQ(scene.objects.size(), 302);
  EXPECT_EQ(scene.objects[300].material, "");
  EXPECT_EQ(material_of(scene, scene.objects[301]).reflection, 1);
}

TEST_F(RtBonus, ScalesAHugePictureDown) {
  const auto [scene, warnings] = load("R 80000 80000");
  EXPECT_EQ(scene.render.size, (Size{2160, 2160}));
  EXPECT_THAT(warnings, ElementsAre(says("scaled down to 2160 by 2160")));
  EXPECT_EQ(load("R 80000 8000").scene.render.size, (Size{3840, 384}));
  EXPECT_EQ(load("R 2147483648 1").scene.render.size, (Size{3840, 1}));
  EXPECT_EQ(load("R 5120 2880").scene.render.size, (Size{5120, 2880}));
}

TEST_F(RtBonus, SavingKeepsTheExtrasOrNamesThem) {
  const Scene scene = load(ball + "tx maps/skin.png bp maps/dents.png refl=0.5\n" + ground + "checker").scene;
  EXPECT_THAT(save_scene(scene, folder / "b.toml"), IsEmpty());
  const auto [again, warnings] = load_scene(folder / "b.toml");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_TRUE(again.materials == scene.materials);
  EXPECT_EQ(middle_of(again), middle_of(scene));
  const auto losses = save_scene(scene, folder / "scenes/bonus/a.rt");
  for (const char* loss :
       {"materials.texture", "materials.bump_map", "materials.reflection", "materials.checker", ".bak"}) {
    EXPECT_THAT(losses, testing::Contains(says(loss)));
  }
}

}  // namespace
}  // namespace raydial
