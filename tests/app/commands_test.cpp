#include <csignal>
#include <nlohmann/json.hpp>
#include <numbers>
#include <thread>

#include "app/lacking.hpp"
#include "app/process.hpp"
#include "platform/disk.hpp"
#include "render/engine.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Commands : public testing::Test {
 protected:
  Commands() {
    folder.write("my scene.rt",
                 "R 64 48\nA 0.2 255,255,255\nC 1,0,5 0,0,-1 60\nL 5,5,5 0.8\nsp 0,0,0 3 255,0,0\ntr 2,0,0 3,0,0 2,1,0 "
                 "9,9,99\n");
  }

  [[nodiscard]] Outcome raydial(std::vector<std::string> words) const {
    words.insert(words.begin(), {"DISPLAY=", "LC_ALL=de_DE.UTF-8", "SDL_VIDEODRIVER=x11", RAYDIAL_PROGRAM});
    return run(folder.path(), words);
  }

  TempFolder folder;
  const std::string scene = "my scene.rt";
  const std::string path = asset("examples/14-slerp.toml");
};

TEST_F(Commands, LetAModelReadOnlyTheFoldersThatAreAllowed) {
  folder.write("library/wood.mtl", "newmtl oak\n");
  folder.write("chair/a.obj", "mtllib ../library/wood.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_EQ(raydial({"check", "--strict", "chair/a.obj"}).status, 1);
  EXPECT_EQ(raydial({"check", "--strict", "--allow", "library", "chair/a.obj"}).status, 0);
  EXPECT_EQ(raydial({"check", "--allow", "gone", "chair/a.obj"}).status, 2);
  EXPECT_EQ(raydial({"convert", "chair/a.obj", "--allow", "library/", "-o", "a.toml"}).status, 0);
  EXPECT_EQ(raydial({"check", "--strict", "a.toml"}).status, 0);
}

TEST_F(Commands, RenderEveryFormat) {
  EXPECT_EQ(raydial({scene, "--save"}).status, 0);
  for (const char* name : {"a.png", "a.JPG", "a.exr", "a.ppm"}) {
    EXPECT_EQ(raydial({"render", scene, "-o", name}).status, 0);
  }
  EXPECT_EQ(load_image(folder / "my scene.bmp"), load_image(folder / "a.png"));
  EXPECT_EQ(platform::read_bytes(folder / "my scene.bmp").size(), 54 + 64 * 48 * 3);
  EXPECT_THAT(platform::read_bytes(folder / "a.exr"), testing::StartsWith("v/1\1"));
  EXPECT_EQ(load_image(folder / "a.ppm"), load_image(folder / "a.png"));
}

TEST_F(Commands, FormatsWithoutAlphaShowTheGradientInPlaceOfTransparency) {
  ASSERT_EQ(raydial({"render", scene, "-o", "plain.bmp", "--set", "world.sky=0,0,1"}).status, 0);
  ASSERT_EQ(
      raydial({"render", scene, "-o", "a.bmp", "--set", "world.sky=0,0,1", "--set", "world.background=transparent"})
          .status,
      0);
  EXPECT_EQ(load_image(folder / "a.bmp"), load_image(folder / "plain.bmp"));
}

TEST_F(Commands, ATransparentBackgroundReachesPngAndExr) {
  for (const char* name : {"a.png", "a.exr"}) {
    ASSERT_EQ(raydial({"render", scene, "-o", name, "--set", "world.background=transparent"}).status, 0);
  }
  const Image image = load_image(folder / "a.png");
  EXPECT_EQ(image.at(0, 0).a, 0);
  EXPECT_EQ(image.at(25, 24).a, 255);
  const std::string first_channel("chlist\0I\0\0\0A\0", 13);
  EXPECT_THAT(platform::read_bytes(folder / "a.exr"), HasSubstr(first_channel));
}

TEST_F(Commands, ExplainAPbrPixelLobeByLobe) {
  Image white({1, 1});
  white.pixels[0] = {255, 255, 255};
  save_image(white, folder / "white.png");
  folder.write("a.toml",
               "version = 1\n[camera]\nposition = [0, 0, 5]\n[[lights]]\nposition = [0, 0, 5]\n[[objects]]\n"
               "[materials.default]\nmodel = \"pbr\"\nroughness = 0.5\ntexture = \"white.png\"\n");
  const json ray = json::parse(raydial({"explain", "a.toml", "--size", "1x1", "--pixel", "0,0", "--json"}).out);
  const json& hit = ray.at("hit");
  EXPECT_EQ(hit.at("model"), "pbr");
  EXPECT_EQ(hit.at("values").at("roughness")[0], 0.5);
  EXPECT_EQ(hit.at("texels").at(0).at("map"), "texture");
  double sum = 0;
  json factors;
  for (const json& term : hit.at("lights").at(0).at("terms")) {
    sum += term.at("value")[0].get<double>();
    if (term.at("name") == "specular") factors = term.at("factors");
  }
  EXPECT_NEAR(sum, ray.at("color")[0], 1e-4);
  // Head on, D is 1 / (pi roughness^4), nothing is masked, and glass of index 1.5 reflects 4%.
  EXPECT_NEAR(factors.at("D")[0], 16 / std::numbers::pi, 0.01);
  EXPECT_NEAR(factors.at("G")[0], 1, 1e-3);
  EXPECT_NEAR(factors.at("F")[0], 0.04, 1e-3);
}

TEST_F(Commands, ExitWithOneForBadFilesAndTwoForBadUsage) {
  folder.write("bad.rt", "\nsp 0,0 1 2,2,2");
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{"render", "bad.rt", "-o", "a.png"}, 1, "bad.rt:2: error:"},
      {{"check", "gone.rt"}, 1, "gone.rt: error: cannot read"},
      {{"check", "."}, 1, "folder"},
      {{"render", scene, "-o", "no/where.png"}, 1, "cannot write"},
      {{scene}, 1, "raydial render"},
      {{"render", scene}, 2, "--output"},
      {{"render", scene}, 2, "see 'raydial render --help'"},
      {{scene, "-o", "a.png"}, 2, "raydial render FILE -o OUT"},
      {{scene, "ada.png", "bob.png"}, 2, "raydial compare FILE PICTURE... --report"},
      {{"compare", scene, "a.png", "--report", "a.txt"}, 2, ".csv or .html"},
      {{"compare", scene, "a.png", "b.png", "--watch"}, 2, "one picture"},
      {{"compare", scene, "a.png", "b.png", "-o", "c.png"}, 2, "one picture"},
      {{"compare", scene, "a.png", "--watch", "--set", "camera.yew=1"}, 2, "did you mean 'yaw'?"},
      {{"rendr", scene}, 2, "did you mean 'render'?"},
      {{"render", scene, "-o", "a.gif"}, 2, ".png"},
      {{"render", scene, "-o", "a.png", "--size", "99999x1"}, 2, "16384"},
      {{"render", scene, "-o", "a.png", "--set", "camera.yew=1"}, 2, "did you mean 'yaw'?"},
      {{"render", scene, "-o", "a.png", "--frames", "1-3"}, 2, "####"},
      {{"explain", scene, "--pixel", "64,0"}, 2, "outside"},
      {{"bench", scene, "--simd", "mmx"}, 2, "mmx"}};
  for (const auto& [words, status, message] : cases) {
    const Outcome outcome = raydial(words);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(raydial({"--help"}).out, HasSubstr("Examples:"));
  EXPECT_THAT(raydial({"--version"}).out, testing::StartsWith("raydial "));
}

TEST_F(Commands, AFailedWriteLeavesTheOldFile) {
  folder.write("out/a.bmp", "old");
  const Outcome outcome =
      run(folder.path(), {"prlimit", "--fsize=1000", RAYDIAL_PROGRAM, "render", scene, "-o", "out/a.bmp"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(platform::read_bytes(folder / "out/a.bmp"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "out"), {}), 1);
}

TEST_F(Commands, PrintTheirJsonFields) {
  const json check = json::parse(raydial({"check", scene, "--json"}).out);
  EXPECT_EQ(json({check["objects"], check["triangles"], check["lights"]}), json({2, 1, 2}));
  const std::string simd(simd_names.at(static_cast<std::size_t>(available_simd().back())));
  const json bench = json::parse(raydial({"bench", scene, "--json", "--simd", simd, "--threads", "1"}).out);
  for (const char* key : {"frame_ms", "material_ms", "light_ms", "load_ms", "build_ms"}) EXPECT_GT(bench.at(key), 0);
  EXPECT_EQ(json({bench["threads"], bench["simd"]}), json({1, simd}));
  const json hit = json::parse(raydial({"explain", scene, "--pixel", "25,24", "--json"}).out).at("hit");
  EXPECT_EQ(json({hit["line"], hit["object"], hit["lights"][0]["name"], hit.at("reflected")}),
            json({5, "sphere-1", "point-1", nullptr}));
  EXPECT_THAT(raydial({"explain", scene, "--pixel", "0,0"}).out, testing::StartsWith("Ray\n  origin     (1, 0, 5)"));

  ASSERT_EQ(raydial({"render", scene, "-o", "mine.png", "--set", "world.handedness=left"}).status, 0);
  const Outcome compared = raydial({"compare", scene, "mine.png", "--json", "-o", "diff.png"});
  EXPECT_EQ(compared.status, 1);
  EXPECT_EQ(json::parse(compared.out)["best"]["settings"], json::array({"world.handedness=left"}));
  EXPECT_EQ(load_image(folder / "diff.png").size, (Size{192, 48}));
  EXPECT_EQ(raydial({"compare", scene, "mine.png", "--set", "world.handedness=left"}).status, 0);
}

TEST_F(Commands, CompareTakesItsFilesInEitherOrderAndSaysWhatItsSheetShows) {
  ASSERT_EQ(raydial({"render", scene, "-o", "mine.png"}).status, 0);
  const Outcome outcome = raydial({"compare", "mine.png", scene, "-o", "diff.png"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("diff.png shows your picture, Raydial's as fitted"));
}

TEST_F(Commands, CheckSaysWhenTheHandednessIsACloseGuess) {
  const std::string rest = " 70\nA 0.2 255,255,255\nL 0,5,0 1 255,255,255\nsp 5,0,0 1 255,0,0\n";
  folder.write("a.rt", "C 0,0,0 1,0,-0.01" + rest);
  folder.write("b.rt", "C 0,0,0 1,0,0" + rest);
  const Outcome both = raydial({"check", "--strict", "a.rt", "b.rt"});
  EXPECT_EQ(both.status, 0);
  EXPECT_THAT(both.out, testing::AllOf(HasSubstr("drawn right-handed"), HasSubstr("drawn left-handed")));
  EXPECT_THAT(raydial({"check", "a.rt", "--set", "world.handedness=left"}).out, testing::Not(HasSubstr("note")));
  EXPECT_THAT(raydial({"check", scene}).out, testing::Not(HasSubstr("note")));
}

TEST_F(Commands, CheckMeasuresInWords) {
  const std::string open = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\n";
  folder.write("open.obj", open);
  folder.write("closed.obj", open + "f 2 3 4\n");
  EXPECT_THAT(raydial({"check", "open.obj", "--measure"}).out, testing::EndsWith("closed  no: 3 open edges\n"));
  const std::string closed = raydial({"check", "closed.obj", "--measure"}).out;
  EXPECT_THAT(closed, HasSubstr("size    1 × 2 × 3 (no unit"));
  EXPECT_THAT(closed, testing::EndsWith("closed  yes\n  volume  1\n"));
}

TEST_F(Commands, SplitAmongJobsGiveTheSameFrames) {
  SKIP_WITHOUT("parallel");
  ASSERT_EQ(raydial({"render", path, "--size", "48x27", "-o", "one/####.png", "--frames", "1-40x13"}).status, 0);
  const Outcome split =
      run(folder.path(), {"HOME=.", "parallel", "--will-cite", "-q", RAYDIAL_PROGRAM, "render", path, "--size", "48x27",
                          "--threads", "1", "-o", "many/####.png", "--frames", "{}-40x26", ":::", "1", "14"});
  ASSERT_EQ(split.status, 0) << split.err;
  for (const std::string name : {"0001.png", "0014.png", "0027.png", "0040.png"}) {
    EXPECT_EQ(platform::read_bytes(folder / ("many/" + name)), platform::read_bytes(folder / ("one/" + name)));
  }
  EXPECT_NE(platform::read_bytes(folder / "one/0001.png"), platform::read_bytes(folder / "one/0040.png"));
}

TEST_F(Commands, AKilledJobLeavesWholeFilesAndARerunFinishes) {
  const std::vector<std::string> job{RAYDIAL_PROGRAM, "render",    path,   "--size",
                                     "160x90",        "--samples", "2",    "-o",
                                     "out/####.bmp",  "--frames",  "1-60", "--skip-existing"};
  for (const auto& [signal, file] : {std::pair(SIGTERM, "out/0002.bmp"), {SIGKILL, "out/0020.bmp"}}) {
    Process process(folder.path(), job);
    while (!fs::exists(folder / file) && process.running()) std::this_thread::yield();
    process.kill(signal);
    for (const auto& entry : fs::directory_iterator(folder / "out")) EXPECT_EQ(entry.file_size(), 54 + 160 * 90 * 3);
  }
  const auto first_written = fs::last_write_time(folder / "out/0001.bmp");
  EXPECT_EQ(run(folder.path(), job).status, 0);
  EXPECT_TRUE(fs::exists(folder / "out/0060.bmp"));
  EXPECT_EQ(fs::last_write_time(folder / "out/0001.bmp"), first_written);
}

}  // namespace
}  // namespace raydial
