// The pictures that `ModelBuilder` makes out of a model's own, where a format keeps a value otherwise than materials
// do.
#include <fmt/format.h>

#include "base/text.hpp"
#include "image/pictures.hpp"
#include "image/texture.hpp"
#include "io/model/model_builder.hpp"
#include "platform/disk.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io {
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
    const double value = how.source == color ? image::srgb_to_linear(level / 255.0) : level / 255.0;
    const double fresh = std::clamp(how.base + how.gain * value, 0.0, 1.0);
    to[level] =
        static_cast<std::uint8_t>(std::lround(255 * (how.source == color ? image::linear_to_srgb(fresh) : fresh)));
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

/// The pixel of `image` that lies where (x, y) does in a picture of another size.
Pixel pixel_like(const Image& image, int x, int y, Size size) {
  return image.at(x * image.size.width / size.width, y * image.size.height / size.height);
}

}  // namespace

std::optional<Image> ModelBuilder::decoded(const std::string& picture) {
  report.keep_going();
  try {
    if (model.embedded.contains(picture)) {
      return image::decode_image(model.embedded.at(picture), picture, image::Exif::ignored);
    }
    list_file(picture);
    return image::decode_image(platform::read_bytes(picture), picture, image::Exif::ignored);
  } catch (const Error& error) {
    drop(fmt::format("the picture {}: {}", in_quotes(fs::path(picture).filename().string()),
                     error.diagnostics().front().message));
    return std::nullopt;
  }
}

std::string ModelBuilder::derive(const std::string& recipe, const std::function<std::optional<Image>()>& make) {
  const auto [place, is_new] = derived_.try_emplace(recipe);
  if (const auto image = is_new ? make() : std::nullopt) {
    place->second =
        embed(first_derived_number + derived_.size(), image::encode_image(*image, image::PictureFormat::png));
  }
  return place->second;
}

void ModelBuilder::add_mask(Material& material, const std::string& mask, const Mapping& mapping) {
  const std::string texture = material.texture;
  if (mask.empty()) return;
  material.alpha = Alpha::blend;
  // Exporters name the colour's own picture to say that its alpha counts.
  if (mask == texture) return;
  if (!texture.empty() && mapping != schema::mapping_of(material, "texture")) drop("a mask's own coordinates");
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
  lay_map(material, &Material::texture, masked, texture.empty() ? mapping : schema::mapping_of(material, "texture"));
}

std::string ModelBuilder::roughness_from_gloss(const std::string& picture, std::uint8_t Pixel::*channel,
                                               double factor) {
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
    place->second =
        embed(first_remapped_number + remapped_.size(), image::encode_image(*image, image::PictureFormat::png));
  }
  return place->second;
}

bool ModelBuilder::holds_normals(const std::string& picture) {
  const auto [place, is_new] = holds_normals_.try_emplace(picture, false);
  if (const auto image = is_new && !picture.empty() ? decoded(picture) : std::nullopt) {
    place->second = image::is_normal_map(*image);
  }
  return place->second;
}

}  // namespace raydial::io
