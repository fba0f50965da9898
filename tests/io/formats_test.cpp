// OBJ, STL, PLY and 3MF, with the traits that real exporters give them.
#include <lcms2.h>
#include <minizip/zip.h>
#include <png.h>

#include "model_fixture.hpp"
#include "scene/mesh_tools.hpp"
#include "scene/texture.hpp"

namespace raydial {
namespace {

const std::string three_points = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
constexpr double half_level = 0.2159;  // The light of sRGB's level 128.

class Obj : public ModelFixture {
 protected:
  const Material& read(const std::string& statements, const std::string& use = "m") {
    folder.write("a.mtl", statements.starts_with("newmtl") ? statements : "newmtl m\n" + statements);
    open("a.obj", "mtllib a.mtl\n" + three_points + "vt 0 0\nusemtl " + use + "\nf 1/1 2/1 3/1\n");
    return material();
  }
};

TEST_F(Obj, FindsNamesHoweverTheyAreWritten) {
  const fs::path texture = folder.write("old wood.png", png_row({red}));
  for (const char* use : {"Old Oak", "\"Old Oak\"", "old oak", "Old Oak # the legs"}) {
    EXPECT_EQ(read("newmtl Old\nKd 0 0 1\nnewmtl \"Old Oak\"\n\tmap_kd \"Old Wood.PNG\"\r\n", use).texture, texture)
        << use;
    EXPECT_THAT(warnings(), IsEmpty());
  }
  read("Kd 1 0 0", "gone");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("cannot find the material 'gone'")));
  open("a.obj", "mtllib a.mtl\nmtllib second.mtl\nusemtl m\n" + three_points + "f 1 2 3\n");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("second.mtl")));
  EXPECT_EQ(loaded.warnings.at(0).line, 2);
}

TEST_F(Obj, TakesColoursAndOptionsWithFewNumbers) {
  folder.write("1.png", png_row({red}));
  EXPECT_EQ(read("Kd 0.5").color, Color(0.5));
  EXPECT_EQ(read("Kd 0,5 0,25 1,0").color, Color(0.5, 0.25, 1));
  EXPECT_EQ(read("Ns 5").color, Color(0.8));
  EXPECT_EQ(read("map_Kd 1.png").color, Color(1));
  EXPECT_EQ(mapping_of(read("map_Kd -s 2 -o 0.5 0.25 -clamp on 1.png"), "texture"),
            (Mapping{.offset = {0.5, 0.25}, .scale = {2, 1}, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}));
  read("Kd spectral red.rfl\nmap_Ks 1.png");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("spectral"), HasSubstr("map_Ks")));
}

TEST_F(Obj, FollowsTheModelOfIllumination) {
  const std::string shiny = "Kd 0 0 0\nKs 1 1 1\nNs 50\nNi 1.4\nillum ";
  EXPECT_EQ(read(shiny + "0").specular, 0);
  EXPECT_EQ(read(shiny + "1").specular, 0);
  EXPECT_GT(read(shiny + "2").specular, 0);
  EXPECT_EQ(material().reflection, 0);
  EXPECT_EQ(read(shiny + "5").reflection, 1);
  EXPECT_EQ(read(shiny + "7").transmission, 1);
  EXPECT_EQ(std::tuple(material().ior, material().color), std::tuple(1.4, Color(1)));
  EXPECT_EQ(read("Pm 0.75\nPr 0.25").model, MaterialModel::pbr);
  EXPECT_EQ(std::tuple(material().metallic, material().roughness), std::tuple(0.75, 0.25));
}

TEST_F(Obj, TellsNormalsFromHeightsByTheirTexels) {
  const fs::path normals = folder.write("height.png", png_row({{255, 128, 128}, {235, 128, 200}}));
  const fs::path heights = folder.write("normal.png", png_row({{20, 20, 20}, {200, 200, 200}}));
  read("map_Bump -bm 0.5 height.png");
  EXPECT_EQ(std::tuple(material().normal_map, material().bump_map, material().normal_scale),
            std::tuple(normals, "", 0.5));
  read("map_Bump normal.png");
  EXPECT_EQ(std::tuple(material().normal_map, material().bump_map), std::tuple("", heights));
}

TEST_F(Obj, SmoothsWithinGroupsAndAcrossSeams) {
  const auto normal_at_ridge = [&](const std::string& first, const std::string& second) {
    open("a.obj", "v 0 0 0\nv 0 1 0\nv -4 0 -1\nv 4 0 -1\nvt 0 0\nvt 1 1\n" + first + "\nf 1/1 2/1 3/1\n" + second +
                      "\nf 1/2 4/2 2/2\n");
    return mesh().normals.empty() ? Vec3(0) : Vec3(mesh().normals[mesh().faces[0].x]);
  };
  EXPECT_THAT(normal_at_ridge("s 1", ""), near({0, 0, 1}));
  EXPECT_THAT(normal_at_ridge("s 1", "s 2"), near(glm::normalize(Vec3(-1, 0, 4))));
  EXPECT_THAT(normal_at_ridge("s off", ""), near(Vec3(0)));
  EXPECT_THAT(normal_at_ridge("", ""), near({0, 0, 1}));
}

TEST_F(Obj, KeepsColoursOnSomePointsAndMakesCloudsOfPointsAlone) {
  const std::string points = "v 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0\n";
  for (const char* faces : {"f 1 2 3\n", ""}) {
    open("a.obj", points + faces);
    EXPECT_THAT(mesh().colors, ElementsAre(near(Color(1)), near({1, 0, 0}), near(Color(1))));
  }
  EXPECT_THAT(mesh().faces, IsEmpty());
}

TEST_F(Obj, CutsAConcaveFaceOfThousandsOfCorners) {
  constexpr int teeth = 1500;
  std::string text;
  for (int i = 0; i < teeth; ++i) {
    text += fmt::format("v {0} 9 0\nv {1} 9 0\nv {1} 1 0\nv {2} 1 0\n", 2 * i, 2 * i + 1, 2 * i + 2);
  }
  text += fmt::format("v {} 0 0\nv 0 0 0\nf", 2 * teeth);
  for (int i = 1; i <= 4 * teeth + 2; ++i) text += fmt::format(" {}", i);
  open("a.obj", text + "\n");
  EXPECT_EQ(area_of(mesh()), 10 * teeth);
}

TEST_F(Obj, ShowsOnlyTheFrontOfFacesThatAreBackToBack) {
  folder.write("a.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1\n");
  open("a.obj", "mtllib a.mtl\n" + three_points + "v 5 5 5\nusemtl a\nf 1 2 3\nf 1 2 4\nusemtl b\nf 3 2 1\n");
  EXPECT_THAT((std::array{material(0).sides, material(1).sides, material(2).sides}),
              ElementsAre(Sides::both, Sides::front, Sides::front));
  // A mirror must see the right one too, so they lie a little apart.
  EXPECT_EQ(mesh(1).points[mesh(1).faces.at(0).x].z, 0);
  EXPECT_THAT(mesh(2).points[mesh(2).faces.at(0).x].z, AllOf(testing::Lt(0), testing::Gt(-1e-3)));
}

class Stl : public ModelFixture {
 protected:
  void read(std::string header, std::uint32_t count, std::uint16_t spare) {
    header.resize(80, ' ');
    open("a.stl", header + bytes_of<std::uint32_t>({count}) + bytes_of<float>({0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0}) +
                      bytes_of<std::uint16_t>({spare}));
  }
};

TEST_F(Stl, HasColoursInSrgb) {
  const std::string magics = "COLOR=\x80\xFF\x80\xFF";
  read(magics, 1, 0x8000);
  EXPECT_THAT(material().color, near({half_level, 1, half_level}));
  read(magics, 1, 31 | 16 << 5);
  EXPECT_THAT(mesh().colors.at(0), near({1, 0.2290, 0}));
  read("VisCAM", 1, 0x8000 | 31 | 16 << 5);
  EXPECT_THAT(mesh().colors.at(0), near({0, 0.2290, 1}));
  read("plain", 1, 0x2020);
  EXPECT_THAT(mesh().colors, IsEmpty());
}

TEST_F(Stl, ForgivesWhatExportersGetWrong) {
  read("streamed", 0, 0);
  EXPECT_EQ(area_of(mesh()), 0.5);
  open("a.stl",
       "solid empty\nendsolid empty\nsolid vertex\nfacet normal -nan(ind) -nan(ind) -nan(ind)\nouter loop\n"
       "vertex 0 0 0\nvertex 2 0 0\nvertex 0 1E+000 0\nend loop\nend facet\nend solid\n");
  EXPECT_EQ(area_of(mesh()), 1);
}

class Ply : public ModelFixture {
 protected:
  static std::string points(int count, const std::string& type = "", const std::vector<std::string>& more = {}) {
    std::string text = fmt::format("element vertex {}\nproperty float x\nproperty float y\nproperty float z\n", count);
    for (const std::string& name : more) text += fmt::format("property {} {}\n", type, name);
    return text;
  }
  void read(const std::string& header, const std::string& body) {
    open("a.ply", "ply\nformat ascii 1.0\n" + header + "end_header\n" + body);
  }
};

TEST_F(Ply, TakesColoursInEveryForm) {
  for (const auto& [header, levels] : {std::pair(points(2, "uchar", {"r", "g", "b"}), "255 128 0"),
                                       {points(2, "float", {"red", "green", "blue"}), "255 128 0"},
                                       {points(2, "float", {"red", "green", "blue"}), "1 0.502 0"},
                                       {points(2, "ushort", {"red", "green", "blue"}), "65535 32896 0"},
                                       {points(2, "float", {"f_dc_0", "f_dc_1", "f_dc_2"}), "9 0.007 -9"}}) {
    read(header, fmt::format("0 0 0 {0}\n1 0 0 {0}\n", levels));
    EXPECT_THAT(mesh().colors.at(1), near({1, half_level, 0})) << header;
  }
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("Gaussian splats")));
}

TEST_F(Ply, TakesFacesBeforePointsAndSmoothsAcrossTheirSeams) {
  read("element face 2\nproperty list uchar int vertex_index\nproperty list uchar float texcoord\n" + points(4),
       "3 0 1 2 6 0 0 0 0 0 0\n3 0 3 1 6 1 1 1 1 1 1\n0 0 0\n0 1 0\n-4 0 -1\n4 0 -1\n");
  EXPECT_EQ(mesh().uvs[mesh().faces.at(1).x], glm::vec2(1));
  EXPECT_THAT(mesh().normals.at(mesh().faces[1].x), near({0, 0, 1}));
}

TEST_F(Ply, FacesThatNameNoPointsAreNotTakenForACloud) {
  EXPECT_THAT(
      [&] { read(points(3) + "element face 1\nproperty list uchar int corners\n", "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"); },
      testing::ThrowsMessage<Error>(HasSubstr("no property 'vertex_indices'")));
}

TEST_F(Ply, CloudsKnowTheirSpacingAndLoseWhatWasNotMeasured) {
  std::string body = "nan nan nan\n";
  for (int i = 0; i < 900; ++i) body += fmt::format("{} {} 0\n", i % 30 * 0.25, std::floor(i / 30.0) * 0.25);
  read(points(901), body);
  EXPECT_EQ(mesh().points.size(), 900);
  EXPECT_NEAR(point_spacing(mesh()), 0.25, 1e-6);
  read(points(3), "0 0 0\n1 0 0\n0 1 0\n");
  EXPECT_LT(point_spacing(mesh()), 0.5);
}

class ThreeMf : public ModelFixture {
 protected:
  /// `parts` are further files in the package.
  void read(const std::string& resources, std::map<std::string, std::string> parts = {},
            const char* unit = "millimeter") {
    parts["3D/3dmodel.model"] = fmt::format(
        R"(<model unit="{}"><resources>{}</resources><build><item objectid="1"/></build></model>)", unit, resources);
    zipFile zip = zipOpen((folder / "made.zip").c_str(), APPEND_STATUS_CREATE);
    for (const auto& [name, bytes] : parts) {
      zipOpenNewFileInZip(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1);
      zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size()));
      zipCloseFileInZip(zip);
    }
    zipClose(zip, nullptr);
    open("a.3mf", read_bytes(folder / "made.zip"));
  }

  /// An object of two triangles, with these attributes for the second.
  static std::string square(const std::string& attributes = "") {
    return R"(<object id="1"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
      <vertex x="0" y="0" z="2"/><vertex x="1" y="0" z="2"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/>
      <triangle v1="1" v2="3" v3="2" )" +
           attributes + "/></triangles></mesh></object>";
  }
};

TEST_F(ThreeMf, IsInMillimetresWithZUp) {
  read(square(), {}, "inch");
  EXPECT_EQ(loaded.scene.world.up, Up::z);
  EXPECT_THAT(bounds().high, near({25.4, 0, 50.8}));
}

TEST_F(ThreeMf, HasColoursAndTextures) {
  read(R"(<m:colorgroup id="2"><m:color color="#FF8000"/><m:color color="#0000ffFF"/></m:colorgroup>)" +
       square(R"(pid="2" p1="0" p3="1")"));
  EXPECT_THAT(mesh().colors, ElementsAre(near({1, half_level, 0}), near({1, half_level, 0}), near({0, 0, 1})));
  read(R"(<m:texture2d id="3" path="/3D/Texture/a%20b.png" tilestyleu="mirror"/><m:texture2dgroup id="2" texid="3">
    <m:tex2coord u="0.25" v="1"/></m:texture2dgroup>)" +
           square(R"(pid="2" p1="0")"),
       {{"3D/Texture/a b.png", png_row({green})}});
  EXPECT_EQ(mesh(1).uvs.at(0), glm::vec2(0.25, 1));
  EXPECT_THAT(picture(material(1).texture).pixels, ElementsAre(green));
  EXPECT_EQ(std::tuple(material(1).color, mapping_of(material(1), "texture").wrap_u),
            std::tuple(Color(1), Wrap::mirror));
}

TEST_F(ThreeMf, LeavesOutWhatOnlySteersASlicer) {
  read(
      R"(<object id="1"><components><component p:path="/3D/Objects/o.model" objectid="1" transform="1 0 0 0 1 0 0 0 1 5 0 0"/>
    <component p:path="/3D/Objects/o.model" objectid="2"/></components></object>)",
      {{"3D/Objects/o.model", "<model><resources>" + square() + with(square(), "1", "2") + "</resources></model>"},
       {"Metadata/model_settings.config", R"(<config><object id="1"><part id="1" subtype="normal_part"/>
          <part id="2" subtype="modifier_part"/></object></config>)"}});
  EXPECT_THAT(bounds().low, near({5, 0, 0}));
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("modifiers")));
  read(square(), {{"Metadata/Slic3r_PE_model.config", R"(<config><object id="1"><volume firstid="1" lastid="1">
    <metadata type="volume" key="volume_type" value="SupportBlocker"/></volume></object></config>)"}});
  EXPECT_EQ(mesh().faces.size(), 1);
}

class Pictures : public ModelFixture {
 protected:
  static std::vector<Pixel> pixels(const std::string& bytes) { return decode_image(bytes, "a").pixels; }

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
  const Image image = decode_image(bytes, "a");
  EXPECT_EQ(converted_to_srgb(image, bytes).value().at(0, 0), (Pixel{188, 188, 188}));
  EXPECT_FALSE(converted_to_srgb(image, bytes.substr(0, 60)));
  EXPECT_FALSE(converted_to_srgb(image, encode_image(image, PictureFormat::png)));
}

TEST_F(Pictures, HaveMipmapsInWhichHolesDoNotBleed) {
  Image image({4, 2});
  image.pixels = {red, green, red, {255, 0, 0, 0}, red, green, red, {255, 0, 0, 0}};
  for (const auto& [encoding, mixed, edge] :
       {std::tuple(Encoding::srgb, 0xFF00BCBC, 0x800000FF), {Encoding::data, 0xFF008080, 0x80800080}}) {
    const Texture texture = make_texture(image, encoding);
    EXPECT_EQ(std::tuple(texture.levels, texture.texels.size(), texture.has_alpha), std::tuple(3, 11, true));
    EXPECT_EQ(std::bit_cast<unsigned>(texture.texels[8]), mixed);
    EXPECT_EQ(std::bit_cast<unsigned>(texture.texels[9]), edge);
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
    return decode_radiance(fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X {}\n", width) + bytes_of(row),
                           "a");
  };
  EXPECT_THAT(hdr(2, {128, 64, 0, 131, 9, 9, 9, 0}).pixels, ElementsAre(glm::vec3(4, 2, 0), glm::vec3(0)));
  const LinearImage packed = hdr(8, {2, 2, 0, 8, 136, 128, 134, 0, 2, 32, 64, 136, 0, 136, 129});
  EXPECT_EQ(packed.at(0, 0), glm::vec3(1, 0, 0));
  EXPECT_EQ(packed.at(7, 0), glm::vec3(1, 0.5, 0));
  EXPECT_THROW(hdr(8, {2, 2, 0, 8, 137, 128}), Error);
  EXPECT_THROW(hdr(8, {2, 2, 0, 8, 136, 128}), Error);
  save_image(packed, folder / "a.exr");
  const std::string exr = read_bytes(folder / "a.exr");
  EXPECT_EQ(decode_radiance(exr, "a"), packed);
  for (std::size_t length = 4; length < exr.size(); length += 13) {
    EXPECT_THROW(decode_radiance(exr.substr(0, length), "a"), Error) << length;
  }
  const std::string vast_text = exr.substr(0, 8) + std::string("owner\0string\0\xFF\xFF\xFF\x7F", 17) + exr.substr(8);
  EXPECT_THAT([&] { decode_radiance(vast_text, "a"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("header is longer")));
}

TEST_F(Pictures, UnpackTheRunsOfABmp) {
  const std::string palette = bytes_of<Pixel>({red, green});
  EXPECT_THAT(pixels(bmp(8, 1, palette, bytes_of<char>({2, 1, 0, 1}))), ElementsAre(green, green));
  EXPECT_THAT(pixels(bmp(4, 2, palette, bytes_of<char>({2, 0x10, 0, 1}))), ElementsAre(green, red));
}

}  // namespace
}  // namespace raydial
