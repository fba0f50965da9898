// JPEG, through libjpeg-turbo. Its simpler interface tells only of a file's first flaw, which would hide any worse one.
#include <cstdio>  // Before jpeglib.h, which needs it.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <csetjmp>
#include <cstdlib>
#include <memory>
#include <raydial/error.hpp>

#include "image/codecs/codecs.hpp"
#include "image/orientation.hpp"

namespace raydial::image::codecs {
namespace {

/// One use of the library, in either direction.
template <class State>
class JpegSession {
 public:
  JpegSession() {
    state.err = jpeg_std_error(&errors_);
    state.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = [](j_common_ptr own, int level) {
      if (level < 0 && of(own).loses_pixels(own->err->msg_code)) fail(own);
    };
  }
  JpegSession(const JpegSession&) = delete;
  JpegSession& operator=(const JpegSession&) = delete;
  ~JpegSession() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }

  /// The library leaves `calls` by a jump if it fails, so they must hold nothing that has a destructor.
  void guarded(const auto& calls) {
    if (setjmp(way_out_) != 0) {
      if (state.is_decompressor) damaged(reason_.data());
      throw Error("cannot encode the picture: " + std::string(reason_.data()));
    }
    calls();
  }

  State state{};
  bool needs_its_end = true;  ///< False where the decoder itself notices pixels that are missing.

 private:
  static JpegSession& of(j_common_ptr own) { return *static_cast<JpegSession*>(own->client_data); }

  static void fail(j_common_ptr own) {
    own->err->format_message(own, of(own).reason_.data());
    std::longjmp(of(own).way_out_, 1);
  }

  /// The other warnings are of stray bytes and odd headers, which many cameras write.
  [[nodiscard]] bool loses_pixels(int warning) const {
    return warning == JWRN_HIT_MARKER || warning == JWRN_HUFF_BAD_CODE || warning == JWRN_MUST_RESYNC ||
           (warning == JWRN_JPEG_EOF && needs_its_end);
  }

  jpeg_error_mgr errors_{};
  std::jmp_buf way_out_{};
  std::array<char, JMSG_LENGTH_MAX> reason_{};
};

Orientation jpeg_orientation(const jpeg_decompress_struct& jpeg) {
  for (const jpeg_marker_struct* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (data.starts_with("Exif")) return exif_orientation(data);
  }
  return {};
}

/// Adobe's programs, which make nearly all such files, store the paper that each ink leaves bare.
Pixel color_of_inks(Pixel inks) {
  const auto level = [&](std::uint8_t bare) { return static_cast<std::uint8_t>((bare * inks.a + 127) / 255); };
  return {.b = level(inks.r), .g = level(inks.g), .r = level(inks.b)};
}

}  // namespace

DecodedPicture decode_jpeg(std::string_view bytes, const Decoding& how) {
  constexpr int most_scans = 500;  // A small file of very many would take minutes.
  JpegSession<jpeg_decompress_struct> session;
  jpeg_decompress_struct& jpeg = session.state;
  session.guarded([&] {
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, data_of(bytes), bytes.size());
    if (how.exif == Exif::heeded) jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(&jpeg, TRUE);
  });
  const Orientation orientation = jpeg_orientation(jpeg);
  const bool has_inks = jpeg.out_color_space == JCS_CMYK;
  Image image = blank_image(checked_size(jpeg.image_width, jpeg.image_height, bytes.size()));
  session.guarded([&] {
    if (!has_inks) jpeg.out_color_space = JCS_EXT_BGRA;
    jpeg.buffered_image = jpeg_has_multiple_scans(&jpeg);
    session.needs_its_end = jpeg.buffered_image || jpeg.arith_code;
    jpeg_start_decompress(&jpeg);
    if (jpeg.buffered_image) {
      while (jpeg_consume_input(&jpeg) != JPEG_REACHED_EOI) {
        how.keep_going();
        if (jpeg.input_scan_number > most_scans) damaged("it has too many scans");
      }
      jpeg_start_output(&jpeg, jpeg.input_scan_number);
    }
    for (int y = 0; y < image.size.height; ++y) {
      how.keep_going();
      unsigned char* row = row_of(image, y);
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
  });
  if (has_inks) std::ranges::transform(image.pixels, image.pixels.begin(), color_of_inks);
  return upright(std::move(image), orientation);
}

std::string encode_jpeg(const Image& image) {
  constexpr int quality = 95;
  unsigned char* memory = nullptr;
  unsigned long length = 0;
  JpegSession<jpeg_compress_struct> session;
  jpeg_compress_struct& jpeg = session.state;
  session.guarded([&] {
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &memory, &length);
    jpeg.image_width = image.size.width;
    jpeg.image_height = image.size.height;
    jpeg.input_components = sizeof(Pixel);
    jpeg.in_color_space = JCS_EXT_BGRX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;  // Colours keep their full resolution.
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < image.size.height; ++y) {
      auto* row = const_cast<unsigned char*>(&image.at(0, y).b);  // It is only read.
      jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
  });
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(memory, std::free);
  return {reinterpret_cast<const char*>(memory), length};
}

}  // namespace raydial::image::codecs
