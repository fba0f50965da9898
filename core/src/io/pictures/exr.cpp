#include <tinyexr.h>

#include <raydial/error.hpp>

#include "io/pictures/codecs.hpp"

namespace raydial::codecs {
namespace {

void check(int result, const char*& message) {
  if (result == TINYEXR_SUCCESS) return;
  const std::string reason = message != nullptr ? message : "bad EXR data";
  FreeEXRErrorMessage(message);
  if (reason.find("ompression") != std::string::npos) {
    throw Error("the picture's compression cannot be read", {}, 0, "save it with ZIP or PIZ compression");
  }
  damaged(reason.substr(0, reason.find('\n')));
}

Size size_of(std::string_view bytes) {
  const char* message = nullptr;
  EXRVersion version{};
  EXRHeader header;
  InitEXRHeader(&header);
  const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> owner(&header, FreeEXRHeader);
  check(ParseEXRVersionFromMemory(&version, data_of(bytes), bytes.size()), message);
  check(ParseEXRHeaderFromMemory(&header, &version, data_of(bytes), bytes.size(), &message), message);
  const EXRBox2i& window = header.data_window;
  return checked_size(std::int64_t{1} + window.max_x - window.min_x, std::int64_t{1} + window.max_y - window.min_y,
                      bytes.size());
}

}  // namespace

LinearImage decode_exr(std::string_view bytes) {
  Size size = size_of(bytes);
  const char* message = nullptr;
  float* rgba = nullptr;
  check(LoadEXRFromMemory(&rgba, &size.width, &size.height, data_of(bytes), bytes.size(), &message), message);
  const std::unique_ptr<float, decltype(&std::free)> owner(rgba, std::free);
  LinearImage image(size);
  for (glm::vec3& pixel : image.pixels) {
    pixel = {rgba[0], rgba[1], rgba[2]};
    rgba += 4;
  }
  return image;
}

std::string encode_exr(const float* values, Size size, int channel_count) {
  constexpr int most_channels = 4;
  std::array<std::vector<float>, most_channels> planes;
  std::array<unsigned char*, most_channels> starts{};
  std::array<EXRChannelInfo, most_channels> channels{};
  std::array<int, most_channels> types{};
  for (int c = 0; c < channel_count; ++c) {
    const int source = channel_count - 1 - c;  // The format wants them in alphabetical order.
    planes[c].resize(static_cast<std::size_t>(size.width) * size.height);
    for (std::size_t i = 0; i < planes[c].size(); ++i) planes[c][i] = values[i * channel_count + source];
    starts[c] = reinterpret_cast<unsigned char*>(planes[c].data());
    channels[c].name[0] = "RGBA"[source];
    types[c] = TINYEXR_PIXELTYPE_FLOAT;
  }
  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = channel_count;
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage exr;
  InitEXRImage(&exr);
  exr.num_channels = channel_count;
  exr.images = starts.data();
  exr.width = size.width;
  exr.height = size.height;
  unsigned char* memory = nullptr;
  const std::size_t length = SaveEXRImageToMemory(&exr, &header, &memory, nullptr);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(memory, std::free);
  if (length == 0) throw Error("cannot encode the picture");
  return {reinterpret_cast<const char*>(memory), length};
}

}  // namespace raydial::codecs
