// Scenes of Mitsuba 0.6 and 3. bench/mitsuba_blocks.py holds far more of them against Mitsuba itself.
#include <numbers>

#include "foreign_fixture.hpp"
#include "io/formats.hpp"
#include "support/serialized_mesh.hpp"

namespace raydial {
namespace {

class Mitsuba : public ForeignScene {
 protected:
  /// The camera looks at the origin from `origin`, with y up.
  static std::string text_of(const std::string& things, double fov = 1, std::string_view origin = "0, 0, 1") {
    return fmt::format(R"(<scene version="3.0.0"><sensor type="perspective"><float name="fov" value="{}"/>
      <transform name="to_world"><lookat origin="{}" target="0, 0, 0" up="0, 1, 0"/></transform>
      <film type="hdrfilm"><integer name="width" value="32"/><integer name="height" value="32"/></film></sensor>
      {}</scene>)",
                       fov, origin, things);
  }

  void read(const std::string& things, double fov = 1, std::string_view origin = "0, 0, 1") {
    open("a.xml", text_of(things, fov, origin));
  }

  static std::string square(const std::string& inside) { return "<shape type=\"rectangle\">" + inside + "</shape>"; }
  static std::string bsdf(const std::string& type, const std::string& inside = "") {
    return "<bsdf type=\"" + type + "\">" + inside + "</bsdf>";
  }

  const std::string white_sky = R"(<emitter type="constant"/>)";
};

TEST_F(Mitsuba, IsRightHandedAndItsSurfacesHaveOneSide) {
  const std::string lamp = square(R"(<transform name="to_world"><translate x="1"/></transform>
    <emitter type="area"><rgb name="radiance" value="1, 2, 3"/></emitter>)");
  read(lamp, 90);
  EXPECT_THAT(light_at({0.75, 0.5}), near({1, 2, 3}));
  EXPECT_THAT(light_at({0.25, 0.5}), near(Color(0)));
  read(lamp, 90, "0, 0, -1");
  EXPECT_THAT(light_at({0.25, 0.5}), near(Color(0)));
  read(white_sky + square(""), 1, "0, 0, -1");
  EXPECT_THAT(light_at(middle), near(Color(0)));
  read(white_sky + square(bsdf("twosided", bsdf("diffuse"))), 1, "0, 0, -1");
  EXPECT_THAT(light_at(middle), near(Color(0.5), 0.005));
}

// The values are those that Mitsuba 3.9 draws of these scenes.
TEST_F(Mitsuba, BsdfsReflectAsTheyDoThere) {
  const std::string rough = R"(<float name="alpha" value="0.4"/>)";
  const std::string ggx = rough + R"(<string name="distribution" value="ggx"/>)";
  const std::vector<std::pair<std::string, Color>> albedos{
      {bsdf("conductor", R"(<string name="material" value="Au"/>)"), {0.962, 0.804, 0.371}},
      {bsdf("roughconductor", rough), Color(0.891)},
      {bsdf("roughconductor", ggx), Color(0.750)},
      {bsdf("plastic"), Color(0.545)},
      {bsdf("plastic", R"(<boolean name="nonlinear" value="true"/>)"), Color(0.353)},
      {bsdf("roughplastic", rough), Color(0.428)},
      {bsdf("roughplastic", ggx), Color(0.315)},
      {bsdf("dielectric"), Color(0.492)},
      {bsdf("roughdielectric", rough), Color(0.466)},
      {bsdf("roughdielectric", ggx), Color(0.433)},
      {bsdf("principled"), Color(0.571)},
  };
  for (const auto& [material, albedo] : albedos) {
    read(white_sky + square(material), 1, "0, 0.866025, 0.5");
    EXPECT_THAT(light_at(middle, 256), near(albedo, 0.012)) << material;
    EXPECT_THAT(warnings(), IsEmpty());
  }
}

TEST_F(Mitsuba, APrincipledSurfaceShowsOnlyItsGlassFromBehind) {
  const std::string half_glass = R"(<float name="spec_trans" value="0.5"/><float name="metallic" value="0.2"/>)";
  read(white_sky + square(bsdf("principled", half_glass)), 1, "0, 0.866025, -0.5");
  EXPECT_THAT(light_at(middle, 256), near(Color(0.354), 0.012));  // As Mitsuba 3.9 draws it.
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Mitsuba, ASpotFadesEvenlyAndGlassStopsIt) {
  const std::string spot =
      R"(<emitter type="spot"><float name="cutoff_angle" value="60"/><float name="beam_width" value="40"/>
    <transform name="to_world"><lookat origin="0, 0, 2" target="2, 0, 0" up="0, 1, 0"/></transform>
    <float name="intensity" value="32"/></emitter>)";
  read(spot + square(""));
  EXPECT_THAT(light_at(middle, 1) * std::numbers::pi, near(Color(0.75 * 0.5 * 32 / 4), 0.01));
  read(spot + square("") +
       square(bsdf("thindielectric") + R"(<transform name="to_world"><translate z="1.5"/></transform>)"));
  EXPECT_THAT(light_at(middle), near(Color(0)));
}

TEST_F(Mitsuba, SpectraBecomeTheColoursThatTheyAreThere) {
  read(R"(<emitter type="constant"><spectrum name="radiance" value="400:0, 500:8, 600:15.6, 700:18.4"/></emitter>)" +
       square(bsdf("diffuse", R"(<spectrum name="reflectance" value="400:0.1, 550:0.2, 700:0.8"/>)")));
  EXPECT_THAT(light().color * light().intensity, near({20.71, 10.85, 2.77}, 0.06));
  EXPECT_THAT(material().color, near({0.534, 0.2074, 0.1197}, 0.003));
}

TEST_F(Mitsuba, TheOldVersionHasOtherNamesAndDefaults) {
  folder.write("parts/more.xml", R"(<scene version="0.5.0"><default name="size" value="9"/>
    <bsdf type="roughplastic" id="paint"><srgb name="diffuseReflectance" value="#ff8000"/><string name="intIOR" value="water"/></bsdf>
    <shape type="shapegroup" id="group"><shape type="obj"><string name="filename" value="one.obj"/><ref id="paint"/></shape></shape>
    </scene>)");
  folder.write("parts/one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\nf 1/1 2/1 3/1\n");
  open(
      "a.xml",
      R"(<?xml version="1.0"?><scene version="0.6.0"><default name="size" value="2"/><include filename="parts/more.xml"/>
    <sensor type="perspective"><string name="focalLength" value="36mm"/><transform name="toWorld"><lookAt origin="0,0,5" target="0,0,0" up="0,1,0"/></transform>
      <film type="ldrfilm"><integer name="width" value="300"/><integer name="height" value="200"/></film>
      <sampler type="ldsampler"><integer name="sampleCount" value="1$size"/></sampler></sensor>
    <emitter type="constant"><spectrum name="radiance" value="2"/></emitter>
    <shape type="instance"><ref id="group"/><transform name="toWorld"><scale value="$size"/><translate x="1"/></transform></shape>
    <shape type="instance"><ref id="group"/></shape></scene>)");
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_EQ(std::tuple(loaded.scene.render.size, loaded.scene.render.samples, loaded.scene.render.bounces),
            std::tuple(Size{300, 200}, 12, 1));
  EXPECT_NEAR(camera().fov, 53.130, 1e-3);
  EXPECT_EQ(light().color * light().intensity, Color(2));
  EXPECT_THAT(material().color, near({1, 0.2159, 0}));
  EXPECT_NEAR(material().ior, 1.3326, 1e-4);
  EXPECT_EQ(&mesh(0), &mesh(1));
  EXPECT_EQ(mesh().uvs[0].y, 0.25F);
  EXPECT_THAT(bounds().high, near({3, 2, 0}));
  expect_to_reopen_alike();
}

TEST_F(Mitsuba, ASerializedFileHoldsSeveralMeshes) {
  const auto stream = [](float side) {
    return serialized_mesh(bytes_of<std::uint32_t>({0x1000}) + '\0' + bytes_of<std::uint64_t>({3, 1}) +
                           bytes_of<float>({0, 0, 0, side, 0, 0, 0, side, 0}) + bytes_of<std::uint32_t>({0, 1, 2}));
  };
  const std::string whole =
      stream(1) + stream(4) + bytes_of<std::uint64_t>({0, stream(1).size()}) + bytes_of<std::uint32_t>({2});
  const std::string shape =
      R"(<shape type="serialized"><string name="filename" value="a.serialized"/><integer name="shape_index" value="1"/></shape>)";
  folder.write("a.serialized", whole);
  read(shape);
  EXPECT_EQ(area_of(mesh()), 8);
  EXPECT_THAT(folder.refusal("a.xml", text_of(with(shape, "\"1\"", "\"2\""))),
              HasSubstr("a.serialized: error: it has no mesh 2"));
  for (std::size_t length = 0; length < whole.size(); length += 7) {
    folder.write("a.serialized", whole.substr(0, length));
    EXPECT_THAT(folder.refusal("a.xml", text_of(shape)), HasSubstr("a.serialized: error")) << length;
  }
}

TEST_F(Mitsuba, WarnsOfWhatItDropsAndRefusesWhatIsDamaged) {
  read(white_sky +
       square(bsdf("hair") + R"(<medium type="homogeneous" name="interior"/><float name="wobble" value="1"/>)") +
       R"(<shape type="sdfgrid"/><emitter type="projector"/>)");
  EXPECT_THAT(warnings(), testing::UnorderedElementsAre(HasSubstr("'hair'"), HasSubstr("media"), HasSubstr("'wobble'"),
                                                        HasSubstr("'sdfgrid'"), HasSubstr("'projector'")));
  const auto refusal = [&](const std::string& things) { return folder.refusal("sent/a.xml", text_of(things)); };
  EXPECT_THAT(refusal("<shape>\n</bsdf>"), HasSubstr("a.xml:5: error: the XML is damaged"));
  EXPECT_THAT(refusal(square(R"(<ref id="paint"/>)")), HasSubstr("a.xml:4: error: nothing has the id 'paint'"));
  EXPECT_THAT(refusal(R"(<shape type="$kind"/>)"), HasSubstr("'$kind' has no value"));
  EXPECT_THAT(refusal(square(R"(<bsdf type="twosided" id="a"><ref id="a"/></bsdf>)")), HasSubstr("made of itself"));
  EXPECT_THAT(refusal(R"(<include filename="a.xml"/>)"), HasSubstr("includes itself"));
  EXPECT_THAT(refusal(R"(<shape type="shapegroup" id="a">)" + repeated(square(""), 1500) + "</shape>" +
                      repeated(R"(<shape type="instance"><ref id="a"/></shape>)", 1500)),
              HasSubstr("more than 2000000 parts"));
  std::string doublings = R"(<default name="a" value="x"/>)";
  for (char name = 'b'; name < 'z'; ++name) {
    doublings += fmt::format(R"(<default name="{0}" value="${1}${1}${1}"/>)", name, char(name - 1));
  }
  EXPECT_THAT(refusal(doublings), HasSubstr("grows too long"));
  folder.write("private/secret.xml", text_of(square("")));
  EXPECT_THAT(refusal(R"(<include filename="../private/secret.xml"/>)"), HasSubstr("outside the folders"));
  EXPECT_THAT(refusal(R"(<path value="../private"/><include filename="secret.xml"/>)"),
              HasSubstr("cannot find 'secret.xml'"));
}

TEST_F(Mitsuba, IsToldFromOtherXml) {
  EXPECT_TRUE(io::is_openable(folder.write("a.xml", text_of(""))));
  EXPECT_FALSE(io::is_openable(folder.write("notes.xml", "<notes version=\"1\"/>")));
}

}  // namespace
}  // namespace raydial
