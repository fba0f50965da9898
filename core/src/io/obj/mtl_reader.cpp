#include "io/obj/mtl_reader.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/words.hpp"
#include "platform/disk.hpp"

namespace raydial::obj {
namespace {

using M = Material;

std::string loose_name(std::string_view name) {
  return lower_case(without_quotes(trim(name.substr(0, name.find(" # ")))));
}

/// Numbers are parted by blanks, so a comma inside one can only be a decimal comma.
std::optional<double> number_of(std::string_view word) {
  std::string text(word.substr(0, word.find('#')));
  if (text.ends_with(',')) text.pop_back();
  std::ranges::replace(text, ',', '.');
  return parse_number(text);
}

/// Takes up to three numbers off the text.
std::vector<double> take_numbers(std::string_view& text) {
  std::vector<double> numbers;
  for (std::string_view rest = text; numbers.size() < 3; text = rest) {
    const auto number = number_of(take_word(rest));
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

struct Map {
  std::string picture;
  Mapping mapping;
  double multiplier = 1;
};

class Converter {
 public:
  Converter(const MtlLibrary::Entry& entry, ModelBuilder& builder) : entry_(entry), builder_(builder) {}

  Material convert() {
    set_map({"map_kd"}, &M::texture);
    m_.color = color("kd").value_or(Color(m_.texture.empty() ? 0.8 : 1));
    // Beside a texture, a black Kd was never meant to darken it.
    if (!m_.texture.empty() && m_.color == Color(0)) m_.color = Color(1);
    set_map({"map_ke"}, &M::emission_map);
    m_.emission = color("ke").value_or(Color(0));
    if (!m_.emission_map.empty() && m_.emission == Color(0)) m_.emission = Color(1);
    read_relief();
    if (has({"pr", "pm", "map_pr", "map_pm"})) {
      read_pbr();
    } else {
      read_phong();
    }
    const Map mask = map({"map_d", "map_opacity"});
    builder_.add_mask(m_, mask.picture, mask.mapping);
    for (const char* key : {"map_Ks", "map_Ns", "map_refl", "refl", "disp", "map_disp", "decal", "map_Tr"}) {
      if (has({lower_case(key)})) builder_.drop(fmt::format("its '{}' maps", key));
    }
    if (has({"map_ka"}) && !has({"map_kd"})) builder_.drop("its 'map_Ka' maps");
    return m_;
  }

 private:
  using Keys = std::initializer_list<std::string_view>;

  [[nodiscard]] const MtlLibrary::Statement* statement(Keys keys) const {
    for (const std::string_view key : keys) {
      if (const auto found = entry_.statements.find(key); found != entry_.statements.end()) return &found->second;
    }
    return nullptr;
  }

  [[nodiscard]] bool has(Keys keys) const { return statement(keys) != nullptr; }

  /// One number stands for all three.
  std::optional<Color> color(std::string_view key) {
    const auto* found = statement({key});
    if (found == nullptr) return std::nullopt;
    std::string_view text = found->value;
    if (text.starts_with("-halo")) take_word(text);
    const std::vector<double> n = take_numbers(text);
    if (n.size() == 1 || n.size() == 3) return n.size() == 1 ? Color(n[0]) : Color(n[0], n[1], n[2]);
    builder_.report.add({Severity::warning,
                         entry_.file.string(),
                         found->line,
                         fmt::format("{} is not one or three numbers, and is ignored", in_quotes(found->value)),
                         {}});
    return std::nullopt;
  }

  double number(std::string_view key, double otherwise) { return color(key).value_or(Color(otherwise)).r; }

  Map map(Keys keys) {
    const auto* found = statement(keys);
    if (found == nullptr) return {};
    Map read;
    std::string_view name = found->value;
    for (std::string_view rest = name; take_option(rest, read);) name = trim(rest);
    name = trim(name.substr(0, name.find(" # ")));
    // Some exporters put the options after the name.
    for (const char* option : {" -bm ", " -s ", " -o "}) {
      const std::size_t at = name.rfind(option);
      std::string_view rest = name.substr(std::min(at, name.size()));
      while (take_option(rest, read)) {
        if (trim(rest).empty()) name = trim(name.substr(0, at));
      }
    }
    read.picture = builder_.find_map(std::string(without_quotes(name)), entry_.file.parent_path());
    return read;
  }

  bool take_option(std::string_view& text, Map& to) {
    constexpr std::array<std::string_view, 6> take_a_word{"-blendu",  "-blendv", "-cc",
                                                          "-imfchan", "-type",   "-colorspace"};
    const std::string option = lower_case(take_word(text));
    if (option == "-clamp") {
      to.mapping.wrap_u = to.mapping.wrap_v = lower_case(take_word(text)) == "on" ? Wrap::clamp : Wrap::repeat;
      return true;
    }
    if (std::ranges::count(take_a_word, option) > 0) return !take_word(text).empty();
    if (!option.starts_with('-')) return false;
    const std::vector<double> n = take_numbers(text);
    if (n.empty()) return false;
    if (option == "-s") to.mapping.scale = {n[0], n.size() > 1 ? n[1] : 1};
    if (option == "-o") to.mapping.offset = {n[0], n.size() > 1 ? n[1] : 0};
    if (option == "-bm") to.multiplier = n[0];
    if (option == "-mm" && n != std::vector{0.0, 1.0}) builder_.drop("the '-mm' option of its maps");
    return true;
  }

  void set_map(Keys keys, std::string Material::*slot) {
    const Map found = map(keys);
    lay_map(m_, slot, found.picture, found.mapping);
  }

  /// Blender writes normal maps under the key for bumps.
  void read_relief() {
    set_map({"norm", "map_norm", "map_kn"}, &M::normal_map);
    const Map bump = map({"map_bump", "bump"});
    m_.bump_height = bump.multiplier;
    if (!builder_.holds_normals(bump.picture)) return lay_map(m_, &M::bump_map, bump.picture, bump.mapping);
    lay_map(m_, &M::normal_map, bump.picture, bump.mapping);
    if (bump.multiplier > 0) m_.normal_scale = bump.multiplier;
  }

  double opacity() { return has({"d"}) ? number("d", 1) : 1 - number("tr", 0); }

  void read_phong() {
    enum Illumination { flat, matte, highlight, mirror, glass, fresnel_mirror, refraction, fresnel_refraction, shiny };
    const double illum = number("illum", highlight);
    const Color specular = color("ks").value_or(Color(0));
    m_.shininess = std::max(number("ns", 1), 1.0);
    m_.specular = m_.shininess > 1 && illum >= +highlight ? std::min(0.6 * strongest_channel(specular), 1.0) : 0;
    m_.highlight = Highlight::blinn;
    m_.roughness = roughness_of_shininess(m_.shininess);
    m_.transmission = 1 - opacity();
    m_.ior = illum >= +glass ? std::max(number("ni", 1), 1.0) : 1;
    // Some exporters write "d 0" or "Tr 1" for opaque; nobody models what cannot be seen.
    if (m_.transmission >= 1 && illum < +glass) m_.transmission = 0;
    if ((illum == +mirror || illum == +fresnel_mirror || illum == +shiny) && strongest_channel(specular) > 0) {
      // The colour tints the mirror too, so it is the sum, which the two shares then part.
      m_.metallic = m_.reflection =
          strongest_channel(specular) / (strongest_channel(specular) + std::max(strongest_channel(m_.color), 0.0));
      m_.color = (m_.color + specular) / std::max(strongest_channel(m_.color + specular), 1.0);
    }
    // Maya writes 4 for everything, so only these two are glass by themselves. Exporters disagree on whether white or
    // black is clear, so only the hue of the filter counts.
    if ((illum == +refraction || illum == +fresnel_refraction) && m_.transmission <= 0) {
      const Color filter = color("tf").value_or(Color(1));
      m_.transmission = 1;
      m_.color = strongest_channel(filter) > 0 ? filter / strongest_channel(filter) : Color(1);
      m_.ior = std::max(number("ni", M().ior), 1.0);
    }
  }

  void read_pbr() {
    m_.model = MaterialModel::pbr;
    set_map({"map_pm"}, &M::metallic_map);
    set_map({"map_pr"}, &M::roughness_map);
    m_.metallic = m_.metallic_map.empty() ? number("pm", 0) : 1;
    m_.roughness = m_.roughness_map.empty() ? number("pr", m_.roughness) : 1;
    set_map({"map_ps"}, &M::sheen_color_map);
    m_.sheen_color = m_.sheen_color_map.empty() ? color("ps").value_or(Color(0)) : Color(1);
    if (m_.sheen_color != Color(0)) m_.sheen_roughness = 0.5;
    m_.clearcoat = number("pc", 0);
    m_.clearcoat_roughness = number("pcr", 0);
    m_.anisotropy_strength = number("aniso", 0);
    m_.anisotropy_rotation = 360 * number("anisor", 0);
    if (const double ior = number("ni", 0); ior > 1) m_.ior = ior;
    // Blender writes its transmission as the filter, with one of the illuminations of glass.
    if (number("illum", 0) >= 6) m_.transmission = strongest_channel(color("tf").value_or(Color(0)));
    if (m_.transmission > 0) m_.thickness = 1;
    if (const double share = opacity(); share > 0 && share < 1) {
      m_.opacity = share;
      m_.alpha = Alpha::blend;
    }
    imitate_with_phong(m_);
  }

  const MtlLibrary::Entry& entry_;
  ModelBuilder& builder_;
  Material m_;
};

}  // namespace

void MtlLibrary::add(const fs::path& file) {
  Entry repeated;
  Entry* current = &repeated;
  for_each_line(read_text(file), [&](std::string_view line, int number) {
    const std::string key = lower_case(take_word(line));
    if (key != "newmtl") {
      if (!trim(line).empty()) current->statements[key] = {std::string(trim(line)), number};
      return;
    }
    const std::string name(without_quotes(trim(line)));
    const auto [place, is_new] = entries_.try_emplace(name, Entry{name, file, {}});
    current = is_new ? &place->second : &repeated;
    by_loose_name_.emplace(loose_name(name), &place->second);
  });
}

const MtlLibrary::Entry* MtlLibrary::find(std::string_view name) const {
  if (const auto found = entries_.find(without_quotes(name)); found != entries_.end()) return &found->second;
  const auto found = by_loose_name_.find(loose_name(name));
  return found == by_loose_name_.end() ? nullptr : found->second;
}

Material convert_material(const MtlLibrary::Entry& entry, ModelBuilder& builder) {
  return Converter(entry, builder).convert();
}

}  // namespace raydial::obj
