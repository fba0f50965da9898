// A packed scene opens elsewhere to the same pixels, and says nothing of where it came from.
#include "io/archive/archive.hpp"
#include "io/foreign/unpacking.hpp"
#include "io/pack/compressed_files.hpp"
#include "io/scene_files.hpp"
#include "io/threemf/package.hpp"
#include "sent_fixture.hpp"

namespace raydial {
namespace {

class Packs : public SentFixture {
 protected:
  void write_all(const Entries& files) const {
    for (const auto& [name, bytes] : files) folder.write("home/" + name, bytes);
  }

  /// Returns the names in the pack. The sender's files are gone afterwards.
  std::set<std::string> expect_same_elsewhere(const std::string& file, const LoadOptions& options = {}) {
    const LoadedScene sent = load_scene(folder / ("home/" + file), options);
    notes = save_scene(sent.scene, folder / "pack.zip");
    const Image before = albedo_of(sent.scene);
    fs::remove_all(folder / "home");
    loaded = load_scene(folder / "pack.zip");
    EXPECT_EQ(loaded.warnings.size(), sent.warnings.size()) << testing::PrintToString(warnings());
    EXPECT_EQ(albedo_of(loaded.scene), before);

    std::set<std::string> names;
    const auto archive = io::Archive::holding(folder / "pack.zip", io::Report({}));
    fs::copy(archive->root(), folder / "unpacked", fs::copy_options::recursive);
    for (const auto& entry : fs::recursive_directory_iterator(archive->root())) {
      if (!entry.is_regular_file()) continue;
      const std::string name = *names.insert(entry.path().lexically_relative(archive->root())).first;
      for (const TempFolder* own : {&folder, &scratch}) {
        EXPECT_EQ((name + platform::read_bytes(entry)).find(own->path().filename()), std::string::npos) << name;
      }
    }
    EXPECT_EQ(albedo_of(load_scene(folder / "unpacked/scene.toml").scene), before);
    return names;
  }

  static std::string object_at(double x, const std::string& keys) {
    return fmt::format("[[objects]]\nposition = [{}, 0, 0]\nscale = 0.4\n{}\n", x, keys);
  }

  std::vector<Diagnostic> notes;
};

TEST_F(Packs, KeepPicturesOfOneNameApart) {
  write_all(
      {{"a/oak.png", png_row({red})},
       {"b/Oak.png", png_row({green})},
       {"sky.png", png_row({blue, blue})},
       {"s.toml", facing_square + "materials.a.texture = 'a/oak.png'\nmaterials.b.texture = 'b/Oak.png#linear'\n" +
                      "lights = [{ type = 'environment', file = 'sky.png' }]\n" + object_at(-1, "material = 'a'") +
                      object_at(1, "material = 'b'")}});
  EXPECT_THAT(expect_same_elsewhere("s.toml"),
              ElementsAre("pictures/oak-2.png", "pictures/oak.png", "pictures/sky.png", "scene.toml"));
}

TEST_F(Packs, BringThePicturesOfLooks) {
  write_all({{"oak.png", png_row({red})},
             {"s.toml", facing_square + "objects = [{}]\n[[looks]]\nname = 'a'\n" +
                            "set = ['materials.default.texture=oak.png']\n"}});
  EXPECT_THAT(expect_same_elsewhere("s.toml"), ElementsAre("pictures/oak.png", "scene.toml"));
  EXPECT_EQ(middle_of(load_scene(folder / "pack.zip", {.settings = {"look=a"}}).scene), red);
}

TEST_F(Packs, RewriteTheNamesThatLeadOutOfAModelsFolder) {
  const std::string home = folder / "home";
  write_all(joined(square_with(home + "/library/oak.png", "one/a"), square_with("../textures/oak.png", "two/a")));
  write_all(square_with("maps/OAK.png", "three/a"));
  write_all({{"one/a.obj", "# Saved from " + home + "/secret plans/a.blend\nmtllib a.mtl\nusemtl m\n" + square},
             {"library/oak.png", png_row({red})},
             {"textures/oak.png", png_row({green})},
             {"three/maps/oak.png", png_row({blue})},
             {"three/unused.png", png_row({blue})},
             {"s.toml", facing_square + object_at(-1, "shape = 'model'\nfile = 'one/a.obj'\nallow = ['library']") +
                            object_at(0, "shape = 'model'\nfile = 'two/a.obj'") +
                            object_at(1, "shape = 'model'\nfile = 'three/a.obj'")}});
  EXPECT_EQ(expect_same_elsewhere("s.toml").size(), 10);
  EXPECT_THAT(platform::read_bytes(folder / "unpacked/models/a/a.mtl"), HasSubstr("map_Kd 1/oak.png\n"));
  EXPECT_THAT(platform::read_bytes(folder / "unpacked/models/a/a.obj"), HasSubstr("/____/____________/a.blend\n"));
}

TEST_F(Packs, TakeOnlyWhatIsUsedOutOfAnArchive) {
  write_all({{"a.zip", zipped({{"source/a.zip", zipped(square_with("oak.tga"))},
                               {"textures/oak.png", png_row({red})},
                               {"notes.txt", "unused"}})}});
  const fs::path source = folder / "home/a.zip";
  EXPECT_THROW(io::convert_scene(load_scene(source).scene, source, source), Error);
  EXPECT_THAT(expect_same_elsewhere("a.zip"),
              ElementsAre("models/a/a.mtl", "models/a/a.obj", "models/a/oak.tga", "scene.toml"));
}

TEST_F(Packs, HoldWhatAHelperReadsAndWarnOfWhatIsMissing) {
  write_all({{"oak.png", png_row({red})},
             {"parts/b.wrl",
              "#VRML V2.0 utf8\nShape { appearance Appearance { texture ImageTexture { url \"../oak.png\" } } "
              "geometry Box {} }\n"},
             {"a.wrl", "#VRML V2.0 utf8\nInline { url \"parts/b.wrl\" }\n"},
             {"s.toml", facing_square + "materials.a.texture = 'gone.png'\n" +
                            object_at(0, "shape = 'model'\nfile = 'a.wrl'") + object_at(1, "material = 'a'")}});
  EXPECT_THAT(expect_same_elsewhere("s.toml"), testing::Contains("models/a/parts/b.wrl"));
  EXPECT_THAT(notes, ElementsAre(testing::Field(&Diagnostic::message, HasSubstr("'gone.png' is left out"))));
}

TEST_F(Packs, HoldAPbrtSceneThatCameInAnArchive) {
  const std::string scene = R"(LookAt 0 0 3  0 0 0  0 1 0
Camera "perspective"
WorldBegin
LightSource "infinite" "string filename" "textures/sky.png"
Texture "oak" "spectrum" "imagemap" "string filename" "textures/oak.png"
Material "diffuse" "texture reflectance" "oak"
Include "geometry/ball.pbrt"
)";
  write_all({{"a.zip", zipped({{"room/a.pbrt", scene},
                               {"room/geometry/ball.pbrt", "Shape \"sphere\"\n"},
                               {"room/geometry/unused.obj", square},
                               {"room/textures/oak.png", png_row({red})},
                               {"room/textures/sky.png", png_row({blue, blue})}})}});
  EXPECT_THAT(expect_same_elsewhere("a.zip"),
              ElementsAre("models/a/a.pbrt", "models/a/geometry/ball.pbrt", "models/a/textures/oak.png",
                          "models/a/textures/sky.png", "scene.toml"));
  EXPECT_GT(middle_of(loaded.scene).r, 200);
}

TEST_F(Packs, HoldAMitsubaSceneThatNamesItsMeshByItsWholePath) {
  write_all({{"meshes/a.obj", square},
             {"a.xml", R"(<scene version="3.0.0"><shape type="obj"><string name="filename" value=")" +
                           (folder / "home/meshes/a.obj").string() + R"("/></shape></scene>)"}});
  EXPECT_THAT(expect_same_elsewhere("a.xml"), ElementsAre("models/a/1/a.obj", "models/a/a.xml", "scene.toml"));
  EXPECT_EQ(count_triangles(loaded.scene), 2);
}

TEST_F(Packs, HideTheFoldersThatASlicerNotedInA3mf) {
  const std::string note = "<metadata key='source_file' value='" + (folder / "home/part.stl").string() + "'/>";
  write_all({{"a.3mf", zipped({{"Metadata/notes.config", note},
                               {"3D/3dmodel.model", R"(<model><resources><object id="1"><mesh><vertices>
    <vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="0" z="1"/></vertices>
    <triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object></resources>
    <build><item objectid="1"/></build></model>)"}})}});
  expect_same_elsewhere("a.3mf");
  EXPECT_THAT(notes, testing::IsEmpty());
  EXPECT_THAT(io::threemf::Package(folder / "unpacked/models/a/a.3mf").read("Metadata/notes.config").value(),
              testing::MatchesRegex("<metadata key='source_file' value='[/_]*part.stl'/>"));
}

TEST(Scrubber, LooksIntoAGzipFile) {
  using namespace std::string_literals;
  io::Scrubber scrubber;
  scrubber.add_folder("/home/ann");
  io::PackedFile file{.bytes =
                          "\37\213\10\0\0\0\0\0\2\3\323\317\310\317\115\325"
                          "\117\314\313\323\117\4\0\203\360\330\116\13\0\0\0"s};
  EXPECT_TRUE(io::scrub_compressed(file, scrubber, io::Report({})));
  EXPECT_EQ(io::foreign::gunzipped(file.bytes), "/____/___/a");
}

TEST_F(Packs, LeaveNoFileWhenTheyAreGivenUp) {
  struct Abandoned {};
  write_all({{"a.obj", square}});
  const fs::path source = folder / "home/a.obj";
  const auto give_up = [](double share) {
    if (share > 0.5) throw Abandoned();
  };
  EXPECT_THROW(io::convert_scene(load_scene(source).scene, source, folder / "pack.zip", give_up), Abandoned);
  EXPECT_FALSE(fs::exists(folder / "pack.zip"));
}

TEST(Scrubber, KeepsTheLengthOfABinaryFile) {
  using namespace std::string_literals;
  io::Scrubber scrubber;
  scrubber.add_folder("/home/ann/art");
  std::string bytes = "\0/home/ann/oak.png\0/home/ann/b c/a.fbx\0x/home/ann/\0"s;
  EXPECT_TRUE(io::redirect(bytes, "/home/ann/oak.png", "1"));
  EXPECT_EQ(scrubber.scrubbed(bytes), "\0"s + "1/././././oak.png\0/____/___/___/a.fbx\0x/home/ann/\0"s);
}

}  // namespace
}  // namespace raydial
