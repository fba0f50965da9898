#include "document/files.hpp"

#include <fmt/format.h>

#include "io/asset_loader.hpp"
#include "io/scene_files.hpp"
#include "io/toml.hpp"
#include "scene/names.hpp"
#include "scene/schema/settings.hpp"

namespace raydial::ui {
namespace {

constexpr double watch_interval_ms = 100;
constexpr double warning_seconds = 8;

std::string name_of(const fs::path& file) { return file.filename().string(); }

/// Empty if there are none.
std::string summary_of(const std::vector<Diagnostic>& warnings) {
  if (warnings.empty()) return {};
  const std::string first = short_text(warnings.front());
  return warnings.size() == 1 ? first
                              : fmt::format("{}\nThe status line lists all {} warnings.", first, warnings.size());
}

fs::path whole_name(const fs::path& file) { return fs::absolute(file).lexically_normal(); }

std::optional<RtSettings> rt_of(const fs::path& file, std::span<const std::string> settings) {
  return scene_format(file) == SceneFormat::rt ? std::optional(rt_settings(settings)) : std::nullopt;
}

/// The file itself if there is none yet, or else the first free one of "a-2.toml", "a-3.toml" and so on.
fs::path free_name(const fs::path& file) {
  const auto named = [&](const std::string& stem) { return file.parent_path() / (stem + file.extension().string()); };
  return named(
      unused_name(file.stem().string(), [&](const std::string& stem) { return stamp_of(named(stem)).has_value(); }));
}

}  // namespace

Files::Files(Document& document, Messages& messages, fs::path examples, Hooks hooks)
    : document_(document),
      messages_(messages),
      examples_(std::move(examples)),
      hooks_(std::move(hooks)),
      reading_(hooks_.wake),
      saving_(hooks_.wake),
      recovering_(hooks_.wake) {}

std::optional<Activity> Files::activity() {
  if (saving_.running()) return saving_.activity("Saving", [this] { saving_.ask_to_stop(); });
  if (loading()) return reading_.activity("Reading " + loading_name_, [this] { cancel_loading(); });
  // This follows every edit, so it is only worth a word if it is very slow.
  const auto keeping = recovering_.activity("Keeping a copy of the edits", [this] { recovering_.ask_to_stop(); });
  return keeping && keeping->seconds > 2 ? keeping : std::nullopt;
}

void Files::read(const fs::path& file, std::vector<std::string> settings, Finish finish) {
  loading_name_ = name_of(file);
  finish_ = std::move(finish);
  reading_.start([file, settings = std::move(settings)](const Progress& progress) {
    const Stamp stamp = stamp_of(file);
    LoadedScene loaded = load_scene(file, {.settings = settings, .progress = progress});
    return Read{Contents(std::move(loaded.scene)), std::move(loaded.warnings), stamp};
  });
}

void Files::finish_reading() {
  std::optional<Read> loaded;
  try {
    loaded = reading_.take();
  } catch (const Error& error) {
    if (hooks_.tell) {
      std::exchange(hooks_.tell, {})(error.diagnostics(), dynamic_cast<const UsageError*>(&error) != nullptr);
    }
    // The fault may be in a model that the scene names, and mending that must count too.
    for (const Diagnostic& diagnostic : error.diagnostics()) {
      if (!document_.has_scene() && !diagnostic.file.empty()) watch_.add(diagnostic.file);
    }
    throw;
  }
  if (!loaded) return;
  if (hooks_.tell) std::exchange(hooks_.tell, {})(loaded->warnings, false);
  std::exchange(finish_, {})(*loaded);
}

void Files::attach_to(const fs::path& file, const Stamp& stamp) {
  path_ = file;
  stamp_ = stamp;
  is_untitled_ = false;
  watch_ = {};
  watch_.add(file.string(), stamp);
  watch_assets();
  messages_.error.clear();
}

/// The user may have edited on while a file was being read.
void Files::after_edits_since(const std::shared_ptr<const Scene>& asked_at, const Action& action) {
  document_.snapshot() == asked_at ? action() : after_saving(action);
}

void Files::open(const fs::path& file, std::vector<std::string> settings, const Action& then) {
  const fs::path whole = whole_name(file);
  if (path_.empty()) {  // With nothing else open, a bad file is watched until it is mended.
    path_ = whole;
    settings_ = settings;
    watch_.add(whole.string());
  }
  read(file, settings, [=, this, shown = document_.snapshot()](const Read& loaded) {
    after_edits_since(shown, [=, this] {
      document_.open(loaded.contents, rt_of(whole, settings));
      attach_to(whole, loaded.stamp);
      settings_ = settings;
      messages_.warnings = loaded.warnings;
      messages_.notify(summary_of(loaded.warnings), warning_seconds);
      if (!shows_example()) remember_file(whole);
      hooks_.opened();
      if (then) then();
    });
  });
}

void Files::open_untitled(Scene scene) {
  const fs::path file = free_name(fs::current_path() / "untitled.toml");
  cancel_loading();
  document_.open(Contents(std::move(scene)), std::nullopt);
  attach_to(file, std::nullopt);
  is_untitled_ = true;
  watch_ = {};
  settings_.clear();
  messages_.warnings.clear();
  hooks_.opened();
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
  if (is_untitled_) return;
  if (!document_.has_scene()) return after_saving([this, file = path_, settings = settings_] { open(file, settings); });
  if (!stamp_of(path_)) {
    document_.mark_orphaned();
    return messages_.notify(name_of(path_) + " is gone from the disk. Save writes it again.", 8);
  }
  read(path_, current_settings(), [this](const Read& loaded) {
    messages_.error.clear();
    if (!document_.has_edits()) return adopt_reloaded(loaded);
    constexpr std::string_view title = "The file has changed";
    std::erase_if(messages_.questions, [&](const Question& older) { return older.title == title; });
    const auto adopt = [this, loaded, file = path_] {
      if (file == path_) adopt_reloaded(loaded);
    };
    messages_.questions.push_back({std::string(title),
                                   name_of(path_) + " has changed on the disk, and you have unsaved edits here.",
                                   {{"Reload (Undo brings them back)", adopt}, {"Keep my edits", {}}}});
  });
}

void Files::adopt_reloaded(const Read& loaded) {
  document_.reload(loaded.contents);
  stamp_ = loaded.stamp;
  watch_assets();
  messages_.warnings = loaded.warnings;
  messages_.notify("Reloaded " + name_of(path_), 2);
}

void Files::edit_with_files(const std::function<void(Scene&)>& names_them, const Action& edit) {
  Scene needs{.assets = document_.scene().assets};
  names_them(needs);
  loading_name_ = "files";
  finish_ = [this, edit](const Read& loaded) {
    document_.edit([&](Scene& scene) { scene.assets = loaded.contents.scene->assets; });
    edit();
    watch_assets();
    messages_.warnings.insert(messages_.warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
    if (!loaded.warnings.empty()) messages_.notify(summary_of(loaded.warnings), warning_seconds);
  };
  reading_.start([needs](const Progress& progress) mutable {
    std::vector<Diagnostic> warnings = add_assets(needs, progress);
    return Read{Contents(std::move(needs)), std::move(warnings)};
  });
}

void Files::after_saving(const Action& action) {
  if (saving_.running()) return after_this_save_.push_back([this, action] { after_saving(action); });
  if (!document_.modified()) return action();
  const std::string text =
      scene_format(path_) == SceneFormat::model || shows_example()
          ? fmt::format("Save your edits as a new scene? {} itself stays as it is.", name_of(path_))
          : fmt::format("Save your edits to {}?", name_of(path_));
  messages_.questions.push_back(
      {"Unsaved edits", text, {{"Save", [this, action] { save(action); }}, {"Don't save", action}, {"Cancel", {}}}});
}

void Files::save(const Action& then) {
  if (saving_.running()) {
    after_this_save_.emplace_back([this, then] { save(then); });
  } else if (document_.has_scene() && scene_format(path_) != SceneFormat::model && !shows_example() && !is_untitled_) {
    start_saving({path_, then, stamp_});
  } else {
    save_as(then);
  }
}

void Files::save_as(const Action& then) {
  const fs::path beside = shows_example() ? fs::current_path() / path_.filename() : path_;
  const auto chosen = [this, then](const fs::path& file) {
    start_saving({whole_name(file), then, whole_name(file) == path_ ? stamp_ : std::nullopt});
  };
  messages_.file_request = {
      "Save the scene", fs::path(beside).replace_extension(".toml"), {".toml", ".rt"}, true, chosen};
}

void Files::start_saving(const Save& save) {
  if (saving_.running()) {
    after_this_save_.emplace_back([this, save] { start_saving(save); });
  } else {
    saving_.start(std::bind_front(write, save, document_.draft()));
  }
}

Files::Saved Files::write(const Save& save, const Draft& draft, const Progress& progress) {
  const Scene scene = draft.scene();
  const std::vector<Diagnostic> losses = save.may_lose ? std::vector<Diagnostic>() : losses_of_saving(scene, save.file);
  progress(0.5);
  const Stamp found = stamp_of(save.file);
  if (found && found != save.may_replace) return {Saved::Ending::file_in_the_way, save, draft, found};
  if (!losses.empty()) return {Saved::Ending::would_lose, save, draft, found, losses};
  std::vector<Diagnostic> notes = save_scene(scene, save.file);
  if (!found) notes.clear();  // Only a file that was replaced has a backup to tell of.
  return {Saved::Ending::written, save, draft, stamp_of(save.file), notes};
}

void Files::ask_about_replacing(const Saved& saved) {
  const fs::path& file = saved.save.file;
  const Save beside{free_name(file), saved.save.then};
  const Save over{file, saved.save.then, saved.stamp};
  const bool has_changed = file == path_ && document_.has_scene();
  messages_.questions.push_back(
      {has_changed ? "The file is newer than your scene" : "That name is taken",
       fmt::format("{} {}. To keep both, your scene is saved as {}.", name_of(file),
                   has_changed ? "has changed on the disk since it was read" : "is there already",
                   name_of(beside.file)),
       {{"Keep both", [this, beside] { start_saving(beside); }},
        {"Replace it", [this, over] { start_saving(over); }},
        {"Cancel", {}}}});
}

void Files::ask_about_losses(const Saved& saved) {
  Save anyway = saved.save;
  anyway.may_lose = true;
  Question question{"Saving would lose something", fmt::format("In {}:\n", name_of(anyway.file))};
  for (const Diagnostic& loss : saved.notes) question.text += "\n•  " + loss.message;
  if (saved.stamp) question.text += "\n\nThe old file is kept beside it, with .bak added to its name.";
  question.answers = {{"Save anyway", [this, anyway] { start_saving(anyway); }},
                      {scene_format(anyway.file) == SceneFormat::rt ? "Save as TOML…" : "Save as…",
                       [this, then = anyway.then] { save_as(then); }},
                      {"Cancel", {}}};
  messages_.questions.push_back(question);
}

void Files::finish_saving() {
  // What waits for a save that fails, or that needs an answer, is dropped: it would only ask the same again.
  auto waiting = std::exchange(after_this_save_, {});
  const auto saved = saving_.take();
  if (saving_.running()) after_this_save_.swap(waiting);
  if (!saved) return;
  if (saved->ending == Saved::Ending::file_in_the_way) return ask_about_replacing(*saved);
  if (saved->ending == Saved::Ending::would_lose) return ask_about_losses(*saved);
  settings_.clear();  // They are part of the file now.
  document_.mark_saved(saved->draft, rt_of(saved->save.file, {}));
  attach_to(saved->save.file, saved->stamp);
  remember_file(path_);
  messages_.notify("Saved " + path_.string() + (saved->notes.empty() ? "" : "; " + saved->notes.back().message));
  if (saved->save.then) after_saving(saved->save.then);
  for (const Action& action : waiting) action();
}

void Files::offer_recovery() {
  const std::shared_ptr<Recovery> found = Recovery::adopt(path_);
  if (!found) return;
  const Origin origin = found->origin();
  const auto adopt = [=, this](const Read& loaded) {
    document_.open(loaded.contents, std::nullopt);
    document_.mark_edited();
    if (path_ != origin.file) settings_.clear();
    const Stamp now = stamp_of(origin.file);
    attach_to(origin.file, now);
    stamp_ = origin.stamp;
    drop_unsaved_edits();
    recovery_ = found;
    recovery_holds_ = {document_.snapshot(), stamp_};
    messages_.notify(now && now != stamp_
                         ? "Your edits are back. The file has changed since, so Save will offer to keep both."
                         : "Your edits are back. Save to keep them.",
                     8);
    hooks_.opened();
  };
  const auto restore = [=, this] {
    read(found->scene_file(), {}, [=, this](const Read& loaded) { after_saving([=] { adopt(loaded); }); });
  };
  messages_.questions.push_back(
      {"Unsaved edits were found",
       fmt::format("Raydial ended before your edits to {} were saved.", origin.file.string()),
       {{"Restore them", restore}, {"Discard them", [found] { found->discard(); }}, {"Not now", {}}}});
}

void Files::keep_recovery_fresh() {
  recovering_.take();
  if (recovering_.running() || document_.in_step()) return;
  const std::pair wanted(document_.modified() ? document_.snapshot() : nullptr, stamp_);
  if (std::exchange(recovery_holds_, wanted) == wanted) return;
  if (!wanted.first) return drop_unsaved_edits();
  if (!recovery_) recovery_ = std::make_shared<Recovery>();
  recovering_.start(
      [recovery = recovery_, draft = document_.draft(), origin = Origin{path_, stamp_}](const Progress& progress) {
        const std::string text = write_toml(draft.scene(), {});
        progress(0.9);
        recovery->write(text, origin);
        return true;
      });
}

void Files::keep_unsaved_edits() {
  saving_.wait();
  messages_.guard([&] { finish_saving(); });
  recovering_.wait();
  if (!document_.modified()) return drop_unsaved_edits();
  if (!recovery_) recovery_ = std::make_shared<Recovery>();
  recovery_->write(write_toml(document_.draft().scene(), {}), {path_, stamp_});
}

void Files::drop_unsaved_edits() {
  recovering_.wait();
  if (recovery_) recovery_->discard();
  recovery_.reset();
}

bool Files::tick() {
  messages_.guard([&] { finish_saving(); });
  if (saving_.running()) return false;  // Its file must neither be reloaded nor give way to another meanwhile.
  bool changed = false;
  messages_.guard([&] { finish_reading(); });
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
  return changed;
}

}  // namespace raydial::ui
