#include "io/obj/mtl_reader.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/words.hpp"
#include "image/pictures.hpp"
#include "io/obj/mtl_values.hpp"
#include "platform/disk.hpp"

namespace raydial::io::obj {
namespace {

using M = Material;

std::string loose_name(std::string_view name) {
  return lower_case(without_quotes(trim(name.substr(0, name.find(" # ")))));
}

using Source = Remapping::Source;

enum Illumination {
  flat,
  matte,
  highlight,
  mirror,
  glass,
  fresnel_mirror,
  refraction,
  fresnel_refraction,
  shiny,
  clear
};

class Converter {
 public:
  Converter(const MtlLibrary::Entry& entry, ModelBuilder& builder) : entry_(entry), builder_(builder) {}

  Material convert() {
    const double gain = set_color_map({"map_kd"}, &M::texture);
    m_.color = color("kd").value_or(Color(m_.texture.empty() ? 0.8 : 1));
    // Beside a texture, a black Kd was never meant to darken it.
    if (!m_.texture.empty() && m_.color == Color(0)) m_.color = Color(1);
    m_.color *= gain;
    const double glow = set_color_map({"map_ke"}, &M::emission_map);
    m_.emission = color("ke").value_or(Color(0));
    if (!m_.emission_map.empty() && m_.emission == Color(0)) m_.emission = Color(1);
    m_.emission *= glow;
    read_relief();
    if (has({"pr", "pm", "map_pr", "map_pm"})) {
      read_pbr();
    } else {
      read_phong();
    }
    read_dissolve();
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
    if (found == nullptr || unreadable_.contains(found)) return std::nullopt;
    std::string_view text = found->value;
    if (text.starts_with("-halo")) take_word(text);
    const std::vector<double> n = take_numbers(text);
    if (n.size() == 1 || n.size() == 3) return n.size() == 1 ? Color(n[0]) : Color(n[0], n[1], n[2]);
    unreadable_.insert(found);
    builder_.report.add({Severity::warning,
                         entry_.file.string(),
                         found->line,
                         fmt::format("{} is not one or three numbers, and is ignored", in_quotes(found->value)),
                         {}});
    return std::nullopt;
  }

  double number(std::string_view key, double otherwise) { return color(key).value_or(Color(otherwise)).r; }

  MtlMap map(Keys keys) {
    const auto* found = statement(keys);
    if (found == nullptr) return {};
    MtlMap read = parse_map(found->value, builder_);
    read.picture = builder_.find_map(read.name, entry_.file.parent_path());
    return read;
  }

  /// Returns a factor on the colour that the map multiplies.
  double set_color_map(Keys keys, std::string Material::*slot) {
    MtlMap found = map(keys);
    // Channels are chosen only for maps of one number.
    const bool is_remapped = found.levels.base != 0;
    if (is_remapped) {
      found.picture = builder_.remapped(found.picture, {Source::color, found.levels.base, found.levels.gain});
    }
    if (found.is_linear && !is_remapped && !found.picture.empty() && !has({"map_d", "map_opacity"})) {
      found.picture += image::linear_levels_suffix;
    }
    lay_map(m_, slot, found.picture, found.mapping);
    return is_remapped || found.picture.empty() ? 1 : found.levels.gain;
  }

  /// The picture of a map of one number: the file itself, unless its options ask for something else.
  std::string scalar_picture(const MtlMap& found) {
    Remapping how = found.levels;
    if (how.source == Source::color && how.base == 0 && how.gain == 1) return found.picture;
    if (how.source == Source::color) how.source = Source::luminance;
    return builder_.remapped(found.picture, how);
  }

  void set_scalar_map(Keys keys, std::string Material::*slot) {
    const MtlMap found = map(keys);
    lay_map(m_, slot, scalar_picture(found), found.mapping);
  }

  void read_relief() {
    const auto set_normals = [&](const MtlMap& normals) {
      lay_map(m_, &M::normal_map, normals.picture, normals.mapping);
      m_.normal_scale = normals.multiplier;
    };
    set_normals(map({"norm", "map_norm", "map_kn"}));
    MtlMap bump = map({"map_bump", "bump"});
    m_.bump_height = bump.multiplier * bump.levels.gain;
    bump.levels = {bump.levels.source};
    // Blender writes normal maps under the key for bumps, and Maya gives every bump map the channel of luminance.
    const bool is_whole = bump.levels.source == Source::color || bump.levels.source == Source::luminance;
    if (is_whole && builder_.holds_normals(bump.picture)) return set_normals(bump);
    lay_map(m_, &M::bump_map, is_whole ? bump.picture : scalar_picture(bump), bump.mapping);
  }

  double illumination() { return number("illum", highlight); }

  double dissolve() { return has({"d"}) ? number("d", 1) : 1 - number("tr", 0); }

  /// What a dissolved surface lets through is neither tinted nor bent.
  void read_dissolve() {
    // Some exporters write "d 0" or "Tr 1" for opaque, or beside a map or a filter; nobody models what cannot be seen.
    const bool can_vanish = (illumination() == +glass || illumination() == +clear) && m_.transmission == 0;
    const MtlMap mask = map({"map_d", "map_opacity"});
    if (const double share = dissolve(); share < 1 && (share > 0 || (can_vanish && mask.picture.empty()))) {
      m_.opacity = share;
      m_.alpha = Alpha::blend;
    }
    if (const auto* d = statement({"d"}); d != nullptr && d->value.starts_with("-halo")) {
      builder_.drop("the halos of its materials");
    }
    builder_.add_mask(m_, scalar_picture(mask), mask.mapping);
  }

  void read_phong() {
    const double illum = illumination();
    const Color specular = color("ks").value_or(Color(0));
    m_.shininess = std::max(number("ns", 1), 1.0);
    m_.specular = m_.shininess > 1 && illum >= +highlight ? std::min(0.6 * strongest_channel(specular), 1.0) : 0;
    m_.highlight = Highlight::blinn;
    m_.roughness = roughness_of_shininess(m_.shininess);
    m_.ior = illum >= +glass ? std::max(number("ni", 1), 1.0) : 1;
    if ((illum == +mirror || illum == +fresnel_mirror || illum == +shiny) && strongest_channel(specular) > 0) {
      // The colour tints the mirror too, so it is the sum, which the two shares then part.
      m_.metallic = m_.reflection =
          strongest_channel(specular) / (strongest_channel(specular) + std::max(strongest_channel(m_.color), 0.0));
      m_.color = (m_.color + specular) / std::max(strongest_channel(m_.color + specular), 1.0);
    }
    // Maya writes 4 for everything, so only these two are glass by themselves. Exporters disagree on whether white or
    // black is clear, so only the hue of the filter counts. With no filter, Blender writes them for a metal that is
    // dissolved.
    const bool is_only_dissolved = !has({"tf"}) && dissolve() > 0 && dissolve() < 1;
    if ((illum == +refraction || illum == +fresnel_refraction) && !is_only_dissolved) {
      const Color filter = color("tf").value_or(Color(1));
      m_.transmission = 1;
      m_.color = strongest_channel(filter) > 0 ? filter / strongest_channel(filter) : Color(1);
      m_.ior = std::max(number("ni", M().ior), 1.0);
    }
  }

  void read_pbr() {
    m_.model = MaterialModel::pbr;
    set_scalar_map({"map_pm"}, &M::metallic_map);
    set_scalar_map({"map_pr"}, &M::roughness_map);
    m_.metallic = m_.metallic_map.empty() ? number("pm", 0) : 1;
    m_.roughness = m_.roughness_map.empty() ? number("pr", m_.roughness) : 1;
    const double sheen = set_color_map({"map_ps"}, &M::sheen_color_map);
    m_.sheen_color = m_.sheen_color_map.empty() ? color("ps").value_or(Color(0)) : Color(sheen);
    if (m_.sheen_color != Color(0)) m_.sheen_roughness = 0.5;
    m_.clearcoat = number("pc", 0);
    m_.clearcoat_roughness = number("pcr", 0);
    m_.anisotropy_strength = number("aniso", 0);
    m_.anisotropy_rotation = 360 * number("anisor", 0);
    if (const double ior = number("ni", 0); ior > 1) m_.ior = ior;
    if (illumination() < +highlight && color("ks") == Color(0)) m_.specular_factor = 0;
    // Blender writes its transmission as the filter, whatever the illumination. 3ds Max, which also writes `Tr`, gives
    // opaque materials a white one.
    const Color filter = illumination() >= +refraction || !has({"tr"}) ? color("tf").value_or(Color(0)) : Color(0);
    if (strongest_channel(filter) > 0) {
      m_.transmission = strongest_channel(filter);
      m_.color *= filter / m_.transmission;
      m_.thickness = 1;
    }
    imitate_with_phong(m_);
  }

  const MtlLibrary::Entry& entry_;
  ModelBuilder& builder_;
  Material m_;
  std::set<const MtlLibrary::Statement*> unreadable_;  ///< These have had their warning.
};

}  // namespace

void MtlLibrary::add(const fs::path& file) {
  Entry repeated;
  Entry* current = &repeated;
  platform::for_each_line(model_text(platform::read_bytes(file)), [&](std::string_view line, int number) {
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

}  // namespace raydial::io::obj
