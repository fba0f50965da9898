// Videos as ffmpeg reads them back, and what `check` tells of a model.
#include <nlohmann/json.hpp>

#include "app/window_fixture.hpp"
#include "export/export.hpp"

namespace raydial {
namespace {

/// A named triangle that slides along x for one second, and another that stands still.
void write_slider(const TempFolder& folder) {
  constexpr std::array<float, 17> numbers{-1, -1, 0, 1, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 2, 0, 0};
  folder.write("slider.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
  folder.write("slider.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
    "nodes": [{"name": "Mover", "mesh": 0}, {"name": "Post", "mesh": 0, "translation": [-3, 0, 0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "animations": [{"name": "Slide", "samplers": [{"input": 1, "output": 2}],
                    "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
                  {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 68}], "buffers": [{"uri": "slider.bin", "byteLength": 68}]})");
  folder.write(
      "a.toml",
      "version = 1\n[camera]\nposition = [0, 0, 6]\n[render]\nsamples = 1\nfps = 4\nsize = [64, 36]\n[[lights]]\n"
      "position = [2, 2, 2]\n[[objects]]\nshape = \"model\"\nfile = \"slider.gltf\"\n");
}

nlohmann::json stream_of(const TempFolder& folder, const std::string& file) {
  return nlohmann::json::parse(
             run(folder.path(), {"ffprobe", "-of", "json", "-count_frames", "-show_streams", (folder / file).string()})
                 .out)
      .at("streams")
      .at(0);
}

class Video : public testing::Test {
 protected:
  Video() { write_slider(folder); }

  [[nodiscard]] Outcome render(const std::string& output, std::vector<std::string> more) const {
    more.insert(more.begin(), {RAYDIAL_PROGRAM, "render", "a.toml", "--output=" + output});
    return run(folder.path(), more);
  }

  TempFolder folder;
};

TEST_F(Video, KeepsItsColoursAtAnOddSizeUnderAnyName) {
  SKIP_WITHOUT("ffmpeg");
  const std::vector<std::string> settings{"--size", "65x37", "--set", "world.sky=0.1,0.7,0.2"};
  ASSERT_EQ(render("still.png", settings).status, 0);
  const Pixel wanted = load_image(folder / "still.png").at(0, 0);
  for (const auto& [name, width] : {std::pair("-a: $(b) %d'.mp4", 66), {"a.webm", 65}, {"a.gif", 65}}) {
    std::vector<std::string> words = settings;
    words.insert(words.end(), {"--turntable", "1.5"});
    const Outcome outcome = render(name, words);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const nlohmann::json stream = stream_of(folder, name);
    EXPECT_EQ(stream.at("width"), width);
    EXPECT_EQ(stream.at("nb_read_frames"), "6");
    for (const auto& [tag, value] :
         {std::pair("color_space", "bt709"), {"color_primaries", "bt709"}, {"color_transfer", "iec61966-2-1"}}) {
      EXPECT_EQ(stream.value(tag, ""), platform::extension_of(name) == ".gif" ? "" : value);
    }
    run(folder.path(), {"ffmpeg", "-nostdin", "-y", "-i", (folder / name).string(), "-frames:v", "1", "back.png"});
    const Image back = load_image(folder / "back.png");
    for (const Pixel got : {back.pixels.front(), back.pixels.back()}) {
      EXPECT_THAT(Vec3(got.r, got.g, got.b), near(Vec3(wanted.r, wanted.g, wanted.b), 5)) << name;
    }
  }
}

TEST_F(Video, ATurntableStopsOneFrameShortOfItsStart) {
  SKIP_WITHOUT("ffmpeg");
  ASSERT_EQ(render("####.png", {"--turntable", "1"}).status, 0);
  EXPECT_FALSE(fs::exists(folder / "0005.png"));
  EXPECT_NE(load_image(folder / "0004.png"), load_image(folder / "0001.png"));
  ASSERT_EQ(render("####.png", {"--turntable", "1", "--frames", "5"}).status, 0);
  EXPECT_GT(share_alike(load_image(folder / "0005.png"), load_image(folder / "0001.png"), 1), 0.999);
}

TEST_F(Video, AClipsFramesCountFromTheScenesTime) {
  SKIP_WITHOUT("ffmpeg");
  const std::string clip = "--set=objects.0.animation=Slide";
  ASSERT_EQ(render("####.png", {clip, "--set", "render.time=0.25"}).status, 0);
  ASSERT_EQ(render("still.png", {clip, "--set", "render.time=0.75"}).status, 0);
  EXPECT_EQ(load_image(folder / "0003.png"), load_image(folder / "still.png"));
  EXPECT_NE(load_image(folder / "0002.png"), load_image(folder / "still.png"));
  ASSERT_EQ(render("a.mp4", {clip}).status, 0);
  EXPECT_EQ(stream_of(folder, "a.mp4").at("nb_read_frames"), "4");
}

TEST_F(Video, AMissingOrFailingEncoderIsToldAndLeavesTheOldFile) {
  folder.write("out/a.mp4", "old");
  const std::vector<std::string> job{"PATH=" + (folder / "bin").string(),
                                     RAYDIAL_PROGRAM,
                                     "render",
                                     "a.toml",
                                     "-o",
                                     "out/a.mp4",
                                     "--turntable",
                                     "100"};
  const Outcome missing = run(folder.path(), job);
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, testing::HasSubstr("needs ffmpeg"));
  fs::permissions(folder.write("bin/ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n"), fs::perms::owner_all);
  const Outcome failing = run(folder.path(), job);
  EXPECT_EQ(failing.status, 1);
  EXPECT_THAT(failing.err, testing::HasSubstr("Unknown encoder"));
  EXPECT_EQ(platform::read_bytes(folder / "out/a.mp4"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "out"), {}), 1);
}

TEST_F(Video, OneThatTheEncoderCutShortReplacesNothing) {
  SKIP_WITHOUT("ffmpeg");
  // This encoder takes all 8 frames, writes 3, and ends with success.
  fs::permissions(folder.write("bin/ffmpeg",
                               "#!/bin/bash\nPATH=${PATH#*:}\n[[ $* == *rawvideo* ]] || exec ffmpeg \"$@\"\n"
                               "ffmpeg \"${@:1:$#-1}\" -frames:v 3 \"${@: -1}\"\ncat >/dev/null\n"),
                  fs::perms::owner_all);
  for (const std::string name : {"a.mp4", "a.webm", "a.gif"}) {
    folder.write(name, "old");
    const std::string path = "PATH=" + (folder / "bin").string() + ":" + std::getenv("PATH");
    EXPECT_EQ(run(folder.path(), {path, RAYDIAL_PROGRAM, "render", "a.toml", "-o", name, "--turntable", "2"}).status,
              1);
    EXPECT_EQ(platform::read_bytes(folder / name), "old");
  }
}

TEST_F(Video, AFastGifDropsFramesAndKeepsItsLength) {
  SKIP_WITHOUT("ffmpeg");
  ASSERT_EQ(render("a.gif", {"--turntable", "0.5", "--set", "render.fps=120"}).status, 0);
  const nlohmann::json stream = stream_of(folder, "a.gif");
  EXPECT_EQ(stream.at("nb_read_frames"), "25");
  EXPECT_EQ(stream.at("r_frame_rate"), "50/1");
}

TEST_F(Video, OneThatIsStoppedKeepsItsWholeFrames) {
  SKIP_WITHOUT("ffmpeg");
  folder.write("a.mp4", "old");
  std::atomic<bool> is_halfway = false;
  const exporting::ExportOutcome outcome = exporting::run_export(
      {.scene = load_scene(folder / "a.toml").scene,
       .output = folder / "a.mp4",
       .frames = exporting::frames_up_to(8),
       .turntable = exporting::Turntable(),
       .hardware = {.threads = 1}},
      [&](double share) { is_halfway = share > 0.5; }, [&] { return is_halfway.load(); });
  EXPECT_THAT(outcome.interruption.value(), testing::HasSubstr("4 of 8 frames"));
  EXPECT_EQ(stream_of(folder, "a.partial.mp4").at("nb_read_frames"), "4");
  EXPECT_EQ(platform::read_bytes(folder / "a.mp4"), "old");
}

TEST_F(Video, OneThatIsGivenUpLeavesNothing) {
  SKIP_WITHOUT("ffmpeg");
  fs::create_directory(folder / "out");
  const exporting::ExportJob job{.scene = load_scene(folder / "a.toml").scene,
                                 .output = folder / "out/a.mp4",
                                 .frames = exporting::frames_up_to(8),
                                 .turntable = exporting::Turntable()};
  const auto give_up_late = [](double share) {
    if (share > 0.8) throw std::domain_error("given up");
  };
  EXPECT_THROW(exporting::run_export(job, give_up_late), std::domain_error);
  EXPECT_TRUE(fs::is_empty(folder / "out"));
}

TEST_F(Video, CheckTellsOfSizePartsAndClips) {
  using nlohmann::json;
  const auto check = [&](const std::string& hidden) {
    return json::parse(
        run(folder.path(), {RAYDIAL_PROGRAM, "check", "slider.gltf", "--json", "--set", "objects.0.hidden=" + hidden})
            .out);
  };
  const json whole = check("");
  EXPECT_EQ(
      json({whole["size"], whole["unit"], whole["closed"], whole["open_edges"], whole["parts"], whole["animations"]}),
      json::parse(R"([[5, 2, 0], "m", false, 6, ["Mover", "Post"], [{"name": "Slide", "seconds": 1}]])"));
  EXPECT_FALSE(whole.contains("volume"));
  EXPECT_EQ(check("Post")["bounds"]["min"], json({-1, -1, 0}));
  EXPECT_EQ(check("Pots")["warnings"][0]["hint"], "did you mean 'Post'?");
}

TEST_F(Desktop, AClickedPartIsHiddenAndScrubbingIsNoEdit) {
  write_slider(folder);
  start({"a.toml", "--set", "objects.0.animation=Slide"});
  click_at(in("picture", {0.23, 0.52}));  // On the post.
  act("key h");
  click_at(in("timeline", {0.5, 0.8}));  // Halfway along its track.
  const Image shown = screenshot();
  Scene scene = saved();
  EXPECT_THAT(scene.objects[0].hidden, testing::ElementsAre("Post"));
  EXPECT_EQ(scene.render.time, 0);
  scene.render.time = 0.5;
  scene.objects[0].animation = "Slide";
  EXPECT_EQ(shown, fresh(scene, shown.size));
  act("key ctrl+z");
  EXPECT_THAT(saved().objects[0].hidden, testing::IsEmpty());
}

TEST_F(Window, TheAxisMarkerTurnsTheCameraAndTheSectionFollowsItsHandle) {
  click("picture/X");
  EXPECT_NEAR(saved_with_view().camera.yaw, 90, 1e-9);
  press("1 y 3");
  const Section before = saved().world.section.value();
  EXPECT_EQ(before.normal, Vec3(0, 0, 1));
  drag(in("section handle"), {-100, 0});
  EXPECT_GT(saved().world.section.value().point.z, before.point.z + 0.1);
}

}  // namespace
}  // namespace raydial
