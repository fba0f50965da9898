// VRML 97, and X3D, which is the same in XML.
#include "model_fixture.hpp"

namespace raydial {
namespace {

class Vrml : public ModelFixture {
 protected:
  void read(const std::string& nodes) { open("a.wrl", header + nodes); }
  [[nodiscard]] Vec3 corner(std::size_t part, std::size_t point) const {
    return transform_point(model().parts.at(part).transform, mesh(part).points.at(point));
  }

  const std::string header = "#VRML V2.0 utf8\r\n";
  const std::string points = "coord Coordinate { point [0 0 0, 1,0,0,\n0 1 0, 1 1 0] }";
  const std::string triangle = "geometry IndexedFaceSet { " + points + " coordIndex [0,1,2] }";
};

TEST_F(Vrml, TransformsNestAroundUsesAndEmptyGroups) {
  read("DEF turned Transform { rotation 0 0 5 1.5707963 children Shape { " + triangle +
       " } }\n"
       "Transform { translation 10 0 0 # A comment {\n children [ Group {} USE turned Shape { " +
       triangle + " } ] }");
  ASSERT_EQ(model().parts.size(), 3);
  std::vector<Vec3> corners{corner(0, 1), corner(1, 1), corner(2, 1)};
  EXPECT_THAT(corners, testing::UnorderedElementsAre(near({0, 1, 0}), near({10, 1, 0}), near({11, 0, 0})));
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Vrml, EachShapeHasItsOwnColour) {
  read("Shape { appearance Appearance { material Material { diffuseColor 1 0 0 transparency 0.75 shininess 0.5 } } " +
       triangle + " } Shape { " + triangle + " }");
  EXPECT_EQ(std::tuple(material(0).color, material(0).opacity, material(0).shininess),
            std::tuple(Color(1, 0, 0), 0.25, 64));
  EXPECT_GT(material(1).color.g, 0.5);
}

TEST_F(Vrml, FacesThatSharePointsKeepTheirColours) {
  read(
      "Shape { appearance Appearance { material Material { diffuseColor 0 1 0 } } geometry IndexedFaceSet { " + points +
      " coordIndex [0 1 2 -1 2 1 3 -1] colorPerVertex FALSE colorIndex [1 0] color Color { color [1 0 0, 0 0 1] } } }");
  EXPECT_EQ(material().color, Color(1));
  for (int i = 0; i < 3; ++i) {
    EXPECT_THAT(mesh().colors.at(mesh().faces.at(0)[i]), near({0, 0, 1}));
    EXPECT_THAT(mesh().colors.at(mesh().faces.at(1)[i]), near({1, 0, 0}));
  }
}

TEST_F(Vrml, TexturesRepeatAndAreMovedBeforeTheyAreScaled) {
  folder.write("a b.png", png_row({red}));
  read(R"(Shape { appearance Appearance { texture ImageTexture { url ["a b.png" "c.png"] repeatT FALSE }
       textureTransform TextureTransform { translation 0.25 0 scale 2 2 } } )" +
       triangle + " }");
  EXPECT_EQ(material().texture, folder / "a b.png");
  EXPECT_EQ(schema::mapping_of(material(), "texture"),
            (Mapping{.offset = {0.5, 0}, .scale = {2, 2}, .wrap_v = Wrap::clamp}));
}

TEST_F(Vrml, TakesInOtherFilesAndSaysWhatItDrops) {
  folder.write("b.x3d", "<X3D><Scene><Shape><Box size='2,4,6'/></Shape></Scene></X3D>");
  read(R"(PROTO Own [ field SFFloat size 1 ] { Group {} } Own { size 2 } ROUTE a.b TO c.d
       Switch { whichChoice 1 choice [ Shape { geometry Sphere { radius 9 } } Inline { url "b.x3d" } ] })");
  EXPECT_THAT(bounds().high, near({1, 2, 3}));
  EXPECT_THAT(model().files, testing::Contains(folder / "b.x3d"));
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("without its 'Own' nodes")));
}

TEST_F(Vrml, BadOnesSayWhatIsWrong) {
  EXPECT_THAT(folder.refusal("a.wrl", "#VRML V1.0 ascii\nSeparator {}"), HasSubstr("VRML 1, which is too old"));
  EXPECT_THAT(folder.refusal("a.wrl", header + "Shape {\n geometry Box 3 }"), HasSubstr("a.wrl:3: error"));
  EXPECT_THAT(folder.refusal("a.wrl", header + "Shape { " + with(triangle, "0,1,2", "0,1,9") + " }"),
              HasSubstr("not there"));
  EXPECT_THAT(folder.refusal("a.wrl", header + "DEF a Group { children USE a }"), HasSubstr("nest more than"));
  EXPECT_THAT(folder.refusal("a.wrl", header + "Shape { geometry Box {"), HasSubstr("ends in the middle"));
}

}  // namespace
}  // namespace raydial
