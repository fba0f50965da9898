// FBX, Collada and their like, where Assimp alone would misread them.
#include <glm/gtc/matrix_transform.hpp>

#include "animation/deformation.hpp"
#include "model_fixture.hpp"

namespace raydial {
namespace {

class Fbx : public ModelFixture {
 protected:
  /// A triangle one unit high on the nodes 2 and 3, with material 4. Texture 5 is red, and is not connected.
  [[nodiscard]] std::string file(const std::string& paint, const std::string& connections = "",
                                 const std::string& objects = "") const {
    folder.write("red.png", png_row({red}));
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UnitScaleFactor", "double", "Number", "", 2.54
  }
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 { a: 0 }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 2, "Model::shown", "Mesh" {
    Version: 232
  }
  Model: 3, "Model::hidden", "Mesh" {
    Properties70: {
      P: "Visibility", "Visibility", "", "A", 0
    }
  }
  Material: 4, "Material::paint", "" {
    ShadingModel: "phong"
    Properties70: {
      P: "DiffuseColor", "Color", "", "A", 0, 0, 0.5
      P: "SpecularColor", "Color", "", "A", 1, 1, 1
      )" + paint +
           R"(
    }
  }
  Texture: 5, "Texture::red", "" {
    FileName: "C:\Users\me\red.png"
    RelativeFilename: "..\me\red.png"
  }
)" + objects +
           R"(}
Connections: {
  C: "OO", 2, 0
  C: "OO", 3, 0
  C: "OO", 1, 2
  C: "OO", 1, 3
  C: "OO", 4, 2
  C: "OO", 4, 3
  )" + connections +
           "\n}\n";
  }

  static std::string plugged(const std::string& slot) { return "C: \"OP\", 5, 4, \"" + slot + "\"\n"; }
  static std::string number(const std::string& name, double value) {
    return fmt::format("P: \"{}\", \"float\", \"\", \"A\", {}\n", name, value);
  }
};

TEST_F(Fbx, IsInMetresWithoutItsHiddenNodes) {
  open("a.fbx", file(""));
  ASSERT_EQ(model().parts.size(), 1);
  EXPECT_EQ(model().parts[0].name, "shown");
  EXPECT_THAT(bounds().high, near({0.0254, 0.0254, 0}, 1e-6));
}

TEST_F(Fbx, LambertHasNoHighlight) {
  open("a.fbx", file(""));
  EXPECT_GT(material().specular, 0);
  open("a.fbx", with(file(""), "phong", "lambert"));
  EXPECT_EQ(material().specular, 0);
}

TEST_F(Fbx, MapsTakeThePlaceOfColours) {
  open("a.fbx", file("", plugged("DiffuseColor") + plugged("EmissiveColor")));
  EXPECT_EQ(std::tuple(material().color, material().emission), std::tuple(Color(1), Color(1)));
  EXPECT_EQ(std::tuple(material().texture, material().emission_map),
            std::tuple(folder / "red.png", folder / "red.png"));
  open("a.fbx", file("", plugged("TransparentColor")));
  EXPECT_EQ(picture(material().texture).at(0, 0).a, 54) << "the luminance of red";
}

TEST_F(Fbx, HasThePbrOfMayaAnd3dsMax) {
  for (const auto& [prefix, color, roughness, slot] :
       {std::tuple("Maya|", "baseColor", "specularRoughness", "baseColor"),
        {"3dsMax|Parameters|", "base_color", "roughness", "base_color_map"}}) {
    const std::string start = prefix;
    const std::string paint = "P: \"" + start + color + "\", \"Vector3D\", \"Vector\", \"\", 1, 0.5, 0\n" +
                              number(start + "metalness", 0.75) + number(start + roughness, 0.25);
    open("a.fbx", file(paint));
    EXPECT_EQ(std::tuple(material().model, material().color, material().metallic, material().roughness),
              std::tuple(MaterialModel::pbr, Color(1, 0.5, 0), 0.75, 0.25))
        << prefix;
    open("a.fbx", file(paint, plugged(start + slot)));
    EXPECT_EQ(material().texture, folder / "red.png") << prefix;
  }
}

TEST_F(Fbx, HasThePbrOfBlender) {
  open("a.fbx", with(file(number("ReflectionFactor", 0.75) + number("ShininessExponent", 49)), "FBXVersion: 7400",
                     "FBXVersion: 7400\nCreator: \"Blender (stable FBX IO) - 3.4.1\""));
  EXPECT_EQ(std::tuple(material().model, material().metallic), std::tuple(MaterialModel::pbr, 0.75));
  EXPECT_NEAR(material().roughness, 0.3, 1e-6);
}

TEST_F(Fbx, TellsNodesOfOneNameApart) {
  open("a.fbx", with(with(file(""), "Model::hidden", "Model::shown"), "Version: 232",
                     R"(Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A", 100, 0, 0 })"));
  ASSERT_EQ(model().parts.size(), 1);
  EXPECT_NEAR(bounds().low.x, 2.54, 1e-5);
}

TEST_F(Fbx, OpacityIsCoverage) {
  for (const double opacity : {0.0, 0.25}) {
    open("a.fbx", file(number("Opacity", opacity)));
    EXPECT_EQ(std::tuple(material().alpha, material().opacity, material().transmission),
              std::tuple(Alpha::blend, opacity, 0));
  }
}

TEST_F(Fbx, FactorsScaleColoursAndMaps) {
  const std::string factors = number("SpecularFactor", 0.5) + number("DiffuseFactor", 0.5) +
                              number("EmissiveFactor", 3) + R"(P: "EmissiveColor", "Color", "", "A", 1, 0, 0)";
  open("a.fbx", file(factors));
  EXPECT_EQ(std::tuple(material().color, material().emission), std::tuple(Color(0, 0, 0.25), Color(3, 0, 0)));
  EXPECT_NEAR(material().specular, 0.3, 1e-6);
  open("a.fbx", file(factors, plugged("DiffuseColor") + plugged("EmissiveColor")));
  EXPECT_EQ(std::tuple(material().color, material().emission), std::tuple(Color(0.5), Color(3)));
  open("a.fbx", with(file(factors, plugged("EmissiveColor")), R"(..\me\red.png)", "gone.png"));
  EXPECT_EQ(material().emission, Color(3, 0, 0));
  open("a.fbx", file(factors, plugged("EmissiveFactor")));
  EXPECT_EQ(material().emission, Color(1, 0, 0));
}

TEST_F(Fbx, TilesFromTheCorner) {
  open("a.fbx", with(file("", plugged("DiffuseColor")), "RelativeFilename", R"(Properties70: {
      P: "Scaling", "Vector", "", "A", 2, 3, 1
      P: "Translation", "Vector", "", "A", 0.25, 0, 0
      P: "Rotation", "Vector", "", "A", 0, 0, 90
      P: "WrapModeV", "enum", "", "", 1
    }
    RelativeFilename)"));
  EXPECT_EQ(schema::mapping_of(material(), "texture"),
            (Mapping{.offset = {0.25, 0}, .rotation = 90, .scale = {2, 3}, .wrap_v = Wrap::clamp}));
}

TEST_F(Fbx, HasTheTexturesOfOlderFiles) {
  for (const char* link : {R"(C: "OO", 5, 2)", R"(C: "OO", 5, 4)", R"(C: "OP", 5, 4, "Diffuse")"}) {
    open("a.fbx", with(file("", link), R"(..\me\red.png)", ""));
    EXPECT_EQ(material().texture, folder / "red.png") << link;
  }
}

TEST_F(Fbx, HasTheGltfMaterialOf3dsMax) {
  const std::string main = "3dsMax|main|";
  const std::string paint = R"(P: "3dsMax|main|baseColor", "ColorAndAlpha", "", "A", 1, 0, 0, 1)"
                            "\n" +
                            number(main + "alphaMode", 2) + number(main + "alphaCutoff", 0.25) +
                            number("3dsMax|extension|enableClearCoat", 1) + number("3dsMax|extension|clearcoat", 0.5) +
                            number("3dsMax|extension|transmission", 1);
  open("a.fbx", file(paint));
  EXPECT_EQ(std::tuple(material().color, material().clearcoat, material().transmission, material().alpha_cutoff),
            std::tuple(Color(1, 0, 0), 0.5, 0, 0.25));
  for (const auto& [slot, map] : {std::pair("baseColorMap", &Material::texture),
                                  {"normalMap", &Material::normal_map},
                                  {"roughnessMap", &Material::roughness_map},
                                  {"metalnessMap", &Material::metallic_map},
                                  {"emissionMap", &Material::emission_map},
                                  {"ambientOcclusionMap", &Material::occlusion_map}}) {
    open("a.fbx", file(paint, plugged(main + slot)));
    EXPECT_EQ(material().*map, folder / "red.png") << slot;
  }
}

TEST_F(Fbx, WarnsOfAMapInAnySlotThatIsNotDrawn) {
  open("a.fbx", file("", plugged("Maya|subsurfaceColor")));
  EXPECT_THAT(warnings(), testing::Contains(HasSubstr("without its maps for 'subsurfaceColor'")));
}

TEST_F(Fbx, IsMorphedByItsStoredWeights) {
  const std::string links = "C: \"OO\", 6, 1\nC: \"OO\", 7, 6\nC: \"OO\", 8, 7\n";
  for (const int percent : {0, 50}) {
    open("a.fbx", file("", links,
                       fmt::format(R"(Deformer: 6, "Deformer::face", "BlendShape" {{
      }}
      Deformer: 7, "SubDeformer::smile", "BlendShapeChannel" {{
        DeformPercent: {}
      }}
      Geometry: 8, "Geometry::wide", "Shape" {{
        Indexes: *1 {{ a: 1 }}
        Vertices: *3 {{ a: 2,0,0 }}
        Normals: *3 {{ a: 0,0,0 }}
      }}
      )",
                                   percent)));
    EXPECT_NEAR(bounds().high.x, 0.0254 * (1 + 2 * percent / 100.0), 1e-6);
  }
}

TEST_F(Fbx, SkinsByDualQuaternionsIfItSaysSo) {
  // The corner at x = 1 is held equally by a bone at rest and by one that has turned a quarter about z.
  std::string objects = "Deformer: 6, \"Deformer::\", \"Skin\" {\nSkinningType: \"Linear\"\n}\n";
  std::string links = "C: \"OO\", 6, 1\n";
  for (const int bone : {0, 1}) {
    objects += fmt::format(R"(Model: 1{0}, "Model::bone{0}", "LimbNode" {{
        Properties70: {{ P: "Lcl Rotation", "Lcl Rotation", "", "A", 0, 0, {1} }}
      }}
      Deformer: 2{0}, "SubDeformer::", "Cluster" {{
        Indexes: *1 {{ a: 1 }}
        Weights: *1 {{ a: 0.5 }}
        Transform: *16 {{ a: {2} }}
        TransformLink: *16 {{ a: {2} }}
      }}
      )",
                           bone, 90 * bone, "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1");
    links += fmt::format("C: \"OO\", 1{0}, 0\nC: \"OO\", 2{0}, 6\nC: \"OO\", 1{0}, 2{0}\n", bone);
  }
  open("a.fbx", file("", links, objects));
  EXPECT_THAT(mesh().points[1], near(0.0254 * Vec3(0.5, 0.5, 0), 1e-6));
  open("a.fbx", file("", links, with(objects, "Linear", "DualQuaternion")));
  EXPECT_THAT(mesh().points[1], near(0.0254 * glm::normalize(Vec3(1, 1, 0)), 1e-6));
}

TEST(DualQuaternions, TurnAboutTheJointAndKeepItsScale) {
  const Mat4 scaled = glm::scale(Mat4(1), Vec3(2));
  const Mat4 bent =
      glm::translate(glm::rotate(glm::translate(scaled, {1, 0, 0}), glm::radians(120.0), {0, 0, 1}), {-1, 0, 0});
  Mesh mesh{.points = {{2, 0, 0}}};
  animation::deform(
      mesh, {.influences = {{0, 1}, {1, 1}}, .starts = {0, 2}, .skinning = animation::Skinning::dual_quaternion}, {},
      {{scaled, bent}});
  EXPECT_THAT(mesh.points[0], near({3, std::sqrt(3), 0}));
}

TEST_F(Fbx, ThatIsTooOldIsCalledSo) {
  EXPECT_THAT(folder.refusal("a.fbx", with(file(""), "7400", "6100")), HasSubstr("FBX 6.1, which is too old"));
  EXPECT_THAT(folder.refusal("a.fbx", std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytes_of<int>({6100, 0})),
              HasSubstr("FBX 6.1, which is too old"));
}

using Studio3ds = ModelFixture;

TEST_F(Studio3ds, IsTurnedUpright) {
  using Shorts = std::vector<std::uint16_t>;
  const auto chunk = [](std::uint16_t id, const std::string& body) {
    return bytes_of(Shorts{id, static_cast<std::uint16_t>(6 + body.size()), 0}) + body;
  };
  const std::string triangle = chunk(0x4110, bytes_of(Shorts{3}) + bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 0, 2})) +
                               chunk(0x4120, bytes_of(Shorts{1, 0, 1, 2, 0}));
  open("a.3ds", chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, std::string("a") + '\0' + chunk(0x4100, triangle)))));
  EXPECT_THAT(bounds().high, near({1, 2, 0}));
}

class Collada : public ModelFixture {
 protected:
  void read(const std::string& optics, const std::string& diffuse = "<color> 1 0 0 1 </color>") {
    std::string hexadecimal;
    for (const unsigned char byte : png_row({green})) hexadecimal += fmt::format("{:02X}", byte);
    open("a.dae", fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1">
      <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
      <library_cameras><camera id="c"><optics><technique_common>{}</technique_common></optics></camera></library_cameras>
      <library_lights><light id="l"><technique_common><spot><color>1 1 1</color><falloff_angle>60</falloff_angle></spot>
        </technique_common></light></library_lights>
      <library_images><image id="i"><data>{}</data></image></library_images>
      <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse>{}</diffuse></lambert>
        </technique></profile_COMMON></effect></library_effects>
      <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
      <library_geometries><geometry id="g"><mesh><source id="s"><float_array id="f" count="9">0 0 0 100 0 0 0 0 200</float_array>
        <technique_common><accessor source="#f" count="3" stride="3"><param name="X" type="float"/>
        <param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
        <triangles count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries>
      <library_visual_scenes><visual_scene id="w"><node id="eye"><instance_camera url="#c"/></node>
        <node id="lamp"><instance_light url="#l"/></node>
        <node id="thing"><instance_geometry url="#g"><bind_material><technique_common>
        <instance_material symbol="m" target="#m"/></technique_common></bind_material></instance_geometry></node>
        </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)",
                              optics, hexadecimal, diffuse));
  }
  /// Opens the last file again, with one change.
  void change(std::string_view old, std::string_view fresh) {
    open("a.dae", with(platform::read_bytes(folder / "a.dae"), old, fresh));
  }
  [[nodiscard]] const Camera& camera() const { return model().viewpoints.at(0).view.camera; }
};

TEST_F(Collada, KeepsItsAxesUnitsAndAngles) {
  read("<perspective><yfov>40</yfov></perspective>");
  EXPECT_THAT(bounds().high, near({1, 2, 0}));
  EXPECT_EQ(std::tuple(camera().fov, camera().fov_axis), std::tuple(40, FovAxis::vertical));
  EXPECT_NEAR(model().lights.at(0).outer_angle, 30, 1e-3);
  EXPECT_EQ(std::tuple(material().color, material().specular), std::tuple(Color(1, 0, 0), 0));
  read("<orthographic><xmag>150</xmag></orthographic>");
  EXPECT_EQ(camera().projection, Projection::orthographic);
  EXPECT_NEAR(camera().extent, 3, 1e-5);
}

TEST_F(Collada, MayBeUtf16) {
  read("<perspective><xfov>40</xfov></perspective>");
  std::string wide = "\xFF\xFE";
  for (const char letter : platform::read_bytes(folder / "a.dae")) wide += {letter, '\0'};
  open("b.dae", wide);
  EXPECT_THAT(bounds().high, near({1, 2, 0}));
  EXPECT_THAT(folder.refusal("b.ase", wide), HasSubstr("UTF-16"));
}

TEST_F(Collada, CallsNodesByTheirNamesAndPlacesEachInstance) {
  read("<perspective><xfov>40</xfov></perspective>");
  change(R"(id="thing")", R"(id="thing" name="Left wing")");
  change("</visual_scene>", R"(<node><translate>300 0 0</translate><instance_node url="#lamp"/>
    <instance_node url="#eye"/></node></visual_scene>)");
  EXPECT_EQ(model().parts.at(0).name, "Left wing");
  ASSERT_EQ(std::pair(model().lights.size(), model().viewpoints.size()), std::pair(2UL, 2UL));
  EXPECT_THAT(model().lights[0].position, near({0, 0, 0}));
  EXPECT_THAT(model().lights[1].position, near({3, 0, 0}));
}

TEST_F(Collada, KeepsThePartsOfASceneThatNamesThemByTheirIds) {
  read("<perspective><xfov>40</xfov></perspective>");
  change(R"(id="thing")", R"(id="thing" name="Left wing")");
  open("a.toml", "version = 1\nobjects = [{shape = 'model', file = 'a.dae', hidden = ['thing']}]");
  EXPECT_THAT(loaded.scene.objects[0].hidden, ElementsAre("Left wing"));
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Collada, ConstantShaderTakesNoLight) {
  read("<perspective><xfov>40</xfov></perspective>");
  change("<lambert><diffuse><color> 1 0 0 1 </color></diffuse></lambert>",
         "<constant><emission><color>0 0.5 0 1</color></emission></constant>");
  EXPECT_EQ(std::tuple(material().unlit, material().color, material().emission),
            std::tuple(true, Color(0, 0.5, 0), Color(0)));
}

TEST_F(Collada, TransparencyIsCoverageAndSamplersWrap) {
  read("<perspective><xfov>40</xfov></perspective>", R"(<texture texture="s" texcoord="uv"/>)");
  change("</diffuse>", "</diffuse><transparency><float>0.25</float></transparency>");
  change("<profile_COMMON>", R"(<profile_COMMON><newparam sid="f"><surface><init_from>i</init_from></surface></newparam>
    <newparam sid="s"><sampler2D><source>f</source><wrap_s>CLAMP</wrap_s><wrap_t>MIRROR</wrap_t></sampler2D></newparam>)");
  EXPECT_EQ(std::tuple(material().alpha, material().opacity), std::tuple(Alpha::blend, 0.25));
  EXPECT_EQ(schema::mapping_of(material(), "texture"), (Mapping{.wrap_u = Wrap::clamp, .wrap_v = Wrap::mirror}));
}

TEST_F(Collada, BareSkeletonIsNotDrawn) {
  EXPECT_THAT(folder.refusal("a.dae", R"(<COLLADA version="1.4.1"><library_visual_scenes><visual_scene id="w">
      <node id="arm"><node id="hand" type="JOINT"><translate>0 1 0</translate></node></node></visual_scene>
      </library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)"),
              HasSubstr("nothing to draw"));
  EXPECT_THAT(folder.refusal("a.bvh",
                             "HIERARCHY ROOT hip { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition\n"
                             "End Site { OFFSET 0 1 0 } }\nMOTION\nFrames: 1\nFrame Time: 0.1\n0 0 0\n"),
              HasSubstr("nothing to draw"));
}

TEST_F(Collada, HasEmbeddedPictures) {
  read("<perspective><xfov>40</xfov></perspective>", R"(<texture texture="i" texcoord="uv"/>)");
  EXPECT_THAT(picture(material().texture).pixels, ElementsAre(green));
  EXPECT_EQ(material().color, Color(1));
}

}  // namespace
}  // namespace raydial
