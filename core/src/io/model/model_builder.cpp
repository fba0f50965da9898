#include "io/model/model_builder.hpp"

#include <fmt/format.h>

#include <raydial/files.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "image/pictures.hpp"
#include "image/texture.hpp"
#include "platform/disk.hpp"
#include "scene/schema/property.hpp"

namespace raydial {
namespace {

// Saved scenes name these pictures by number, so each kind has a range of its own, beyond the file's own pictures.
constexpr std::size_t first_derived_number = 1'000'000;
constexpr std::size_t first_remapped_number = 2'000'000;

std::uint8_t luminance_of(Pixel pixel) {
  return static_cast<std::uint8_t>(std::lround(0.2126 * pixel.r + 0.7152 * pixel.g + 0.0722 * pixel.b));
}

void remap(Image& image, const Remapping& how) {
  using enum Remapping::Source;
  std::array<std::uint8_t, 256> to{};
  for (int level = 0; level < 256; ++level) {
    const double value = how.source == color ? srgb_to_linear(level / 255.0) : level / 255.0;
    const double fresh = std::clamp(how.base + how.gain * value, 0.0, 1.0);
    to[level] = static_cast<std::uint8_t>(std::lround(255 * (how.source == color ? linear_to_srgb(fresh) : fresh)));
  }
  const auto grey = [&](std::uint8_t level) { return Pixel{to[level], to[level], to[level]}; };
  for (Pixel& p : image.pixels) {
    switch (how.source) {
      case color: p = {to[p.b], to[p.g], to[p.r], p.a}; break;
      case red: p = grey(p.r); break;
      case green: p = grey(p.g); break;
      case blue: p = grey(p.b); break;
      case alpha: p = grey(p.a); break;
      case luminance: p = grey(luminance_of(p)); break;
    }
  }
}

/// Whole, since a path's end matters most, unless it is absurdly long or would upset a terminal.
std::string quoted_path(const std::string& name) {
  constexpr std::size_t longest = 400;
  const bool is_plain =
      name.size() <= longest && std::ranges::none_of(name, [](unsigned char c) { return c < ' ' || c == 0x7F; });
  return is_plain ? "'" + as_utf8(name) + "'" : in_quotes(fs::path(tidied_name(name)).filename().string());
}

/// The pixel of `image` that lies where (x, y) does in a picture of another size.
Pixel pixel_like(const Image& image, int x, int y, Size size) {
  return image.at(x * image.size.width / size.width, y * image.size.height / size.height);
}

}  // namespace

ModelBuilder::ModelBuilder(const fs::path& file, Report& warnings, const std::set<std::string>& allow)
    : model{.allowed = allow}, report(warnings), file_(absolute_path(file)), references_(file_, allow) {}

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
  if (found.is_refused && refused_.insert(fs::path(tidied_name(name)).filename().string()).second) {
    report.add(refusal_of("file", name, "it is not read"));
  }
  return found.file;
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

std::optional<Image> ModelBuilder::decoded(const std::string& picture) {
  report.keep_going();
  try {
    if (model.embedded.contains(picture)) return decode_image(model.embedded.at(picture), picture, Exif::ignored);
    list_file(picture);
    return decode_image(read_bytes(picture), picture, Exif::ignored);
  } catch (const Error& error) {
    drop(fmt::format("the picture {}: {}", in_quotes(fs::path(picture).filename().string()),
                     error.diagnostics().front().message));
    return std::nullopt;
  }
}

std::string ModelBuilder::derive(const std::string& recipe, const std::function<std::optional<Image>()>& make) {
  const auto [place, is_new] = derived_.try_emplace(recipe);
  if (const auto image = is_new ? make() : std::nullopt) {
    place->second = embed(first_derived_number + derived_.size(), encode_image(*image, PictureFormat::png));
  }
  return place->second;
}

void ModelBuilder::add_mask(Material& material, const std::string& mask, const Mapping& mapping) {
  const std::string texture = material.texture;
  if (mask.empty()) return;
  material.alpha = Alpha::blend;
  // Exporters name the colour's own picture to say that its alpha counts.
  if (mask == texture) return;
  if (!texture.empty() && mapping != mapping_of(material, "texture")) drop("a mask's own coordinates");
  const std::string masked = derive(fmt::format("mask\n{}\n{}", texture, mask), [&]() -> std::optional<Image> {
    const auto holes = decoded(mask);
    if (!holes) return std::nullopt;
    const bool has_alpha = std::ranges::any_of(holes->pixels, [](Pixel p) { return p.a < 255; });
    Image white({1, 1});
    white.pixels[0] = {255, 255, 255};
    const Image colors = texture.empty() ? white : decoded(texture).value_or(white);
    Image image({std::max(colors.size.width, holes->size.width), std::max(colors.size.height, holes->size.height)});
    for (int y = 0; y < image.size.height; ++y) {
      for (int x = 0; x < image.size.width; ++x) {
        const Pixel hole = pixel_like(*holes, x, y, image.size);
        image.at(x, y) = pixel_like(colors, x, y, image.size);
        image.at(x, y).a = has_alpha ? hole.a : luminance_of(hole);
      }
    }
    return image;
  });
  if (masked.empty()) return;
  lay_map(material, &Material::texture, masked, texture.empty() ? mapping : mapping_of(material, "texture"));
}

std::string ModelBuilder::roughness_from_gloss(const std::string& picture, Channel channel, double factor) {
  if (picture.empty()) return {};
  return derive(fmt::format("gloss\n{}\n{} {}", picture, channel == &Pixel::a, factor), [&] {
    std::optional<Image> image = decoded(picture);
    if (!image) return image;
    for (Pixel& pixel : image->pixels) {
      const auto level = static_cast<std::uint8_t>(255.5 - factor * (pixel.*channel));
      pixel = {level, level, level};
    }
    return image;
  });
}

std::string ModelBuilder::remapped(const std::string& picture, const Remapping& how) {
  if (picture.empty()) return {};
  const auto [place, is_new] =
      remapped_.try_emplace(fmt::format("{} {} {} {}", static_cast<int>(how.source), how.base, how.gain, picture));
  if (auto image = is_new ? decoded(picture) : std::nullopt) {
    remap(*image, how);
    place->second = embed(first_remapped_number + remapped_.size(), encode_image(*image, PictureFormat::png));
  }
  return place->second;
}

bool ModelBuilder::holds_normals(const std::string& picture) {
  const auto [place, is_new] = holds_normals_.try_emplace(picture, false);
  if (const auto image = is_new && !picture.empty() ? decoded(picture) : std::nullopt) {
    place->second = is_normal_map(*image);
  }
  return place->second;
}

Diagnostic refusal_of(std::string_view noun, const std::string& name, std::string_view outcome) {
  return {.severity = Severity::warning,
          .message = fmt::format("the {} {} is outside the folders that the model may read; {}", noun,
                                 quoted_path(name), outcome),
          .hint = "if you trust the model, open the file's folder to it with --allow FOLDER"};
}

std::string_view model_text(std::string_view bytes) {
  if (const std::size_t last = bytes.find_last_not_of('\0'); last != std::string_view::npos)
    bytes = bytes.substr(0, last + 1);
  refuse_unless_text(bytes, {});
  return without_byte_order_mark(bytes);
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
  set_mapping(material, std::ranges::find(map_slots, map, &MapSlot::file)->key, picture.empty() ? Mapping() : mapping);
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

}  // namespace raydial
