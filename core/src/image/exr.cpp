// EXR, through OpenEXR.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <raydial/error.hpp>

#include "base/bytes.hpp"
#include "image/codecs.hpp"

namespace raydial::codecs {
namespace {

constexpr std::array exr_channels{"R", "G", "B", "A"};
constexpr std::size_t exr_version_at = 4;
constexpr std::size_t exr_header_at = 8;

/// Each attribute has a name, a type, a length and a value. OpenEXR would take memory for any length that one claims.
void check_exr_attributes(std::string_view bytes) {
  for (std::size_t at = exr_header_at; at < bytes.size() && bytes[at] != '\0';) {
    for (int word = 0; word < 2; ++word) at = std::min(bytes.find('\0', at), bytes.size()) + 1;
    at += sizeof(std::uint32_t) + value_at<std::uint32_t>(bytes, at);
    if (at > bytes.size()) damaged("its header is longer than the file");
  }
}

/// The header is read by itself first, since opening the file takes memory for whatever sizes it claims.
Size exr_size(std::string_view bytes, Imf::IStream& stream) {
  int version = value_at<int>(bytes, exr_version_at);
  if (Imf::isMultiPart(version) || Imf::isNonImage(version)) {
    throw Error("deep and multi-part EXR pictures cannot be read");
  }
  check_exr_attributes(bytes);
  Imf::Header header;
  stream.seekg(exr_header_at);
  header.readFrom(stream, version);
  stream.seekg(0);
  if (header.hasTileDescription()) {
    checked_size(header.tileDescription().xSize, header.tileDescription().ySize, bytes.size());
  }
  const Imath::Box2i window = header.dataWindow();
  return checked_size(std::int64_t{1} + window.max.x - window.min.x, std::int64_t{1} + window.max.y - window.min.y,
                      bytes.size());
}

LinearImage read_exr(std::string_view bytes) {
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  const Size size = exr_size(bytes, stream);
  Imf::InputFile file(stream);
  const Imath::Box2i window = file.header().dataWindow();
  const Imf::ChannelList& channels = file.header().channels();
  const bool is_grey = channels.begin() != channels.end() && ++channels.begin() == channels.end();
  LinearImage image(size);
  Imf::FrameBuffer planes;
  for (int c = 0; c < (is_grey ? 1 : 3); ++c) {
    const char* name = is_grey ? channels.begin().name() : exr_channels.at(c);
    if (channels.findChannel(name) == nullptr) throw Error("the picture has no channels called R, G and B");
    planes.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.pixels.front()[c], window, sizeof(glm::vec3)));
  }
  file.setFrameBuffer(planes);
  file.readPixels(window.min.y, window.max.y);
  if (is_grey) std::ranges::for_each(image.pixels, [](glm::vec3& pixel) { pixel = glm::vec3(pixel.r); });
  return image;
}

}  // namespace

LinearImage decode_exr(std::string_view bytes) {
  try {
    return read_exr(bytes);
  } catch (const Iex::BaseExc& error) {
    const std::string_view reason = error.what();
    damaged(reason.substr(0, reason.find('\n')));
  } catch (const std::logic_error& /*a length that makes no sense*/) {
    damaged("bad EXR data");
  }
}

std::string encode_exr(const float* values, Size size, int channel_count) {
  if (size.width < 1 || size.height < 1) throw Error("cannot encode a picture with no pixels");
  Imf::Header header(size.width, size.height);
  Imf::FrameBuffer planes;
  for (int c = 0; c < channel_count; ++c) {
    header.channels().insert(exr_channels.at(c), Imf::Channel(Imf::FLOAT));
    planes.insert(exr_channels.at(c),
                  Imf::Slice::Make(Imf::FLOAT, values + c, header.dataWindow(), sizeof(float) * channel_count));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // It is whole only once this is gone.
    file.setFrameBuffer(planes);
    file.writePixels(size.height);
  }
  return stream.str();
}

}  // namespace raydial::codecs
