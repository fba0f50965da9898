#include "scene/map_folders.hpp"

#include <algorithm>
#include <raydial/error.hpp>
#include <tuple>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "scene/picture_suffixes.hpp"
#include "scene/schema/property.hpp"

namespace raydial {
namespace {

enum class MapRole { color, normal, normal_dx, roughness, gloss, metallic, occlusion, packed, height, glow, opacity };

struct RoleWords {
  MapRole role;
  std::string_view words;  ///< In lower case, and with nothing between the words of one name.
};

constexpr std::array role_words{
    RoleWords{MapRole::color, "color colour col basecolor basecolour albedo diff diffuse"},
    RoleWords{MapRole::normal, "normalgl norgl nrmgl normalopengl normal normals nor nrm"},
    RoleWords{MapRole::normal_dx, "normaldx nordx nrmdx normaldirectx"},
    RoleWords{MapRole::roughness, "roughness rough"},
    RoleWords{MapRole::gloss, "gloss glossiness smoothness"},
    RoleWords{MapRole::metallic, "metalness metallic metal"},
    RoleWords{MapRole::occlusion, "ambientocclusion occlusion ao"},
    RoleWords{MapRole::packed, "arm orm occlusionroughnessmetallic"},
    RoleWords{MapRole::height, "displacement disp height bump"},
    RoleWords{MapRole::glow, "emission emissive"},
    RoleWords{MapRole::opacity, "opacity alpha mask"},
};

/// The quickest to read come first.
constexpr std::array<std::string_view, 9> map_extensions{".jpg", ".jpeg", ".png",  ".webp", ".tga",
                                                         ".bmp", ".tif",  ".tiff", ".exr"};

std::optional<MapRole> role_named(std::string word) {
  word.erase(word.find_last_not_of("0123456789") + 1);  // As in "NRM16" and "col1".
  for (const auto& [role, words] : role_words) {
    if (std::ranges::count(split(words, ' '), word) > 0) return role;
  }
  return std::nullopt;
}

/// The number in a word like "4k", or nothing.
std::optional<double> kilopixels_in(std::string_view word) {
  return word.ends_with('k') ? parse_number(word.substr(0, word.size() - 1)) : std::nullopt;
}

struct MapFile {
  fs::path path;
  std::string set;
  MapRole role = MapRole::color;
  double kilopixels = 0;
  std::ptrdiff_t extension = 0;

  /// The lowest is taken: the finest picture up to 4K.
  [[nodiscard]] auto rank() const { return std::tuple(kilopixels > 4 ? kilopixels : -kilopixels, extension, path); }
};

/// The role is the name's last word, but for its size and its variant. "rough_wood_diff_2k" is a colour.
std::optional<MapFile> map_file(const fs::path& path) {
  MapFile file{.path = path};
  file.extension = std::ranges::find(map_extensions, lower_case(path.extension().string())) - map_extensions.begin();
  std::string stem = lower_case(path.stem().string());
  if (file.extension == std::ssize(map_extensions) || stem.starts_with('.')) return std::nullopt;
  std::ranges::replace_if(
      stem, [](char c) { return c == '-' || c == ' ' || c == '.'; }, '_');
  std::vector<std::string> words;
  for (const std::string_view word : split(stem, '_')) {
    if (const auto size = kilopixels_in(word)) {
      file.kilopixels = *size;
    } else if (!word.empty() && word != "jpg" && word != "png" && word != "hires") {
      words.emplace_back(word);
    }
  }
  const auto drop_variant = [&] {
    while (!words.empty() && (parse_number(words.back()) || words.back().starts_with("var"))) words.pop_back();
  };
  // Poliigon names its workflow last, as in "COL_VAR1_2K_METALNESS".
  if (words.size() > 2 && (stem.ends_with("k_metalness") || stem.ends_with("k_specular"))) {
    const std::vector<std::string> whole = words;
    words.pop_back();
    drop_variant();
    if (words.size() < 2 || !role_named(words.back())) words = whole;
  }
  drop_variant();
  for (std::size_t count = std::min<std::size_t>(words.size(), 2); count > 0; --count) {
    const auto role = role_named((count == 2 ? words[words.size() - 2] : "") + words.back());
    if (!role) continue;
    // Poliigon's "MASK" is an opacity. Other sites' masks say where to recolour, and must make no holes.
    if (words.back().starts_with("mask") && path.stem().string().find("_MASK") == std::string::npos) break;
    file.role = *role;
    for (std::size_t i = 0; i + count < words.size(); ++i) file.set += (i > 0 ? "-" : "") + words[i];
    return file;
  }
  return std::nullopt;
}

using MapFiles = std::map<MapRole, MapFile>;

std::vector<fs::path> files_below(const fs::path& folder) {
  constexpr int deepest = 2;
  constexpr std::size_t most_entries = 5000;
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator it(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && it != fs::recursive_directory_iterator() && files.size() < most_entries; it.increment(error)) {
    if (it.depth() >= deepest) it.disable_recursion_pending();
    files.push_back(it->path());
  }
  return files;
}

/// By folder and name.
std::map<std::pair<fs::path, std::string>, MapFiles> map_sets_among(std::span<const fs::path> paths) {
  std::map<std::pair<fs::path, std::string>, MapFiles> sets;
  for (const fs::path& path : paths) {
    const auto file = map_file(path);
    if (!file) continue;
    MapFile& best = sets[{path.parent_path(), file->set}].try_emplace(file->role, *file).first->second;
    if (file->rank() < best.rank()) best = *file;
  }
  return sets;
}

Material material_of_maps(const MapFiles& files) {
  const auto picture = [&](MapRole role, std::string_view suffix = {}) {
    return files.contains(role) ? files.at(role).path.string() + std::string(suffix) : std::string();
  };
  const auto either = [](const std::string& first, const std::string& second) {
    return first.empty() ? second : first;
  };
  Material material{.model = MaterialModel::pbr};
  material.texture = picture(MapRole::color);
  material.normal_map = either(picture(MapRole::normal), picture(MapRole::normal_dx, image::directx_suffix));
  // The normals were worked out from the heights, so both together would count each bump twice.
  if (material.normal_map.empty()) material.bump_map = picture(MapRole::height);
  if (!material.bump_map.empty()) material.bump_height = 0.01;
  material.roughness_map = either(picture(MapRole::packed),
                                  either(picture(MapRole::roughness), picture(MapRole::gloss, image::inverted_suffix)));
  material.metallic_map = either(picture(MapRole::packed), picture(MapRole::metallic));
  material.occlusion_map = either(picture(MapRole::packed), picture(MapRole::occlusion));
  material.opacity_map = picture(MapRole::opacity);
  material.emission_map = picture(MapRole::glow);
  if (!material.roughness_map.empty()) material.roughness = 1;
  if (!material.metallic_map.empty()) material.metallic = 1;
  if (!material.emission_map.empty()) material.emission = Color(1);
  return material;
}

}  // namespace

std::optional<MapSet> find_map_set(const fs::path& folder) {
  return folder.empty() ? std::nullopt : find_map_set(files_below(fs::absolute(folder).lexically_normal()));
}

std::optional<MapSet> find_map_set(std::span<const fs::path> paths) {
  const auto sets = map_sets_among(paths);
  const auto fullest = std::ranges::max_element(sets, {}, [](const auto& entry) {
    return std::pair(entry.second.size(), -std::get<0>(entry.second.begin()->second.rank()));
  });
  if (fullest == sets.end()) return std::nullopt;
  const MapFiles& files = fullest->second;
  if (files.size() < 2 && !files.contains(MapRole::color)) return std::nullopt;
  return MapSet{fullest->first.second.empty() ? fullest->first.first.filename().string() : fullest->first.second,
                material_of_maps(files)};
}

MapSet take_map_set(Material& material, const fs::path& folder) {
  const std::optional<MapSet> set = find_map_set(folder);
  if (!set) {
    throw Error("there is no set of maps in " + folder.string(), {}, 0,
                "their names must end in what they hold, as in oak_color.jpg, oak_normal.jpg and oak_roughness.jpg");
  }
  const double edge_radius = material.edge_radius;
  material = set->material;
  material.edge_radius = edge_radius;
  return *set;
}

void change_mappings(Material& material, const std::function<void(Mapping&)>& change) {
  for (const MapSlot& slot : map_slots) {
    if ((material.*slot.file).empty()) continue;
    Mapping mapping = schema::mapping_of(material, slot.key);
    change(mapping);
    schema::set_mapping(material, slot.key, mapping);
  }
}

}  // namespace raydial
