// One command draws many pictures: looks, variants, views and files.
#include "app/process.hpp"
#include "platform/disk.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

class Batch : public testing::Test {
 protected:
  Batch() {
    folder.write("a.toml", R"(version = 1
render = { size = [24, 16], samples = 1 }
objects = [{ material = "paint" }]
lights = [{ position = [2, 3, 4] }]
materials.paint = {}
views = [{ name = "front", position = [0, 0, 3] }, { name = "../far", position = [0, 0, 6] }]
looks = [{ name = "red", set = ["materials.paint.color=1,0,0", "render.size=99x99"] },
         { name = "dim", set = ["lights.0.intensity=0.3"] }]
)");
  }

  [[nodiscard]] Outcome render(std::vector<std::string> words) const {
    words.insert(words.begin(), {RAYDIAL_PROGRAM, "render", "--size", "24x16", "--samples", "1"});
    return run(folder.path(), words);
  }

  [[nodiscard]] std::set<std::string> files_in(const std::string& name) const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder / name)) names.insert(entry.path().filename().string());
    return names;
  }

  static constexpr std::string_view triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
  TempFolder folder;
};

TEST_F(Batch, DrawsEachLookFromEachViewAsIfAlone) {
  const Outcome outcome = render({"a.toml", "-o", "out/{name}-{look}-{view}.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(files_in("out"),
              testing::ElementsAre("a-dim-_._far.png", "a-dim-front.png", "a-red-_._far.png", "a-red-front.png"));
  EXPECT_THAT(outcome.out, testing::StartsWith("out/a-red-front.png\n"));
  ASSERT_EQ(render({"a.toml", "-o", "one.png", "--look", "dim", "--view", "../far"}).status, 0);
  EXPECT_EQ(load_image(folder / "out/a-dim-_._far.png"), load_image(folder / "one.png"));
  EXPECT_NE(load_image(folder / "out/a-dim-front.png"), load_image(folder / "one.png"));
  const Image red = load_image(folder / "out/a-red-front.png");
  EXPECT_EQ(red.size, (Size{24, 16})) << "the command line has the last word";
  EXPECT_GT(red.at(12, 8).r, 2 * red.at(12, 8).g);

  ASSERT_EQ(render({"a.toml", "-o", "some/{look}-{view}-{variant}.png", "--view", "front"}).status, 0);
  EXPECT_THAT(files_in("some"), testing::ElementsAre("dim-front-default.png", "red-front-default.png"));
  const Outcome unknown = render({"a.toml", "-o", "{view}.png", "--look", "rde"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, testing::HasSubstr("red"));
}

TEST_F(Batch, SplitsByFramesAndResumes) {
  ASSERT_EQ(render({"a.toml", "-o", "out/{look}-{view}.png", "--frames", "2-4x2"}).status, 0);
  EXPECT_THAT(files_in("out"), testing::ElementsAre("dim-_._far.png", "red-_._far.png"));
  folder.write("out/red-_._far.png", "earlier");
  EXPECT_EQ(render({"a.toml", "-o", "out/{look}-{view}.png", "--skip-existing"}).out,
            "out/red-front.png\nout/dim-front.png\n");
  EXPECT_EQ(platform::read_bytes(folder / "out/red-_._far.png"), "earlier");
  ASSERT_EQ(render({"a.toml", "-o", "turn/{look}-####.png", "--turntable", "1", "--set", "render.fps=2"}).status, 0);
  EXPECT_THAT(files_in("turn"), testing::ElementsAre("dim-0001.png", "dim-0002.png", "red-0001.png", "red-0002.png"));
}

TEST_F(Batch, CarriesOnPastABadFileAndKeepsTwinsApart) {
  folder.write("bad.toml", "version = 1\nnonsense = 1\n");
  folder.write("a.obj", triangle);
  EXPECT_EQ(render({"a.toml", "a.obj", "-o", "one.png"}).status, 2);
  const Outcome outcome = render({"a.toml", "bad.toml", "missing.stl", "a.obj", "-o", "out/{name}.png"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::AllOf(testing::HasSubstr("bad.toml:2"), testing::HasSubstr("2 of 4 files failed")));
  EXPECT_THAT(files_in("out"), testing::ElementsAre("a-2.png", "a.png"));
}

TEST_F(Batch, NeverReplacesTheTextureOfAnotherFile) {
  save_image(Image({2, 2}), folder / "a.png");
  folder.write("b.toml", "version = 1\nmaterials.default.texture = \"a.png\"\nobjects = [{}]\n");
  for (const auto& [first, second] : {std::pair("a.toml", "b.toml"), std::pair("b.toml", "a.toml")}) {
    EXPECT_THAT(render({first, second, "-o", "{name}.png"}).err, testing::HasSubstr("will not write over"));
    EXPECT_EQ(load_image(folder / "a.png").size, (Size{2, 2}));
    EXPECT_TRUE(fs::remove(folder / "b.png"));
  }
}

TEST_F(Batch, GoesThroughAModelsVariants) {
  folder.write("v.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"extensions": {"KHR_materials_variants": {"variants": [{"name": "Red"}, {"name": "Blue"}]}},
"materials": [{"emissiveFactor": [1, 0, 0]}, {"emissiveFactor": [0, 0, 1]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "extensions": {"KHR_materials_variants":
  {"mappings": [{"material": 0, "variants": [0]}, {"material": 1, "variants": [1]}]}}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}],
"buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  ASSERT_EQ(render({"v.gltf", "-o", "out/{variant}.png"}).status, 0);
  ASSERT_EQ(render({"v.gltf", "-o", "one.png", "--set", "objects.0.variant=Blue"}).status, 0);
  EXPECT_EQ(load_image(folder / "out/Blue.png"), load_image(folder / "one.png"));
  EXPECT_NE(load_image(folder / "out/Red.png"), load_image(folder / "one.png"));
}

TEST_F(Batch, PassesGoOnlyIntoAnExr) {
  EXPECT_EQ(render({"a.toml", "-o", "a.png", "--passes", "all"}).status, 2);
  EXPECT_EQ(render({"a.toml", "-o", "a.exr", "--passes", "albedo,dept"}).status, 2);
  ASSERT_EQ(render({"a.toml", "-o", "{view}.exr", "--passes", "Z,normals"}).status, 0);
  const std::string file = platform::read_bytes(folder / "front.exr");
  EXPECT_THAT(file, testing::AllOf(testing::HasSubstr("normal.X"), testing::Not(testing::HasSubstr("albedo"))));
  ASSERT_EQ(render({"a.toml", "-o", "plain.exr", "--view", "front"}).status, 0);
  EXPECT_EQ(load_image(folder / "front.exr"), load_image(folder / "plain.exr"));
}

}  // namespace
}  // namespace raydial
