#include "document/files.hpp"

#include <fmt/format.h>

#include "io/asset_loader.hpp"
#include "io/scene_files.hpp"
#include "scene/settings.hpp"

namespace raydial::ui {
namespace {

constexpr double watch_interval_ms = 100;

std::string name_of(const fs::path& file) { return file.filename().string(); }

std::optional<RtSettings> rt_of(const fs::path& file, std::span<const std::string> settings) {
  return scene_format(file) == SceneFormat::rt ? std::optional(rt_settings(settings)) : std::nullopt;
}

}  // namespace

Files::Files(Document& document, Messages& messages, fs::path examples, Hooks hooks)
    : document_(document),
      messages_(messages),
      examples_(std::move(examples)),
      hooks_(std::move(hooks)),
      reading_(hooks_.wake),
      recovering_(hooks_.wake) {}

void Files::read(const fs::path& file, std::vector<std::string> settings, Finish finish) {
  loading_name_ = name_of(file);
  finish_ = std::move(finish);
  reading_.start([file, settings = std::move(settings)](const Progress& progress) {
    return load_scene(file, {.settings = settings, .progress = progress});
  });
}

void Files::open(const fs::path& file, std::vector<std::string> settings, const Action& then) {
  const fs::path whole = fs::absolute(file).lexically_normal();
  FileWatch watch;
  watch.add(whole.string());
  if (path_.empty()) {  // With nothing else open, a bad file is watched until it is mended.
    path_ = whole;
    settings_ = settings;
    watch_ = watch;
  }
  const auto shown = document_.snapshot();
  read(file, settings, [=, this](LoadedScene loaded) {
    const auto adopt = [=, this] {
      document_.open(loaded.scene, rt_of(whole, settings));
      path_ = whole;
      settings_ = settings;
      watch_ = watch;
      watch_assets();
      messages_.error.clear();
      messages_.warnings = loaded.warnings;
      messages_.notice.clear();
      if (!shows_example()) remember_file(whole);
      hooks_.opened();
      if (then) then();
    };
    document_.snapshot() == shown ? adopt() : after_saving(adopt);  // The user may have edited on meanwhile.
  });
}

void Files::watch_assets() {
  for (const std::string& file : asset_files(document_.scene())) watch_.add(file);
}

std::vector<std::string> Files::current_settings() const {
  std::vector<std::string> settings = settings_;
  if (const auto& rt = document_.rt()) {
    for (const auto& property : properties<RtSettings>()) {
      if (property.get(*rt) != Value()) settings.push_back(setting_for("rt", property.key, *rt));
    }
    // Otherwise the picture would flip whenever an edit turns the camera past the x axis.
    settings.push_back(setting_for("world", "handedness", document_.scene().world));
  }
  return settings;
}

void Files::reopen_with(const std::vector<std::string>& more, const Action& then) {
  std::vector<std::string> settings = current_settings();
  settings.insert(settings.end(), more.begin(), more.end());
  open(path_, settings, then);
}

void Files::reload() {
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) {
    document_.mark_orphaned();
    return messages_.notify(name_of(path_) + " is gone from the disk. Save writes it again.", 8);
  }
  if (!document_.has_scene()) return open(path_, settings_);
  read(path_, current_settings(), [this](LoadedScene loaded) {
    messages_.error.clear();
    if (!document_.has_edits()) return adopt_reloaded(std::move(loaded));
    constexpr std::string_view title = "The file has changed";
    std::erase_if(messages_.questions, [&](const Question& older) { return older.title == title; });
    messages_.questions.push_back(
        {std::string(title),
         name_of(path_) + " has changed on the disk, and you have unsaved edits here.",
         {{"Reload (Undo brings them back)", [this, loaded] { adopt_reloaded(loaded); }}, {"Keep my edits", {}}}});
  });
}

void Files::adopt_reloaded(LoadedScene loaded) {
  document_.reload(std::move(loaded.scene));
  watch_assets();
  messages_.warnings = std::move(loaded.warnings);
  messages_.notify("Reloaded " + name_of(path_), 2);
}

void Files::edit_with_files(const std::function<void(Scene&)>& names_them, const Action& edit) {
  Scene needs{.assets = document_.scene().assets};
  names_them(needs);
  loading_name_ = "files";
  finish_ = [this, edit](const LoadedScene& loaded) {
    document_.edit([&](Scene& scene) { scene.assets = loaded.scene.assets; });
    edit();
    watch_assets();
    messages_.warnings.insert(messages_.warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
    if (!loaded.warnings.empty()) messages_.notify(to_string(loaded.warnings.front()), 8);
  };
  reading_.start([needs](const Progress& /*progress*/) mutable {
    std::vector<Diagnostic> warnings = load_assets(needs);
    return LoadedScene{std::move(needs), std::move(warnings)};
  });
}

void Files::after_saving(const Action& action) {
  if (!document_.modified()) return action();
  messages_.questions.push_back({"Unsaved edits",
                                 fmt::format("Save your edits to {}?", name_of(path_)),
                                 {{"Save", [this, action] { save(action); }}, {"Don't save", action}, {"Cancel", {}}}});
}

void Files::save(const Action& then) {
  if (document_.has_scene() && scene_format(path_) != SceneFormat::model && !shows_example()) {
    return save_to(path_, then);
  }
  save_as(then);
}

void Files::save_as(const Action& then) {
  const fs::path beside = shows_example() ? fs::current_path() / path_.filename() : path_;
  hooks_.choose_name(fs::path(beside).replace_extension(".toml"),
                     [this, then](const fs::path& file) { save_to(file, then); });
}

void Files::save_to(const fs::path& file, const Action& then) {
  const std::vector<Diagnostic> losses = losses_of_saving(document_.for_saving(), file);
  if (losses.empty()) return write(file, then);
  Question question{"Saving would lose something", fmt::format("In {}:\n", name_of(file))};
  for (const Diagnostic& loss : losses) question.text += "\n•  " + loss.message;
  std::error_code ignored;
  if (fs::exists(file, ignored)) question.text += "\n\nThe old file is kept beside it, with .bak added to its name.";
  question.answers = {
      {"Save anyway", [=, this] { write(file, then); }},
      {scene_format(file) == SceneFormat::rt ? "Save as TOML…" : "Save as…", [=, this] { save_as(then); }},
      {"Cancel", {}}};
  messages_.questions.push_back(question);
}

void Files::write(const fs::path& file, const Action& then) {
  std::error_code ignored;
  const bool replaces = fs::exists(file, ignored);
  const std::vector<Diagnostic> notes = save_scene(document_.for_saving(), file);
  path_ = fs::absolute(file).lexically_normal();
  settings_.clear();  // They are part of the file now.
  document_.mark_saved(rt_of(file, {}));
  watch_ = {};
  watch_.add(path_.string());
  watch_assets();
  remember_file(path_);
  messages_.error.clear();
  const bool has_backup = replaces && !notes.empty();
  messages_.notify("Saved " + path_.string() + (has_backup ? "; " + notes.back().message : ""));
  if (then) then();
}

void Files::offer_recovery() {
  const std::shared_ptr<Recovery> found = Recovery::adopt(path_);
  if (!found) return;
  const fs::path origin = found->origin();
  const auto restore = [=, this] {
    read(found->scene_file(), {}, [=, this](LoadedScene loaded) {
      document_.open(std::move(loaded.scene), std::nullopt);
      document_.mark_edited();
      if (path_ != origin) settings_.clear();
      path_ = origin;
      watch_ = {};
      watch_.add(origin.string());
      watch_assets();
      recovery_ = found;
      recovery_holds_ = document_.snapshot();
      messages_.notify("Your edits are back. Save to keep them.");
      hooks_.opened();
    });
  };
  messages_.questions.push_back(
      {"Unsaved edits were found",
       fmt::format("Raydial ended before your edits to {} were saved.", origin.string()),
       {{"Restore them", restore}, {"Discard them", [found] { found->discard(); }}, {"Not now", {}}}});
}

void Files::keep_recovery_fresh() {
  recovering_.take();
  if (recovering_.running() || document_.in_step()) return;
  const auto wanted = document_.modified() ? document_.snapshot() : nullptr;
  if (std::exchange(recovery_holds_, wanted) == wanted) return;
  if (!wanted) return drop_unsaved_edits();
  if (!recovery_) recovery_ = std::make_shared<Recovery>();
  recovering_.start(
      [recovery = recovery_, scene = document_.for_saving(), origin = path_](const Progress& /*progress*/) {
        recovery->write(scene, origin);
        return true;
      });
}

void Files::keep_unsaved_edits() {
  recovering_.wait();
  if (!document_.modified()) return drop_unsaved_edits();
  if (!recovery_) recovery_ = std::make_shared<Recovery>();
  recovery_->write(document_.for_saving(), path_);
}

void Files::drop_unsaved_edits() {
  recovering_.wait();
  if (recovery_) recovery_->discard();
}

bool Files::tick() {
  const bool was_loading = loading();
  bool changed = false;
  messages_.guard([&] {
    if (auto loaded = reading_.take()) std::exchange(finish_, {})(std::move(*loaded));
  });
  messages_.guard([&] {
    keep_recovery_fresh();
    if (loading() || since_watching_.milliseconds() < watch_interval_ms) return;
    since_watching_ = {};
    changed = !std::exchange(has_offered_recovery_, true);
    if (changed) offer_recovery();
    if (!watch_.changed()) return;
    changed = true;
    reload();
  });
  return changed || was_loading;
}

}  // namespace raydial::ui
