#include <webp/decode.h>

#include <limits>

#include "image/codecs.hpp"

namespace raydial::codecs {

Texture decode_webp(std::string_view bytes) {
  constexpr std::size_t any_length = std::numeric_limits<std::size_t>::max();  // A plain picture takes a few bytes.
  WebPBitstreamFeatures header{};
  if (WebPGetFeatures(data_of(bytes), bytes.size(), &header) != VP8_STATUS_OK) damaged("bad WebP header");
  Texture texture = blank_texture(checked_size(header.width, header.height, any_length));
  if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), data_of(texture), sizeof(Pixel) * texture.texels.size(),
                         static_cast<int>(sizeof(Pixel)) * header.width) == nullptr) {
    damaged(header.has_animation != 0 ? "it is an animation" : "bad WebP data");
  }
  return texture;
}

}  // namespace raydial::codecs
