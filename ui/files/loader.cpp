#include "files/loader.hpp"

#include "edits/model_extras.hpp"
#include "facade/files.hpp"
#include "facade/schema.hpp"
#include "session/user_state.hpp"

namespace raydial::ui {
namespace {

std::string found_notice(std::size_t count) {
  return "Found " + counted(count, "file") + ". Save the scene to remember where.";
}

}  // namespace

void Loader::watch_assets(platform::FileWatch::Time read_since) {
  const Scene& scene = session_.document.scene();
  source_.watched_assets = scene.assets;
  for (const std::string& file : io::asset_files(scene)) source_.watch.add_read_since(file, read_since);
  missing_files_ = io::missing_files(scene);
}

void Loader::note_found_files(std::size_t count) {
  if (count == 0) return;
  session_.document.mark_edited();
  session_.messages.notify(found_notice(count), 8);
}

void Loader::find(const std::string& missing) {
  session_.messages.file_request = request_to_find(missing, source_.path, [this, missing](const fs::path& found) {
    const auto count = std::make_shared<std::size_t>();
    session_.editor.change([missing, found, count](Document& edited) {
      std::vector<std::string> replaced;
      edited.edit([&](Scene& scene) { replaced = io::use_found_file(scene, {missing, found}); });
      std::erase_if(edited.warnings,
                    [&](const Diagnostic& warning) { return std::ranges::count(replaced, warning.file) > 0; });
      *count = replaced.size();
    });
    session_.editor.later([this, count] {
      if (*count > 0) session_.messages.notify(found_notice(*count), 8);
    });
  });
}

void Loader::adopt(const SceneRead& read, const fs::path& file, const platform::FileStamp& version) {
  session_.document.open(read.contents, read.rt);
  session_.document.warnings = read.warnings;
  session_.messages.error.clear();
  session_.messages.warn(read.warnings);
  source_.attach(file, version);
  source_.settings = read.settings;
  source_.overrides = read.overrides;
  watch_assets(read.started);
  note_found_files(read.found_files);
  opened_();
}

void Loader::read(const fs::path& file, const Settings& settings, const Action& then, bool is_step) {
  const fs::path whole = whole_name(file);
  if (source_.path.empty()) {  // With nothing else open, a bad file is watched until it is mended.
    source_.attach(whole, platform::file_stamp(whole));
    source_.stamp.reset();
    source_.settings = settings;
  }
  const std::weak_ptr<const Scene> asked_at = session_.document.snapshot();
  const auto finish = [=, this](const SceneRead& read) {
    const Action use = [=, this] {
      adopt(read, whole, read.stamp);
      if (!source_.is_example() && !is_step) remember_file(whole);
      if (then) then();
    };
    // The user may have edited on while the file was being read.
    session_.document.snapshot() == asked_at.lock() ? use() : saver_.after_saving(use);
  };
  reader_.read({file, settings, finish, {}, is_step});
}

void Loader::open_untitled(Scene scene) {
  const fs::path file = free_name(fs::current_path() / "untitled.toml");
  reader_.cancel();
  adopt({Contents(std::move(scene))}, file, std::nullopt);
  source_.is_untitled = true;
}

Settings Loader::current_settings() const {
  Settings settings = source_.settings;
  if (const auto& rt = session_.document.rt()) {
    for (const auto& property : schema::properties<io::RtSettings>()) {
      if (property.get(*rt) != schema::Value()) settings.chosen.push_back(schema::setting_for("rt", property.key, *rt));
    }
    // Otherwise the picture would flip whenever an edit turns the camera past the x axis.
    settings.chosen.push_back(schema::setting_for("world", "handedness", session_.document.scene().world));
  }
  return settings;
}

void Loader::reopen_with(const std::vector<std::string>& chosen, const Action& then) {
  Settings settings = current_settings();
  settings.chosen.insert(settings.chosen.end(), chosen.begin(), chosen.end());
  open(source_.path, settings, then);
}

void Loader::allow(const std::string& folder) {
  // A model that is only being looked at has no scene to remember it in, and should not come to have unsaved edits.
  if (io::scene_format(source_.path) == io::SceneFormat::model && !session_.document.has_edits()) {
    source_.settings.allow.emplace_back(folder);
    return reload();
  }
  session_.editor.change([folder](Document& edited) { allow_folder(edited, folder); });
}

void Loader::reload() {
  if (!session_.document.has_scene()) {
    return saver_.after_saving([this, file = source_.path, settings = source_.settings] { open(file, settings); });
  }
  if (!platform::file_stamp(io::outer_file(source_.path))) {
    session_.document.mark_orphaned();
    return session_.messages.notify(source_.name() + " is gone from the disk. Save writes it again.", 8);
  }
  const auto finish = [this, file = source_.path](const SceneRead& read) {
    if (!session_.document.has_edits()) return adopt_reloaded(read);
    constexpr std::string_view title = "The file has changed";
    auto& questions = session_.messages.questions;
    std::erase_if(questions, [&](const Question& older) { return older.title == title; });
    const auto use = [this, read, file] {
      if (file == source_.path) adopt_reloaded(read);
    };
    questions.push_back({std::string(title),
                         source_.name() + " has changed on the disk, and you have unsaved edits here.",
                         {{"Reload (Undo brings them back)", use}, {"Keep my edits", {}}}});
  };
  reader_.read({source_.path, current_settings(), finish, session_.document.scene().assets});
}

void Loader::adopt_reloaded(const SceneRead& read) {
  session_.document.reload(read.contents);
  session_.document.warnings = read.warnings;
  source_.attach(source_.path, read.stamp);
  source_.settings.allow = read.settings.allow;
  source_.settings.found = read.settings.found;
  source_.overrides = read.overrides;
  watch_assets(read.started);
  session_.messages.notify("Reloaded " + source_.name(), 2);
  note_found_files(read.found_files);
}

bool Loader::tick() {
  if (source_.watched_assets.lock() != session_.document.scene().assets) {
    watch_assets(platform::FileWatch::Time::clock::now());
  }
  if (source_.is_untitled || reader_.running() || !source_.watch.changed()) return false;
  reload();
  return true;
}

}  // namespace raydial::ui
