#include "files/opener.hpp"

#include <utility>

#include "edits/adding.hpp"
#include "edits/dressing.hpp"
#include "edits/lists.hpp"
#include "facade/files.hpp"
#include "facade/scene.hpp"
#include "facade/system.hpp"
#include "files/listing.hpp"
#include "session/fitting_offer.hpp"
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
  if (std::error_code ignored; fs::is_directory(file, ignored)) return open_folder(file);
  saver_.after_saving([this, file] { loader_.open(file); });
}

void Opener::open_folder(const fs::path& folder) {
  const auto set = find_map_set(folder);
  std::vector<fs::path> models;
  try {
    models = files_meant_by({&folder, 1});
  } catch (const Error& /*it holds none*/) {
    if (!set) throw;
    return wear_maps(*set);
  }
  if (!set || dressing_target(session_.document).object() < 0) return folder_.open(models);
  // The texture sites put a sample model beside their maps, and a model's own maps are named just as theirs are.
  session_.messages.questions.push_back({"This folder has a model and a set of maps",
                                         "Open the model, or make a material of the maps?",
                                         {{"Open the model", [this, models] { folder_.open(models); }},
                                          {"Use the maps", [this, maps = *set] { wear_maps(maps); }},
                                          {"Cancel", {}}}});
}

void Opener::open_all(const std::vector<fs::path>& files) {
  std::vector<fs::path> openable;
  std::ranges::copy_if(files, std::back_inserter(openable), [](const fs::path& file) {
    std::error_code ignored;
    return io::format_of(file) != nullptr || fs::is_directory(file, ignored);
  });
  if (const auto set = openable.empty() && files.size() > 1 ? find_map_set(files) : std::nullopt) {
    return wear_maps(*set);
  }
  // The pictures that come with a model are its own.
  if (openable.size() > 1) return folder_.open(files_meant_by(openable));
  for (const fs::path& file : openable.empty() ? files : openable) open(file);
}

void Opener::reopen_with(const std::vector<std::string>& settings) {
  saver_.after_saving([this, settings, picture = studies_.comparer.file()] {
    loader_.reopen_with(settings, [this, picture] { open(picture); });
  });
}

void Opener::open_waiting_picture() {
  if (!waiting_picture_.empty()) open(std::exchange(waiting_picture_, {}));
}

void Opener::choose_scene() {
  browse("Open a scene or a model", io::openable_extensions(), std::bind_front(&Opener::open, this));
}

void Opener::choose_folder() {
  browse("Open a folder of scenes or models", io::openable_extensions(), std::bind_front(&Opener::open, this));
  session_.messages.file_request->takes_folder = true;
}

void Opener::choose_comparison() {
  browse("Compare with a picture", picture_extensions(false), std::bind_front(&Opener::open, this));
}

void Opener::toggle_photograph() {
  if (has_photograph()) return studies_.photograph.close();
  browse("Show a photograph behind the scene", picture_extensions(false),
         [this](const fs::path& file) { studies_.photograph.open(file); });
}

void Opener::choose_model() {
  browse("Add a model", io::model_extensions(),
         [this](const fs::path& file) { add({.shape = Shape::model, .file = file.string()}); });
}

void Opener::add(const Object& model) {
  const auto refused = std::make_shared<std::string>();
  const Site site = find_free_site(session_.document, session_.view);
  session_.editor.change([model, refused, site](Document& edited) {
    try {
      add_model(edited, site, model);
    } catch (const io::RefusedFile& refusal) {
      *refused = refusal.folder;
      throw;
    }
  });
  session_.editor.later([this, model, refused, site, before = session_.document.scene().objects.size()] {
    if (session_.document.scene().objects.size() > before) return offer_to_fit(session_, site);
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
      set_map(edited, target, property->key, file.string());
    });
  });
}

void Opener::choose_map_folder() {
  browse("Choose a folder of maps, or any map in it", image::readable_picture_extensions(),
         [this](const fs::path& file) {
           std::error_code ignored;
           Material unused;
           wear_maps(take_map_set(unused, fs::is_directory(file, ignored) ? file : file.parent_path()));
         });
  session_.messages.file_request->takes_folder = true;
}

void Opener::wear_maps(const MapSet& set) {
  const Selection target = dressing_target(session_.document);
  if (target.object() < 0) throw Error("select what is to wear these maps, and then bring them again");
  session_.editor.change([target, set](Document& edited) { wear_map_set(edited, target, set); });
  if (session_.modes.tab == Tab::studio) session_.modes.page = Page::materials;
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
    session_.modes.page = Page::lighting;
    if (session_.modes.tab != Tab::studio) session_.modes.tab = Tab::scene;
    session_.messages.notify(fs::path(name).filename().string() + " now lights the scene.");
  });
}

}  // namespace raydial::ui
