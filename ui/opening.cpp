#include "opening.hpp"

#include "io/disk.hpp"

namespace raydial::ui {
namespace {

const std::vector<std::string> model_extensions{".obj", ".gltf", ".glb", ".ply", ".stl",
                                                ".fbx", ".dae",  ".3ds", ".3mf", ".off"};
const std::vector<std::string> picture_extensions{".png", ".bmp", ".jpg", ".jpeg", ".ppm", ".tga", ".gif"};

void browse(Context& context, const char* title, const std::vector<std::string>& extensions, const FileChosen& chosen) {
  context.browser.open({title, context.files.shows_example() ? "./" : context.files.path(), extensions, false, chosen});
}

}  // namespace

void open_any(Context& context, const fs::path& file) {
  if (std::ranges::count(picture_extensions, extension_of(file)) == 0) {
    return context.files.after_saving([&context, file] { context.files.open(file); });
  }
  context.comparing = Comparing{file};
  context.tab = Tab::compare;
  context.shows_panel = true;
}

void browse_for_scene(Context& context) {
  std::vector<std::string> extensions = model_extensions;
  extensions.insert(extensions.end(), {".toml", ".rt"});
  browse(context, "Open a scene or a model", extensions, std::bind_front(open_any, std::ref(context)));
}

void browse_for_comparison(Context& context) {
  browse(context, "Compare with a picture", picture_extensions, std::bind_front(open_any, std::ref(context)));
}

void browse_for_model(Context& context, const FileChosen& chosen) {
  browse(context, "Add a model", model_extensions, chosen);
}

void browse_for_picture(Context& context, const FileChosen& chosen) {
  browse(context, "Choose a picture", picture_extensions, chosen);
}

}  // namespace raydial::ui
