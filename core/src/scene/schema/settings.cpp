#include "scene/schema/settings.hpp"

#include <raydial/files.hpp>
#include <raydial/rigs.hpp>

#include "scene/assets.hpp"
#include "scene/camera.hpp"
#include "scene/looks.hpp"
#include "scene/map_folders.hpp"
#include "scene/names.hpp"
#include "scene/orbit_setting.hpp"
#include "scene/presets.hpp"

#include "base/paths.hpp"

namespace raydial::schema {
namespace {

/// Applies one setting, whose path is taken apart from the left.
class Setter {
 public:
  Setter(Scene& scene, const Setting& setting, const fs::path& folder)
      : scene_(scene), setting_(setting), folder_(folder), rest_(setting.path) {}

  void run() {
    if (rest_ == "view") {
      scene_.camera = scene_.views[index_of_name(view_names(scene_), setting_.value, "view")].camera;
      return;
    }
    if (rest_ == "look") {
      scene_ = with_look(scene_, index_of_name(look_names(scene_), setting_.value, "look"));
      return;
    }
    if (rest_ == "rig") return apply_rig(scene_, setting_.value);
    if (rest_ == "orbit") return orbit();
    if (take("world")) return set(scene_.world);
    if (take("camera")) return set_camera(scene_.camera);
    if (take("render")) return set(scene_.render);
    if (take("lights")) return set(scene_.lights[take_item(light_names(scene_), "light")]);
    if (take("objects")) return set_object(scene_.objects[take_item(object_names(scene_), "object")]);
    if (take("materials")) {
      if (rest_.ends_with(".preset") || rest_.ends_with(".maps")) return start_material();
      std::vector<std::string> names;
      for (const auto& entry : scene_.materials) names.push_back(entry.first);
      return set_material(scene_.materials[names[take_item(names, "material")]]);
    }
    if (take("views")) {
      View& view = scene_.views[take_item(view_names(scene_), "view")];
      return find_property<View>(rest_) != nullptr ? set(view) : set_camera(view.camera);
    }
    if (find_property<Scene>(rest_) != nullptr) return set(scene_);
    if (take("rt")) throw UsageError(in_quotes(setting_.path) + " only steers the reading of a .rt file");
    constexpr std::array<std::string_view, 8> sections{"world",   "camera",    "render", "lights",
                                                       "objects", "materials", "views",  "rt"};
    const std::string_view section = rest_.substr(0, rest_.find('.'));
    const bool lacks_key = std::ranges::count(sections, section) > 0;
    throw UsageError("unknown setting " + in_quotes(setting_.path), {}, 0,
                     lacks_key ? "name one of its keys, as in camera.yaw=30" : suggest(section, sections));
  }

 private:
  [[nodiscard]] bool starts_with(std::string_view word) const {
    return rest_.starts_with(word) && rest_.substr(word.size()).starts_with('.');
  }

  bool take(std::string_view word) {
    if (!starts_with(word)) return false;
    rest_.remove_prefix(word.size() + 1);
    return true;
  }

  /// Names may hold dots, as in "Cube.001", so the longest that fits wins.
  std::size_t take_item(const std::vector<std::string>& names, std::string_view noun) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (starts_with(names[i]) && (!best || names[i].size() > names[*best].size())) best = i;
    }
    if (best && take(names[*best])) return *best;
    const std::string_view word = rest_.substr(0, rest_.find('.'));
    const auto index = parse_number(word);
    if (index && *index >= 0 && *index < static_cast<double>(names.size()) && take(word)) {
      return static_cast<std::size_t>(*index);
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    throw UsageError(fmt::format("{}: there is no {} {} with such a key", setting_.path, noun, in_quotes(word)), {}, 0,
                     index || known.empty()
                         ? fmt::format("the scene has {}, counted from 0", counted(names.size(), noun))
                         : suggest(word, known));
  }

  [[nodiscard]] std::string whole(const std::string& name) const {
    std::error_code ignored;
    return fs::absolute(fs::exists(folder_ / name, ignored) ? folder_ / name : fs::path(name))
        .lexically_normal()
        .string();
  }

  template <class Owner>
  void set(Owner& owner) {
    const auto& property = setting_property<Owner>(rest_, setting_);
    Value value = setting_value(property, setting_);
    if (property.kind == Kind::file && names_a_file<Owner>(setting_.value)) value = whole(setting_.value);
    if (property.kind == Kind::folders) {
      value = renamed(std::get<NameSet>(value), [&](const std::string& name) { return whole(name); });
    }
    property.set(owner, value);
  }

  void orbit() {
    const auto angles = split(setting_.value, ',');
    const auto around = parse_number(trim(angles.empty() ? "" : angles.front()));
    const auto higher = angles.size() == 2 ? parse_number(trim(angles.back())) : 0.0;
    if (!around || !higher || angles.size() > 2) {
      throw UsageError("orbit takes one or two angles, and not " + in_quotes(setting_.value), {}, 0,
                       "orbit=45,20 goes 45 degrees to the right and 20 higher");
    }
    orbit_subject(scene_, *around, *higher);
  }

  void set_camera(Camera& camera) {
    Camera changed = rest_ == "yaw" || rest_ == "pitch" ? with_angles(camera, scene_.world.up) : camera;
    set(changed);
    if (changed.look_at) changed.yaw = changed.pitch = 0;
    camera = changed;
  }

  /// From a preset or a folder of maps. It is made if it is missing, and then takes the place of a model's own of that
  /// name. The default one dresses the models that have no materials.
  void start_material() {
    const std::string name(rest_.substr(0, rest_.rfind('.')));
    rest_.remove_prefix(name.size() + 1);
    const bool is_new = !scene_.materials.contains(name);
    Material material = is_new ? Material() : scene_.materials.at(name);
    if (rest_ == "preset") {
      set(material);
    } else if (find_map_set(whole(setting_.value))) {
      take_map_set(material, whole(setting_.value));
    } else {
      throw UsageError(fmt::format("{}: there is no set of maps in {}", setting_.path, in_quotes(setting_.value)));
    }
    scene_.materials[name] = material;
    for (Object& object : scene_.objects) {
      const Model* model = model_of(scene_, object);
      if (model == nullptr || !object.material.empty()) continue;
      if (is_new && model->materials.contains(name)) object.materials.try_emplace(name, name);
      if (name == "default" && model->is_bare) object.material = name;
    }
  }

  /// A preset's name stands for a material that the scene lacks.
  void find_in_library(const std::string& name) {
    if (scene_.materials.contains(name) || !is_preset(name)) return;
    Material material;
    start_from_preset(material, name);
    scene_.materials[name] = material;
  }

  void set_material(Material& material) {
    if (take("maps")) return change_mappings(material, [&](Mapping& mapping) { set(mapping); });
    for (const MapSlot& slot : map_slots) {
      if (!take(slot.key)) continue;
      if (rest_ == "file") {
        rest_ = slot.key;
        break;
      }
      Mapping mapping = mapping_of(material, slot.key);
      set(mapping);
      return set_mapping(material, slot.key, mapping);
    }
    set(material);
  }

  /// No name takes the replacement back.
  void set_replacement(NameMap& replacements) const {
    replacements.erase(std::string(rest_));
    if (!setting_.value.empty()) replacements.emplace(rest_, setting_.value);
  }

  void set_object(Object& object) {
    if (rest_ == "material" || starts_with("materials") || starts_with("part_materials")) {
      find_in_library(setting_.value);
    }
    if (take("materials")) {
      set_replacement(object.materials);
    } else if (take("part_materials")) {
      set_replacement(object.part_materials);
    } else if (take("hidden")) {  // One part, whose name may hold a comma.
      const bool hides = std::get<bool>(setting_value({.kind = Kind::toggle}, setting_));
      object.hidden.erase(std::string(rest_));
      if (hides) object.hidden.emplace(rest_);
    } else if (take("rotation")) {
      object.rotation = rotation_part(object.rotation);
    } else {
      set(object);
    }
  }

  [[nodiscard]] Rotation rotation_part(const Rotation& old) const {
    Rotation rotation;
    AxisAngle about = std::holds_alternative<AxisAngle>(old) ? std::get<AxisAngle>(old) : AxisAngle{};
    if (rest_ == "axis") {
      about.axis = std::get<Vec3>(setting_value({.kind = Kind::direction}, setting_));
      rotation = about;
    } else if (rest_ == "angle") {
      about.angle = std::get<double>(setting_value({.kind = Kind::number}, setting_));
      rotation = about;
    } else {
      std::vector<double> q;
      for (const std::string_view part : split(setting_.value, ',')) {
        q.push_back(parse_number(trim(part)).value_or(NAN));
      }
      if (rest_ == "quaternion" && q.size() == 4) rotation = Quaternion{q[0], q[1], q[2], q[3]};
      if (rotation == Rotation() || check_value({}, rotation)) {
        throw UsageError(setting_.path +
                         ": expected rotation.axis=X,Y,Z, rotation.angle=A or rotation.quaternion=X,Y,Z,W");
      }
    }
    return rotation;
  }

  Scene& scene_;
  const Setting& setting_;
  const fs::path& folder_;
  std::string_view rest_;
};

}  // namespace

Setting::Setting(std::string_view text) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw UsageError(fmt::format("the setting {} has no value", in_quotes(text)), {}, 0,
                     "write PATH=VALUE, as in camera.yaw=30");
  }
  path = trim(text.substr(0, equals));
  value = text.substr(equals + 1);
}

Value setting_value(const PropertyInfo& property, const Setting& setting) {
  const auto value = parse_value(property, setting.value);
  if (!value) {
    throw UsageError(
        fmt::format("{} takes {}, not {}", setting.path, expected_form(property.kind), in_quotes(setting.value)));
  }
  if (const auto complaint = check_value(property, *value)) {
    throw UsageError(fmt::format("{} {}", setting.path, complaint->cause), {}, 0, complaint->hint);
  }
  return *value;
}

void apply_setting(Scene& scene, const Setting& setting, const fs::path& folder) {
  Setter(scene, setting, folder).run();
}

}  // namespace raydial::schema

namespace raydial {

void apply_setting(Scene& scene, std::string_view setting) { apply_setting(scene, schema::Setting(setting), {}); }

}  // namespace raydial
