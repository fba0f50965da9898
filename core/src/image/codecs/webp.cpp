// WebP, through libwebp.
#include <webp/decode.h>
#include <webp/demux.h>

#include <limits>
#include <memory>

#include "image/codecs/codecs.hpp"
#include "image/orientation.hpp"

namespace raydial::image::codecs {
namespace {

Orientation webp_orientation(std::string_view bytes) {
  const WebPData data{data_of(bytes), bytes.size()};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks(WebPDemux(&data), WebPDemuxDelete);
  WebPChunkIterator exif{};
  if (!chunks || WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &exif) == 0) return {};
  const Orientation found = exif_orientation({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size});
  WebPDemuxReleaseChunkIterator(&exif);
  return found;
}

}  // namespace

DecodedPicture decode_webp(std::string_view bytes, const Decoding& how) {
  constexpr std::size_t any_length = std::numeric_limits<std::size_t>::max();  // A plain picture takes a few bytes.
  WebPBitstreamFeatures header{};
  if (WebPGetFeatures(data_of(bytes), bytes.size(), &header) != VP8_STATUS_OK) damaged("bad WebP header");
  Image image = blank_image(checked_size(header.width, header.height, any_length));
  if (WebPDecodeBGRAInto(data_of(bytes), bytes.size(), row_of(image, 0), sizeof(Pixel) * image.pixels.size(),
                         static_cast<int>(sizeof(Pixel)) * header.width) == nullptr) {
    damaged(header.has_animation != 0 ? "it is an animation" : "bad WebP data");
  }
  return upright(std::move(image), how.exif == Exif::heeded ? webp_orientation(bytes) : Orientation());
}

}  // namespace raydial::image::codecs
