// FBX, Collada and their like, where Assimp alone would misread them.
#include "model_fixture.hpp"

namespace raydial {
namespace {

class Fbx : public ModelFixture {
 protected:
  /// A triangle one unit high on the nodes 2 and 3, with material 4. Texture 5 is red, and is not connected.
  [[nodiscard]] std::string file(const std::string& paint, const std::string& connections = "") const {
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
}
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
  EXPECT_EQ(picture(material().texture).at(0, 0).a, 0);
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
  EXPECT_THAT(folder.refusal("a.blend", "BLENDER-v304REND"), HasSubstr("Blender that is too new"));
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
  for (const char letter : read_bytes(folder / "a.dae")) wide += {letter, '\0'};
  open("b.dae", wide);
  EXPECT_THAT(bounds().high, near({1, 2, 0}));
  EXPECT_THAT(folder.refusal("b.ase", wide), HasSubstr("UTF-16"));
}

TEST_F(Collada, HasEmbeddedPictures) {
  read("<perspective><xfov>40</xfov></perspective>", R"(<texture texture="i" texcoord="uv"/>)");
  EXPECT_THAT(picture(material().texture).pixels, ElementsAre(green));
  EXPECT_EQ(material().color, Color(1));
}

}  // namespace
}  // namespace raydial
