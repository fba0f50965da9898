#include "io/pictures.hpp"

// A private stb: Assimp's Draco exports an old copy, as may an embedding program, and the linker would take those.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <tinyexr.h>

#include <algorithm>
#include <raydial/files.hpp>
#include <sstream>

#include "base/text.hpp"
#include "io/disk.hpp"

namespace raydial {
namespace {

constexpr int jpeg_quality = 95;

void check_size(Size size, const std::string& name) {
  if (size.width < 1 || size.height < 1 || size.width > limits::texture_side || size.height > limits::texture_side) {
    throw Error(fmt::format("the picture is {} by {}; a side must be from 1 to {}", size.width, size.height,
                            limits::texture_side),
                name);
  }
}

[[noreturn]] void cut_short(const std::string& name) {
  throw Error("the picture is cut short: it holds fewer pixels than it claims", name);
}

/// The plain-text PPM that many first ray tracers print. stb reads only the binary kind.
Image decode_plain_ppm(std::string_view bytes, const std::string& name) {
  std::string words;
  for_each_line(bytes.substr(2),
                [&](std::string_view line, int /*number*/) { words.append(line.substr(0, line.find('#'))) += ' '; });
  std::istringstream in(words);
  in.imbue(std::locale::classic());
  Size size;
  int white = 0;
  in >> size.width >> size.height >> white;
  check_size(size, name);
  if (white < 1 || words.size() / 6 < static_cast<std::size_t>(size.width) * size.height) cut_short(name);
  Image image(size);
  for (Pixel& pixel : image.pixels) {
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
      double level = 0;
      if (!(in >> level)) cut_short(name);
      *channel = static_cast<std::uint8_t>(std::lround(std::clamp(level / white, 0.0, 1.0) * 255));
    }
  }
  return image;
}

}  // namespace

PictureFormat picture_format(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".bmp") return PictureFormat::bmp;
  if (extension == ".png") return PictureFormat::png;
  if (extension == ".jpg" || extension == ".jpeg") return PictureFormat::jpeg;
  if (extension == ".exr") return PictureFormat::exr;
  throw UsageError("cannot write a picture of this type", file.string(), 0, "end its name in .bmp, .png, .jpg or .exr");
}

Image decode_image(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("P3")) return decode_plain_ppm(bytes, name);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
  Size size;
  int channels = 0;
  if (stbi_info_from_memory(data, length, &size.width, &size.height, &channels) == 0) {
    throw Error("this is not a picture that can be read", name, 0, "the types are BMP, PNG, JPEG, PPM, TGA and GIF");
  }
  size.height = std::abs(size.height);  // A top-down BMP's is negative.
  check_size(size, name);
  // stb pads what is missing, so a header that claims too much must be caught here. No format packs better than this.
  const std::size_t pixels = static_cast<std::size_t>(size.width) * size.height;
  const std::size_t bmp_bits = bytes.starts_with("BM") && bytes.size() > 28 && data[14] > 12 ? data[28] : 0;
  if (bytes.size() < std::max({pixels / 8192, pixels * bmp_bits / 8, bytes.starts_with("P6") ? 3 * pixels : 0})) {
    cut_short(name);
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba(
      stbi_load_from_memory(data, length, &size.width, &size.height, &channels, 4), stbi_image_free);
  if (!rgba) throw Error(fmt::format("the picture is damaged or cut short ({})", stbi_failure_reason()), name);
  Image image(size);
  const stbi_uc* from = rgba.get();
  for (Pixel& pixel : image.pixels) {
    pixel = {.b = from[2], .g = from[1], .r = from[0], .a = from[3]};
    from += 4;
  }
  return image;
}

Image load_image(const fs::path& file) { return decode_image(read_bytes(file), file.string()); }

void save_image(const Image& image, const fs::path& file) {
  const PictureFormat format = picture_format(file);
  if (format == PictureFormat::exr) throw UsageError("an .exr file takes a LinearImage", file.string());
  std::vector<std::array<std::uint8_t, 3>> rgb(image.pixels.size());
  std::ranges::transform(image.pixels, rgb.begin(), [](Pixel p) { return std::array{p.r, p.g, p.b}; });
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
  };
  const auto [width, height] = image.size;
  int written = 0;
  if (format == PictureFormat::bmp) written = stbi_write_bmp_to_func(append, &bytes, width, height, 3, rgb.data());
  if (format == PictureFormat::png) written = stbi_write_png_to_func(append, &bytes, width, height, 3, rgb.data(), 0);
  if (format == PictureFormat::jpeg) {
    written = stbi_write_jpg_to_func(append, &bytes, width, height, 3, rgb.data(), jpeg_quality);
  }
  if (written == 0) throw Error("cannot encode the picture", file.string());
  write_bytes(file, bytes);
}

void save_image(const LinearImage& image, const fs::path& file) {
  if (picture_format(file) != PictureFormat::exr) {
    throw UsageError("only an .exr file takes a LinearImage", file.string());
  }
  constexpr int channel_count = 3;
  std::array<std::vector<float>, channel_count> planes;
  std::array<unsigned char*, channel_count> starts{};
  std::array<EXRChannelInfo, channel_count> channels{};
  std::array<int, channel_count> types{};
  for (int c = 0; c < channel_count; ++c) {
    planes[c].reserve(image.pixels.size());
    for (const glm::vec3& pixel : image.pixels) planes[c].push_back(pixel[2 - c]);
    starts[c] = reinterpret_cast<unsigned char*>(planes[c].data());
    channels[c].name[0] = "BGR"[c];  // The format wants them in alphabetical order.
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
  exr.width = image.size.width;
  exr.height = image.size.height;
  unsigned char* memory = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&exr, &header, &memory, nullptr);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(memory, std::free);
  if (size == 0) throw Error("cannot encode the picture", file.string());
  write_bytes(file, {reinterpret_cast<const char*>(memory), size});
}

}  // namespace raydial
