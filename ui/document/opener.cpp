#include "document/opener.hpp"

#include "document/edits.hpp"
#include "document/materials.hpp"
#include "document/picture_files.hpp"
#include "platform/disk.hpp"
#include "scene/assets.hpp"

namespace raydial::ui {
namespace {

using Extensions = std::vector<std::string>;

const Extensions model_extensions{".obj", ".gltf", ".glb", ".ply", ".stl", ".fbx", ".dae", ".3ds", ".3mf", ".off"};
const Extensions radiance_extensions{".hdr", ".exr"};

bool is_among(const Extensions& extensions, const fs::path& file) {
  return std::ranges::count(extensions, extension_of(file)) > 0;
}

Extensions joined(Extensions first, const Extensions& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

void Opener::browse(const char* title, Extensions extensions, FileChosen chosen) {
  messages_.file_request = {title, files_.shows_example() ? "./" : files_.path(), std::move(extensions), false,
                            std::move(chosen)};
}

void Opener::open(const fs::path& file) {
  if (is_among(radiance_extensions, file)) return set_environment(std::nullopt, file);
  if (!is_picture(file)) return files_.after_saving([this, file] { files_.open(file); });
  comparer_.open(file);
  modes_.show_tab(Tab::compare);
}

void Opener::reopen_with(const std::vector<std::string>& settings) {
  files_.after_saving([this, settings, picture = comparer_.file()] {
    files_.reopen_with(settings, [this, picture] { open(picture); });
  });
}

void Opener::choose_scene() {
  browse("Open a scene or a model", joined(model_extensions, {".toml", ".rt"}), std::bind_front(&Opener::open, this));
}

void Opener::choose_comparison() {
  browse("Compare with a picture", picture_extensions, std::bind_front(&Opener::open, this));
}

void Opener::choose_model(const std::function<void(const Object&)>& add) {
  browse("Add a model", model_extensions, [this, add](const fs::path& file) {
    const Object model{.shape = Shape::model, .file = file.string()};
    files_.edit_with_files([&](Scene& needs) { needs.objects.push_back(model); }, [add, model] { add(model); });
  });
}

void Opener::choose_map(const Selection& target, std::string_view key) {
  const auto* property = find_property<Material>(key);
  browse("Choose a picture", picture_extensions, [this, target, property](const fs::path& file) {
    const auto with_map = [property, file](Material material) {
      property->set(material, file.string());
      return material;
    };
    const MaterialModel model = shown_material(document_, target).material.model;
    files_.edit_with_files([&](Scene& needs) { needs.materials["default"] = with_map({.model = model}); },
                           [this, target, with_map] {
                             if (target.object() >= std::ssize(document_.scene().objects)) return;
                             set_shown_material(document_, target,
                                                with_map(shown_material(document_, target).material));
                           });
  });
}

void Opener::choose_environment(int light) {
  browse("Light the scene with a picture", joined(radiance_extensions, picture_extensions),
         std::bind_front(&Opener::set_environment, this, light));
}

void Opener::set_environment(std::optional<int> light, const fs::path& file) {
  const Light fresh{.type = LightType::environment, .file = fs::absolute(file).lexically_normal().string()};
  const auto use = [this, light, fresh, file] {
    const auto& read = document_.scene().assets->environments;
    if (!read.contains(fresh.file) || !read.at(fresh.file)) return;  // The warning says why.
    const auto& lights = document_.scene().lights;
    const auto first = std::ranges::find(lights, LightType::environment, &Light::type);
    const int index = std::min<int>(light.value_or(first - lights.begin()), static_cast<int>(lights.size()));
    document_.edit([&](Scene& scene) {
      if (index == std::ssize(scene.lights)) scene.lights.push_back(fresh);
      set_picture(scene.lights[index], fresh.file);
    });
    document_.selection = {Selection::Kind::light, index};
    modes_.tab = Tab::scene;
    messages_.notify(file.filename().string() + " now lights the scene.");
  };
  files_.edit_with_files([&](Scene& needs) { needs.lights.push_back(fresh); }, use);
}

}  // namespace raydial::ui
