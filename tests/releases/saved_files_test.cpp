// Each release's folder has files that it saved, and beside each the picture that it drew of it. Never edit them.
#include "base/text.hpp"
#include "platform/disk.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

std::vector<fs::path> saved_scenes() {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(RAYDIAL_RELEASES)) {
    if (entry.path().extension() == ".toml" || entry.path().extension() == ".rt") files.push_back(entry.path());
  }
  return files;
}

/// Of a square of pixels, since another instruction set or estimator has other grain.
Vec3 block_mean(const Image& image, int left, int top, int side) {
  Vec3 sum(0);
  for (int y = top; y < top + side; ++y) {
    for (int x = left; x < left + side; ++x) sum += Vec3(image.at(x, y).r, image.at(x, y).g, image.at(x, y).b);
  }
  return sum / static_cast<double>(side * side);
}

TEST(SavedByARelease, OpensWhole) {
  ASSERT_THAT(saved_scenes(), testing::SizeIs(testing::Ge(4)));
  for (const fs::path& file : saved_scenes()) {
    const TempFolder folder;
    fs::copy(file.parent_path(), folder.path());
    const LoadedScene loaded = load_scene(folder.path() / file.filename());
    EXPECT_THAT(loaded.warnings, testing::IsEmpty()) << file;
    const fs::path again = folder / ("again" + file.extension().string());
    save_scene(loaded.scene, again);
    const std::string old_text = platform::read_text(file);
    const std::string new_text = platform::read_text(again);
    EXPECT_THAT(split(old_text, '\n'), testing::IsSubsetOf(split(new_text, '\n'))) << file;
  }
}

TEST(SavedByARelease, KeepsItsLook) {
  constexpr int side = 8;
  for (const fs::path& file : saved_scenes()) {
    const Image then = load_image(file.string() + ".png");
    Scene scene = load_scene(file).scene;
    scene.render.size = then.size;
    const Image now = Renderer(scene).render();
    for (int y = 0; y + side <= then.size.height; y += side) {
      for (int x = 0; x + side <= then.size.width; x += side) {
        EXPECT_THAT(block_mean(now, x, y, side), near(block_mean(then, x, y, side), 3)) << file << x << "," << y;
      }
    }
  }
}

}  // namespace
}  // namespace raydial
