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

constexpr std::size_t first_derived_number = 1'000'000;  // Beyond those of a file's own pictures.

/// The pixel of `image` that lies where (x, y) does in a picture of another size.
Pixel pixel_like(const Image& image, int x, int y, Size size) {
  return image.at(x * image.size.width / size.width, y * image.size.height / size.height);
}

}  // namespace

ModelBuilder::ModelBuilder(const fs::path& file, Report& warnings) : report(warnings), file_(absolute_path(file)) {}

void ModelBuilder::add_part(Model::Part part) {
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

std::string ModelBuilder::find_map(const std::string& name, const fs::path& from) {
  if (name.empty()) return {};
  const fs::path home = from.empty() ? folder() : from;
  const auto [place, is_new] = found_.try_emplace(home.string() + '/' + name);
  if (!is_new) return place->second;
  if (const auto found = finder.find(name, home)) return place->second = found->string();
  report.warn(0, fmt::format("cannot find the texture {}; the surface is drawn without it", in_quotes(name)));
  return {};
}

std::string ModelBuilder::embed(std::size_t number, std::string bytes) {
  return model.embedded.try_emplace(fmt::format("{}#{}", file_.string(), number), std::move(bytes)).first->first;
}

std::optional<Image> ModelBuilder::decoded(const std::string& picture) {
  try {
    if (model.embedded.contains(picture)) return decode_image(model.embedded.at(picture), picture, Exif::ignored);
    model.files.push_back(picture);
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
  // Exporters name the colour's own picture to say that its alpha counts.
  if (mask.empty() || mask == texture) return;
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
        image.at(x, y).a = has_alpha ? hole.a : hole.g;
      }
    }
    const auto between = std::ranges::count_if(image.pixels, [](Pixel p) { return p.a > 16 && p.a < 240; });
    if (4 * between > std::ssize(image.pixels)) soft_masks_.insert(mask);
    return image;
  });
  if (masked.empty()) return;
  lay_map(material, &Material::texture, masked, texture.empty() ? mapping : mapping_of(material, "texture"));
  if (soft_masks_.contains(mask)) material.alpha = Alpha::blend;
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

bool ModelBuilder::holds_normals(const std::string& picture) {
  const auto [place, is_new] = holds_normals_.try_emplace(picture, false);
  if (const auto image = is_new && !picture.empty() ? decoded(picture) : std::nullopt) {
    place->second = is_normal_map(*image);
  }
  return place->second;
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
