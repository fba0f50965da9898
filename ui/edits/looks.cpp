#include "edits/looks.hpp"

#include <raydial/files.hpp>

#include "facade/basics.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

using SettingList = std::vector<std::string>;

/// Nothing for a look that does not fit the scene.
std::optional<Scene> try_look(const Scene& scene, int look) {
  try {
    return with_look(scene, look);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

std::string key_of_setting(const std::string& setting) { return setting.substr(0, setting.find('=')); }

/// Each goes to the end, in place of any earlier one for its key.
void add_settings(SettingList& settings, const SettingList& added) {
  for (const std::string& setting : added) {
    std::erase_if(settings, [&](const std::string& own) { return key_of_setting(own) == key_of_setting(setting); });
    settings.push_back(setting);
  }
}

Scene with_settings(Scene scene, const SettingList& settings) {
  for (const std::string& setting : settings) apply_setting(scene, setting);
  return scene;
}

/// The scene's own values for all that its looks would change.
SettingList settings_under_looks(const Scene& scene) {
  SettingList settings;
  for (int look = 0; look < std::ssize(scene.looks); ++look) {
    if (const auto dressed = try_look(scene, look)) add_settings(settings, settings_between(*dressed, scene));
  }
  return settings;
}

/// Makes each look of `after` give what it gives in `before`.
void keep_looks_true(const Scene& before, Scene& after) {
  for (int look = 0; look < std::ssize(after.looks); ++look) {
    const auto wanted = try_look(before, look);
    const auto now = try_look(after, look);
    if (wanted && now) add_settings(after.looks[look].set, settings_between(*now, *wanted));
  }
}

/// What no two looks differ in belongs to the scene, where one edit changes it for all of them.
void drop_shared_settings(Scene& scene) {
  if (scene.looks.size() < 2) return;
  const Scene before = scene;
  std::map<std::string, std::set<std::string>> by_key;
  for (const Look& look : scene.looks) {
    for (const std::string& setting : look.set) by_key[key_of_setting(setting)].insert(setting);
  }
  for (int look = 0; look < std::ssize(scene.looks); ++look) {
    if (!try_look(before, look)) continue;
    std::erase_if(scene.looks[look].set,
                  [&](const std::string& own) { return by_key[key_of_setting(own)].size() == 1; });
  }
  keep_looks_true(before, scene);
}

void mark_look_base(Document& document, const std::string& name) {
  constexpr std::size_t most_kept = 16;
  auto& bases = document.look_memory.bases;
  if (bases.size() >= most_kept) bases.erase(bases.begin() + 1);
  bases.push_back(document.snapshot());
  document.look_memory.last_worn = name;
}

/// A look that has been undone must not count.
Scene look_base(const Document& document) {
  const auto& bases = document.look_memory.bases;
  const auto has_same_looks = [&](const auto& base) { return base->looks.size() == document.scene().looks.size(); };
  const auto found = std::find_if(bases.rbegin(), bases.rend(), has_same_looks);
  Scene base = bases.empty() ? document.scene() : found != bases.rend() ? **found : *bases.back();
  base.camera = document.scene().camera;
  return base;
}

void switch_to(Document& document, Scene dressed, const std::string& name) {
  keep_looks_true(document.scene(), dressed);
  document.edit([&](Scene& scene) { scene = std::move(dressed); });
  mark_look_base(document, name);
}

}  // namespace

bool wears_look(const Scene& scene, int look) {
  const auto dressed = try_look(scene, look);
  return dressed && dressed->camera == scene.camera && placement::same_content(*dressed, scene);
}

void wear_look(Document& document, int look) {
  const Scene& scene = document.scene();
  bool wears_any = false;
  for (int i = 0; i < std::ssize(scene.looks); ++i) wears_any = wears_any || wears_look(scene, i);
  if (!wears_any) document.look_memory.plain = settings_under_looks(scene);
  switch_to(document, with_look(scene, look), look_names(scene).at(look));
}

void wear_no_look(Document& document) {
  switch_to(document, with_settings(document.scene(), document.look_memory.plain), {});
}

void keep_as_look(Document& document, const std::string& name) {
  Scene base = look_base(document);
  document.edit([&](Scene& scene) {
    const Scene unchanged = with_settings(scene, settings_between(scene, base));
    for (const auto& entry : scene.materials) base.materials.try_emplace(entry.first);
    const std::vector<std::string> names = look_names(scene);
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    SettingList settings;
    add_settings(settings, settings_between(base, scene));
    keep_looks_true(unchanged, scene);
    add_settings(settings, settings_under_looks(scene));
    scene.looks.resize(std::max(scene.looks.size(), place + 1));
    scene.looks[place] = {name, settings};
    drop_shared_settings(scene);
  });
  mark_look_base(document, name);
}

void add_look(Document& document) {
  const std::vector<std::string> names = look_names(document.scene());
  keep_as_look(document,
               unused_name("look", [&](const std::string& name) { return std::ranges::count(names, name) > 0; }));
}

void rename_look(Document& document, int look, const std::string& name) {
  if (std::ranges::count(look_names(document.scene()), name) > 0) {
    throw Error("there is a look called " + in_quotes(name) + " already");
  }
  document.edit([&](Scene& scene) { scene.looks.at(look).name = name; });
  document.look_memory.last_worn = look_names(document.scene()).at(look);
}

void remove_look(Document& document, int look) {
  document.edit([&](Scene& scene) { scene.looks.erase(scene.looks.begin() + look); });
  document.look_memory.last_worn.clear();
}

}  // namespace raydial::ui
