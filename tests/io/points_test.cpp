// XYZ and PTS files.
#include "model_fixture.hpp"

namespace raydial {
namespace {

class Points : public ModelFixture {
 protected:
  [[nodiscard]] Vec3 point(std::size_t index) const {
    return transform_point(model().parts[0].transform, mesh().points.at(index));
  }
};

TEST_F(Points, AreTheSameHoweverTheyAreSpelt) {
  const std::string plain = "1.5 -2.25 1003\n4 5 6.125\n";
  std::string wide = "\xFF\xFE";
  for (const char c : plain) wide += {c, '\0'};
  for (const std::string& text : std::vector<std::string>{
           plain, wide, "\xEF\xBB\xBF 1.5\t-2.25   1.003e3\r\n\r\n4\t5 +6.125", "1.5,-2.25,1003\r4, 5, 6.125,,\r",
           "1,5;-2,25;1003\n;;\n4;5;6,125\n", "1,5 -2,25 1003\n4 5 6,125\n",
           "\"1,5\",\"-2,25\",\"1.003\"\n4,5,\"6,125\"\n", "1.5\t-2.25\t1,003.0\n4\t5\t6.125\n",
           "Survey of 3 4 2021\n\n" + plain, "# 7 8 9\n//X Y Z\n" + plain,
           "id;Z (m);X (m);Y (m)\n1;1003;1.5;-2.25\n2;6.125;4;5\n",
           "Point,Northing,Easting,Elevation\nA,-2.25,1.5,1003\nB,5,4,6.125\n",
           "2\nwater\nO 1.5 -2.25 1003\nH 4 5 6.125\n", "1.5 -2.25 1003\nnan nan nan\n4 5 6.125\n"}) {
    SCOPED_TRACE(text);
    open("a.XYZ", text);
    ASSERT_EQ(mesh().points.size(), 2);
    EXPECT_THAT(point(0), near({1.5, -2.25, 1003}));
    EXPECT_THAT(point(1), near({4, 5, 6.125}));
    EXPECT_THAT(warnings(), IsEmpty());
  }
  EXPECT_EQ(loaded.scene.world.up, Up::z);
  for (const char* text :
       {"1.500, 2.250, 3.000\n0.000, 0.000, 0.000", "1,500 2,250 3,000\n0 0 0", "# format: x y z\n1.5 2.25 3\n0 0 0"}) {
    open("a.xyz", text);
    EXPECT_THAT(point(0), near({1.5, 2.25, 3})) << text;
  }
}

TEST_F(Points, TellColoursFromNormalsAndIntensities) {
  const std::vector<std::pair<std::string, std::string>> colored{
      {"a.xyz", "0 0 0 255 0 128\n1 0 0 0 9 0\n"},
      {"a.xyz", "0 0 0 1 0 0.502\n1 0 0 0 0.1 0\n"},
      {"a.xyz", "0 0 0 65535 0 32896\n1 0 0 0 9 0\n"},
      {"a.xyz", "0 0 0 255 0 128 255\n1 0 0 0 9 0 255\n"},
      {"a.xyz", "0 0 0 255 0 128 0.5\n1 0 0 0 9 0 0.25\n"},
      {"a.xyz", "0 0 0 0.6 0 -0.8 255 0 128\n1 0 0 0 1 0 0 9 0\n"},
      {"a.xyz", "0 0 0 255 0 128 0.6 0 -0.8\n1 0 0 0 9 0 0 1 0\n"},
      {"a.xyz", "x,y,z,blue,green,red\n0,0,0,128,0,255\n1,0,0,0,9,0\n"},
      {"a.pts", "1\n0 0 0 -1200 255 0 128\n1\n1 0 0 17 0 9 0\n"}};
  for (const auto& [name, text] : colored) {
    open(name, text);
    ASSERT_EQ(mesh().colors.size(), 2) << text;
    EXPECT_THAT(Color(mesh().colors[0]), near({1, 0, 0.2159})) << text;
    EXPECT_EQ(mesh().normals.size(), text.find("-0.8") != std::string::npos ? 2 : 0) << text;
  }
  open("a.xyz", "0 0 0 0.6 0 0.8\n1 0 0 0 1 0\n");
  EXPECT_EQ(std::pair(mesh().colors.size(), mesh().normals.size()), std::pair(0UL, 2UL));
  open("a.pts", "2\n0 0 0 -2000\n1 0 0 2000\n");
  EXPECT_THAT(mesh().colors, ElementsAre(testing::Truly([](const glm::vec3& c) { return c.r < 0.1F; }), glm::vec3(1)));
}

TEST_F(Points, KeepTheirDetailFarFromTheOrigin) {
  open("a.xyz", "665187.522 5648349.895 241.767\n665187.523 5648349.897 241.770\n");
  EXPECT_THAT(point(1) - point(0), near({0.001, 0.002, 0.003}, 1e-6));
}

TEST_F(Points, SayWhatTheyLeaveOut) {
  open("a.pts", "4\n0 0 0\n1 0 0\n1 oops 0\n2 2");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("'oops' is not a number"), HasSubstr("is missing"),
                                      HasSubstr("promises 4 points")));
  EXPECT_EQ(loaded.warnings[0].line, 4);
  open("a.xyz", "x,y,z\nm,m,m\nabout 1,2,3\n0,0,0\n1,0,0\n");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("'about 1' is not a number")));
  open("a.xyz", "x,y,z,r,g,b\n1,2,3,?,0,0\n0,0,0,9,9,9\n1,0,0,9,9,9\n");
  EXPECT_EQ(mesh().points.size(), 3) << "the first row is no title";
  EXPECT_THAT(folder.refusal("a.xyz", "hello\n1 2\n"), HasSubstr("no line holds three numbers"));
  EXPECT_THAT(folder.refusal("a.xyz", "0 0 0\n1e30 0 0\n"), HasSubstr("a.xyz:2: error: a coordinate is beyond"));
}

}  // namespace
}  // namespace raydial
