// EXR, through OpenEXR.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <array>
#include <raydial/error.hpp>
#include <set>

#include "base/bytes.hpp"
#include "image/codecs/codecs.hpp"
#include "image/primaries.hpp"

namespace raydial::image::codecs {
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

Size window_size(const Imath::Box2i& window, std::size_t file_length) {
  return checked_size(std::int64_t{1} + window.max.x - window.min.x, std::int64_t{1} + window.max.y - window.min.y,
                      file_length);
}

/// The header is read by itself first, since opening the file takes memory for whatever sizes it claims.
Imf::Header exr_header(std::string_view bytes, Imf::IStream& stream) {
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
  return header;
}

/// What stands before R, G and B in the names of the picture's channels. Blender calls its whole picture "Combined".
std::string exr_layer(const Imf::ChannelList& channels) {
  if (channels.findChannel("R") != nullptr || channels.findChannel("Y") != nullptr) return "";
  std::set<std::string> layers;
  channels.layers(layers);
  std::erase_if(layers, [&](const std::string& layer) { return channels.findChannel(layer + ".R") == nullptr; });
  const auto whole = std::ranges::find_if(layers, [](const std::string& layer) { return layer.ends_with("Combined"); });
  return layers.empty() ? "" : (whole != layers.end() ? *whole : *layers.begin()) + ".";
}

void read_exr_rows(auto& file, const Imath::Box2i& window, const Decoding& how) {
  constexpr int rows_at_once = 256;  // The most that are compressed together.
  for (std::int64_t y = window.min.y; y <= window.max.y; y += rows_at_once) {
    how.keep_going();
    file.readPixels(static_cast<int>(y), static_cast<int>(std::min<std::int64_t>(y + rows_at_once - 1, window.max.y)));
  }
}

/// Returns whether the picture has alpha.
bool read_exr_channels(Imf::IStream& stream, LinearRgbaImage& image, const Decoding& how) {
  Imf::InputFile file(stream);
  const Imath::Box2i window = file.header().dataWindow();
  const Imf::ChannelList& channels = file.header().channels();
  const std::string layer = exr_layer(channels);
  const auto has = [&](const char* name) { return channels.findChannel(layer + name) != nullptr; };
  const bool is_single = channels.begin() != channels.end() && ++channels.begin() == channels.end();
  const bool is_grey = is_single || (has("Y") && !has("R") && !has("X"));
  if (!is_grey && !has("R")) throw Error("the picture has no channels called R, G and B");
  Imf::FrameBuffer planes;
  const auto add = [&](const std::string& name, int c) {
    planes.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.pixels.front()[c], window, sizeof(glm::vec4), 0, 1, 1,
                                         c == 3 ? 1 : 0));
  };
  if (is_grey) add(is_single ? channels.begin().name() : "Y", 0);
  for (int c = is_grey ? 3 : 0; c < 4 && !is_single; ++c) add(layer + exr_channels.at(c), c);
  file.setFrameBuffer(planes);
  read_exr_rows(file, window, how);
  for (glm::vec4& pixel : image.pixels) {
    if (is_grey) pixel = {glm::vec3(pixel.r), is_single ? 1 : pixel.a};
  }
  return !is_single && has("A");
}

/// Luminance with chroma at half the size, which only the library's interface for halves puts together.
bool read_exr_chroma(Imf::IStream& stream, LinearRgbaImage& image, const Decoding& how) {
  Imf::RgbaInputFile file(stream);
  const Imath::Box2i window = file.dataWindow();
  std::vector<Imf::Rgba> halves(image.pixels.size());
  file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, image.size.width);
  read_exr_rows(file, window, how);
  std::ranges::transform(halves, image.pixels.begin(),
                         [](const Imf::Rgba& p) { return glm::vec4(float{p.r}, float{p.g}, float{p.b}, float{p.a}); });
  return (file.channels() & Imf::WRITE_A) != 0;
}

/// The picture is the display window. The stored pixels may cover only a part of it, or reach beyond it.
LinearRgbaImage displayed(const LinearRgbaImage& stored, const Imf::Header& header, Size size, const glm::vec4& empty) {
  const glm::i64vec2 shift(std::int64_t{header.displayWindow().min.x} - header.dataWindow().min.x,
                           std::int64_t{header.displayWindow().min.y} - header.dataWindow().min.y);
  LinearRgbaImage image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const glm::i64vec2 at = glm::i64vec2(x, y) + shift;
      const bool is_stored = at.x >= 0 && at.y >= 0 && at.x < stored.size.width && at.y < stored.size.height;
      image.at(x, y) = is_stored ? stored.at(static_cast<int>(at.x), static_cast<int>(at.y)) : empty;
    }
  }
  return image;
}

Primaries exr_primaries(const Imf::Header& header) {
  if (!Imf::hasChromaticities(header)) return {};
  const Imf::Chromaticities& own = Imf::chromaticities(header);
  return {{own.red.x, own.red.y}, {own.green.x, own.green.y}, {own.blue.x, own.blue.y}, {own.white.x, own.white.y}};
}

FloatImage read_exr(std::string_view bytes, const Decoding& how) {
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  const Imf::Header header = exr_header(bytes, stream);
  LinearRgbaImage image(window_size(header.dataWindow(), bytes.size()));
  const bool has_chroma = header.channels().findChannel("RY") != nullptr;
  const bool has_alpha = (has_chroma ? read_exr_chroma : read_exr_channels)(stream, image, how);
  if (header.displayWindow() != header.dataWindow()) {
    image = displayed(image, header, window_size(header.displayWindow(), bytes.size()), {0, 0, 0, has_alpha ? 0 : 1});
  }
  return {std::move(image), to_srgb_primaries(exr_primaries(header))};
}

struct ExrPlane {
  std::string name;
  const float* values;
  int step;
};

std::string write_exr(Size size, const std::vector<ExrPlane>& planes, const std::map<std::string, std::string>& notes) {
  if (size.width < 1 || size.height < 1) throw Error("cannot encode a picture with no pixels");
  Imf::Header header(size.width, size.height);
  for (const auto& [name, text] : notes) header.insert(name, Imf::StringAttribute(text));
  Imf::FrameBuffer slices;
  for (const ExrPlane& plane : planes) {
    header.channels().insert(plane.name, Imf::Channel(Imf::FLOAT));
    slices.insert(plane.name,
                  Imf::Slice::Make(Imf::FLOAT, plane.values, header.dataWindow(), sizeof(float) * plane.step));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // It is whole only once this is gone.
    file.setFrameBuffer(slices);
    file.writePixels(size.height);
  }
  return stream.str();
}

}  // namespace

DecodedPicture decode_exr(std::string_view bytes, const Decoding& how) {
  try {
    return read_exr(bytes, how);
  } catch (const Iex::BaseExc& error) {
    const std::string_view reason = error.what();
    damaged(reason.substr(0, reason.find('\n')));
  } catch (const std::logic_error& /*a length that makes no sense*/) {
    damaged("bad EXR data");
  }
}

std::string encode_exr(const float* values, Size size, int channel_count) {
  std::vector<ExrPlane> planes;
  for (int c = 0; c < channel_count; ++c) planes.push_back({exr_channels.at(c), values + c, channel_count});
  return write_exr(size, planes, {});
}

std::string encode_layers(const Layers& layers) {
  std::vector<ExrPlane> planes;
  for (const auto& [name, values] : layers.channels) planes.push_back({name, values.data(), 1});
  return write_exr(layers.size, planes, layers.notes);
}

}  // namespace raydial::image::codecs
