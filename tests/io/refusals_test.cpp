// Files that are past a limit, damaged, or not what they say: each is refused with its name and a cause.

#include "model_fixture.hpp"

namespace raydial {
namespace {

/// One triangle, whose accessor claims `points` points.
std::string gltf(std::string_view nodes, long points = 3) {
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "scene": 0, "nodes": {},
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {}, "type": "VEC3"}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}}]}})",
                     nodes, points);
}

class Refusals : public testing::Test {
 protected:
  void expect(const std::string& name, std::string_view bytes, const std::string& cause) const {
    EXPECT_THAT(folder.refusal(name, bytes), AllOf(HasSubstr(name), HasSubstr(cause))) << bytes.substr(0, 200);
  }

  TempFolder folder;
};

TEST_F(Refusals, NameTheLimit) {
  expect("a.rt", repeated("l 0,0,0 1\n", limits::lights + 1), "a.rt:1025: error: the scene has too many lights");
  expect("a.rt", repeated("sp\n", limits::objects + 1), "too many objects; the limit is 2000000");
  expect("a.toml", "version = 1\n" + repeated(" [[lights]]\r\n", limits::lights + 1), "the limit is 1024");
  expect("a.toml", "version = 1\nlights = [\n" + repeated("  {},\n", limits::lights + 1) + "]",
         "a.toml:1027: error: the scene has too many lights");
  expect("a.toml", "version = 1\nobjects=[" + repeated("{},", limits::objects + 1) + "]",
         "a.toml:2: error: the scene has too many objects");
  expect("a.toml", "version = 1\nobjects=[" + repeated("{},", 4 * limits::objects),
         "a.toml:2: error: the scene has too many objects");
  expect("a.toml", "version = 1\n[render]\nsamples = 2000000", "1048576");
  expect("a.toml", "version = 1\n[render]\nsize = [16385, 1]", "16384");
  std::string chain = "version = 1\n[[objects]]\nname = 'n0'\n";
  for (int i = 1; i < 300; ++i) chain += fmt::format("[[objects]]\nname = 'n{}'\nparent = 'n{}'\n", i, i - 1);
  expect("a.toml", chain, "256");
  fs::resize_file(folder.write("b.obj", ""), limits::file_bytes + (1 << 20));
  EXPECT_THAT([&] { load_scene(folder / "b.obj"); }, testing::ThrowsMessage<Error>(HasSubstr("the limit is 2048")));
}

TEST_F(Refusals, SpareASceneThatIsAtTheLimit) {
  const std::string lights = repeated(R"({name = "\", {"}, {name = '\, {'}, # {)"
                                      "\n",
                                      limits::lights / 2);
  EXPECT_EQ(load_scene(folder.write("a.toml", "version = 1\nlights = [\n" + lights + "]")).scene.lights.size(),
            limits::lights);
}

TEST_F(Refusals, CoverWhatIsNoScene) {
  expect("a.rt", "sp nan,0,0 1 1,1,1", "nan");
  expect("a.rt", "sp 0,0,0 1e30 1,1,1", "1e12");
  expect("a.rt", platform::read_bytes(asset("textures/planks.png")), "binary");
  expect("a.toml", "version = 1\n[[objects]]\nradius = inf", "radius");
}

TEST_F(Refusals, CoverWhatTheModelLibraryCannotTake) {
  ASSERT_EQ(folder.refusal("a.gltf", gltf(R"([{"mesh": 0}])")), "");
  expect("a.gltf", gltf(R"([{"mesh": 0}])", 2'000'000'000), "error");
  expect("a.gltf", gltf(R"([{"mesh": 7}])"), "damaged");
  expect("a.gltf", gltf(R"([{"mesh": 0, "children": [0]}])"), "damaged");
  expect("a.gltf", repeated("[", 1 << 20), "damaged");
  expect("a.off", "OFF\n2000000000 2000000000 0\n0 0 0\n", "error");
}

}  // namespace
}  // namespace raydial
