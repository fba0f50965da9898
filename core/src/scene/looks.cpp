#include "scene/looks.hpp"

#include "scene/assets.hpp"
#include "scene/names.hpp"
#include "scene/schema/settings.hpp"

namespace raydial {
namespace {

/// As `--set` reads it. Nothing for a value that takes several settings, or that none can give.
std::optional<std::string> setting_text(const schema::Value& value) {
  if (const auto* toggle = std::get_if<bool>(&value)) return *toggle ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return exact_text(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* pair = std::get_if<Vec2>(&value)) return exact_text(pair->x) + "," + exact_text(pair->y);
  if (const auto* vector = std::get_if<Vec3>(&value)) return exact_text(*vector, ",");
  if (const auto* points = std::get_if<schema::Points>(&value)) {
    return exact_text((*points)[0], ",") + "," + exact_text((*points)[1], ",") + "," + exact_text((*points)[2], ",");
  }
  return std::nullopt;
}

/// Each setting is applied as it is found, since one key may change others, or decide what they mean.
class Differ {
 public:
  Differ(Scene from, const Scene& to) : now_(std::move(from)), to_(to) {}

  std::vector<std::string> run() {
    compare_keys("world", now_.world, to_.world);
    compare_keys("camera", now_.camera, to_.camera);
    compare_keys("render", now_.render, to_.render);
    compare_list("lights", light_names, &Scene::lights);
    compare_list("objects", object_names, &Scene::objects);
    for (const auto& [name, wanted] : to_.materials) {
      const auto found = now_.materials.find(name);
      if (found == now_.materials.end() || found->second == wanted) continue;
      compare_keys("materials." + name, found->second, wanted);
      for (const MapSlot& slot : map_slots) {
        Mapping mapping = schema::mapping_of(found->second, slot.key);
        compare_keys(fmt::format("materials.{}.{}", name, slot.key), mapping, schema::mapping_of(wanted, slot.key));
      }
    }
    return std::move(settings_);
  }

 private:
  void add(const std::string& path, std::string_view value) {
    if (path.find('=') != std::string::npos) return;
    settings_.push_back(fmt::format("{}={}", path, value));
    schema::apply_setting(now_, schema::Setting(settings_.back()), {});
  }

  template <class Owner>
  void compare_keys(const std::string& path, const Owner& now, const Owner& wanted) {
    if (now == wanted) return;
    for (const auto& property : schema::properties<Owner>()) {
      const schema::Value value = property.get(wanted);
      if (property.key == "name" || !property.applies(wanted) || value == property.get(now)) continue;
      const std::string key = fmt::format("{}.{}", path, property.key);
      if (const auto text = setting_text(value)) {
        add(key, *text);
      } else if (const auto* rotation = std::get_if<Rotation>(&value)) {
        add_rotation(key, *rotation);
      } else if (const auto* names = std::get_if<schema::NameMap>(&value)) {
        compare_names(key, std::get<schema::NameMap>(property.get(now)), *names);
      } else if (property.kind == schema::Kind::name_list) {
        compare_names(key, std::get<schema::NameSet>(property.get(now)), std::get<schema::NameSet>(value));
      }
    }
  }

  void add_rotation(const std::string& key, const Rotation& rotation) {
    if (const auto* angles = std::get_if<EulerAngles>(&rotation)) {
      add(key, exact_text({angles->yaw, angles->pitch, angles->roll}, ","));
    } else if (const auto* about = std::get_if<AxisAngle>(&rotation)) {
      add(key + ".axis", exact_text(about->axis, ","));
      add(key + ".angle", exact_text(about->angle));
    } else {
      const auto& q = std::get<Quaternion>(rotation);
      add(key + ".quaternion", exact_text({q.x, q.y, q.z}, ",") + "," + exact_text(q.w));
    }
  }

  void compare_names(const std::string& key, const schema::NameMap& now, const schema::NameMap& wanted) {
    for (const auto& entry : now) {
      if (!wanted.contains(entry.first)) add(key + "." + entry.first, "");
    }
    for (const auto& [name, material] : wanted) {
      if (!now.contains(name) || now.at(name) != material) add(key + "." + name, material);
    }
  }

  void compare_names(const std::string& key, const schema::NameSet& now, const schema::NameSet& wanted) {
    for (const std::string& name : now) {
      if (!wanted.contains(name)) add(key + "." + name, "false");
    }
    for (const std::string& name : wanted) {
      if (!now.contains(name)) add(key + "." + name, "true");
    }
  }

  /// Items are matched by name. One whose name is not its alone goes by its number.
  template <class Item>
  void compare_list(std::string_view section, std::vector<std::string> (*names_of)(const Scene&),
                    std::vector<Item> Scene::*list) {
    if (now_.*list == to_.*list) return;
    std::multimap<std::string, std::size_t> unmatched;
    const std::vector<std::string> wanted_names = names_of(to_);
    for (std::size_t i = 0; i < wanted_names.size(); ++i) unmatched.emplace(wanted_names[i], i);
    std::set<std::string> seen;
    const std::vector<std::string> names = names_of(now_);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const bool goes_by_name = seen.insert(names[i]).second && names[i].find('=') == std::string::npos;
      const auto match = unmatched.lower_bound(names[i]);
      if (match == unmatched.end() || match->first != names[i]) continue;
      compare_keys(fmt::format("{}.{}", section, goes_by_name ? names[i] : std::to_string(i)), (now_.*list)[i],
                   (to_.*list)[match->second]);
      unmatched.erase(match);
    }
  }

  Scene now_;
  const Scene& to_;
  std::vector<std::string> settings_;
};

bool gives_a_file(const schema::Setting& setting) {
  const std::string_view key = std::string_view(setting.path).substr(setting.path.rfind('.') + 1);
  if (setting.path.starts_with("lights.")) return key == "file" && names_a_file<Light>(setting.value);
  if (setting.value.empty()) return false;
  if (setting.path.starts_with("materials.")) {
    return key == "file" || std::ranges::count(map_slots, key, &MapSlot::key) > 0;
  }
  return setting.path.starts_with("objects.") && key == "file" && !setting.path.ends_with("materials.file") &&
         !setting.path.ends_with(".hidden.file");
}

Scene with_look_by(Scene scene, int look, const auto& apply) {
  const std::vector<std::string> settings = scene.looks.at(look).set;
  try {
    for (const std::string& text : settings) {
      const schema::Setting setting(text);
      if (setting.path == "look") throw UsageError("a look cannot apply another");
      apply(scene, setting);
    }
  } catch (const UsageError& error) {
    const Diagnostic& cause = error.diagnostics().front();
    throw UsageError(fmt::format("in the look {}: {}", in_quotes(look_names(scene)[look]), cause.message), {}, 0,
                     cause.hint);
  }
  return scene;
}

}  // namespace

std::vector<std::string> look_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const Look& look : scene.looks) {
    names.push_back(look.name.empty() ? fmt::format("look-{}", names.size() + 1) : look.name);
  }
  return names;
}

int index_of_name(const std::vector<std::string>& names, std::string_view name, std::string_view noun) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw UsageError(fmt::format("there is no {} called {}", noun, in_quotes(name)), {}, 0,
                   known.empty() ? fmt::format("the scene has no [[{}s]]", noun) : suggest(name, known));
}

Scene with_look(Scene scene, int look) {
  return with_look_by(std::move(scene), look,
                      [](Scene& worn, const schema::Setting& setting) { schema::apply_setting(worn, setting, {}); });
}

Scene with_look_unplaced(Scene scene, int look) {
  return with_look_by(std::move(scene), look, [](Scene& worn, const schema::Setting& setting) {
    if (setting.path != "rig" && setting.path != "orbit") return schema::apply_setting(worn, setting, {});
    Scene empty;
    schema::apply_setting(empty, setting, {});
    if (setting.path == "rig") worn.lights = std::move(empty.lights);
  });
}

void rename_files(Look& look, const std::function<std::string(const std::string&)>& rename) {
  for (std::string& text : look.set) {
    if (text.find('=') == std::string::npos) continue;
    if (const schema::Setting setting(text); gives_a_file(setting)) text = setting.path + "=" + rename(setting.value);
  }
}

std::vector<std::string> settings_between(const Scene& from, const Scene& to) { return Differ(from, to).run(); }

}  // namespace raydial
