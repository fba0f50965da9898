// How a model that is opened directly is shown.
#include "placement/staging.hpp"
#include "gltf_fixture.hpp"

namespace raydial {
namespace {

class Staging : public Gltf {
 protected:
  /// A closed box of 4 by 3 by 6 metres with these other nodes. Mesh 0 is a cube of side 2, seen from both sides.
  const Scene& open_box(std::string_view nodes, std::string_view keys = "", std::string_view material = "") {
    Floats corners;
    for (int i = 0; i < 8; ++i) {
      for (const int bit : {1, 2, 4}) corners.push_back((i & bit) != 0 ? 1.0F : -1.0F);
    }
    const int points = add(corners, 3);
    const int faces = add(std::vector<std::uint16_t>{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
                          1);
    read(fmt::format(R"("material": 0, "indices": {}, "attributes": {{"POSITION": {}}})", faces, points),
         fmt::format(R"("cameras": [{{"type": "perspective", "perspective": {{"yfov": 1, "znear": 0.1}}}}], {}
           "materials": [{{"doubleSided": true, {}
             "pbrMetallicRoughness": {{"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0}}}}])",
                     keys, material),
         fmt::format(R"([{{"mesh": 0, "scale": [2, 1.5, 3]}}{}])", nodes));
    return loaded.scene;
  }

  Pixel middle_pixel() {
    Scene scene = loaded.scene;
    scene.render.size = {15, 15};
    return Renderer(scene).render().at(7, 7);
  }

  const std::string furniture = R"(, {"mesh": 0, "translation": [-1.3, -1, -2], "scale": [0.5, 0.5, 0.5]},
    {"mesh": 0, "translation": [0, -1, -2], "scale": [0.5, 0.5, 0.5]},
    {"mesh": 0, "translation": [1.3, -1, -2], "scale": [0.5, 0.5, 0.5]})";
  const std::string lamp_keys =
      R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 3000}]}},)";
  const std::string lamp = R"(, {"translation": [0, 1, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}})";
};

TEST_F(Staging, StartsARoomFromItsCameraUnderItsLamp) {
  const Scene& scene = open_box(
      lamp + R"(, {"camera": 0, "translation": [0, 9, 20]}, {"camera": 0, "translation": [1, 0, 2]})", lamp_keys);
  EXPECT_THAT(scene.camera.position, near({1, 0, 2}));
  ASSERT_EQ(scene.lights.size(), 1);
  EXPECT_THAT(scene.lights[0].position, near({0, 1, 0}));
  EXPECT_LT(scene.render.exposure, -6);
  EXPECT_THAT(middle_pixel().g, AllOf(testing::Gt(90), testing::Lt(230)));
}

TEST_F(Staging, FindsAPlaceAndSomeLightInARoomThatHasNeither) {
  const Scene& scene = open_box(furniture);
  EXPECT_NEAR(scene.camera.position.y, 0.1, 0.01);
  EXPECT_THAT(scene.camera.position.z, AllOf(testing::Gt(0), testing::Lt(3)));
  EXPECT_LT(std::abs(scene.camera.yaw), 50);
  EXPECT_THAT(middle_pixel().g, AllOf(testing::Gt(90), testing::Lt(230)));
}

TEST_F(Staging, TakesARoomBackToTheStudio) {
  Scene scene = open_box(lamp, lamp_keys);
  ASSERT_TRUE(placement::is_out_of_studio(scene));
  placement::return_to_studio(scene);
  EXPECT_FALSE(placement::is_out_of_studio(scene));
  EXPECT_GT(glm::length(scene.camera.position), 8);
  EXPECT_EQ(scene.render.exposure, 0);
  EXPECT_EQ(scene.world.floor, Floor::shadow);
}

TEST_F(Staging, LeavesAGlowingProductWithAStrayCameraInTheStudio) {
  const Scene& scene =
      open_box(R"(, {"camera": 0, "translation": [0, 0, 9]})", "", R"("emissiveFactor": [0.1, 0, 0],)");
  EXPECT_EQ(scene.lights.at(0).file, "studio");
  EXPECT_EQ(scene.render.transfer, Transfer::filmic);
}

TEST_F(Staging, ShowsTheLevelsOfAnUnlitModel) {
  open_box("", "", R"("extensions": {"KHR_materials_unlit": {}},)");
  EXPECT_EQ(middle_pixel().g, 188);
}

}  // namespace
}  // namespace raydial
