#include "io/model/model_builder.hpp"

#include <fmt/format.h>

#include "animation/rig.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/references/file_names.hpp"
#include "platform/disk.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io {
namespace {

/// Whole, since a path's end matters most, unless it is absurdly long or would upset a terminal.
std::string quoted_path(const std::string& name) {
  constexpr std::size_t longest = 400;
  const bool is_plain =
      name.size() <= longest && std::ranges::none_of(name, [](unsigned char c) { return c < ' ' || c == 0x7F; });
  return is_plain ? "'" + as_utf8(name) + "'" : in_quotes(fs::path(tidied_name(name)).filename().string());
}

}  // namespace

ModelBuilder::ModelBuilder(const fs::path& file, Report& warnings, const std::set<std::string>& allow)
    : model{.allowed = allow}, report(warnings), file_(absolute_path(file)), references_(file_, allow) {}

void ModelBuilder::read_through(const fs::path& other, Report& warnings, void (*read)(ModelBuilder&)) {
  ModelBuilder inner(other, warnings, model.allowed);
  if (rig) inner.rig = std::make_shared<animation::Rig>();
  read(inner);
  model = std::move(inner.model);
  rig = std::move(inner.rig);
  scenes = std::move(inner.scenes);
  default_scene = inner.default_scene;
  const std::string embedded = inner.file_.string() + '#';
  rename_files(model, [&](const std::string& name) {
    return name.starts_with(embedded) ? file_.string() + '#' + name.substr(embedded.size()) : name;
  });
}

void ModelBuilder::add_part(Model::Part part) {
  report.keep_going();
  check_part_count(model.parts.size() + 1);
  part.name = as_utf8(part.name);
  model.parts.push_back(std::move(part));
}

void ModelBuilder::add_clip(std::string_view name, float last_key) {
  // Through its shortest text, so that a clip of 0.7 seconds does not last 0.699999988.
  const double seconds = parse_number(fmt::format("{}", last_key)).value_or(0);
  model.clips.push_back({clip_names_.take(name.empty() ? "clip" : as_utf8(name)), std::max(seconds, 0.0)});
}

std::string ModelBuilder::add_material(std::string_view name, const Material& material) {
  std::string unique = material_names_.take(name.empty() ? "material" : as_utf8(name));
  model.materials[unique] = material;
  return unique;
}

void ModelBuilder::drop(const std::string& what) {
  if (dropped_.insert(what).second) report.warn(0, "the model is drawn without " + what);
}

void ModelBuilder::list_file(const std::string& file) {
  if (listed_.insert(file).second) model.files.push_back(file);
}

Lookup ModelBuilder::look_up(const std::string& name, Referent referent, const fs::path& from) {
  report.keep_going();
  Lookup found = references_.find(name, referent, from);
  references.push_back({name, from.string(), found.file.value_or("").string(), referent});
  if (found.file && referent == Referent::data) list_file(found.file->string());
  if (!found.refused_folder.empty()) model.refused_folders.insert(found.refused_folder);
  return found;
}

std::string ModelBuilder::find_map(const std::string& name, const fs::path& from) {
  constexpr std::string_view outcome = "the surface is drawn without it";
  if (name.empty()) return {};
  const auto [place, is_new] = found_.try_emplace(from.string() + '\n' + name);
  if (!is_new) return place->second;
  const Lookup found = look_up(name, Referent::picture, from);
  if (found.is_refused) {
    report.add(refusal_of("texture", name, outcome));
  } else if (!found.file) {
    report.warn(0, fmt::format("cannot find the texture {}; {}", quoted_path(name), outcome));
  }
  return place->second = found.file.value_or("").string();
}

std::optional<fs::path> ModelBuilder::find_file(const std::string& name) {
  const Lookup found = look_up(name, Referent::data);
  if (found.is_refused && refused_.emplace(fs::path(tidied_name(name)).filename(), name).second) {
    report.add(refusal_of("file", name, "it is not read"));
  }
  return found.file;
}

void ModelBuilder::blame_refused_file() {
  if (!refused_.empty()) need_file(refused_.begin()->second, "is a part of the model");
}

fs::path ModelBuilder::need_file(const std::string& name, std::string_view role) {
  const Lookup found = look_up(name, Referent::data);
  if (found.file) return *found.file;
  if (!found.is_refused) {
    throw Error(fmt::format("cannot find {}, which {}", quoted_path(name), role), {}, 0,
                "keep it in the same folder as the model");
  }
  Diagnostic why = refusal_of("file", name, fmt::format("it {}", role));
  why.severity = Severity::error;
  why.file = report.file();
  throw RefusedFile(std::move(why), found.refused_folder);
}

std::string ModelBuilder::embed(std::size_t number, std::string bytes) {
  return model.embedded.try_emplace(fmt::format("{}#{}", file_.string(), number), std::move(bytes)).first->first;
}

Diagnostic refusal_of(std::string_view noun, const std::string& name, std::string_view outcome) {
  return {.severity = Severity::warning,
          .message = fmt::format("the {} {} is outside the folders that the model may read; {}", noun,
                                 quoted_path(name), outcome),
          .hint = "if you trust the model, open the file's folder to it with --allow FOLDER"};
}

std::string_view model_text(std::string_view bytes) {
  if (const std::size_t last = bytes.find_last_not_of('\0'); last != std::string_view::npos) {
    bytes = bytes.substr(0, last + 1);
  }
  platform::refuse_unless_text(bytes, {});
  return platform::without_byte_order_mark(bytes);
}

bool is_non_number(std::string_view word) {
  const std::string text = lower_case(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0));
  return text.starts_with("nan") || text == "inf" || text == "infinity" || text.starts_with("1.#");
}

void check_part_count(std::size_t count) {
  if (count > limits::objects) throw Error(fmt::format("the model has more than {} parts", limits::objects));
}

void check_triangle_count(std::size_t count) {
  if (count > limits::triangles) {
    throw Error(fmt::format("the model has {} triangles; the limit is {}", count, limits::triangles));
  }
}

void lay_map(Material& material, std::string Material::*map, const std::string& picture, const Mapping& mapping) {
  material.*map = picture;
  schema::set_mapping(material, std::ranges::find(map_slots, map, &MapSlot::file)->key,
                      picture.empty() ? Mapping() : mapping);
}

/// A smooth metal becomes a tinted mirror, and roughness widens and dims the highlight. A factor beside a map is only
/// an upper bound, so a typical share of it is taken.
void imitate_with_phong(Material& material) {
  const double metal = std::clamp(material.metallic, 0.0, 1.0) * (material.metallic_map.empty() ? 1 : 0.25);
  const double roughness = std::clamp(material.roughness, 0.0, 1.0) * (material.roughness_map.empty() ? 1 : 0.5);
  const double smoothness = 1 - roughness;
  material.highlight = Highlight::blinn;
  material.shininess = std::clamp(2 / std::pow(std::max(roughness, 0.01), 4) - 2, 4.0, 1000.0);
  material.specular = material.unlit ? 0 : 0.03 + smoothness * smoothness * glm::mix(0.6, 0.9, metal);
  material.reflection = material.unlit ? 0 : 0.85 * metal * glm::smoothstep(0.45, 1.0, smoothness);
}

void use_specular_color(Material& material, const Color& specular) {
  material.metallic = 0;
  material.ior = endless_ior;
  material.specular_color = specular;
}

double roughness_of_shininess(double shininess) { return std::pow(2 / (shininess + 2), 0.25); }

Material neutral_material(bool has_vertex_colors) {
  return {.color = has_vertex_colors ? Color(1) : Color(0.72, 0.66, 0.58),
          .specular = 0.15,
          .shininess = 40,
          .highlight = Highlight::blinn,
          .roughness = has_vertex_colors ? 0.7 : 0.42};
}

std::optional<Model::Viewpoint> make_viewpoint(View view, const Vec3& forward, const Vec3& up) {
  const Vec3 right = glm::cross(forward, up);
  if (!(glm::length(right) > 0 && std::isfinite(glm::length(glm::cross(right, forward))))) return std::nullopt;
  return Model::Viewpoint{std::move(view),
                          {unit_vector(right), unit_vector(glm::cross(right, forward)), -unit_vector(forward)}};
}

}  // namespace raydial::io
