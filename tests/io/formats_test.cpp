// OBJ, STL, PLY and 3MF, with the traits that real exporters give them.

#include "mesh/mesh_tools.hpp"
#include "model_fixture.hpp"
#include "support/zip_file.hpp"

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
  EXPECT_EQ(schema::mapping_of(read("map_Kd -s 2 -o 0.5 0.25 -clamp on 1.png"), "texture"),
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

TEST_F(Obj, DissolvesWithoutTintingWhatShowsThrough) {
  const auto coverage = [&] { return std::tuple(material().alpha, material().opacity, material().transmission); };
  for (const char* how : {"d 0.25", "Tr 0.75", "d 0.25\nTr 0.25\nillum 4", "d 0.25\nillum 6", "d 0.25\nPr 1"}) {
    read(fmt::format("Kd 1 0 0\n{}", how));
    EXPECT_EQ(coverage(), std::tuple(Alpha::blend, 0.25, 0)) << how;
  }
  EXPECT_EQ(read("d 0").opacity, 1);
  EXPECT_EQ(read("d 0\nillum 9").opacity, 0);
  folder.write("tint.png", png_row({{0, 0, 0, 64}}));
  folder.write("holes.png", png_row({{0, 0, 0}, {255, 255, 255}, green}));
  for (const char* mask : {"tint.png", "holes.png"}) {
    read(fmt::format("map_Kd tint.png\nd 0.5\nmap_d {}", mask));
    EXPECT_EQ(coverage(), std::tuple(Alpha::blend, 0.5, 0)) << mask;
  }
  EXPECT_THAT(picture(material().texture).pixels, ElementsAre(Pixel{.a = 0}, Pixel{.a = 255}, Pixel{.a = 182}));
}

TEST_F(Obj, TakesTheFilterOfAPbrMaterialAsItsTransmission) {
  EXPECT_EQ(read("Pr 0\nTf 0.75 0.75 0.75\nillum 2").transmission, 0.75);
  EXPECT_EQ(read("Pr 0\nTr 0\nTf 1 1 1\nillum 2").transmission, 0);
}

TEST_F(Obj, FollowsTheOptionsOfMaps) {
  const fs::path file = folder.write("a.png", png_row({{.b = 10, .g = 200, .r = 50, .a = 100}}));
  for (const auto& [options, level] : {std::pair("-imfchan r", 50),
                                       {"-imfchan b", 10},
                                       {"-imfchan m", 100},
                                       {"-imfchan l", 154},
                                       {"-imfchan g -mm 0.2 0.5", 151}}) {
    read(fmt::format("map_Pr {0} a.png\nmap_Pm a.png {0}\nmap_d {0} a.png", options));
    EXPECT_EQ(picture(material().roughness_map).pixels.at(0).g, level) << options;
    EXPECT_EQ(picture(material().metallic_map).pixels.at(0).b, level) << options;
    EXPECT_EQ(picture(material().texture).pixels.at(0).a, level) << options;
  }
  EXPECT_EQ(read("Kd 0.5\nmap_Kd -mm 0 0.5 a.png").color, Color(0.25));
  EXPECT_EQ(picture(read("map_Kd -mm 0.5 0 a.png").texture).pixels.at(0).r, 188);
  folder.write("grey.png", png_row({{9, 9, 9}}));
  const double height = read("bump grey.png").bump_height;
  EXPECT_DOUBLE_EQ(read("bump -bm -3 -mm 0.1 0.5 grey.png").bump_height, -1.5 * height);
  EXPECT_EQ(read("norm -bm -0.5 a.png").normal_scale, -0.5);
}

TEST_F(Obj, MayEndInZeroBytesAndHoldWhatIsNoNumber) {
  const std::string zero(1, '\0');
  folder.write("a.mtl", "newmtl m\nKd 1 0 0" + zero);
  EXPECT_EQ(open("a.obj", "mtllib a.mtl\nusemtl m\n" + three_points + "f 1 2 3" + zero).materials.at("m").color,
            Color(1, 0, 0));
  for (const std::string word : {"nan", "-nan(ind)", "1.#QNAN0", "inf"}) {
    open("a.obj", fmt::format("v 0 0 0 {0} 1 1\nv 1 0 0# a remark\nv 0 1 0\nv {0} 0 0\nf 1 2 3\n", word));
    EXPECT_THAT(mesh().colors.at(0), near({0, 1, 1}));
    open("a.obj", fmt::format("{}v 0 {} 0\n", three_points, word));
    EXPECT_EQ(mesh().points.size(), 3);
  }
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

TEST_F(Ply, OneValueThatIsNoNumberSpoilsNoOther) {
  const std::string header =
      points(4, "float", {"red", "green", "blue"}) + "element face 1\nproperty list uchar int vertex_index\n";
  for (const char* word : {"nan", "inf", "-1.#IND"}) {
    read(header, fmt::format("0 0 0 {0} 1 1\n1 0 0 1 1 1\n0 1 0 1 1 1\n{0} 0 0 1 1 1\n3 0 1 2", word) + '\0');
    EXPECT_THAT(mesh().colors, ElementsAre(near({0, 1, 1}), near(Color(1)), near(Color(1))));
  }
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
  EXPECT_NEAR(mesh::point_spacing(mesh()), 0.25, 1e-6);
  read(points(3), "0 0 0\n1 0 0\n0 1 0\n");
  EXPECT_LT(mesh::point_spacing(mesh()), 0.5);
}

class ThreeMf : public ModelFixture {
 protected:
  /// `parts` are further files in the package.
  void read(const std::string& resources, std::map<std::string, std::string> parts = {},
            const char* unit = "millimeter") {
    parts["3D/3dmodel.model"] = fmt::format(
        R"(<model unit="{}"><resources>{}</resources><build><item objectid="1"/></build></model>)", unit, resources);
    write_zip(folder / "made.zip", parts);
    open("a.3mf", platform::read_bytes(folder / "made.zip"));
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
  EXPECT_EQ(std::tuple(material(1).color, schema::mapping_of(material(1), "texture").wrap_u),
            std::tuple(Color(1), Wrap::mirror));
}

TEST_F(ThreeMf, BlendsCornersInSrgb) {
  read(R"(<m:colorgroup id="2"><m:color color="#000000"/><m:color color="#FFFFFF"/></m:colorgroup>)" +
       square(R"(pid="2" p1="1" p2="0" p3="1")"));
  Scene scene = looking({0.75, -5, 1.5}, {0.75, 0, 1.5});
  scene.objects = loaded.scene.objects;
  scene.assets = loaded.scene.assets;
  EXPECT_THAT(explained(scene).first.hit->base, near(Color(0.214), 0.002));
}

TEST_F(ThreeMf, HasDisplayPropertiesAndMixtures) {
  const auto finished = [&](const std::string& kind, const std::string& values) {
    read(fmt::format(R"(<m:{0}displayproperties id="3"><m:{0} {1}/></m:{0}displayproperties>
      <basematerials id="2" m:displaypropertiesid="3"><base name="a" displaycolor="#FF0000"/></basematerials>)",
                     kind, values) +
         square(R"(pid="2" p1="0")"));
    EXPECT_EQ(material().model, MaterialModel::pbr);
    return material();
  };
  EXPECT_EQ(finished("pbmetallic", R"(metallicness="1" roughness="0.25")").metallic, 1);
  EXPECT_EQ(material().roughness, 0.25);
  EXPECT_THAT(finished("pbspecular", R"(specularcolor="#808080" glossiness="0.75")").specular_color,
              near(Color(half_level)));
  EXPECT_EQ(material().roughness, 0.25);
  EXPECT_EQ(finished("translucent", R"(attenuation="100 50 0" refractiveindex="1.4 1.4 1.4")").attenuation_distance,
            10);
  EXPECT_THAT(material().attenuation_color, near({0.3679, 0.6065, 1}));

  read(
      R"(<m:texture2d id="3" path="/a.png"/><m:pbmetallictexturedisplayproperties id="4" metallictextureid="3" roughnesstextureid="3"/>
    <m:texture2dgroup id="2" texid="3" displaypropertiesid="4"><m:tex2coord u="0" v="0"/></m:texture2dgroup>)" +
          square(R"(pid="2" p1="0")"),
      {{"a.png", png_row({{.g = 200, .r = 50}})}});
  EXPECT_EQ(picture(material(1).metallic_map).pixels.at(0).b, 200);
  EXPECT_EQ(picture(material(1).roughness_map).pixels.at(0).g, 50);

  read(R"(<basematerials id="3"><base displaycolor="#FF0000"/><base displaycolor="#0000FF"/></basematerials>
    <m:compositematerials id="2" matid="3" matindices="1 0"><m:composite values="0.6 0.2"/></m:compositematerials>)" +
       square(R"(pid="2" p1="0")"));
  EXPECT_THAT(material().color, near({0.25, 0, 0.75}));
}

TEST_F(ThreeMf, NoticesADamagedPackage) {
  read(square());
  std::string bytes = platform::read_bytes(folder / "made.zip");
  constexpr std::size_t checksum_in_directory = 16;
  bytes[bytes.rfind("PK\1\2") + checksum_in_directory] ^= 1;
  EXPECT_THAT(folder.refusal("a.3mf", bytes), HasSubstr("damaged"));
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

}  // namespace
}  // namespace raydial
