#include "files/saver.hpp"

#include <fmt/format.h>
#include "facade/files.hpp"
#include "facade/scene.hpp"
#include "facade/schema.hpp"
#include "session/user_state.hpp"

namespace raydial::ui {
namespace {

std::string name_of(const fs::path& file) { return file.filename().string(); }

/// Whether the scene is as the setting would make it. One that names nothing in the scene is not.
bool obeys(const Scene& scene, const std::string& setting, const fs::path& folder) {
  Scene set = scene;
  try {
    apply_setting(set, schema::Setting(setting), folder);
  } catch (const UsageError&) {
    return false;
  }
  return set.camera == scene.camera && placement::same_content(set, scene);
}

}  // namespace

void Saver::after_saving(const Action& action) {
  if (running()) return after_this_save_.push_back([this, action] { after_saving(action); });
  if (!session_.document.modified()) return action();
  // Whoever checks one model after another has made nothing to keep.
  if (io::scene_format(source_.path) == io::SceneFormat::model && session_.document.is_only_inspected()) {
    return action();
  }
  const std::string text =
      source_.takes_edits() || source_.is_untitled
          ? fmt::format("Save your edits to {}?", source_.name())
          : fmt::format("Save your edits as a new scene? {} itself stays as it is.", source_.name());
  session_.messages.questions.push_back(
      {"Unsaved edits", text, {{"Save", [this, action] { save(action); }}, {"Don't save", action}, {"Cancel", {}}}});
}

void Saver::save(const Action& then) {
  if (running()) {
    after_this_save_.emplace_back([this, then] { save(then); });
  } else if (session_.document.has_scene() && source_.takes_edits()) {
    start({source_.path, then, source_.stamp});
  } else {
    save_as(then);
  }
}

void Saver::save_as(const Action& then) {
  fs::path beside = source_.is_example() ? fs::current_path() / source_.name() : source_.path;
  const auto chosen = [this, then](const fs::path& file) {
    start({whole_name(file), then, whole_name(file) == source_.path ? source_.stamp : std::nullopt});
  };
  session_.messages.file_request = {
      "Save the scene", beside.replace_extension(".toml"), {".toml", ".rt"}, true, chosen};
}

void Saver::start(const Save& save) {
  if (running()) {
    after_this_save_.emplace_back([this, save] { start(save); });
  } else {
    saving_.start(std::bind_front(write, save, session_.document.snapshot(), source_));
  }
}

Saver::Saved Saver::write(const Save& save, const std::shared_ptr<const Scene>& snapshot, const Source& source,
                          const Progress& progress) {
  const Scene scene = source.overrides.taken_out_of(*snapshot);
  const std::vector<Diagnostic> losses =
      save.may_lose ? std::vector<Diagnostic>() : io::losses_of_saving(scene, save.file);
  progress(0.5);
  const platform::FileStamp found = platform::file_stamp(save.file);
  if (found && found != save.may_replace) return {Saved::Ending::file_in_the_way, save, found};
  if (!losses.empty()) return {Saved::Ending::would_lose, save, found, losses};
  std::vector<Diagnostic> notes = save_scene(scene, save.file);
  if (!found) notes.clear();  // Only a file that was replaced has a backup to tell of.
  const platform::FileStamp written = platform::file_stamp(save.file);
  std::vector<std::string> settings = source.settings.overrides;
  const fs::path folder = source.path.parent_path();
  std::erase_if(settings, [&](const std::string& setting) { return !obeys(*snapshot, setting, folder); });
  return {Saved::Ending::written, save, written, notes, snapshot, settings, Overrides(scene, *snapshot)};
}

void Saver::ask_about_replacing(const Saved& saved) {
  const fs::path& file = saved.save.file;
  const Save beside{free_name(file), saved.save.then};
  const Save over{file, saved.save.then, saved.stamp};
  const bool has_changed = file == source_.path && session_.document.has_scene();
  session_.messages.questions.push_back(
      {has_changed ? "The file is newer than your scene" : "That name is taken",
       fmt::format("{} {}. To keep both, your scene is saved as {}.", name_of(file),
                   has_changed ? "has changed on the disk since it was read" : "is there already",
                   name_of(beside.file)),
       {{"Keep both", [this, beside] { start(beside); }},
        {"Replace it", [this, over] { start(over); }},
        {"Cancel", {}}}});
}

void Saver::ask_about_losses(const Saved& saved) {
  Save anyway = saved.save;
  anyway.may_lose = true;
  Question question{"Saving would lose something", fmt::format("In {}:\n", name_of(anyway.file))};
  for (const Diagnostic& loss : saved.notes) question.text += "\n•  " + loss.message;
  if (saved.stamp) question.text += "\n\nThe old file is kept beside it, with .bak added to its name.";
  question.answers = {{"Save anyway", [this, anyway] { start(anyway); }},
                      {io::scene_format(anyway.file) == io::SceneFormat::rt ? "Save as TOML…" : "Save as…",
                       [this, then = anyway.then] { save_as(then); }},
                      {"Cancel", {}}};
  session_.messages.questions.push_back(question);
}

void Saver::adopt(const Saved& saved) {
  session_.document.mark_saved(saved.snapshot, rt_of(saved.save.file, {}));
  source_.attach(saved.save.file, saved.stamp);
  source_.settings = {.overrides = saved.settings};
  source_.overrides = saved.overrides;
  remember_file(source_.path);
  std::string text = "Saved " + source_.path.string() + (saved.notes.empty() ? "" : "; " + saved.notes.back().message);
  if (!session_.view.is_home()) text += "\nThe scene has its own camera still. Keep this view changes that.";
  session_.messages.error.clear();
  session_.messages.notify(text);
}

void Saver::tick() {
  // What waits for a save that fails, or that needs an answer, is dropped: it would only ask the same again.
  auto waiting = std::exchange(after_this_save_, {});
  const auto saved = saving_.take();
  if (running()) after_this_save_.swap(waiting);
  if (!saved) return;
  if (saved->ending == Saved::Ending::file_in_the_way) return ask_about_replacing(*saved);
  if (saved->ending == Saved::Ending::would_lose) return ask_about_losses(*saved);
  adopt(*saved);
  if (saved->save.then) after_saving(saved->save.then);
  for (const Action& action : waiting) action();
}

}  // namespace raydial::ui
