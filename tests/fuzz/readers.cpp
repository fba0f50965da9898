// Feeds libFuzzer's bytes to the reader that RAYDIAL_FUZZ names, and draws whatever it accepts. Only `Error` may come
// out.
#include <unistd.h>

#include <fstream>
#include <raydial/files.hpp>

#include "../support/serialized_mesh.hpp"
#include "../support/zip_file.hpp"
#include "export/frame_files.hpp"
#include "image/pictures.hpp"
#include "platform/disk.hpp"
#include "render/sweep.hpp"

namespace raydial {
namespace {

/// The bytes become the XML in a whole zip file, whose checksum no changed byte would pass.
void write_package(const fs::path& file, std::string_view bytes) {
  write_zip(file, {{"3D/3dmodel.model", std::string(bytes)}});
}

/// Each line is a name, "=" and the file's bytes, with "|" for its own line ends.
void write_listed_files(const fs::path& file, std::string_view list) {
  std::map<std::string, std::string> entries{{"readme", ""}};
  platform::for_each_line(list, [&](std::string_view line, int /*number*/) {
    const std::size_t mark = std::min(line.find('='), line.size());
    std::string& bytes = entries[std::string(line.substr(0, mark))] = line.substr(std::min(mark + 1, line.size()));
    std::ranges::replace(bytes, '|', '\n');
  });
  write_zip(file, entries);
}

Scene read(const std::string& reader, std::string_view bytes) {
  if (reader == "setting") {
    Scene scene{.lights = {{}}, .objects = {{}}, .views = {{}}};
    platform::for_each_line(bytes, [&](std::string_view line, int /*number*/) {
      if (line.find('=') == std::string_view::npos) exporting::parse_frames(line);
      apply_setting(scene, line);
    });
    return scene;
  }
  // A folder of its own, so that a search for a missing texture ends at once.
  static const fs::path folder = fs::temp_directory_path() / ("raydial-fuzz-" + std::to_string(getpid())) / "inputs";
  fs::create_directories(folder);
  const fs::path file = folder / ("input." + reader);
  if (reader == "serialized") {
    std::ofstream(file, std::ios::binary) << serialized_mesh(bytes);
    std::ofstream(folder / "scene.xml") << R"(<scene version="3.0.0"><shape type="serialized">
      <string name="filename" value="input.serialized"/></shape></scene>)";
    return load_scene(folder / "scene.xml").scene;
  }
  if (reader == "3mf") {
    write_package(file, bytes);
  } else if (reader == "zip" && !bytes.starts_with("PK")) {
    write_listed_files(file, bytes);
  } else {
    std::ofstream(file, std::ios::binary) << bytes;
  }
  return load_scene(file).scene;
}

void try_input(std::string_view bytes) {
  static const std::string reader = std::getenv("RAYDIAL_FUZZ") != nullptr ? std::getenv("RAYDIAL_FUZZ") : "rt";
  if (reader == "ppm" || reader == "picture") {
    image::decode_image((reader == "ppm" ? "P3" : "") + std::string(bytes), "input");
    return;
  }
  static Engine engine({.threads = 1});
  Scene scene = read(reader, bytes);
  scene.render.bounces = std::min(scene.render.bounces, 2);
  if (!scene.objects.empty() && scene.objects[0].shape == Shape::model && reader != "toml") {
    // A model's studio takes far longer to prepare than the model, and is the same for all.
    std::erase_if(scene.lights, [](const Light& light) { return light.type == LightType::environment; });
    scene.lights.push_back({.type = LightType::directional});
    scene.world.floor = Floor::none;
    scene.render.indirect = Indirect::none;
  }
  const auto prepared = render::prepare_on(engine, scene);
  Image image;
  render::sweep(engine, render::Shot(engine, prepared, {scene.camera, {tile_side, tile_side}, {}, {}, true}),
                {.image = &image});
}

}  // namespace
}  // namespace raydial

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    raydial::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const raydial::Error& /*a refusal is a fine answer*/) {
    return 0;
  }
  return 0;
}
