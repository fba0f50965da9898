// To add a format, write its reader and give it a row here. tests/io/format_lists_test.cpp then says how to rewrite
// the lists in packaging/ and docs/.
#include "io/formats.hpp"

#include <algorithm>

#include "platform/disk.hpp"

namespace raydial::io {

// clang-format off
SceneReader read_toml_file, read_rt_file;
namespace archive { ModelReader read_file; }
namespace assimp { ModelReader read_file; }
namespace blend { ModelReader read_file; }
namespace cad { ModelReader read_file; }
namespace gltf { ModelReader read_file; }
namespace mitsuba { ModelReader read_file; bool is_scene(const fs::path& file); }
namespace obj { ModelReader read_file; }
namespace pbrt { ModelReader read_file; }
namespace ply { ModelReader read_file; }
namespace points { ModelReader read_file; }
namespace stl { ModelReader read_file; }
namespace threemf { ModelReader read_file; }

std::span<const Format> formats() {
  static const std::vector<Format> table{
    {.name = "Raydial scene", .extensions = {".toml"}, .mime_type = "application/x-raydial+toml", .read_scene = read_toml_file},
    {.name = "miniRT scene", .extensions = {".rt"}, .mime_type = "text/x-minirt", .read_scene = read_rt_file},
    {.name = "pbrt scene", .extensions = {".pbrt"}, .mime_type = "application/x-pbrt", .read_model = pbrt::read_file, .is_whole_scene = true},
    {.name = "Mitsuba scene", .extensions = {".xml"}, .read_model = mitsuba::read_file, .is_whole_scene = true, .recognises = mitsuba::is_scene},
    {.name = "glTF", .extensions = {".gltf"}, .mime_type = "model/gltf+json", .read_model = gltf::read_file, .unit = "m"},
    {.name = "Binary glTF", .extensions = {".glb", ".vrm"}, .mime_type = "model/gltf-binary", .read_model = gltf::read_file, .unit = "m"},
    {.name = "OBJ", .extensions = {".obj"}, .mime_type = "model/obj", .read_model = obj::read_file},
    {.name = "STL", .extensions = {".stl"}, .mime_type = "model/stl", .read_model = stl::read_file, .up = Up::z},
    {.name = "PLY", .extensions = {".ply"}, .mime_type = "application/x-ply", .read_model = ply::read_file},
    {.name = "Point cloud", .extensions = {".xyz", ".pts"}, .read_model = points::read_file, .up = Up::z},
    {.name = "3MF", .extensions = {".3mf"}, .mime_type = "model/3mf", .read_model = threemf::read_file, .up = Up::z, .unit = "mm"},
    {.name = "FBX", .extensions = {".fbx"}, .mime_type = "application/vnd.autodesk.fbx", .read_model = assimp::read_file, .unit = "m"},
    {.name = "Collada", .extensions = {".dae"}, .mime_type = "model/vnd.collada+xml", .read_model = assimp::read_file, .unit = "m"},
    {.name = "3D Studio", .extensions = {".3ds"}, .mime_type = "image/x-3ds", .read_model = assimp::read_file},
    {.name = "Blender", .extensions = {".blend"}, .read_model = blend::read_file},
    {.name = "VRML", .extensions = {".wrl", ".vrml"}, .mime_type = "model/vrml", .read_model = assimp::read_file, .unit = "m"},
    {.name = "X3D", .extensions = {".x3d"}, .mime_type = "model/x3d+xml", .read_model = assimp::read_file, .unit = "m"},
    {.name = "STEP", .extensions = {".step", ".stp"}, .mime_type = "model/step", .is_solid = true, .read_model = cad::read_file, .up = Up::z, .unit = "mm"},
    {.name = "IGES", .extensions = {".iges", ".igs"}, .mime_type = "model/iges", .is_solid = true, .read_model = cad::read_file, .up = Up::z, .unit = "mm"},
    {.name = "ZIP archive", .extensions = {".zip"}, .read_model = archive::read_file},
    {.name = "Others, through Assimp", .extensions = {".off", ".amf", ".dxf", ".ifc", ".lwo", ".ms3d", ".x"}, .read_model = assimp::read_file},
  };
  return table;
}
// clang-format on

const Format* format_of(const fs::path& file) {
  const std::string extension = platform::extension_of(file);
  for (const Format& format : formats()) {
    if (std::ranges::count(format.extensions, extension) > 0) return &format;
  }
  return nullptr;
}

bool is_openable(const fs::path& file) {
  const Format* format = format_of(file);
  return format != nullptr && (format->recognises == nullptr || format->recognises(file));
}

const Format& format_to_read(const fs::path& file) {
  static const Format unknown{.read_model = assimp::read_file};
  const Format* format = format_of(file);
  return format != nullptr ? *format : unknown;
}

std::vector<std::string> model_extensions() {
  std::vector<std::string> extensions = openable_extensions();
  std::erase_if(extensions, [](const std::string& end) { return format_of("a" + end)->read_model == nullptr; });
  return extensions;
}

std::vector<std::string> openable_extensions() {
  std::vector<std::string> all;
  for (const Format& format : formats()) all.insert(all.end(), format.extensions.begin(), format.extensions.end());
  return all;
}

}  // namespace raydial::io
