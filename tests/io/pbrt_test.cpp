// Scenes of pbrt 3 and 4, against answers that follow from its manual.
#include <numbers>

#include "foreign_fixture.hpp"
#include "image/codecs/codecs.hpp"

namespace raydial {
namespace {

class Pbrt : public ForeignScene {
 protected:
  /// The camera stands at the origin and looks along z, with x to its right.
  void read(const std::string& world, const std::string& options = narrow) {
    open("a.pbrt",
         "Film \"rgb\" \"integer xresolution\" 64 \"integer yresolution\" 64\n" + options + "\nWorldBegin\n" + world);
  }

  [[nodiscard]] std::string refusal(const std::string& text) const { return folder.refusal("a.pbrt", text); }

  static inline const std::string narrow = R"(Camera "perspective" "float fov" 1)";
  static inline const std::string wide = R"(Camera "perspective" "float fov" 90)";
  const std::string white_sky = "LightSource \"infinite\"\n";
  /// At z = 2, facing the camera.
  const std::string wall =
      R"(Shape "trianglemesh" "integer indices" [0 2 1 0 3 2] "point3 P" [-2 -2 2  2 -2 2  2 2 2  -2 2 2]
    "point2 uv" [0 0 1 0 1 1 0 1] )";
};

TEST_F(Pbrt, IsLeftHandedAndItsLampsShineFromOneSide) {
  const std::string square =
      R"(Shape "trianglemesh" "integer indices" [0 1 2 0 2 3] "point3 P" [0 -4 4  0 4 4  4 4 4  4 -4 4] )";
  read(R"(AreaLightSource "diffuse" "rgb L" [1 2 3] )" + square + "Translate -4 0 0 ReverseOrientation " + square,
       wide);
  EXPECT_THAT(light_at({0.75, 0.5}), near({1, 2, 3}));
  EXPECT_THAT(light_at({0.25, 0.5}), near(Color(0)));
  EXPECT_EQ(loaded.scene.world.handedness, Handedness::left);
  read(R"(AreaLightSource "diffuse" "bool twosided" true "float scale" 2 ReverseOrientation )" + square,
       "Scale -1 1 1 " + wide);
  EXPECT_THAT(light_at({0.25, 0.5}), near(Color(2)));
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Pbrt, BringsItsFilmAndItsCamera) {
  open(
      "a.pbrt",
      R"(LookAt 3 0 1  0 0 1  0 0 1  Camera "perspective" "float fov" [30] "float lensradius" 0.1 "float focaldistance" 3
    Film "image" "integer xresolution" [200] "integer yresolution" [400] Sampler "halton" "integer pixelsamples" 7
    Integrator "path" "integer maxdepth" 9 WorldBegin LightSource "infinite" Shape "sphere" WorldEnd)");
  const RenderSettings& render = loaded.scene.render;
  EXPECT_EQ(std::tuple(render.size, render.samples, render.bounces), std::tuple(Size{200, 400}, 7, 9));
  EXPECT_EQ(std::tuple(camera().fov_axis, camera().aperture, camera().focus),
            std::tuple(FovAxis::horizontal, 0.1, 3.0));
  EXPECT_NEAR(camera().fov, 30, 1e-9);
  EXPECT_THAT(camera().position, near({3, 0, 1}));
  EXPECT_EQ(loaded.scene.world.up, Up::z);
  EXPECT_EQ(camera().roll, 0);
}

TEST_F(Pbrt, LampsHaveTheirPhysicalUnits) {
  const auto lit_by = [&](const std::string& lamp) {
    read("LightSource " + lamp + "\n" + wall);
    return light_at(middle, 1) * std::numbers::pi / 0.5;
  };
  EXPECT_THAT(lit_by(R"("point" "rgb I" [4 8 12])"), near({1, 2, 3}));
  EXPECT_THAT(lit_by(R"("point" "float power" 50.265 "point3 from" [0 0 1])"), near(Color(4), 0.01));
  EXPECT_THAT(lit_by(R"("distant" "point3 to" [0 1.7320508 1] "float scale" 4)"), near(Color(2)));
  EXPECT_THAT(lit_by(R"("distant" "blackbody L" 6504)"), near({1.044, 0.983, 1.036}, 0.015));
  // The wall's middle lies halfway between the cosines of the two angles.
  const std::string spot =
      R"("spot" "rgb I" [4 4 4] "point3 to" [0 0.661438 0.75] "float coneangle" 60 "float conedeltaangle" 60)";
  EXPECT_THAT(lit_by(spot), near(Color(0.5)));
  EXPECT_THAT(lit_by(spot + " WorldEnd"), near(Color(0.0625)));
}

TEST_F(Pbrt, MaterialsReflectWhatTheirFormulasSay) {
  const auto albedo = [&](const std::string& material) {
    read(white_sky + "Material " + material + "\n" + wall);
    EXPECT_THAT(warnings(), IsEmpty()) << material;
    return light_at(middle, 128);
  };
  EXPECT_THAT(albedo(R"("matte" "rgb Kd" [0.2 0.4 0.6])"), near({0.2, 0.4, 0.6}, 0.005));
  EXPECT_THAT(albedo(R"("matte" "float sigma" 20)"), near(Color(0.5 * 0.8652), 0.005));
  EXPECT_THAT(albedo(R"("mirror")"), near(Color(0.9)));
  EXPECT_THAT(albedo(R"("conductor" "rgb eta" [1 2 3] "rgb k" [2 3 1])"), near({0.5, 10 / 18.0, 5 / 17.0}));
  EXPECT_THAT(albedo(R"("conductor" "rgb reflectance" [0.9 0.5 0.1])"), near({0.9, 0.5, 0.1}));
  EXPECT_THAT(albedo(R"("coateddiffuse" "rgb reflectance" [1 1 1] "float thickness" 0)"), near(Color(1), 0.02));
  EXPECT_THAT(albedo(R"("thindielectric")"), near(Color(1)));
  EXPECT_THAT(albedo(R"("glass" "rgb Kt" [0 0 0])"), near(Color(0.04)));
  EXPECT_THAT(albedo(R"("uber" "rgb Ks" [0 0 0] "rgb opacity" [0.5 0.5 0.5])"), near(Color(0.625), 0.03));
  // Ashikhmin and Shirley's matte lobe reflects 31/32 of its colour head on, less what the highlight takes.
  EXPECT_THAT(
      albedo(
          R"("substrate" "rgb Ks" [0.1 0.1 0.1] "float uroughness" 0 "float vroughness" 0 "bool remaproughness" "false")"),
      near(Color(0.1 + 0.9 * 0.5 * 28 / 23 * 31 / 32 * 23 / 28), 0.01));
  read(R"(Material "conductor" "float roughness" 0.0625 )" + wall + R"(Material "metal" "float roughness" 1 )" + wall);
  EXPECT_EQ(std::pair(material(0).roughness, material(1).roughness), std::pair(0.5, 1.0));
}

TEST_F(Pbrt, TexturesLieWithVUpwards) {
  Image image({1, 2});
  image.pixels = {red, green};
  folder.write("textures/two.png", image::encode_image(image, image::PictureFormat::png));
  read(white_sky + R"(Material "diffuse" "texture reflectance" "half" )" + wall + R"(
    Texture "half" "spectrum" "scale" "texture tex" "two" "float scale" 0.5
    Texture "two" "spectrum" "imagemap" "string filename" "textures\two.png" "string filter" "point")",
       wide);
  EXPECT_THAT(light_at({0.5, 0.25}), near({0.5, 0, 0}, 0.01));
  EXPECT_THAT(light_at({0.5, 0.75}), near({0, 0.5, 0}, 0.01));
  read(
      white_sky +
          R"(Texture "c" "color" "checkerboard" "float uscale" 2 "float vscale" 2 "rgb tex1" [0.8 0 0] "rgb tex2" [0 0 0.4]
    Material "matte" "texture Kd" "c" )" +
          wall,
      wide);
  EXPECT_THAT(light_at({0.25, 0.75}), near({0.8, 0, 0}, 0.01));
  EXPECT_THAT(light_at({0.75, 0.75}), near({0, 0, 0.4}, 0.01));
  expect_to_reopen_alike();
}

TEST_F(Pbrt, EachVersionLaysItsEnvironmentInItsOwnWay) {
  LinearImage ramps({64, 64});
  for (int i = 0; i < 64 * 64; ++i) ramps.pixels[i] = (glm::vec3(i % 64, i / 64, 0) + 0.5F) / 64.0F;
  folder.write("sky.pfm", image::codecs::encode_pfm(ramps));
  const auto seen = [&](const std::string& key, const std::string& target) {
    read("LightSource \"infinite\" \"string " + key + "\" \"sky.pfm\"", "LookAt 0 0 0 " + target + " 0 0 1 " + narrow);
    return light_at(middle, 1) * Color(1, 1, 0);
  };
  EXPECT_THAT(seen("mapname", "0 1 1"), near({0.25, 0.25, 0}, 0.01));
  EXPECT_THAT(seen("mapname", "-1 0 0"), near({0.5, 0.5, 0}, 0.01));
  EXPECT_THAT(seen("filename", "1 -1 0"), near({0.75, 0.25, 0}, 0.01));
  EXPECT_THAT(seen("filename", "0 1 1"), near({0.5, 0.7706, 0}, 0.01));
  EXPECT_THAT(seen("filename", "-1 1 -1.41421"), near({0.1353, 0.8647, 0}, 0.01));
  read(R"(LightSource "infinite" "string filename" "sky.pfm" Translate 0 0 3 Shape "sphere")", wide);
  expect_to_reopen_alike();
}

TEST_F(Pbrt, ShapesHaveTheirAreasAndInstancesShareTheirMeshes) {
  constexpr double pi = std::numbers::pi;
  const auto area = [&](const std::string& shape) {
    read("Shape " + shape);
    Mesh placed = mesh();
    for (glm::vec3& point : placed.points) point = transform_point(model().parts[0].transform, point);
    return area_of(placed);
  };
  EXPECT_NEAR(area(R"("sphere" "float radius" 3 "float zmin" 1 "float phimax" 180)"), 6 * pi, 0.02);
  EXPECT_NEAR(area(R"("disk" "float radius" 2 "float innerradius" 1)"), 3 * pi, 0.01);
  EXPECT_NEAR(area(R"("cylinder" "float zmax" 2)"), 6 * pi, 0.01);
  EXPECT_NEAR(area(R"("cone" "float radius" 3 "float height" 4)"), 15 * pi, 0.05);
  EXPECT_NEAR(area(R"("bilinearmesh" "point3 P" [0 0 0 2 0 0 0 1 0 2 1 0])"), 2, 1e-6);
  // A tetrahedron's corners end up a fifth as far from its middle.
  read(
      R"(Shape "loopsubdiv" "integer levels" 2 "integer indices" [0 1 2 0 3 1 0 2 3 1 3 2] "point P" [1 1 1 1 -1 -1 -1 1 -1 -1 -1 1])");
  EXPECT_EQ(mesh().faces.size(), 64);
  EXPECT_THAT(Vec3(mesh().points[0]), near(Vec3(0.2)));
  folder.write("geometry/one.ply",
               "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
               "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
  read(R"(ObjectBegin "leaf" Scale 2 2 2 Shape "plymesh" "string filename" "geometry/one.ply" ObjectEnd
    ObjectInstance "leaf" Translate 5 0 0 ObjectInstance "leaf")");
  EXPECT_EQ(&mesh(0), &mesh(1));
  EXPECT_THAT(bounds().high, near({7, 2, 0}));
}

TEST_F(Pbrt, WarnsOnceOfEachThingThatItDrops) {
  folder.write("more.pbrt", "\n\nShape \"curve\"\nShape \"curve\"\n");
  read(white_sky +
       "Include \"more.pbrt\"\nMaterial \"hair\"\nShape \"sphere\" \"float wobble\" 2\nMakeNamedMedium \"fog\"");
  EXPECT_THAT(warnings(), testing::UnorderedElementsAre(HasSubstr("'curve'"), HasSubstr("'hair'"),
                                                        HasSubstr("'wobble'"), HasSubstr("media")));
  EXPECT_EQ(std::pair(fs::path(loaded.warnings[0].file).filename().string(), loaded.warnings[0].line),
            std::pair(std::string("more.pbrt"), 3));
}

TEST_F(Pbrt, GeometryAloneOpensInTheStudio) {
  open("a.pbrt", wall);
  EXPECT_EQ(light().file, "studio");
}

TEST_F(Pbrt, RefusesWhatIsDamagedOrEndlessWithItsLine) {
  EXPECT_THAT(refusal("\r\nWorldBegin\r\nSphere"), HasSubstr("a.pbrt:3: error: 'Sphere' is no directive"));
  EXPECT_THAT(refusal("Translate 1 2\nShape"), HasSubstr(":2: error: expected a number"));
  EXPECT_THAT(refusal("Shape \"sphere\" \"float radius\" [1"), HasSubstr("cut short"));
  EXPECT_THAT(refusal(with(wall, "0 3 2", "0 4 2")), HasSubstr("the index 4 is out of range"));
  EXPECT_THAT(refusal("Include \"a.pbrt\""), HasSubstr("includes itself"));
  EXPECT_THAT(
      refusal(R"(Texture "t" "spectrum" "scale" "texture tex" "t" Material "diffuse" "texture reflectance" "t" )" +
              wall),
      HasSubstr("made of itself"));
  EXPECT_THAT(refusal(R"(Shape "loopsubdiv" "integer levels" 12 "point P" [0 0 0] "integer indices" [)" +
                      repeated("0 ", 30) + "]"),
              HasSubstr("the limit is"));
  EXPECT_THAT(refusal("ObjectBegin \"a\" " + repeated("Shape \"sphere\" ", 1500) + "ObjectEnd " +
                      repeated("ObjectInstance \"a\" ", 1500)),
              HasSubstr("more than 2000000 parts"));
}

TEST_F(Pbrt, IncludesOnlyItsOwnFiles) {
  folder.write("private/secret.pbrt", wall);
  const std::string text = "WorldBegin\nInclude \"../private/secret.pbrt\"";
  EXPECT_THAT(folder.refusal("sent/a.pbrt", text), AllOf(HasSubstr("a.pbrt:2"), HasSubstr("outside the folders")));
  EXPECT_EQ(folder.refusal("sent/a.pbrt", text, {.allow = {folder / "private"}}), "");
}

}  // namespace
}  // namespace raydial
