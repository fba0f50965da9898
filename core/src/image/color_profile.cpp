#include <lcms2.h>

#include <memory>

#include "image/codecs/codecs.hpp"

namespace raydial::image {

std::optional<Image> converted_to_srgb(const Image& image, std::string_view bytes) {
  using Handle = std::unique_ptr<void, void (*)(void*)>;
  const auto close = [](void* profile) { cmsCloseProfile(profile); };
  const std::string profile = bytes.starts_with("\x89PNG") ? codecs::png_color_profile(bytes) : "";
  const Handle own(cmsOpenProfileFromMem(profile.data(), static_cast<cmsUInt32Number>(profile.size())), close);
  if (!own) return std::nullopt;
  const Handle srgb(cmsCreate_sRGBProfile(), close);
  const Handle transform(
      cmsCreateTransform(own.get(), TYPE_BGRA_8, srgb.get(), TYPE_BGRA_8, INTENT_RELATIVE_COLORIMETRIC, 0),
      cmsDeleteTransform);
  if (!transform) return std::nullopt;
  Image converted = image;
  cmsDoTransform(transform.get(), image.pixels.data(), converted.pixels.data(),
                 static_cast<cmsUInt32Number>(image.pixels.size()));
  return converted == image ? std::nullopt : std::optional(std::move(converted));
}

}  // namespace raydial::image
