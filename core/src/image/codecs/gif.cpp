// The first frame of a GIF, through giflib.
#include <gif_lib.h>

#include <array>
#include <memory>

#include "image/codecs/codecs.hpp"

namespace raydial::image::codecs {
namespace {

void check_gif(bool holds, int error) {
  if (!holds) damaged(GifErrorString(error) != nullptr ? GifErrorString(error) : "bad GIF data");
}

/// Reads up to the first frame's pixels, and returns which of its colours is transparent.
int find_first_frame(GifFileType& gif) {
  const auto check = [&](int result) { check_gif(result == GIF_OK, gif.Error); };
  GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
  while (true) {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    check(DGifGetRecordType(&gif, &record));
    if (record == IMAGE_DESC_RECORD_TYPE) break;
    if (record != EXTENSION_RECORD_TYPE) damaged("it has no frame");
    int code = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(&gif, &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control);
    while (block != nullptr) check(DGifGetExtensionNext(&gif, &block));
  }
  check(DGifGetImageDesc(&gif));
  return control.TransparentColor;
}

}  // namespace

DecodedPicture decode_gif(std::string_view bytes, const Decoding& how) {
  std::string_view rest = bytes;
  const auto read = [](GifFileType* file, GifByteType* to, int length) {
    std::string_view& from = *static_cast<std::string_view*>(file->UserData);
    const std::size_t got = from.copy(reinterpret_cast<char*>(to), length);
    from.remove_prefix(got);
    return static_cast<int>(got);
  };
  int error = 0;
  const std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(
      DGifOpen(&rest, read, &error), [](GifFileType* file) { DGifCloseFile(file, nullptr); });
  check_gif(gif != nullptr, error);
  const int transparent = find_first_frame(*gif);
  const GifImageDesc& frame = gif->Image;
  const ColorMapObject* colors = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
  if (colors == nullptr) damaged("it has no colours");
  Image image = blank_image(checked_size(std::max(gif->SWidth, frame.Left + frame.Width),
                                         std::max(gif->SHeight, frame.Top + frame.Height), bytes.size()));
  std::ranges::fill(image.pixels, Pixel{.a = 0});
  std::vector<GifPixelType> row(frame.Width);
  using Passes = std::vector<std::array<int, 2>>;  // The first row of each, and its step.
  for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes(1, {0, 1})) {
    for (int y = first; y < frame.Height && frame.Width > 0; y += step) {
      how.keep_going();
      const int result = DGifGetLine(gif.get(), row.data(), frame.Width);
      check_gif(result == GIF_OK, gif->Error);
      for (int x = 0; x < frame.Width; ++x) {
        if (row[x] == transparent || row[x] >= colors->ColorCount) continue;
        const GifColorType& color = colors->Colors[row[x]];
        image.at(frame.Left + x, frame.Top + y) = {color.Blue, color.Green, color.Red};
      }
    }
  }
  return image;
}

}  // namespace raydial::image::codecs
