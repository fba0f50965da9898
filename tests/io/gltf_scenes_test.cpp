// A glTF's other scenes, and its cameras that move.
#include "animation/camera_path.hpp"
#include "animation/clips.hpp"
#include "gltf_fixture.hpp"
#include "scene/camera.hpp"

namespace raydial {
namespace {

class GltfScenes : public Gltf {
 protected:
  /// A clip called "Fly" that moves a node from the origin to (4, 0, 0) and on to (4, 4, 0), in two seconds.
  std::string flight(int node, std::string_view interpolation = "LINEAR") {
    const int times = add(Floats{0, 1, 2}, 1);
    const int places = add(Floats{0, 0, 0, 4, 0, 0, 4, 4, 0}, 3);
    return fmt::format(
        R"("animations": [{{"name": "Fly", "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}],
      "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "translation"}}}}]}}])",
        times, places, interpolation, node);
  }

  const std::string scenes =
      R"("scene": 1, "scenes": [{"name": "Far", "nodes": [1, 2]}, {"name": "Near", "nodes": [0, 2]}, {}])";
  const std::string squares = R"([{"mesh": 0, "name": "a"}, {"mesh": 0, "name": "a", "translation": [10, 0, 0]},
    {"mesh": 0, "name": "both", "translation": [0, 2, 0]}])";
  const std::string lens = R"(, "cameras": [{"type": "perspective", "perspective": {"yfov": 1}}])";
  const std::string crane =
      R"([{"mesh": 0}, {"children": [2]}, {"camera": 0, "name": "Eye", "translation": [0, 0, 5]}])";
};

TEST_F(GltfScenes, AreChosenByNameOrNumber) {
  const std::string bytes = file(strip, scenes, squares);
  open("a.glb", bytes);
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_THAT(bounds().high, near({1, 3, 0}));
  const Mesh* shared = &mesh();
  for (const char* choice : {"Far", "0"}) {
    loaded.scene.objects[0].scene = choice;
    EXPECT_THAT(bounds().high, near({11, 3, 0}));
    EXPECT_EQ(std::pair(model().parts[0].name, &mesh()), std::pair(std::string("a"), shared));
  }
  loaded = folder.load("a.glb", bytes, {.settings = {"objects.0.scene=Far"}});
  EXPECT_NEAR(Projector(loaded.scene.camera, loaded.scene.world, {100, 100}).project({5.5, 1.5, 0})->x, 50, 1);
  save_scene(loaded.scene, folder / "a.toml");
  EXPECT_EQ(load_scene(folder / "a.toml").scene.objects[0].scene, "Far");
  EXPECT_THAT(folder.refusal("a.glb", bytes, {.settings = {"objects.0.scene=Fur"}}), HasSubstr("has no scene 'Fur'"));
  EXPECT_THAT(folder.refusal("a.glb", bytes, {.settings = {"objects.0.scene=2"}}), HasSubstr("has nothing to draw"));
}

TEST_F(GltfScenes, PlayTheirOwnPartsAndLoadTheirOwnPictures) {
  read(strip, scenes + "," + flight(1), squares);
  Object& object = loaded.scene.objects[0];
  object.scene = "Far";
  object.animation = "Fly";
  loaded.scene.render.time = 0.5;
  EXPECT_THAT(Vec3(animation::pose_of(loaded.scene, object)->parts[0].transform[3]), near({2, 0, 0}));

  const std::string material = one_material(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 1}})");
  const int uvs = add(Floats{0, 0, 1, 0, 0, 1, 1, 1}, 2);
  const std::string two_meshes = fmt::format(R"({}}}]}}, {{"primitives": [{{"material": 0, "mode": 5,
    "attributes": {{"POSITION": 0, "TEXCOORD_0": {}}})",
                                             strip, uvs);
  read(two_meshes, material + R"(, "scenes": [{"nodes": [0]}, {"nodes": [1]}])", R"([{"mesh": 0}, {"mesh": 1}])");
  EXPECT_THAT(loaded.scene.assets->textures, IsEmpty());
  loaded.scene.objects[0].scene = "1";
  EXPECT_THAT(load_assets(loaded.scene), IsEmpty());
  EXPECT_NE(loaded.scene.assets->textures.begin()->second, nullptr);
}

TEST_F(GltfScenes, AMovingCameraBecomesThePath) {
  for (const std::string_view interpolation : {"LINEAR", "STEP"}) {
    read(strip, flight(1, interpolation) + lens, crane);
    EXPECT_THAT(warnings(), IsEmpty());
    EXPECT_LT(animation::path_keys(loaded.scene).size(), 24);
    for (int frame = 0; frame <= 48; ++frame) {
      const double time = interpolation == "STEP" ? std::floor(frame / 24.0) : frame / 24.0;
      EXPECT_THAT(camera_at(loaded.scene, frame / 24.0).position,
                  near({4 * std::min(time, 1.0), 4 * std::max(time - 1, 0.0), 5}));
    }
  }
  loaded = folder.load("a.glb", file(strip, flight(1) + lens, crane),
                       {.settings = {"objects.0.animation=Fly", "render.time=1.5"}});
  EXPECT_THAT(loaded.scene.camera.position, near({4, 2, 5}));
  EXPECT_EQ(std::pair(loaded.scene.views[0].name, loaded.scene.views[0].camera),
            std::pair(std::string("Eye"), loaded.scene.camera));
  read(strip, flight(0) + lens, crane);
  EXPECT_THAT(animation::path_keys(loaded.scene), IsEmpty());
}

}  // namespace
}  // namespace raydial
