#include "io/foreign/paints.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "image/codecs/codecs.hpp"
#include "image/srgb.hpp"
#include "io/foreign/assembly.hpp"
#include "io/foreign/spectra.hpp"
#include "platform/disk.hpp"

namespace raydial::io::foreign {
namespace {

std::string description_of(const Paint& paint) {
  const Mat3& m = paint.to_picture;
  return fmt::format("\n{} {} {} {} {} {} {} {} {}", exact_text(paint.color, " "), exact_text(m[0], " "),
                     exact_text(m[1], " "), exact_text(m[2], " "), static_cast<int>(paint.levels),
                     static_cast<int>(paint.wrap), static_cast<int>(paint.filter), paint.is_alpha, paint.picture);
}

/// The nearest, in a picture that repeats.
Color texel_at(const LinearImage& image, const Vec3& at) {
  const auto index = [](double share, int count) {
    const double within = share - std::floor(share);
    return within > 0 ? std::min(static_cast<int>(within * count), count - 1) : 0;
  };
  return image.at(index(at.x, image.size.width), image.size.height - 1 - index(at.y, image.size.height));
}

}  // namespace

Mapping Paint::mapping() const {
  const Vec2 first(to_picture[0]);
  const bool is_turned = first.y != 0;
  const double across = is_turned ? glm::length(first) : first.x;
  return {.offset = Vec2(to_picture[2]),
          .rotation = is_turned ? glm::degrees(std::atan2(first.y, first.x)) : 0,
          .scale = {across, is_turned ? glm::determinant(to_picture) / across : to_picture[1].y},
          .wrap_u = wrap,
          .wrap_v = wrap,
          .filter = filter};
}

Mat3 uv_transform(const Vec2& scale, const Vec2& offset) {
  return {scale.x, 0, 0, 0, scale.y, 0, offset.x, offset.y, 1};
}

Paint Painter::bitmap(const std::string& name, bool is_linear, const Place& place) {
  const std::string picture = assembly_.find_picture(name, place);
  if (picture.empty()) return even(0.5);
  const std::string extension = platform::extension_of(picture);
  const bool has_floats = std::ranges::any_of(image::picture_codecs(), [&](const image::PictureCodec& codec) {
    return codec.holds_light && std::ranges::count(codec.extensions, extension) > 0;
  });
  using enum Paint::Levels;
  return {.picture = picture, .levels = has_floats ? floats : is_linear ? linear : srgb, .place = place};
}

Paint Painter::checker(const Paint& first, const Paint& second, const Mat3& to_picture) {
  constexpr int side = 64;
  if (squares_.empty()) {
    LinearImage image({side, side});
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) image.at(x, y) = glm::vec3((x < side / 2) == (y < side / 2) ? 1 : 0);
    }
    squares_ = embed(image);
  }
  return mix(
      first, second,
      {.picture = squares_, .levels = Paint::Levels::floats, .to_picture = to_picture, .filter = Filter::nearest});
}

Paint Painter::baked(std::string_view name, std::vector<Paint> inputs, const Recipe& recipe) {
  std::vector<Color> colors;
  for (const Paint& input : inputs) {
    if (input.is_vertex_color) assembly_.drop(input.place, "the colours of points, but as a plain base colour");
    colors.push_back(input.color);
  }
  if (std::ranges::all_of(inputs, &std::string::empty, &Paint::picture)) return even(recipe(colors));
  std::string key(name);
  for (const Paint& input : inputs) key += description_of(input);
  const auto known = known_.find(key);
  return known != known_.end() ? known->second : known_[key] = bake(inputs, recipe);
}

Paint Painter::baked_grey(std::string_view name, const Paint& input,
                          const std::function<double(double)>& of_luminance) {
  return baked(name, {input}, [&](std::span<const Color> in) {
    return Color(of_luminance(in[0] == Color(in[0].r) ? in[0].r : luminance(in[0])));
  });
}

/// The picture with the largest tiles gives the new one its place. That is exact if the others fit into it whole.
Paint Painter::bake(std::span<const Paint> inputs, const Recipe& recipe) {
  constexpr std::size_t most_inputs = 3;
  constexpr double largest_side = 4096;
  std::vector<std::optional<LinearImage>> images;
  const Paint* base = nullptr;
  std::array<Color, most_inputs> colors{};
  for (const Paint& input : inputs) {
    colors.at(images.size()) = input.color;
    if (!images.emplace_back(pixels(input))) continue;
    const auto density = [](const Paint& paint) { return std::abs(glm::determinant(paint.to_picture)); };
    if (base == nullptr || density(input) < density(*base)) base = &input;
  }
  if (base == nullptr) return even(recipe(colors));
  Paint paint = *base;
  std::vector<Mat3> to_own(inputs.size(), Mat3(1));
  Size size{1, 1};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!images[i]) continue;
    if (inputs[i].to_picture != base->to_picture) {
      assembly_.approximate(inputs[i].place, "a texture that is made of pictures that lie differently");
      to_own[i] = inputs[i].to_picture * glm::inverse(base->to_picture);
    }
    const auto side = [&](int own, int axis) {
      const double wanted = own * glm::length(to_own[i][axis]);
      return wanted > own ? std::max(own, static_cast<int>(std::min(wanted, largest_side))) : own;
    };
    size = {std::max(size.width, side(images[i]->size.width, 0)),
            std::max(size.height, side(images[i]->size.height, 1))};
    if (inputs[i].filter == Filter::linear) paint.filter = Filter::linear;
  }
  LinearImage image(size);
  texels_read_ += image.pixels.size();
  parallel_for(size.height, [&](std::size_t row) {
    const int y = static_cast<int>(row);
    std::array<Color, most_inputs> here = colors;
    for (int x = 0; x < size.width; ++x) {
      const Vec3 at((x + 0.5) / size.width, 1 - (y + 0.5) / size.height, 1);
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (images[i]) here[i] = colors[i] * texel_at(*images[i], to_own[i] * at);
      }
      image.at(x, y) = recipe(here);
    }
  });
  // Maps hold values up to 1, in few bits.
  float peak = 1e-30F;
  for (const glm::vec3& texel : image.pixels) peak = std::max({peak, texel.r, texel.g, texel.b});
  for (glm::vec3& texel : image.pixels) texel /= peak;
  paint.color = Color(peak);
  paint.picture = embed(image);
  paint.levels = Paint::Levels::floats;
  paint.is_alpha = paint.is_vertex_color = false;
  return paint;
}

Paint Painter::product(const Paint& a, const Paint& b) {
  if (!a.picture.empty() && !b.picture.empty()) {
    return baked("product", {a, b}, [](std::span<const Color> in) { return in[0] * in[1]; });
  }
  Paint paint = a.picture.empty() ? b : a;
  paint.color = a.color * b.color;
  paint.is_vertex_color = a.is_vertex_color || b.is_vertex_color;
  return paint;
}

Paint Painter::mix(const Paint& a, const Paint& b, const Paint& share_of_b) {
  return baked("mix", {a, b, share_of_b}, [](std::span<const Color> in) { return glm::mix(in[0], in[1], in[2]); });
}

void Painter::lay_picture(Material& material, std::string Material::*map, const Paint& paint,
                          const std::string& picture) {
  const Mat3& m = paint.to_picture;
  if (std::abs(glm::dot(m[0], m[1])) > 1e-3 * glm::length(m[0]) * glm::length(m[1])) {
    assembly_.drop(paint.place, "the shear of a texture");
  }
  lay_map(material, map, picture, paint.mapping());
}

void Painter::lay(Material& material, Color Material::*factor, std::string Material::*map, Paint paint) {
  const bool is_glow = factor == &Material::emission;
  if (is_glow && paint.levels == Paint::Levels::floats) {
    paint = baked("same", {paint}, [](std::span<const Color> in) { return in[0]; });
  } else if (factor == &Material::color && !paint.picture.empty() && strongest_channel(paint.color) > 1) {
    paint = baked("clipped", {paint}, [](std::span<const Color> in) { return glm::min(in[0], 1.0); });
  }
  material.*factor = paint.color;
  const bool has_suffix = !paint.picture.empty() && paint.levels == Paint::Levels::linear;
  lay_picture(material, map, paint, paint.picture + std::string(has_suffix ? image::linear_levels_suffix : ""));
}

void Painter::lay(Material& material, double Material::*factor, std::string Material::*map, Paint paint) {
  if (paint.levels == Paint::Levels::srgb || paint.is_vertex_color) {
    paint = baked_grey("grey", paint, [](double value) { return value; });
  }
  material.*factor = paint.color == Color(paint.color.r) ? paint.color.r : luminance(paint.color);
  lay_picture(material, map, paint, paint.picture);
}

std::optional<LinearImage> Painter::pixels(const Paint& paint) {
  constexpr std::size_t most_texels = std::size_t{1} << 30;
  if (paint.picture.empty()) return std::nullopt;
  if (texels_read_ > most_texels) {
    assembly_.drop(paint.place, "some textures, since too many must be baked");
    return std::nullopt;
  }
  Model& model = assembly_.builder.model;
  assembly_.builder.report.keep_going();
  try {
    const auto embedded = model.embedded.find(paint.picture);
    const bool is_file = embedded == model.embedded.end();
    if (is_file && std::ranges::count(model.files, paint.picture) == 0) model.files.push_back(paint.picture);
    const image::Decoding how{image::Exif::ignored};
    const image::DecodedPicture decoded =
        is_file ? image::decode_picture(platform::read_bytes(paint.picture), paint.picture, how)
                : image::decode_picture(embedded->second, paint.picture, how);
    LinearImage light = image::as_radiance(decoded);
    texels_read_ += light.pixels.size();
    if (paint.levels == Paint::Levels::linear && !std::holds_alternative<image::FloatImage>(decoded)) {
      for (glm::vec3& texel : light.pixels) {
        for (int c = 0; c < 3; ++c) texel[c] = static_cast<float>(image::linear_to_srgb(texel[c]));
      }
    }
    return light;
  } catch (const Error& error) {
    assembly_.drop(paint.place,
                   fmt::format("the picture {}: {}", in_quotes(fs::path(paint.picture).filename().string()),
                               error.diagnostics().front().message));
    return std::nullopt;
  }
}

std::string Painter::embed(const LinearImage& image) {
  return assembly_.builder.embed(pictures_++, image::codecs::encode_pfm(image));
}

}  // namespace raydial::io::foreign
