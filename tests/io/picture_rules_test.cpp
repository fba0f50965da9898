// What the picture formats' own rules say of orientation, depth, alpha and colour.
#include <tiffio.h>

#include <glm/gtc/packing.hpp>
#include <limits>

#include "image/texture.hpp"
#include "model_fixture.hpp"

namespace raydial {
namespace {

using namespace std::string_literals;

class PictureRules : public ModelFixture {
 protected:
  static std::vector<Pixel> pixels(const std::string& bytes) { return image::decode_image(bytes, "a").pixels; }
  static std::vector<glm::vec3> light(const std::string& bytes) { return image::decode_radiance(bytes, "a").pixels; }
  static auto refusal(const std::string& words) { return testing::ThrowsMessage<Error>(HasSubstr(words)); }

  static double height(const std::string& bytes) {
    const Pixel texel = image::as_heights(image::decode_picture(bytes, "a")).pixels.at(0);
    return (texel.r * 0x10000 + texel.g * 0x100 + texel.b) / double{0xFFFFFF};
  }

  /// A picture that is stored as rows of 1 2 3 and 4 5 6, as each of the eight numbered orientations shows it.
  static constexpr std::array<std::string_view, 8> upright_digits{"123/456/",  "321/654/",  "654/321/",  "456/123/",
                                                                  "14/25/36/", "41/52/63/", "63/52/41/", "36/25/14/"};

  static std::string digits(const auto& image, const auto& digit_of, int step = 1) {
    std::string text;
    for (int y = step / 2; y < image.size.height; y += step, text += '/') {
      for (int x = step / 2; x < image.size.width; x += step) text += static_cast<char>('0' + digit_of(image.at(x, y)));
    }
    return text;
  }

  static std::string exif(char orientation) {
    return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + "\0\0\0\0\0\0"s;
  }

  /// One uncompressed row of floats, which starts at x = 0. The display window runs from `left` to `right`.
  static std::string exr(const std::map<std::string, std::vector<float>>& channels, const std::string& more = "",
                         int left = 0, std::optional<int> right = {}) {
    const int last = static_cast<int>(channels.begin()->second.size()) - 1;
    std::string list;
    std::string row;
    for (const auto& [name, values] : channels) {
      list += name + '\0' + bytes_of<int>({2, 0, 1, 1});
      row += bytes_of(values);
    }
    const std::string header = "v/1\x01\x02\0\0\0"s + attribute("channels", "chlist", list + '\0') +
                               attribute("compression", "compression", "\0"s) +
                               attribute("dataWindow", "box2i", bytes_of<int>({0, 0, last, 0})) +
                               attribute("displayWindow", "box2i", bytes_of<int>({left, 0, right.value_or(last), 0})) +
                               more + '\0';
    return header + bytes_of<std::uint64_t>({header.size() + 8}) + bytes_of<int>({0, static_cast<int>(row.size())}) +
           row;
  }

  static std::string attribute(const std::string& name, const std::string& type, const std::string& value) {
    return name + '\0' + type + '\0' + bytes_of<int>({static_cast<int>(value.size())}) + value;
  }

  /// `planes` has one entry unless each sample has a plane of its own.
  template <class Sample>
  std::string tiff(Size size, std::vector<std::vector<Sample>> planes, std::vector<std::uint16_t> extras = {},
                   const std::map<int, int>& tags = {}) {
    const int samples = static_cast<int>(planes.size() * planes[0].size()) / (size.width * size.height);
    TIFF* file = TIFFOpen((folder / "a.tif").c_str(), "wb");
    std::map<int, int> all = tags;
    all.insert({{TIFFTAG_IMAGEWIDTH, size.width},
                {TIFFTAG_IMAGELENGTH, size.height},
                {TIFFTAG_SAMPLESPERPIXEL, samples},
                {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Sample)},
                {TIFFTAG_SAMPLEFORMAT, std::is_floating_point_v<Sample> ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
                {TIFFTAG_PLANARCONFIG, planes.size() > 1 ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
                {TIFFTAG_PHOTOMETRIC, samples - extras.size() > 1 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK}});
    for (const auto& [tag, value] : all) TIFFSetField(file, tag, value);
    if (!extras.empty()) TIFFSetField(file, TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data());
    for (std::size_t i = 0; i < planes.size(); ++i) {
      TIFFWriteEncodedStrip(file, i, planes[i].data(), static_cast<tmsize_t>(sizeof(Sample) * planes[i].size()));
    }
    TIFFClose(file);
    return platform::read_bytes(folder / "a.tif");
  }

  static std::string noisy_jpeg() {
    Dice dice(1);
    Image image({64, 64});
    for (Pixel& pixel : image.pixels) pixel.g = static_cast<std::uint8_t>(dice.below(256));
    return image::encode_image(image, image::PictureFormat::jpeg);
  }

  static std::string turned_jpeg(char orientation) {
    Image image({24, 16});
    for (int i = 0; i < 24 * 16; ++i) {
      const auto level = static_cast<std::uint8_t>(40 * (1 + i % 24 / 8 + i / 24 / 8 * 3));
      image.pixels[i] = {level, level, level};
    }
    const std::string block = "Exif\0\0"s + exif(orientation);
    return image::encode_image(image, image::PictureFormat::jpeg)
        .insert(2, "\xFF\xE1\0"s + static_cast<char>(2 + block.size()) + block);
  }

  static int jpeg_digit(Pixel pixel) { return (pixel.g + 20) / 40; }
};

TEST_F(PictureRules, EveryOrientationComesUpright) {
  const std::array hdr_sizes{"-Y 2 +X 3", "-Y 2 -X 3", "+Y 2 -X 3", "+Y 2 +X 3",
                             "+X 2 -Y 3", "-X 2 -Y 3", "-X 2 +Y 3", "+X 2 +Y 3"};
  std::string rgbe;
  for (char digit = 1; digit <= 6; ++digit) rgbe += {0, digit, 0, '\x88'};
  for (char number = 1; number <= 8; ++number) {
    const std::string_view wanted = upright_digits.at(number - 1);
    EXPECT_EQ(digits(image::decode_image(turned_jpeg(number), "a"), jpeg_digit, 8), wanted);
    const std::string stored = tiff<std::uint8_t>({3, 2}, {{1, 2, 3, 4, 5, 6}}, {}, {{TIFFTAG_ORIENTATION, number}});
    EXPECT_EQ(digits(image::decode_image(stored, "a"), [](Pixel p) { return p.g; }), wanted);
    const LinearImage sky = image::decode_radiance("#?RADIANCE\n\n"s + hdr_sizes.at(number - 1) + '\n' + rgbe, "a");
    EXPECT_EQ(digits(sky, [](const glm::vec3& p) { return static_cast<int>(p.g); }), wanted);
  }
}

TEST_F(PictureRules, ExifCountsInAPngAndATgaMayStartInAnyCorner) {
  constexpr std::size_t after_header = 33;
  const std::string chunk = "\0\0\0"s + static_cast<char>(exif(2).size()) + "eXIf" + exif(2) + "crc.";
  EXPECT_THAT(pixels(png_row({red, blue}).insert(after_header, chunk)), ElementsAre(blue, red));
  for (const auto& [corner, number] : {std::pair(32, 1), {48, 2}, {16, 3}, {0, 4}}) {
    const std::string tga = bytes_of<std::uint16_t>({0, 3, 0, 0, 0, 0, 3, 2}) + '\x08' + static_cast<char>(corner);
    EXPECT_EQ(digits(image::decode_image(tga + "\1\2\3\4\5\6", "a"), [](Pixel p) { return p.g; }),
              upright_digits.at(number - 1));
  }
}

TEST_F(PictureRules, AScenesPhotoIsTurnedButAModelsMapIsNot) {
  folder.write("a.jpg", turned_jpeg(6));
  folder.write("a.mtl", "newmtl m\nmap_Kd a.jpg\n");
  const auto size = [&] { return loaded.scene.assets->textures.begin()->second->size; };
  open("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  EXPECT_EQ(size(), (Size{24, 16}));
  loaded = folder.load("a.toml", "version = 1\nmaterials.default.texture = \"a.jpg\"\n");
  EXPECT_EQ(size(), (Size{16, 24}));
}

TEST_F(PictureRules, StrayBytesInAJpegAreHarmlessAndHideNothing) {
  const std::string whole = noisy_jpeg();
  const std::string strayed = with(whole, "\xFF\xDB", "\1\2\xFF\xDB");
  EXPECT_EQ(pixels(strayed), pixels(whole));
  EXPECT_EQ(pixels(whole.substr(0, whole.size() - 2)), pixels(whole)) << "only its end mark is missing";
  EXPECT_THAT([&] { pixels(strayed.substr(0, strayed.size() / 2)); }, refusal("cut short"));
  EXPECT_THAT([&] { pixels(strayed.substr(0, strayed.size() / 2) + "\xFF\xD9"); }, refusal("cut short"));
  EXPECT_THAT([&] { pixels(with(strayed, "\xFF\xDB\0C\0"s, "\xFF\xDB\0C\3"s)); }, refusal("damaged"));
}

TEST_F(PictureRules, TheRowsOfABmpStartAtItsOffsetAfterAnyHeader) {
  for (const std::uint32_t header : {40, 52, 56, 108, 124}) {
    for (const std::uint32_t gap : {0, 68, 2000}) {
      const std::uint32_t start = 14 + std::max(header, 52U) + gap;
      std::string bmp = "BM" + bytes_of<std::uint32_t>({0, 0, start, header, 1, 1, 1 + (32 << 16), 3, 0, 0, 0, 0, 0,
                                                        0xFF, 0xFF00, 0xFF0000});
      bmp.resize(start);
      EXPECT_THAT(pixels(bmp + "\1\2\3\4"), ElementsAre(Pixel{3, 2, 1})) << header << " " << gap;
    }
  }
  const std::string oldest = "BM" + bytes_of<int>({0, 0, 36, 12, 0x10001, 0x10001}) + "\0\0\0\1\2\3gap.\x80\0\0\0"s;
  EXPECT_THAT(pixels(oldest), ElementsAre(Pixel{1, 2, 3}));
}

TEST_F(PictureRules, AnHdrIsDividedByItsExposures) {
  const auto with_header = [](const std::string& lines) {
    return light("#?RGBE\n" + lines + "\n-Y 1 +X 1\n\x80\x80\x80\x84");
  };
  EXPECT_THAT(with_header("EXPOSURE=2\nEXPOSURE=  2.0e0 \r\nCOLORCORR=1 2 4\n"), ElementsAre(glm::vec3(2, 1, 0.5)));
  EXPECT_THAT(with_header("EXPOSURE=0\nPRIMARIES=0 0 0 0 0 0 0 0\n# EXPOSURE=4\n"), ElementsAre(glm::vec3(8)));
  EXPECT_THAT([&] { with_header("FORMAT=32-bit_rle_xyze\n"); }, refusal("cannot be read"));
  EXPECT_EQ(light("#?RGBE\n\n-Y 1 +X 3\n\x80\x80\x80\x84\1\1\1\2"), std::vector(3, glm::vec3(8)));
}

TEST_F(PictureRules, AnExrShowsItsDisplayWindow) {
  EXPECT_THAT(light(exr({{"Y", {1, 2, 3}}}, "", 1, 3)), ElementsAre(glm::vec3(2), glm::vec3(3), glm::vec3(0)));
  EXPECT_THAT(pixels(exr({{"R", {1}}, {"A", {1}}}, "", -1, 0)), ElementsAre(Pixel{.a = 0}, red));
}

TEST_F(PictureRules, TheChromaticitiesOfAnExrCountForLightButNotForData) {
  const std::string acescg = attribute("chromaticities", "chromaticities",
                                       bytes_of<float>({0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767}));
  const std::string file = exr({{"R", {0.6131, 0.2}}, {"G", {0.0702, 0.2}}, {"B", {0.0206, 0.2}}}, acescg);
  EXPECT_THAT(Color(light(file).at(0)), near({1, 0, 0}));
  EXPECT_THAT(Color(light(file).at(1)), near(Color(0.2)));
  EXPECT_THAT(image::as_data(image::decode_picture(file, "a")).pixels,
              ElementsAre(Pixel{5, 18, 156}, Pixel{51, 51, 51}));
}

TEST_F(PictureRules, AnExrHasPremultipliedAlphaAndMayHaveLayers) {
  EXPECT_THAT(pixels(exr({{"R", {0.2}}, {"G", {0}}, {"B", {0}}, {"A", {0.2}}})), ElementsAre(Pixel{0, 0, 255, 51}));
  EXPECT_THAT(pixels(exr({{"Y", {0.2}}, {"A", {0.2}}})), ElementsAre(Pixel{255, 255, 255, 51}));
  EXPECT_THAT(pixels(exr({{"View.AO.R", {0}}, {"View.Combined.R", {1}}, {"View.Combined.G", {0}}})), ElementsAre(red));
}

TEST_F(PictureRules, LightThatIsNoNumberIsDarkAndEndlessLightIsTheLargestHalf) {
  constexpr float endless = std::numeric_limits<float>::infinity();
  EXPECT_THAT(light(exr({{"Y", {endless, -endless, std::nanf(""), -1, 1e6}}})),
              ElementsAre(glm::vec3(65504), glm::vec3(0), glm::vec3(0), glm::vec3(0), glm::vec3(1e6)));
}

TEST_F(PictureRules, AnExtraChannelOfATiffIsAlphaOnlyIfItSaysSo) {
  using Byte = std::uint8_t;
  EXPECT_THAT(pixels(tiff<Byte>({1, 1}, {{255, 0, 0, 64}}, {EXTRASAMPLE_UNSPECIFIED})), ElementsAre(red));
  EXPECT_THAT(pixels(tiff<Byte>({1, 1}, {{201, 0, 0, 9, 3}}, {EXTRASAMPLE_UNSPECIFIED, EXTRASAMPLE_UNASSALPHA})),
              ElementsAre(Pixel{0, 0, 201, 3}));
  EXPECT_THAT(pixels(tiff<Byte>({1, 1}, {{51}, {0}, {0}, {51}}, {EXTRASAMPLE_ASSOCALPHA})),
              ElementsAre(Pixel{0, 0, 255, 51}));
  EXPECT_THAT(pixels(tiff<std::uint16_t>({1, 1}, {{0xFFFF, 0x3333}}, {EXTRASAMPLE_UNASSALPHA})),
              ElementsAre(Pixel{255, 255, 255, 51}));
  EXPECT_THAT(pixels(tiff<Byte>({1, 1}, {{55}}, {}, {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}})),
              ElementsAre(Pixel{200, 200, 200}));
}

TEST_F(PictureRules, TheFloatsOfATiffAreLight) {
  EXPECT_THAT(light(tiff<float>({1, 1}, {{0.5, 2, 300}})), ElementsAre(glm::vec3(0.5, 2, 300)));
  EXPECT_THAT(light(tiff<double>({1, 1}, {{4}})), ElementsAre(glm::vec3(4)));
  EXPECT_THAT(
      light(tiff<std::uint16_t>({1, 1}, {{glm::packHalf1x16(3)}}, {}, {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}})),
      ElementsAre(glm::vec3(3)));
  EXPECT_THAT(pixels(tiff<float>({1, 1}, {{1, 0, 0, 0.2}}, {EXTRASAMPLE_UNASSALPHA})),
              ElementsAre(Pixel{0, 0, 255, 51}));
}

TEST_F(PictureRules, AFourthChannelOfAPsdIsAlphaOnlyIfItsLayersSaySo) {
  const std::string header = "8BPS\0\1\0\0\0\0\0\0\0\4\0\0\0\1\0\0\0\1\0\x08\0\3"s + std::string(8, '\0');
  const std::string planes = "\0\0\xFF\xCC\xCC\x33"s;
  EXPECT_THAT(pixels(header + "\0\0\0\0"s + planes), ElementsAre(Pixel{204, 204, 255}));
  EXPECT_THAT(pixels(header + "\0\0\0\6\0\0\0\2\xFF\xFF\0\0\xFF\0\0\x33"s), ElementsAre(Pixel{0, 0, 255, 51}))
      << "it was not laid over white";
  EXPECT_THAT(pixels(header + "\0\0\0\6\0\0\0\2\xFF\xFF"s + planes), ElementsAre(Pixel{0, 0, 255, 51}));
}

TEST_F(PictureRules, HeightsKeepTheDepthOfTheirFile) {
  constexpr double wanted = 0x1234 / 65535.0;
  // One grey pixel, in a block that is not compressed.
  const std::string png = "\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\0\1\0\0\0\1\x10\0\0\0\0crc.\0\0\0\x0EIDAT"s +
                          "\x78\1\1\3\0\xFC\xFF\0\x12\x34\0\x5B\0\x47"s + "crc.\0\0\0\0IENDcrc."s;
  for (const std::string& file : {png, "P5 1 1 65535\n\x12\x34"s, tiff<std::uint16_t>({1, 1}, {{0x1234}}),
                                  tiff<double>({1, 1}, {{wanted}}), exr({{"Y", {wanted}}})}) {
    EXPECT_NEAR(height(file), wanted, 1e-7) << file.substr(0, 4);
  }
}

TEST_F(PictureRules, TheTableOfCodecsNamesWhatIsReadAndWritten) {
  EXPECT_THAT(image::writable_picture_extensions(),
              testing::UnorderedElementsAre(".png", ".jpg", ".jpeg", ".bmp", ".ppm", ".exr"));
  EXPECT_THAT(image::readable_picture_extensions(), testing::IsSupersetOf(image::writable_picture_extensions()));
  const std::string manual = platform::read_bytes(asset("../docs/reference/formats.md"));
  for (const image::PictureCodec& codec : image::picture_codecs()) {
    EXPECT_THAT(manual, HasSubstr(fmt::format("\n| {} |", codec.name)));
    EXPECT_THAT([&] { pixels("no picture, though long enough"); },
                testing::Throws<Error>(testing::ResultOf([](const Error& e) { return e.diagnostics()[0].hint; },
                                                         HasSubstr(std::string(codec.name)))));
  }
}

}  // namespace
}  // namespace raydial
