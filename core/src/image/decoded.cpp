#include "image/decoded.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "image/srgb.hpp"
#include "platform/pages.hpp"

namespace raydial::image {
namespace {

template <class Value>
Image converted(const Raster<Value>& from, const auto& convert) {
  Image image = blank_image(from.size);
  std::ranges::transform(from.pixels, image.pixels.begin(), convert);
  return image;
}

/// What is no number becomes 0.
float clipped(float value, float most = 1) { return value > 0 ? std::min(value, most) : 0; }

std::uint8_t byte_of(double share) { return static_cast<std::uint8_t>(std::lround(255 * share)); }

Pixel shallow(const glm::u16vec4& deep) {
  const auto level = [&](int channel) { return static_cast<std::uint8_t>((deep[channel] + 128) / 257); };
  return {level(2), level(1), level(0), level(3)};
}

/// One bad value would spoil every pixel that its light reaches. An endless one is a sun that overflowed a half.
glm::vec3 light_of(glm::vec3 value, const glm::mat3& to_srgb_primaries) {
  constexpr float largest_half = 65504;
  constexpr float brightest = 1e9F;
  for (int c = 0; c < 3; ++c) {
    if (!std::isfinite(value[c])) value[c] = clipped(value[c], largest_half);
  }
  value = to_srgb_primaries * value;
  return {clipped(value.r, brightest), clipped(value.g, brightest), clipped(value.b, brightest)};
}

}  // namespace

Image as_colors(DecodedPicture picture) {
  const auto* floats = std::get_if<FloatImage>(&picture);
  if (floats == nullptr) return as_data(std::move(picture));
  return converted(floats->values, [&](const glm::vec4& value) {
    const float alpha = clipped(value.a);
    const glm::vec3 light = light_of(value, floats->to_srgb_primaries) / (alpha > 0 ? alpha : 1);
    const auto level = [&](int channel) { return byte_of(linear_to_srgb(clipped(light[channel]))); };
    return Pixel{level(2), level(1), level(0), byte_of(alpha)};
  });
}

Image as_data(DecodedPicture picture) {
  if (auto* image = std::get_if<Image>(&picture)) return std::move(*image);
  if (const auto* deep = std::get_if<DeepImage>(&picture)) return converted(*deep, shallow);
  return converted(std::get<FloatImage>(picture).values, [](const glm::vec4& value) {
    const auto level = [&](int channel) { return byte_of(clipped(value[channel])); };
    return Pixel{level(2), level(1), level(0), level(3)};
  });
}

Image as_heights(DecodedPicture picture) {
  const auto height = [](double sum, double white) {
    return std::bit_cast<Pixel>(static_cast<std::uint32_t>(sum * (0xFFFFFF / (3 * white)) + 0.5) | 0xFF000000U);
  };
  if (auto* image = std::get_if<Image>(&picture)) {
    for (Pixel& p : image->pixels) p = height(p.r + p.g + p.b, 0xFF);
    return std::move(*image);
  }
  if (const auto* deep = std::get_if<DeepImage>(&picture)) {
    return converted(*deep, [&](const glm::u16vec4& p) { return height(p.r + p.g + p.b, 0xFFFF); });
  }
  return converted(std::get<FloatImage>(picture).values,
                   [&](const glm::vec4& p) { return height(clipped(p.r) + clipped(p.g) + clipped(p.b), 1); });
}

LinearImage as_radiance(const DecodedPicture& picture) {
  const auto light_in = [](const auto& raster, const auto& convert) {
    LinearImage light(raster.size);
    std::ranges::transform(raster.pixels, light.pixels.begin(), convert);
    return light;
  };
  if (const auto* floats = std::get_if<FloatImage>(&picture)) {
    return light_in(floats->values, [&](const glm::vec4& p) { return light_of(p, floats->to_srgb_primaries); });
  }
  if (const auto* deep = std::get_if<DeepImage>(&picture)) {
    std::vector<float> light(0x10000);
    for (int level = 0; level <= 0xFFFF; ++level) light[level] = static_cast<float>(srgb_to_linear(level / 65535.0));
    return light_in(*deep, [&](const glm::u16vec4& p) { return glm::vec3(light[p.r], light[p.g], light[p.b]); });
  }
  return light_in(std::get<Image>(picture),
                  [](Pixel p) { return glm::vec3(byte_to_linear(p.r), byte_to_linear(p.g), byte_to_linear(p.b)); });
}

bool is_normal_map(const Image& image) {
  const auto normals = std::ranges::count_if(image.pixels, [](Pixel p) {
    const glm::vec3 normal = glm::vec3(p.r, p.g, p.b) / 127.5F - 1.0F;
    return p.b > std::min(p.r, p.g) + 16 && normal.z > 0 && std::abs(glm::length(normal) - 1) < 0.25F;
  });
  // What no face uses is often left black or white.
  const auto unused =
      std::ranges::count_if(image.pixels, [](Pixel p) { return p.r == p.g && p.g == p.b && (p.r == 0 || p.r == 255); });
  return 2 * normals > std::ssize(image.pixels) - unused;
}

Image blank_image(Size size) {
  Image image;
  image.size = size;
  const std::size_t count = image.index(0, size.height);
  image.pixels.reserve(count * 4 / 3 + size.width + size.height);
  platform::take_pages(image.pixels.data(), sizeof(Pixel) * image.pixels.capacity());
  image.pixels.resize(count);
  return image;
}

}  // namespace raydial::image
