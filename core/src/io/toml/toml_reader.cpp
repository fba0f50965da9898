#include <fmt/format.h>
#include <toml++/toml.h>

#include "io/references/file_finder.hpp"
#include "io/toml/toml.hpp"
#include "io/toml/toml_values.hpp"
#include "platform/disk.hpp"
#include "scene/assets.hpp"
#include "scene/camera.hpp"
#include "scene/looks.hpp"
#include "scene/map_folders.hpp"

namespace raydial::io {
namespace {

int line_of(const toml::node& node) { return static_cast<int>(node.source().begin.line); }

class TomlReader {
 public:
  TomlReader(const fs::path& folder, Report& report, std::span<const schema::Setting> overrides, LongLists lifted)
      : folder_(folder), report_(report), overrides_(overrides), lifted_(lifted) {}

  Scene read(const toml::table& root) {
    check_version(root);
    Scene scene;
    std::vector<std::string_view> known{"version",   "world",   "camera", "render", "lights",
                                        "materials", "objects", "views",  "looks"};
    read_keys(root, "", scene, known);
    if (const auto* table = table_at(root, "world")) read_keys(*table, "world", scene.world);
    if (const auto* table = table_at(root, "render")) read_keys(*table, "render", scene.render);
    if (const auto* table = table_at(root, "camera")) read_camera(*table, "camera", scene.camera, scene.world.up, {});
    if (const auto* materials = table_at(root, "materials")) {
      for (const auto& entry : *materials) {
        const std::string name(entry.first.str());
        const auto* table = table_at(*materials, name, "materials.");
        if (table != nullptr) read_material(*table, "materials." + name, scene.materials[name]);
      }
    }
    read_list(root, "lights", scene.lights, [&](const toml::table& table, Light& light, const std::string& path) {
      light.line = {line_of(table)};
      read_keys(table, path, light);
    });
    read_list(root, "objects", scene.objects, [&](const toml::table& table, Object& object, const std::string& path) {
      object.line = {line_of(table)};
      read_keys(table, path, object);
    });
    read_list(root, "views", scene.views, [&](const toml::table& table, View& view, const std::string& path) {
      view.camera = scene.camera;
      read_camera(table, path, view.camera, scene.world.up, schema::keys_of<View>());
      read_known_keys(table, path, view);
    });
    read_list(root, "looks", scene.looks, [&](const toml::table& table, Look& look, const std::string& path) {
      read_keys(table, path, look, {"set"});
      if (const toml::node* settings = table.get("set")) read_look_settings(*settings, look);
      warn_if_last_look_fails(scene, line_of(table));
    });
    return scene;
  }

 private:
  void read_look_settings(const toml::node& node, Look& look) {
    const toml::array* list = node.as_array();
    if (list == nullptr || (!list->empty() && !list->is_homogeneous(toml::node_type::string))) {
      return report_.error(line_of(node), "'set' must be a list of settings in quotes",
                           R"(write them as --set takes them: set = ["materials.paint.color=0.8,0.1,0.1"])");
    }
    for (const toml::node& item : *list) look.set.push_back(item.as_string()->get());
    rename_files(look, [&](const std::string& name) { return finder_.resolve(name, folder_).string(); });
  }

  /// A look may name something that has been deleted since. That must not keep the scene from opening.
  void warn_if_last_look_fails(const Scene& scene, int line) {
    try {
      with_look_unplaced(scene, static_cast<int>(scene.looks.size()) - 1);
    } catch (const UsageError& error) {
      report_.warn(line, error.diagnostics().front().message, error.diagnostics().front().hint);
    }
  }

  void check_version(const toml::table& root) {
    const toml::node* node = root.get("version");
    if (node == nullptr) {
      throw Error("the file has no version", report_.file(), 1,
                  fmt::format("begin it with: version = {}", scene_version));
    }
    if (node->is_string()) {
      throw Error("version must be a number, not text", report_.file(), line_of(*node),
                  fmt::format("write it without quotes: version = {}", scene_version));
    }
    const auto version = node->value_exact<std::int64_t>().value_or(0);
    if (version > scene_version) {
      throw Error(fmt::format("the file has version {}, which is newer than this Raydial's {}", version, scene_version),
                  report_.file(), line_of(*node), "update Raydial to open it");
    }
    if (version < 1) throw Error("version must be a whole number from 1", report_.file(), line_of(*node));
  }

  const toml::table* table_at(const toml::table& parent, std::string_view key, std::string_view prefix = {}) {
    const toml::node* node = parent.get(key);
    if (node != nullptr && !node->is_table()) {
      report_.error(line_of(*node), fmt::format("{} must be a table", in_quotes(key)),
                    prefix.empty() ? fmt::format("write [{}] above its keys", key)
                                   : "each material has its own table, as in [materials.default]");
    }
    return node != nullptr ? node->as_table() : nullptr;
  }

  template <class Item>
  void read_list(const toml::table& root, std::string_view key, std::vector<Item>& items, const auto& read_item) {
    const toml::node* node = root.get(key);
    if (node == nullptr || (node->is_array() && node->as_array()->empty())) return;
    if (!node->is_array_of_tables()) {
      return report_.error(line_of(*node), fmt::format("'{}' must be a list of tables", key),
                           fmt::format("write [[{}]] above each", key));
    }
    const std::size_t most = key == "lights" ? limits::lights : key == "looks" ? limits::looks : limits::objects;
    if (node->as_array()->size() > most) {
      throw Error(fmt::format("the scene has too many {}; the limit is {}", key, most), report_.file(),
                  line_of((*node->as_array())[most]));
    }
    items.reserve(node->as_array()->size());
    for (const toml::node& item : *node->as_array()) {
      const std::string path = fmt::format("{}.{}", key, items.size());
      read_item(*item.as_table(), items.emplace_back(), path);
    }
  }

  void read_camera(const toml::table& table, const std::string& path, Camera& camera, Up up,
                   std::vector<std::string_view> other_keys) {
    if (table.contains("yaw") || table.contains("pitch")) camera = with_angles(camera, up);
    read_keys(table, path, camera, std::move(other_keys));
    if (camera.look_at) camera.yaw = camera.pitch = 0;
    if (camera.look_at == camera.position) report_.error(line_of(table), "look_at is the camera's own position");
  }

  void read_material(const toml::table& table, const std::string& path, Material& material) {
    if (const toml::node* maps = table.get("maps")) read_map_folder(*maps, path + ".maps", material);
    if (table.contains("maps") && table.contains("preset")) {
      report_.error(line_of(table), "a material starts from either a preset or a folder of maps, not both");
    }
    if (table.contains("checker")) material.checker = Checker{};
    if (table.contains("pattern")) material.pattern = Pattern{};
    read_keys(table, path, material, {"maps"});
    for (const MapSlot& slot : map_slots) {
      const toml::table* map = table.get_as<toml::table>(slot.key);
      if (map == nullptr) continue;
      Mapping mapping;
      read_keys(*map, fmt::format("{}.{}", path, slot.key), mapping, {"file"});
      schema::set_mapping(material, slot.key, mapping);
    }
  }

  /// A folder's name, or a table of it and of how all its maps lie.
  void read_map_folder(const toml::node& node, const std::string& path, Material& material) {
    const toml::table* table = node.as_table();
    const toml::node* name = table != nullptr ? table->get("folder") : &node;
    if (name == nullptr || !name->is_string()) {
      return report_.error(line_of(node), "'maps' must be a folder's name, or a table with a 'folder'");
    }
    Mapping mapping;
    if (table != nullptr) read_keys(*table, path, mapping, {"folder"});
    try {
      take_map_set(material, finder_.resolve(name->as_string()->get(), folder_));
    } catch (const Error& error) {
      report_.error(line_of(node), error.diagnostics().front().message, error.diagnostics().front().hint);
    }
    material.bump_height *= material.bump_map.empty() ? 1 : mapping.size;
    change_mappings(material, [&](Mapping& each) { each = mapping; });
  }

  template <class Owner>
  void read_keys(const toml::table& table, const std::string& path, Owner& owner,
                 std::vector<std::string_view> other_keys = {}) {
    refuse_unknown_keys<Owner>(table, "", other_keys);
    read_known_keys(table, path, owner);
  }

  template <class Owner>
  void refuse_unknown_keys(const toml::table& table, const std::string& prefix,
                           std::vector<std::string_view>& other_keys) {
    for (const auto& [name, node] : table) {
      const std::string key = prefix + std::string(name.str());
      if ((schema::find_property<Owner>(key) && name.str().find('.') == std::string_view::npos) ||
          std::ranges::count(other_keys, key) > 0) {
        continue;
      }
      const bool is_group = std::ranges::any_of(
          schema::properties<Owner>(), [&](const schema::PropertyInfo& p) { return p.key.starts_with(key + "."); });
      if (is_group && node.is_table()) {
        refuse_unknown_keys<Owner>(*node.as_table(), key + ".", other_keys);
        continue;
      }
      std::vector<std::string_view> known = schema::keys_of<Owner>();
      known.insert(known.end(), other_keys.begin(), other_keys.end());
      report_.error(static_cast<int>(name.source().begin.line),
                    is_group ? fmt::format("'{}' must be a table", key) : "unknown key " + in_quotes(key),
                    suggest(key, known));
    }
  }

  template <class Owner>
  void read_known_keys(const toml::table& table, const std::string& path, Owner& owner) {
    constexpr bool is_material = std::is_same_v<Owner, Material>;
    for (const auto& property : schema::properties<Owner>()) {
      const toml::node* node = property.key.find('.') == std::string_view::npos ? table.get(property.key)
                                                                                : table.at_path(property.key).node();
      if (is_material && node != nullptr && property.kind == schema::Kind::file && node->is_table()) {
        node = node->as_table()->get("file");
      }
      if (node == nullptr) continue;
      // A material keeps the values of both models. One that names no model has most likely forgotten to.
      if (is_material && !property.applies(owner) && !table.contains("model")) {
        report_.warn(line_of(*node), fmt::format("'{}' means nothing for a Phong material", property.key),
                     property.key.starts_with("fuzz") ? "add model = \"fuzzed_mirror\"" : "add model = \"pbr\"");
      }
      if (!property.applies(owner) && !std::is_same_v<Owner, Camera> && !is_material) {
        report_.warn(line_of(*node), fmt::format("'{}' means nothing for this kind, and is ignored", property.key));
      } else if (const auto value = checked_value(property, *node, path)) {
        property.set(owner, *value);
      }
    }
  }

  template <class Owner>
  std::optional<schema::Value> checked_value(const schema::Property<Owner>& property, const toml::node& node,
                                             const std::string& path) {
    auto value = toml_value(property.kind, node, lifted_);
    // A clip goes by its name or its number.
    if (property.key == "animation" && node.is_integer()) value = std::to_string(node.as_integer()->get());
    if (!value) {
      const bool too_many = toml_numbers(&node).size() > 3 && property.kind != schema::Kind::rotation;
      report_.error(line_of(node), fmt::format("'{}' must be {}", property.key, schema::expected_form(property.kind)),
                    too_many                                  ? "decimals take a point, not a comma"
                    : property.kind == schema::Kind::rotation ? std::string(property.help)
                                                              : "");
    } else if (const auto complaint = schema::check_value(property, *value)) {
      value.reset();
      if (std::ranges::count(overrides_, fmt::format("{}.{}", path, property.key), &schema::Setting::path) == 0) {
        report_.error(line_of(node), fmt::format("'{}' {}", property.key, complaint->cause), complaint->hint);
      }
    } else if (property.kind == schema::Kind::file && names_a_file<Owner>(std::get<std::string>(*value))) {
      value = finder_.resolve(std::get<std::string>(*value), folder_).string();
    } else if (property.kind == schema::Kind::folders) {
      value = schema::renamed(std::get<schema::NameSet>(*value),
                              [&](const auto& name) { return finder_.resolve(name, folder_).string(); });
    }
    return value;
  }

  const fs::path& folder_;
  Report& report_;
  FileFinder finder_;
  std::span<const schema::Setting> overrides_;
  LongLists lifted_;
};

std::string hint_for_syntax(std::string_view cause) {
  const auto says = [&](std::string_view words) { return cause.find(words) != std::string_view::npos; };
  if (says("saw ','")) return "decimals take a point, and lists go in [brackets]";
  if (says("saw '\\u00A0'")) return "that is a no-break space, as text copied from a page may have; type a plain one";
  return says("escape") ? "write file names with / or in 'single quotes'" : "";
}

}  // namespace

Scene read_toml(std::string_view text, const fs::path& folder, Report& report,
                std::span<const schema::Setting> overrides) {
  const LiftedText lifted = lift_long_lists(text);
  refuse_what_toml_cannot_parse(lifted.text, report.file());
  try {
    return TomlReader(folder, report, overrides, lifted.lists).read(toml::parse(lifted.text));
  } catch (const toml::parse_error& error) {
    std::string cause(error.description());
    if (cause.starts_with("Error while")) cause.erase(0, std::string_view("Error ").size());
    throw Error(cause, report.file(), static_cast<int>(error.source().begin.line), hint_for_syntax(cause));
  }
}

}  // namespace raydial::io
