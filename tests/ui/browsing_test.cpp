// Thumbnails, folders, missing files and the search, without a window.
#include <thread>

#include "background/thumbnails.hpp"
#include "facade/files.hpp"
#include "files/listing.hpp"
#include "files/reader.hpp"
#include "search/commands.hpp"
#include "studies/photograph.hpp"
#include "support/scenes.hpp"

namespace raydial::ui {
namespace {

using testing::ElementsAre;

/// Counts how often each scene is made.
class ThumbnailsTest : public testing::Test {
 protected:
  Thumbnail ask(const std::string& key, Size size = {8, 8}) {
    return thumbnails.ask(key, size, [this, key](Size /*size*/, const Progress& progress) {
      ++made;
      while (key == "endless") progress(0);
      if (key == "bad") throw Error("no such thing");
      return ball;
    });
  }

  Thumbnail wait_for(const std::string& key, Size size = {8, 8}) {
    for (int frame = 0; frame < 30'000; ++frame, std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
      Thumbnail thumbnail = ask(key, size);
      thumbnails.finish_frame();
      if ((thumbnail.image && thumbnail.image->size == size) || !thumbnail.error.empty()) return thumbnail;
    }
    throw Error("no thumbnail came");
  }

  const Scene ball{.render = {.samples = 1}, .lights = {Light()}, .objects = {Object()}};
  std::atomic<int> made = 0;
  Thumbnails thumbnails{Simd::best, [] {}, 3000};
};

TEST_F(ThumbnailsTest, IsTheScenesPictureAndIsDrawnOnce) {
  Scene small = ball;
  small.render.size = {8, 8};
  const auto image = wait_for("a").image;
  EXPECT_EQ(*image, Renderer(small).render());
  wait_for("b");
  EXPECT_EQ(wait_for("a").image, image);
  EXPECT_EQ(made, 2);
  EXPECT_EQ(ask("a", {4, 4}).image, image) << "the old size serves until there is a new one";
}

TEST_F(ThumbnailsTest, OneThatGoesOutOfSightIsGivenUp) {
  ask("endless");
  thumbnails.finish_frame();
  while (made == 0) std::this_thread::yield();
  EXPECT_NE(wait_for("a").image, nullptr);
}

TEST_F(ThumbnailsTest, AFailureIsToldAndNotTriedAgain) {
  EXPECT_THAT(wait_for("bad").error, testing::HasSubstr("no such thing"));
  wait_for("a");
  wait_for("bad");
  EXPECT_EQ(made, 2);
}

TEST_F(ThumbnailsTest, TheLongestOutOfSightMakeWay) {
  for (int i = 0; i < 20; ++i) wait_for(std::to_string(i));
  EXPECT_EQ(ask("0").image, nullptr);
  EXPECT_NE(ask("18").image, nullptr);
}

std::vector<std::string> listed_in(const TempFolder& folder, const std::vector<fs::path>& names) {
  std::vector<std::string> all;
  for (const fs::path& file : files_meant_by(names)) all.push_back(file.lexically_relative(folder.path()).string());
  return all;
}

TEST(Listing, AFolderGivesItsModelsAsAFileManagerSortsThem) {
  const TempFolder folder;
  fs::create_directories(folder / "old.stl");
  for (const char* name : {"part 10.stl", "Part 9.STL", "b.obj", "b.mtl", "b.png", ".hidden.stl", "old.stl/c.stl"}) {
    folder.write(name, "");
  }
  EXPECT_THAT(listed_in(folder, {folder.path()}), ElementsAre("b.obj", "Part 9.STL", "part 10.stl"));
  EXPECT_THAT(listed_in(folder, {folder / "part 10.stl", folder.path()}),
              ElementsAre("part 10.stl", "b.obj", "Part 9.STL"));
}

TEST(Listing, AFolderOfFoldersGivesTheirsAndAnEmptyOneIsAnError) {
  const TempFolder folder;
  for (const char* name : {"cup/glTF", "pot", "empty"}) fs::create_directories(folder / name);
  for (const char* name : {"cup/glTF/cup.gltf", "pot/pot.obj"}) folder.write(name, "");
  fs::create_directory_symlink(folder.path(), folder / "empty/loop");
  EXPECT_THAT(listed_in(folder, {folder.path()}), ElementsAre("cup/glTF/cup.gltf", "pot/pot.obj"));
  EXPECT_THROW(listed_in(folder, {folder / "empty"}), Error);
}

TEST(MissingFiles, TheOthersAreFoundByTheirWayFromTheFirstAndThenByName) {
  const TempFolder folder;
  for (const char* name : {"new/models", "new/oak", "new/ash", "new/models/more"}) {
    fs::create_directories(folder / name);
  }
  for (const char* name :
       {"new/models/renamed.obj", "new/oak/color.png", "new/ash/color.png", "new/models/more/SKY.hdr"}) {
    folder.write(name, "");
  }
  Scene scene{.lights = {{.type = LightType::environment, .file = "/gone/skies/sky.hdr"},
                         {.type = LightType::environment, .file = "studio"}},
              .objects = {{.shape = Shape::model, .file = "/gone/models/a.obj"}}};
  scene.materials["ash"].texture = "/gone/ash/color.png#linear";
  scene.materials["oak"].texture = "/gone/oak/color.png";
  scene.materials["yew"].texture = "/gone/yew.png";
  EXPECT_EQ(io::missing_files(scene).size(), 5);
  EXPECT_EQ(io::use_found_file(scene, {"/gone/models/a.obj", folder / "new/models/renamed.obj"}).size(), 4);
  EXPECT_EQ(scene.objects[0].file, folder / "new/models/renamed.obj");
  EXPECT_EQ(scene.materials["ash"].texture, folder / "new/ash/color.png#linear");
  EXPECT_EQ(scene.materials["oak"].texture, folder / "new/oak/color.png");
  EXPECT_EQ(scene.lights[0].file, folder / "new/models/more/SKY.hdr");
  EXPECT_THAT(io::missing_files(scene), ElementsAre("/gone/yew.png"));
}

TEST(MissingFiles, ForAFileInAnArchiveItIsTheArchiveThatIsFound) {
  const TempFolder folder;
  folder.write("new.zip", "");
  Scene scene{.objects = {{.shape = Shape::model, .file = "/gone/old.zip/source/a.obj"}}};
  EXPECT_THAT(io::missing_files(scene), ElementsAre("/gone/old.zip"));
  io::use_found_file(scene, {"/gone/old.zip", folder / "new.zip"});
  EXPECT_EQ(scene.objects[0].file, folder / "new.zip/source/a.obj");
  EXPECT_THAT(io::missing_files(scene), ElementsAre());
}

TEST(ReadingAhead, AStepTakesWhatWasReadAndGoingBackReadsOnlyWhatChanged) {
  const TempFolder folder;
  for (const char* name : {"a.toml", "b.toml"}) folder.write(name, "version = 1\n");
  Messages messages;
  Reader reader(messages, [] {}, {});
  const auto step_to = [&](const char* name) {
    SceneRead read{Contents(Scene())};
    reader.read({folder / name, {}, [&](const SceneRead& given) { read = given; }, {}, true});
    while (reader.running()) reader.tick();
    return read;
  };
  const SceneRead first = step_to("a.toml");
  reader.read_ahead(folder / "b.toml", {});
  const auto asked_at = platform::FileWatch::Time::clock::now();
  EXPECT_LE(step_to("b.toml").started, asked_at);
  EXPECT_EQ(step_to("a.toml").contents.scene, first.contents.scene);
  folder.write("b.toml", "version = 1\ndescription = \"new\"\n");
  EXPECT_EQ(step_to("b.toml").contents.scene->description, "new");
}

TEST(Photograph, IsCutToTheViewsShapeAboutItsMiddleAndAveraged) {
  Image wide({8, 2});
  for (int x = 0; x < 8; ++x) wide.at(x, 0).r = wide.at(x, 1).r = static_cast<std::uint8_t>(10 * x);
  const Image small = cropped_to(wide, {2, 1});
  EXPECT_EQ(small.at(0, 0).r, 25);
  EXPECT_EQ(small.at(1, 0).r, 45);
  EXPECT_EQ(cropped_to(wide, {16, 4}).at(15, 3).r, 70);
}

TEST(Search, NeedsEveryWordAndPutsLabelsBeforePlacesAndHelp) {
  const std::vector<Command> commands{
      {.label = "Roughness", .place = "Material", .about = "How blurred a light's reflection is."},
      {.label = "Colour", .place = "Light", .keys = "color"},
      {.label = "Spot light", .place = "Add"},
      {.label = "Light, term by term", .place = "View"},
      {.label = "Daylight", .place = "Add"},
      {.label = "Light", .place = "Model", .is_enabled = false}};
  EXPECT_THAT(matching_commands(commands, "LIGHT"), ElementsAre(3, 2, 5, 1, 4, 0));
  EXPECT_THAT(matching_commands(commands, " add  sp"), ElementsAre(2));
  EXPECT_THAT(matching_commands(commands, "light.color"), ElementsAre(1));
  EXPECT_THAT(matching_commands(commands, "light zebra"), ElementsAre());
  EXPECT_THAT(matching_commands(commands, ""), ElementsAre(0, 1, 2, 3, 4));
}

}  // namespace
}  // namespace raydial::ui
