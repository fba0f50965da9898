// Picture files of every type.
#include <lcms2.h>
#include <png.h>

#include "image/texture.hpp"
#include "model_fixture.hpp"

namespace raydial {
namespace {

class Pictures : public ModelFixture {
 protected:
  static std::vector<Pixel> pixels(const std::string& bytes) { return image::decode_image(bytes, "a").pixels; }

  /// Two pixels wide and one high.
  static std::string bmp(std::uint32_t bits, std::uint32_t packing, const std::string& palette,
                         const std::string& rows) {
    const auto start = static_cast<std::uint32_t>(54 + palette.size());
    return "BM" + bytes_of<std::uint32_t>({0, 0, start, 40, 2, 1, 1 + (bits << 16U), packing, 0, 0, 0, 0, 0}) +
           palette + rows;
  }
};

TEST_F(Pictures, FollowTheLevelOfWhiteInAPpm) {
  using namespace std::string_literals;
  EXPECT_THAT(pixels("P6 1 1 65535\n\xFF\xFF\x80\x00\x00\xFF"s), ElementsAre(Pixel{1, 128, 255}));
  EXPECT_THAT(pixels("P6 1 1 15\n\x0F\x03\x00"s), ElementsAre(Pixel{0, 51, 255}));
  EXPECT_THROW(pixels("P6 2 1 65535\n123456"), Error);
}

TEST_F(Pictures, ThatAreTextMayHaveAByteOrderMarkButNotBeUtf16) {
  const std::string ppm = "P3\r\n1 1\r\n255\r\n255 0 0\r\n";
  EXPECT_THAT(pixels("\xEF\xBB\xBF" + ppm), ElementsAre(red));
  std::string wide = "\xFF\xFE";
  for (const char letter : ppm) wide += {letter, '\0'};
  EXPECT_THAT([&] { pixels(wide); }, testing::ThrowsMessage<Error>(HasSubstr("UTF-16")));
  EXPECT_THAT([&] { pixels(""); }, testing::ThrowsMessage<Error>(HasSubstr("empty")));
}

TEST_F(Pictures, TakeAFourthByteForAlphaOnlyIfItIs) {
  const std::string rows = bytes_of<Pixel>({{0, 0, 255, 0}, {255, 0, 0, 7}});
  EXPECT_THAT(pixels(bmp(32, 0, "", rows)), ElementsAre(red, blue));
  const auto tga = [&](std::uint16_t alpha_bits) {
    return bytes_of<std::uint16_t>({0, 2, 0, 0, 0, 0, 2, 1, static_cast<std::uint16_t>(32 + 256 * alpha_bits)}) + rows;
  };
  EXPECT_THAT(pixels(tga(0)), ElementsAre(red, blue));
  EXPECT_EQ(pixels(tga(8)).at(1).a, 7);
}

std::string png_written(const std::function<void(png_struct*, png_info*)>& write) {
  std::string bytes;
  png_struct* png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_info* info = png_create_info_struct(png);
  const auto append = [](png_struct* own, png_byte* data, std::size_t length) {
    static_cast<std::string*>(png_get_io_ptr(own))->append(reinterpret_cast<char*>(data), length);
  };
  png_set_write_fn(png, &bytes, append, [](png_struct* /*own*/) {});
  write(png, info);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

TEST_F(Pictures, AreTheSameThroughEveryFilterOfPng) {
  Dice dice(1);
  for (int turn = 0; turn < 300; ++turn) {
    const auto [kind, channels] =
        std::array<std::pair<std::uint8_t, int>, 5>{{{0, 1}, {3, 1}, {4, 2}, {2, 3}, {6, 4}}}[turn % 5];
    const int filters = turn / 5 % 6 < 5 ? PNG_FILTER_NONE << turn / 5 % 6 : PNG_ALL_FILTERS;
    const std::size_t width = 1 + dice.below(14);
    const std::size_t height = 1 + dice.below(14);
    std::array<png_color, 256> palette{};
    for (int i = 0; i < 256; ++i) palette[i] = {static_cast<std::uint8_t>(i), 1, 2};
    std::vector<std::uint8_t> levels;
    std::vector<Pixel> wanted(width * height);
    for (Pixel& pixel : wanted) {
      // Few levels make for ties between the neighbours.
      for (int c = 0; c < channels; ++c) levels.push_back(turn % 7 < 3 ? 51 * dice.below(6) : dice.below(256));
      const std::uint8_t* own = &levels.back() + 1 - channels;
      pixel = channels > 2 ? Pixel{own[2], own[1], own[0]} : kind == 3 ? Pixel{2, 1, *own} : Pixel{*own, *own, *own};
      if (channels % 2 == 0) pixel.a = levels.back();
    }
    const auto write = [&, kind = kind, channels = channels](png_struct* png, png_info* info) {
      png_set_filter(png, 0, filters);
      png_set_IHDR(png, info, width, height, 8, kind, turn % 11 == 0 ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
      if (kind == 3) png_set_PLTE(png, info, palette.data(), palette.size());
      std::vector<png_byte*> rows;
      for (std::size_t y = 0; y < height; ++y) rows.push_back(&levels[y * width * channels]);
      png_set_rows(png, info, rows.data());
      png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    };
    EXPECT_EQ(pixels(png_written(write)), wanted) << turn;
  }
}

TEST_F(Pictures, GiveUpTheColourProfileOfAPng) {
  cmsHPROFILE linear = cmsCreate_sRGBProfile();
  cmsToneCurve* straight = cmsBuildGamma(nullptr, 1);
  for (const auto tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) cmsWriteTag(linear, tag, straight);
  cmsUInt32Number length = 0;
  cmsSaveProfileToMem(linear, nullptr, &length);
  std::vector<png_byte> profile(length);
  cmsSaveProfileToMem(linear, profile.data(), &length);
  cmsFreeToneCurve(straight);
  cmsCloseProfile(linear);
  std::array<png_byte, 3> grey{128, 128, 128};
  const std::string bytes = png_written([&](png_struct* png, png_info* info) {
    png_set_IHDR(png, info, 1, 1, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 0, 0);
    png_set_iCCP(png, info, "linear", 0, profile.data(), length);
    png_write_info(png, info);
    png_write_row(png, grey.data());
    png_write_end(png, info);
  });
  const Image image = image::decode_image(bytes, "a");
  EXPECT_EQ(image::converted_to_srgb(image, bytes).value().at(0, 0), (Pixel{188, 188, 188}));
  EXPECT_FALSE(image::converted_to_srgb(image, bytes.substr(0, 60)));
  EXPECT_FALSE(image::converted_to_srgb(image, image::encode_image(image, image::PictureFormat::png)));
}

TEST_F(Pictures, HaveMipmapsInWhichHolesDoNotBleed) {
  Image image({4, 2});
  image.pixels = {red, green, red, {255, 0, 0, 0}, red, green, red, {255, 0, 0, 0}};
  for (const auto& [use, mixed, edge] : {std::tuple(TextureUse::cutout, Pixel{0, 188, 188}, Pixel{0, 0, 255, 128}),
                                         {TextureUse::color, {0, 188, 188}, {188, 0, 188, 128}},
                                         {TextureUse::data, {0, 128, 128}, {128, 0, 128, 128}}}) {
    const image::Texture texture(image, use);
    EXPECT_EQ(std::tuple(texture.levels, texture.texels().size(), texture.has_alpha),
              std::tuple(3, 11, use == TextureUse::cutout));
    EXPECT_EQ(texture.texels()[8], mixed);
    EXPECT_EQ(texture.texels()[9], edge);
  }
}

TEST_F(Pictures, ComeInEveryDepthOfBmp) {
  const std::string palette = bytes_of<Pixel>({red, green});
  for (const auto& [bits, row] : {std::pair(1, 0x80), {4, 0x10}, {8, 0x0001}}) {
    EXPECT_THAT(pixels(bmp(bits, 0, palette, bytes_of<int>({row}))), ElementsAre(green, red)) << bits;
  }
  EXPECT_THAT(pixels(bmp(16, 0, "", bytes_of<std::uint16_t>({0x03E0, 0x4000}))), ElementsAre(green, Pixel{0, 0, 132}));
  EXPECT_THAT(pixels(bmp(16, 3, bytes_of<int>({0xF800, 0x07E0, 0x1F}), bytes_of<std::uint16_t>({0x07E0, 0x1F}))),
              ElementsAre(green, blue));
  EXPECT_THROW(pixels(bmp(7, 0, palette, "1234")), Error);
}

TEST_F(Pictures, ShowTheFirstFrameOfAGifAndTheFlatPictureOfAPsd) {
  using Bytes = std::vector<std::uint8_t>;
  // Its second colour is transparent. The codes, of three bits, are: clear, 0, 1, end.
  const std::string gif = "GIF89a" + bytes_of(Bytes{2, 0, 1, 0, 0x80, 0, 0, 255, 0, 0, 0, 255, 0}) +
                          bytes_of(Bytes{'!', 0xF9, 4, 1, 0, 0, 1, 0}) +
                          bytes_of(Bytes{',', 0, 0, 0, 0, 2, 0, 1, 0, 0, 2, 2, 0x44, 0x0A, 0, ';'});
  EXPECT_THAT(pixels(gif), ElementsAre(red, Pixel{.a = 0}));
  EXPECT_THROW(pixels(gif.substr(0, gif.size() - 4)), Error);
  const std::string psd = "8BPS" + bytes_of(Bytes{0, 1, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 1, 0, 0, 0, 2, 0, 8, 0, 3}) +
                          std::string(12, '\0');
  EXPECT_THAT(pixels(psd + bytes_of(Bytes{0, 0, 255, 0, 0, 0, 0, 255})), ElementsAre(red, blue));
  EXPECT_THAT(pixels(psd + bytes_of(Bytes{0, 1, 0, 3, 0, 2, 0, 3, 1, 255, 0, 255, 0, 1, 0, 255})),
              ElementsAre(red, blue));
}

TEST_F(Pictures, KeepRadianceInHdrAndExr) {
  using Bytes = std::vector<std::uint8_t>;
  const auto hdr = [](int width, const Bytes& row) {
    return image::decode_radiance(
        fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X {}\n", width) + bytes_of(row), "a");
  };
  EXPECT_THAT(hdr(2, {128, 64, 0, 131, 9, 9, 9, 0}).pixels, ElementsAre(glm::vec3(4, 2, 0), glm::vec3(0)));
  const LinearImage packed = hdr(8, {2, 2, 0, 8, 136, 128, 134, 0, 2, 32, 64, 136, 0, 136, 129});
  EXPECT_EQ(packed.at(0, 0), glm::vec3(1, 0, 0));
  EXPECT_EQ(packed.at(7, 0), glm::vec3(1, 0.5, 0));
  EXPECT_THROW(hdr(8, {2, 2, 0, 8, 137, 128}), Error);
  EXPECT_THROW(hdr(8, {2, 2, 0, 8, 136, 128}), Error);
  save_image(packed, folder / "a.exr");
  const std::string exr = platform::read_bytes(folder / "a.exr");
  EXPECT_EQ(image::decode_radiance(exr, "a"), packed);
  for (std::size_t length = 4; length < exr.size(); length += 13) {
    EXPECT_THROW(image::decode_radiance(exr.substr(0, length), "a"), Error) << length;
  }
  const std::string vast_text = exr.substr(0, 8) + std::string("owner\0string\0\xFF\xFF\xFF\x7F", 17) + exr.substr(8);
  EXPECT_THAT([&] { image::decode_radiance(vast_text, "a"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("header is longer")));
}

TEST_F(Pictures, UnpackTheRunsOfABmp) {
  const std::string palette = bytes_of<Pixel>({red, green});
  EXPECT_THAT(pixels(bmp(8, 1, palette, bytes_of<char>({2, 1, 0, 1}))), ElementsAre(green, green));
  EXPECT_THAT(pixels(bmp(4, 2, palette, bytes_of<char>({2, 0x10, 0, 1}))), ElementsAre(green, red));
}

TEST(PictureFiles, ComeBackAsTheyWereWritten) {
  const TempFolder folder;
  const Image image = Renderer(random_scene(0, false)).render();
  for (const char* name : {"a.BMP", "a.png", "a.jpg"}) {
    save_image(image, folder / name);
    EXPECT_GT(share_alike(load_image(folder / name), image, name[2] == 'j' ? 20 : 0), name[2] == 'j' ? 0.99 : 0.9999);
  }
  EXPECT_THROW(load_image(folder.write("b.bmp", platform::read_bytes(folder / "a.BMP").substr(0, 999))), Error);
  EXPECT_EQ(load_image(folder.write("a.ppm", "P3\n# mine\n1 1\n15\n15 0 3\n")).at(0, 0), (Pixel{.b = 51, .r = 255}));
}

constexpr std::string_view small_xpm = R"(/* XPM */
static char *picture[] = {
/* columns rows colors chars-per-pixel */
"3 2 6 2 ",
"   c #804020", ".. c None", "aa c gray20", "bb c #FFFF00008080", "cc c #0F0", "dd m black c White",
"  ..aa",
"bbccdd"
};
)";

TEST(Xpm, ReadsEveryFormOfColour) {
  EXPECT_THAT(image::decode_image(small_xpm, "a.xpm").pixels,
              ElementsAre(Pixel{0x20, 0x40, 0x80}, Pixel{.a = 0}, Pixel{51, 51, 51}, Pixel{0x80, 0, 255},
                          Pixel{0, 255, 0}, Pixel{255, 255, 255}));
}

TEST(Xpm, KnowsTheNamesOfX11) {
  if (!fs::exists("/usr/share/X11/rgb.txt")) GTEST_SKIP() << "this system has no list of colours";
  EXPECT_THAT(image::decode_image(R"(/* XPM */ "1 1 1 1", "a c Dark Slate Gray", "a")", "a.xpm").pixels,
              ElementsAre(Pixel{79, 79, 47}));
}

TEST(Xpm, IsRefusedWhereverItIsCutShort) {
  for (std::size_t length = 2; length < small_xpm.rfind("dd"); ++length) {
    EXPECT_THROW(image::decode_image(small_xpm.substr(0, length), "a.xpm"), Error) << length;
  }
}

}  // namespace
}  // namespace raydial
