#include "files/opener.hpp"

#include "edits/adding.hpp"
#include "edits/lists.hpp"
#include "edits/materials.hpp"
#include "facade/files.hpp"
#include "facade/scene.hpp"
#include "facade/system.hpp"
#include "session/free_site.hpp"

namespace raydial::ui {
namespace {

using Extensions = std::vector<std::string>;

/// Those of the pictures that hold linear light, or those of all the others.
Extensions picture_extensions(bool hold_light) {
  Extensions all;
  for (const auto& codec : image::picture_codecs()) {
    if (codec.holds_light == hold_light) all.insert(all.end(), codec.extensions.begin(), codec.extensions.end());
  }
  return all;
}

bool is_among(const Extensions& extensions, const fs::path& file) {
  return std::ranges::count(extensions, platform::extension_of(file)) > 0;
}

}  // namespace

void Opener::browse(const char* title, Extensions extensions, FileChosen chosen) {
  session_.messages.file_request = {title, source_.is_example() ? "./" : source_.path, std::move(extensions), false,
                                    std::move(chosen)};
}

void Opener::open(const fs::path& file) {
  if (is_among(picture_extensions(true), file)) return set_environment(std::nullopt, file);
  if (is_among(picture_extensions(false), file)) return studies_.compare_with(file);
  saver_.after_saving([this, file] { loader_.open(file); });
}

void Opener::reopen_with(const std::vector<std::string>& settings) {
  saver_.after_saving([this, settings, picture = studies_.comparer.file()] {
    loader_.reopen_with(settings, [this, picture] { open(picture); });
  });
}

void Opener::choose_scene() {
  browse("Open a scene or a model", io::openable_extensions(), std::bind_front(&Opener::open, this));
}

void Opener::choose_comparison() {
  browse("Compare with a picture", picture_extensions(false), std::bind_front(&Opener::open, this));
}

void Opener::choose_model() {
  browse("Add a model", io::model_extensions(),
         [this](const fs::path& file) { add({.shape = Shape::model, .file = file.string()}); });
}

void Opener::add(const Object& model) {
  const auto refused = std::make_shared<std::string>();
  session_.editor.change([model, refused, site = find_free_site(session_.document, session_.view)](Document& edited) {
    try {
      add_model(edited, site, model);
    } catch (const io::RefusedFile& refusal) {
      *refused = refusal.folder;
      throw;
    }
  });
  session_.editor.later([this, model, refused] {
    Object allowed = model;
    allowed.allow.insert(*refused);
    if (!refused->empty()) session_.messages.offer_to_allow(*refused, [this, allowed] { add(allowed); });
  });
}

void Opener::choose_map(const Selection& target, std::string_view key) {
  const auto* property = schema::find_property<Material>(key);
  browse("Choose a picture", image::readable_picture_extensions(), [this, target, property](const fs::path& file) {
    session_.editor.change([=](Document& edited) {
      if (target.object() >= std::ssize(edited.scene().objects)) return;  // The file has been reloaded meanwhile.
      Material material = shown_material(edited, target).material;
      property->set(material, file.string());
      set_shown_material(edited, target, material);
    });
  });
}

void Opener::choose_environment(int light) {
  browse("Light the scene with a picture", image::readable_picture_extensions(),
         std::bind_front(&Opener::set_environment, this, light));
}

void Opener::set_environment(std::optional<int> light, const fs::path& file) {
  const std::string name = whole_name(file).string();
  session_.editor.change([light, name](Document& edited) {
    const std::size_t known = edited.warnings.size();
    light_with_picture(edited, light, name);
    if (edited.scene().assets->environments.at(name)) return;
    throw Error(known < edited.warnings.size() ? edited.warnings.back().message : "this picture cannot be read", name);
  });
  session_.editor.later([this, name] {
    const int index = session_.document.selection.light();
    if (index < 0 || session_.document.scene().lights[index].file != name) return;
    session_.modes.tab = Tab::scene;
    session_.messages.notify(fs::path(name).filename().string() + " now lights the scene.");
  });
}

}  // namespace raydial::ui
