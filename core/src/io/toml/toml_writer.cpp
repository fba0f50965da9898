// toml++ would sort the keys and pad the numbers, so it only quotes the strings here.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>
#include <utility>

#include "base/utf8.hpp"
#include "io/references/file_finder.hpp"
#include "io/toml/toml.hpp"
#include "platform/disk.hpp"
#include "scene/assets.hpp"
#include "scene/looks.hpp"
#include "scene/presets.hpp"
#include "scene/transform.hpp"

namespace raydial::io {
namespace {

std::string string_text(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(as_utf8(text)), toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string key_text(const std::string& key) {
  const auto is_bare = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
  };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? key : string_text(key);
}

template <class Vector>
std::string vector_text(const Vector& vector) {
  std::string text = "[";
  for (int i = 0; i < Vector::length(); ++i) {
    fmt::format_to(std::back_inserter(text), "{}{}", i > 0 ? ", " : "", vector[i] + 0);
  }
  return text + "]";
}

template <class Vector>
void add_vectors(std::string& text, std::string_view key, const std::vector<Vector>& vectors) {
  if (vectors.empty()) return;
  text += fmt::format("{}{} = [", text.size() > 2 ? ", " : "", key);
  for (std::size_t i = 0; i < vectors.size(); ++i) text += (i % 3 == 0 ? "\n  " : " ") + vector_text(vectors[i]) + ",";
  text += "\n]";
}

struct ValueText {
  std::string operator()(std::monostate /*unset*/) const { return {}; }
  std::string operator()(bool toggle) const { return toggle ? "true" : "false"; }
  std::string operator()(double number) const { return exact_text(number); }
  std::string operator()(const std::string& text) const { return string_text(text); }
  std::string operator()(const Vec2& v) const { return vector_text(v); }
  std::string operator()(const Vec3& v) const { return vector_text(v); }
  std::string operator()(const Rotation& rotation) const { return std::visit(*this, rotation); }
  std::string operator()(const EulerAngles& e) const { return vector_text(Vec3(e.yaw, e.pitch, e.roll)); }
  std::string operator()(const AxisAngle& a) const {
    return fmt::format("{{ axis = {}, angle = {} }}", vector_text(a.axis), exact_text(a.angle));
  }
  std::string operator()(const Quaternion& q) const {
    return fmt::format("{{ quaternion = {} }}", vector_text(glm::dvec4(q.x, q.y, q.z, q.w)));
  }
  std::string operator()(const schema::Points& p) const {
    return fmt::format("[{}, {}, {}]", vector_text(p[0]), vector_text(p[1]), vector_text(p[2]));
  }

  std::string operator()(const schema::NameMap& names) const {
    std::vector<std::string> pairs;
    for (const auto& [from, to] : names) pairs.push_back(fmt::format("{} = {}", key_text(from), string_text(to)));
    return pairs.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(pairs, ", "));
  }

  std::string operator()(const schema::NameSet& names) const {
    std::vector<std::string> items;
    for (const std::string& name : names) items.push_back(string_text(name));
    return items.size() > 4 ? fmt::format("[\n  {},\n]", fmt::join(items, ",\n  "))
                            : fmt::format("[{}]", fmt::join(items, ", "));
  }

  std::string operator()(const schema::MeshPointer& mesh) const {
    if (!mesh) return {};
    bool in_order = mesh->points.size() == 3 * mesh->faces.size();
    for (unsigned i = 0; i < mesh->faces.size() && in_order; ++i) {
      in_order = mesh->faces[i] == glm::uvec3(0, 1, 2) + 3 * i;
    }
    std::string text = "{ ";
    add_vectors(text, "points", mesh->points);
    if (!in_order) add_vectors(text, "faces", mesh->faces);
    if (!in_order && mesh->faces.empty()) text += ", faces = []";
    add_vectors(text, "normals", mesh->normals);
    add_vectors(text, "uvs", mesh->uvs);
    add_vectors(text, "colors", mesh->colors);
    add_vectors(text, "second_uvs", mesh->second_uvs);
    add_vectors(text, "tangents", mesh->tangents);
    if (!mesh->alphas.empty()) text += fmt::format(", alphas = [{}]", fmt::join(mesh->alphas, ", "));
    return text + " }";
  }
};

/// TOML holds only UTF-8, so the bytes of a name in another encoding are written as in a URL.
std::string escaped(const std::string& name) {
  if (is_utf8(name)) return name;
  std::string text;
  for (const unsigned char byte : name) {
    text += byte >= 0x80 || byte == '%' ? fmt::format("%{:02X}", byte) : std::string(1, static_cast<char>(byte));
  }
  return text;
}

/// Relative where the two have a folder in common, so that they can be moved together.
std::string path_text(const fs::path& file, fs::path folder) {
  if (folder.empty() || file.empty()) return escaped(file.string());
  fs::path whole = absolute_path(file);
  if (whole.lexically_relative(folder).string().starts_with("..")) {
    // The way up from a folder that was reached by a link starts where the folder really is.
    std::error_code error;
    if (fs::path real = fs::weakly_canonical(folder, error); !error && real != folder) {
      folder = std::move(real);
      if (real = fs::weakly_canonical(whole.parent_path(), error); !error) whole = real / whole.filename();
    }
  }
  const auto shared =
      std::distance(whole.begin(), std::mismatch(whole.begin(), whole.end(), folder.begin(), folder.end()).first);
  return escaped((shared > 1 ? whole.lexically_relative(folder) : whole).generic_string());
}

class TomlWriter {
 public:
  explicit TomlWriter(const fs::path& folder) : folder_(folder) {}

  /// The lines for what differs from `usual`. The key `always` is written regardless.
  template <class Owner>
  std::string keys(const Owner& owner, const Owner& usual = {}, std::string_view always = {}) const {
    std::string text;
    for (const std::string& line : assignments(owner, usual, always)) text += line + '\n';
    return text;
  }

  /// A material keeps the values of the model that is not in use, and then says which one is. Of a preset it has the
  /// name and what differs, unless it lacks something of the preset's, which no key can take away.
  [[nodiscard]] std::string material_keys(Material material) const {
    const Preset* preset = find_preset(material.preset);
    if (preset == nullptr || (preset->material.pattern && !material.pattern) ||
        (preset->material.attenuation_distance && !material.attenuation_distance)) {
      material.preset.clear();
    }
    Material usual = material.preset.empty() ? Material() : preset->material;
    usual.preset.clear();
    const bool has_other_model = std::exchange(usual.model, material.model) != material.model;
    const bool has_others =
        std::ranges::any_of(schema::properties<Material>(), [&](const schema::Property<Material>& property) {
          return !property.applies(material) && property.get(material) != property.get(usual);
        });
    return keys(material, usual, has_others || has_other_model ? "model" : "");
  }

 private:
  template <class Owner>
  std::vector<std::string> assignments(const Owner& owner, const Owner& usual, std::string_view always) const {
    constexpr bool is_material = std::is_same_v<Owner, Material>;
    std::vector<std::string> lines;
    for (const auto& property : schema::properties<Owner>()) {
      schema::Value value = property.get(owner);
      if ((!property.applies(owner) && !is_material) || std::holds_alternative<std::monostate>(value)) continue;
      const bool is_usual = (property.applies(usual) || !std::is_same_v<Owner, Camera>)&&value == property.get(usual);
      if (property.kind == schema::Kind::file && names_a_file<Owner>(std::get<std::string>(value))) {
        value = path_text(std::get<std::string>(value), folder_);
      }
      if (property.kind == schema::Kind::folders) {
        value = schema::renamed(std::get<schema::NameSet>(value),
                                [&](const auto& name) { return path_text(name, folder_); });
      }
      if constexpr (is_material) {
        if (const auto map = assignments(schema::mapping_of(owner, property.key), {}, {}); !map.empty()) {
          lines.push_back(
              fmt::format("{} = {{ file = {}, {} }}", property.key, toml_text(value), fmt::join(map, ", ")));
          continue;
        }
      }
      if (is_usual && property.key != always) continue;
      if (const Vec3* scale = std::get_if<Vec3>(&value);
          scale != nullptr && property.key == "scale" && *scale == Vec3(scale->x)) {
        value = scale->x;
      }
      lines.push_back(fmt::format("{} = {}", property.key, toml_text(value)));
    }
    return lines;
  }

  const fs::path& folder_;
};

}  // namespace

std::string toml_text(const schema::Value& value) { return std::visit(ValueText(), value); }

std::string write_toml(const Scene& scene, const fs::path& folder) {
  const TomlWriter writer(folder);
  std::string text = fmt::format("version = {}\n{}", scene_version, writer.keys(scene));
  const auto add = [&](std::string_view header, const std::string& keys, bool even_if_empty = false) {
    if (even_if_empty || !keys.empty()) text += fmt::format("\n{}\n{}", header, keys);
  };
  add("[world]", writer.keys(scene.world));
  add("[camera]", writer.keys(scene.camera));
  add("[render]", writer.keys(scene.render));
  for (const Light& light : scene.lights) add("[[lights]]", writer.keys(light, {}, "type"));
  for (const auto& [name, material] : scene.materials) {
    add(fmt::format("[materials.{}]", key_text(name)), writer.material_keys(material), name != "default");
  }
  const Object plain;
  for (const Object& object : scene.objects) add("[[objects]]", writer.keys(object, plain, "shape"));
  for (const View& view : scene.views) {
    add("[[views]]", writer.keys(view) + writer.keys(view.camera, scene.camera), true);
  }
  for (Look look : scene.looks) {
    rename_files(look, [&](const std::string& name) { return path_text(name, folder); });
    std::string settings;
    for (const std::string& setting : look.set) settings += fmt::format("\n  {},", string_text(setting));
    add("[[looks]]", fmt::format("{}set = [{}{}]\n", writer.keys(look), settings, settings.empty() ? "" : "\n"));
  }
  return text;
}

}  // namespace raydial::io
