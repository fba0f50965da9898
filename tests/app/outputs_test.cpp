// No output destroys what it did not make, and long work survives.
#include <csignal>
#include <thread>

#include "app/process.hpp"
#include "export/export.hpp"
#include "platform/disk.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

class Outputs : public testing::Test {
 protected:
  Outputs() {
    save_image(Image({4, 4}), folder / "earth.png");
    folder.write("a.toml",
                 "version = 1\ncamera.position = [0, 0, 3]\nworld.sky = [0.5, 0.5, 0.5]\nrender.size = [48, 48]\n"
                 "materials.default.texture = \"earth.png\"\nobjects = [{}]\nlights = [{position = [2, 2, 2]}]\n");
  }

  [[nodiscard]] Outcome raydial(std::vector<std::string> words) const {
    words.insert(words.begin(), RAYDIAL_PROGRAM);
    return run(folder.path(), words);
  }

  void expect_refused(const std::string& kept, const std::vector<std::string>& words) const {
    const std::string before = platform::read_bytes(folder / kept);
    const Outcome outcome = raydial(words);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("will not write over"));
    EXPECT_EQ(platform::read_bytes(folder / kept), before);
  }

  TempFolder folder;
};

TEST_F(Outputs, NeverReplaceAFileThatTheJobReads) {
  fs::create_symlink("earth.png", folder / "link.png");
  fs::create_hard_link(folder / "earth.png", folder / "0002.png");
  fs::create_symlink("a.toml", folder / "scene.png");
  save_image(Image({4, 4}), folder / "mine.bmp");
  folder.write("mine.rt", "A 0.2 255,255,255\nC 0,0,5 0,0,-1 60\nL 5,5,5 0.8\nsp 0,0,0 3 255,0,0 mine.bmp\n");
  expect_refused("earth.png", {"render", "a.toml", "-o", "./earth.png"});
  expect_refused("earth.png", {"render", "a.toml", "-o", "link.png"});
  expect_refused("a.toml", {"render", "a.toml", "-o", "scene.png"});
  expect_refused("0002.png", {"render", "a.toml", "-o", "####.png", "--turntable", "1"});
  EXPECT_FALSE(fs::exists(folder / "0001.png")) << "the refusal comes before any work";
  expect_refused("mine.bmp", {"mine.rt", "--save"});
  expect_refused("mine.bmp", {"compare", "a.toml", "mine.bmp", "-o", "mine.bmp"});
  expect_refused("earth.png", {"compare", "a.toml", "mine.bmp", "-o", "earth.png"});
  expect_refused("a.toml", {"convert", "a.toml", "-o", "a.toml"});
}

TEST_F(Outputs, ConvertKeepsASceneThatDiffersAndKeepsItPrivate) {
  constexpr auto own = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("b.toml", "version = 1\n"), own);
  for (int turn = 0; turn < 2; ++turn) ASSERT_EQ(raydial({"convert", "a.toml", "-o", "b.toml"}).status, 0);
  EXPECT_EQ(platform::read_bytes(folder / "b.toml.bak"), "version = 1\n");
  EXPECT_FALSE(fs::exists(folder / "b.toml.2.bak")) << "the second run changed nothing";
  for (const char* name : {"b.toml", "b.toml.bak"}) EXPECT_EQ(fs::status(folder / name).permissions(), own);
}

TEST_F(Outputs, LinksToAFileThatIsYetToBeStayLinks) {
  fs::create_directory(folder / "sub");
  fs::create_symlink("sub/second.png", folder / "first.png");
  fs::create_symlink("new.png", folder / "sub/second.png");
  ASSERT_EQ(raydial({"render", "a.toml", "-o", "first.png"}).status, 0);
  EXPECT_TRUE(fs::is_symlink(folder / "first.png") && fs::is_symlink(folder / "sub/second.png"));
  EXPECT_EQ(load_image(folder / "sub/new.png").size, (Size{48, 48}));
}

TEST_F(Outputs, ResumingMixesNoSizes) {
  for (const std::string pattern : {"f/a-####.png", "f/a-####.exr"}) {
    ASSERT_EQ(raydial({"render", "a.toml", "-o", pattern, "--frames", "7"}).status, 0);
    const Outcome other =
        raydial({"render", "a.toml", "-o", pattern, "--frames", "1", "--size", "8x8", "--skip-existing"});
    EXPECT_EQ(other.status, 1);
    EXPECT_THAT(other.err, testing::HasSubstr("48x48"));
    EXPECT_FALSE(fs::exists(folder / exporting::frame_file(pattern, 1)));
    EXPECT_EQ(raydial({"render", "a.toml", "-o", pattern, "--frames", "1", "--skip-existing"}).status, 0);
  }
}

TEST_F(Outputs, ATimedPictureIsThatOfTheSamplesThatItTells) {
  const Outcome timed = raydial({"render", "a.toml", "-o", "timed.png", "--time", "0.3"});
  ASSERT_EQ(timed.status, 0);
  const int samples = std::stoi(timed.out.substr(timed.out.find(' ')));
  ASSERT_EQ(raydial({"render", "a.toml", "-o", "counted.png", "--samples", std::to_string(samples)}).status, 0);
  EXPECT_EQ(load_image(folder / "timed.png"), load_image(folder / "counted.png"));
  EXPECT_EQ(raydial({"render", "a.toml", "-o", "b.png", "--samples", "3", "--time", "600"}).out, "b.png: 3 samples\n");
}

TEST_F(Outputs, ASignalLeavesAPartialPictureAndTheEarlierOne) {
  folder.write("long.partial.png", "earlier");
  // The first line of progress shows that the drawing is under way.
  Process job(folder.path(), {"sh", "-c", "exec \"$0\" render a.toml -o long.png --size 512x512 --samples 1000000 2>&1",
                              RAYDIAL_PROGRAM});
  while (job.out().empty() && job.running()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  const Outcome outcome = job.kill(SIGTERM);
  EXPECT_EQ(outcome.status, 128 + SIGTERM);
  EXPECT_THAT(outcome.out, testing::HasSubstr("of 1000000 samples, which long.partial.png holds"));
  EXPECT_FALSE(fs::exists(folder / "long.png"));
  EXPECT_EQ(load_image(folder / "long.partial.png").size, (Size{512, 512}));
  EXPECT_EQ(platform::read_bytes(folder / "long.partial.png.bak"), "earlier");
}

TEST_F(Outputs, AStoppedPictureIsWholeAndAsBrightUnderEveryMethod) {
  for (const char* method : {"none", "path", "photons", "radiosity"}) {
    Scene scene =
        load_scene(folder / "a.toml", {.settings = {std::string("render.indirect=") + method, "render.samples=64"}})
            .scene;
    Renderer renderer(scene, {.threads = 1});
    for (const int questions : {0, 4, 13}) {
      int asked = 0;
      const LinearImage image = renderer.render_linear({.stop = [&] { return asked++ >= questions; }});
      EXPECT_LT(renderer.samples_taken(), 64);
      EXPECT_GE(renderer.samples_taken(), 1);
      for (const glm::vec3 sky : {image.pixels.front(), image.pixels.back()}) EXPECT_NEAR(sky.x, 0.5, 1e-5) << method;
    }
    EXPECT_EQ(renderer.render({.stop = [] { return false; }}), Renderer(scene).render()) << method;
  }
}

}  // namespace
}  // namespace raydial
