// Clips, from the file to the picture. The wanted values are worked on paper.
#include "animation/clips.hpp"

#include <numbers>
#include <thread>

#include "gltf_fixture.hpp"
#include "integrators/shadow_floor.hpp"
#include "placement/changes.hpp"
#include "render/prepare.hpp"

namespace raydial {
namespace {

class Clips : public Gltf {
 protected:
  /// The top-level key for one clip, "Move", of one channel.
  std::string clip(int node, std::string_view path, std::string_view interpolation, const Floats& times,
                   const Floats& values) {
    const int input = add(times, 1);
    const int output = add(values, path == "rotation" ? 4 : path == "weights" ? 1 : 3);
    return fmt::format(R"("animations": [{{"name": "Move",
      "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}],
      "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}}])",
                       node, path, input, output, interpolation);
  }

  void play(const std::string& bytes) { loaded = folder.load("a.glb", bytes, playing); }

  /// A ball whose upper half follows a joint that swings by a right angle about z in one second.
  void play_bending_ball() {
    const Mesh ball = ball_mesh(8, true);
    Floats points;
    Floats weights;
    std::vector<std::uint8_t> joints;
    std::vector<std::uint32_t> indices;
    for (const glm::vec3& point : ball.points) {
      const float share = std::clamp(0.5F + point.y, 0.0F, 1.0F);
      points.insert(points.end(), {point.x, 2 * point.y, point.z});
      weights.insert(weights.end(), {1 - share, share, 0, 0});
      joints.insert(joints.end(), {0, 1, 0, 0});
    }
    for (const glm::uvec3& face : ball.faces) indices.insert(indices.end(), {face.x, face.y, face.z});
    const std::string primitive = fmt::format(
        R"("indices": {0}, "attributes": {{"POSITION": {1}, "NORMAL": {1}, "JOINTS_0": {2}, "WEIGHTS_0": {3}}})",
        add(indices, 1), add(points, 3), add(joints, 4), add(weights, 4));
    const std::string keys = clip(2, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, half_root, half_root});
    play(file(primitive, keys + R"(, "skins": [{"joints": [1, 2]}])",
              R"([{"mesh": 0, "skin": 0}, {"children": [2]}, {}])"));
    loaded.scene.render.size = {32, 32};
    loaded.scene.render.samples = 2;
    loaded.scene.render.indirect = Indirect::none;
    loaded.scene.lights = {{.type = LightType::ambient, .intensity = 0.5},
                           {.position = {3, 6, 5}, .with_camera = true}};
  }

  [[nodiscard]] Scene at(double time) const {
    Scene scene = loaded.scene;
    scene.render.time = time;
    return scene;
  }

  [[nodiscard]] animation::Pose::Part part_at(double time) const {
    return animation::pose_of(at(time), loaded.scene.objects[0])->parts.at(0);
  }

  /// The square's point 1 starts at (1, 0, 0).
  [[nodiscard]] Vec3 point_at(double time, std::size_t point = 1) const {
    const animation::Pose::Part part = part_at(time);
    return transform_point(part.transform, part.mesh->points.at(point));
  }

  static constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
  const LoadOptions playing{.settings = {"objects.0.animation=0"}};
};

TEST_F(Clips, HoldStepKeysUntilTheNext) {
  play(file(strip, clip(0, "translation", "STEP", {0.05F, 0.1F, 0.7F}, {0, 1, 0, 0, 2, 0, 0, 3, 0})));
  EXPECT_THAT(model().clips, ElementsAre(Clip{"Move", 0.7}));
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_THAT(point_at(0), near({1, 1, 0}, 0));
  EXPECT_THAT(point_at(0.099), near({1, 1, 0}, 0));
  EXPECT_THAT(point_at(0.1), near({1, 2, 0}, 0));
  EXPECT_THAT(point_at(0.7), near({1, 3, 0}, 0));
}

TEST_F(Clips, BlendLinearKeysAndLoop) {
  play(file(strip, clip(0, "scale", "LINEAR", {0, 2}, {1, 1, 1, 5, 1, 1}),
            R"([{"mesh": 0, "translation": [0, 0, 7]}])"));
  EXPECT_THAT(point_at(0.5), near({2, 0, 7}, 1e-9));
  EXPECT_THAT(point_at(2), near({5, 0, 7}, 1e-9));
  EXPECT_THAT(point_at(2.5), near({2, 0, 7}, 1e-9));
  EXPECT_THAT(point_at(6), near({5, 0, 7}, 1e-9));
  EXPECT_EQ(animation::clip_seconds(loaded.scene), 2);
}

TEST_F(Clips, TurnEvenlyAndTheShortWay) {
  // The second key is a right angle about z, written with the other sign. The mesh hangs below the node that turns.
  play(file(strip, clip(1, "rotation", "LINEAR", {0, 3}, {0, 0, 0, 1, 0, 0, -half_root, -half_root}),
            R"([{"mesh": 0, "translation": [1, 0, 0]}, {"children": [0]}])"));
  EXPECT_THAT(point_at(1), near({std::numbers::sqrt3, 1, 0}, 1e-6));
}

TEST_F(Clips, FollowTheSlopesOfCubicKeys) {
  // At a quarter of the way the four weights are 27/32, 9/64, 5/32 and -3/64, and slopes count by the 2 seconds.
  play(file(strip,
            clip(0, "translation", "CUBICSPLINE", {0, 2}, {0, 99, 0, 0, 1, 0, 0, 4, 0, 0, 8, 0, 0, 3, 0, 0, 99, 0})));
  EXPECT_THAT(point_at(0.5), near({1, 27.0 / 32 + 9.0 / 64 * 8 + 5.0 / 32 * 3 - 3.0 / 64 * 16, 0}, 1e-9));
  // From no turn to half a turn with flat slopes: z is 5 and w is 27, before they are brought to length 1.
  play(file(strip, clip(0, "rotation", "CUBICSPLINE", {0, 1},
                        {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0})));
  EXPECT_THAT(point_at(0.25), near({704.0 / 754, 270.0 / 754, 0}, 1e-9));
}

TEST_F(Clips, MorphBeforeTheySkinAndKeepTrackOfPoints) {
  // The face leaves out point 2 and starts with point 3, so the mesh's points are not in the file's order.
  const std::string primitive = fmt::format(
      R"("indices": {}, "attributes": {{"POSITION": 0, "JOINTS_0": {}, "WEIGHTS_0": {}}},
      "targets": [{{"POSITION": {}}}, {{"POSITION": {}}}])",
      add<std::uint8_t>({3, 0, 1}, 1), add<std::uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}, 4),
      add(Floats{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4),
      add(Floats{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4}, 3), add(Floats{0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 8, 0}, 3));
  play(file(primitive, clip(0, "weights", "LINEAR", {0, 1}, {0, 1, 1, 0}) + R"(, "skins": [{"joints": [1, 2]}])",
            R"([{"mesh": 0, "skin": 0, "weights": [1, 1], "translation": [50, 0, 0]}, {}, {"scale": [2, 2, 2]}])"));
  EXPECT_THAT(point_at(0.25, 0), near({2, 14, 2}, 1e-6));
  EXPECT_THAT(point_at(0.25, 2), near({2.5, 0, 0}, 1e-6));
  EXPECT_THAT(mesh().points.at(0), near({2, 18, 8}, 1e-6)) << "the stored pose";
}

TEST_F(Clips, BlendJointsAndTurnNormals) {
  const std::string primitive =
      fmt::format(R"("attributes": {{"POSITION": {}, "NORMAL": {}, "JOINTS_0": {}, "WEIGHTS_0": {}}})",
                  add(Floats{0, 0, 0, 2, 0, 0, 3, 1, 0}, 3), add(Floats{0, 1, 0, 0, 1, 0, 0, 1, 0}, 3),
                  add<std::uint8_t>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, 4),
                  add(Floats{1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0}, 4));
  const int inverses =
      add(Floats{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1}, 16);
  play(file(primitive,
            clip(2, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, half_root, half_root}) +
                fmt::format(R"(, "skins": [{{"joints": [1, 2], "inverseBindMatrices": {}}}])", inverses),
            R"([{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [1, 0, 0]}])"));
  EXPECT_THAT(part_at(1).mesh->points, ElementsAre(near({0, 0, 0}), near({1.5, 0.5, 0}), near({0, 2, 0})));
  EXPECT_THAT(part_at(1).mesh->normals,
              ElementsAre(near({0, 1, 0}), near({-half_root, half_root, 0}), near({-1, 0, 0})));
}

TEST_F(Clips, ComeFromColladaWithTheirSkins) {
  const auto source = [](std::string_view id, std::string_view array, std::string_view values, int count, int stride,
                         std::string_view params) {
    return fmt::format(R"(<source id="{0}"><{1} id="{0}-a" count="{5}">{2}</{1}><technique_common>
      <accessor source="#{0}-a" count="{3}" stride="{4}">{6}</accessor></technique_common></source>)",
                       id, array, values, count, stride, count * stride, params);
  };
  const auto lift = [](int y) { return fmt::format("1 0 0 0 0 1 0 {} 0 0 1 0 0 0 0 1 ", y); };
  const std::string matrix = R"(<param name="TRANSFORM" type="float4x4"/>)";
  const std::string text = fmt::format(
      R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset><unit meter="0.5"/><up_axis>Y_UP</up_axis></asset>
      <library_geometries><geometry id="g"><mesh>{}<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
      </mesh></geometry></library_geometries>
      <library_controllers><controller id="c"><skin source="#g">{}{}{}
        <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
        <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
        <input semantic="WEIGHT" source="#w" offset="1"/><vcount>0 0 1</vcount><v>0 0</v></vertex_weights>
      </skin></controller></library_controllers>
      <library_animations><animation id="rise">{}{}
        <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#o"/></sampler>
        <channel source="#s" target="bone/m"/></animation></library_animations>
      <library_visual_scenes><visual_scene id="all">
        <node id="bone" sid="bone" type="JOINT"><matrix sid="m">{}</matrix></node>
        <node id="body"><instance_controller url="#c"/></node></visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#all"/></scene></COLLADA>)",
      source("p", "float_array", "0 0 0 2 0 0 0 2 0", 3, 3,
             R"(<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>)"),
      source("j", "Name_array", "bone", 1, 1, R"(<param name="JOINT" type="name"/>)"),
      source("b", "float_array", lift(-2), 1, 16, matrix),
      source("w", "float_array", "1", 1, 1, R"(<param name="WEIGHT" type="float"/>)"),
      source("t", "float_array", "0 2", 2, 1, R"(<param name="TIME" type="float"/>)"),
      source("o", "float_array", lift(2) + lift(10), 2, 16, matrix), lift(6));
  loaded = folder.load("a.dae", text, playing);
  EXPECT_THAT(warnings(), IsEmpty());
  EXPECT_EQ(animation::clip_seconds(loaded.scene), 2);
  EXPECT_THAT(mesh().points, ElementsAre(near({0, 0, 0}), near({1, 0, 0}), near({0, 3, 0}))) << "the stored pose";
  EXPECT_THAT(point_at(0.5, 1), near({1, 0, 0}));
  EXPECT_THAT(point_at(0.5, 2), near({0, 2, 0}));
}

TEST_F(Clips, AreChosenByNameOrNumber) {
  folder.write("a.glb", file(strip, clip(0, "translation", "LINEAR", {0, 3}, {0, 0, 0, 1, 0, 0})));
  const std::string scene = "version = 1\n[[objects]]\nshape = 'model'\nfile = 'a.glb'\n";
  EXPECT_EQ(animation::clip_seconds(folder.load("a.toml", scene).scene), 0);
  EXPECT_EQ(animation::clip_seconds(folder.load("a.toml", scene + "animation = 0").scene), 3);
  EXPECT_EQ(animation::clip_seconds(folder.load("a.toml", scene + "animation = 'Move'").scene), 3);
  for (const std::string wrong : {"1", "-1", "'Walk'"}) {
    EXPECT_THAT(folder.refusal("a.toml", scene + "animation = " + wrong),
                AllOf(HasSubstr("a.toml:2"), HasSubstr("the model has no clip"), HasSubstr("0 'Move'")));
  }
}

TEST_F(Clips, SayWhereTheyAreDamaged) {
  const auto refusal = [&](const std::string& keys) { return folder.refusal("a.glb", file(strip, keys), playing); };
  const std::string good = clip(0, "scale", "LINEAR", {0, 1}, {1, 1, 1, 2, 2, 2});
  EXPECT_THAT(refusal(with(good, "LINEAR", "CUBICSPLINE")),
              HasSubstr("animations[0].samplers[0].output has 6 numbers"));
  EXPECT_THAT(refusal(with(good, "LINEAR", "SMOOTH")), HasSubstr("samplers[0].interpolation is unknown"));
  EXPECT_THAT(refusal(with(good, "scale", "rotation")), HasSubstr("but its keys need 8"));
  EXPECT_THAT(refusal(with(good, "scale", "colour")), HasSubstr("channels[0].target.path is unknown"));
  EXPECT_THAT(refusal(with(good, R"("node": 0)", R"("node": 1)")), HasSubstr("channels[0].target.node is 1"));
  EXPECT_THAT(refusal(with(good, R"("sampler": 0)", R"("sampler": 1)")), HasSubstr("channels[0].sampler is 1"));
  EXPECT_THAT(refusal(with(good, R"("input": 1)", R"("input": 0)")), HasSubstr("input must name a SCALAR"));
  EXPECT_THAT(refusal(clip(0, "scale", "STEP", {1, 0}, {1, 1, 1, 2, 2, 2})),
              HasSubstr("input has times that run back"));
  EXPECT_THAT(refusal(clip(0, "scale", "STEP", {}, {})), HasSubstr("input has no keys"));
  EXPECT_THAT(refusal(clip(0, "scale", "STEP", {0}, {1, NAN, 1})), HasSubstr("output holds a number beyond"));
  EXPECT_THAT(refusal(clip(0, "translation", "STEP", {0}, {9e11F, 9e11F, 0})),
              HasSubstr("'Move' takes the model beyond"));
}

TEST_F(Clips, AreReadOnlyWhenPlayedAndOnlyFromTheSameFile) {
  const std::string keys = clip(0, "scale", "LINEAR", {0, 1}, {1, 1, 1, 2, 2, 2});
  read(strip, keys);
  folder.write("a.glb", file(strip, keys, R"([{"mesh": 0}, {"mesh": 0}])"));
  loaded.scene.objects[0].animation = "Move";
  EXPECT_THAT([&] { return point_at(0); }, testing::ThrowsMessage<Error>(HasSubstr("has changed since it was opened")));
}

TEST_F(Clips, WarnThatLightsStandStill) {
  const std::string light = R"(, "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}})";
  const std::string nodes =
      R"([{"mesh": 0}, {"children": [2]}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}])";
  read(strip, clip(0, "scale", "STEP", {0}, {1, 1, 1}) + light, nodes);
  EXPECT_THAT(warnings(), IsEmpty());
  read(strip, clip(1, "scale", "STEP", {0}, {1, 1, 1}) + light, nodes);
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("the movement of its lights")));
}

TEST_F(Clips, RefitToThePictureOfAFreshBuild) {
  play_bending_ball();
  Scene played = at(0.8);
  played.world.floor = Floor::none;
  played.objects[0].material = "default";
  played.lights[1].with_camera = false;
  Scene built = played;
  built.objects = {{.shape = Shape::mesh, .mesh = part_at(0.8).mesh}};
  const Image picture = Renderer(played).render();
  EXPECT_EQ(picture.pixels, Renderer(built).render().pixels);
  played.render.time = 0;
  EXPECT_LT(share_alike(picture, Renderer(played).render(), 2), 0.95);
}

TEST_F(Clips, GiveTheSamePixelsWhateverCameBefore) {
  play_bending_ball();
  const Image wanted = Renderer(at(0.6)).render();
  Renderer renderer(at(1));
  LiveRenderer live;
  std::shared_ptr<const Frame> frame;
  for (const double time : {0.1, 0.6}) {
    renderer.set_scene(at(time));
    const long request = live.show(std::make_shared<Scene>(at(time)), loaded.scene.camera, wanted.size);
    for (; !frame || frame->request != request || !frame->finished; frame = live.latest()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  EXPECT_EQ(renderer.render().pixels, wanted.pixels);
  EXPECT_EQ(frame->image.pixels, wanted.pixels);
}

TEST_F(Clips, KeepTheFloorAndTheBoundsStillAndArePickedWhereTheyAre) {
  play(file(strip, clip(0, "translation", "LINEAR", {0, 0.3F, 1}, {0, 0, 0, 0, -2, 0, 4, 1, 0})));
  for (const double time : {0.0, 0.3, 1.0}) {
    const auto prepared = render::prepare(std::make_shared<Scene>(at(time)), nullptr);
    EXPECT_THAT(prepared->geometry->subject.low, near({0, -2, 0}));
    EXPECT_THAT(prepared->geometry->subject.high, near({5, 2, 0}));
    EXPECT_NEAR(prepared->floor->center.y, -2, 0.01);
  }
  Scene scene = looking({4.3, 1.5, 5}, {4.3, 1.5, 0});
  scene.objects = loaded.scene.objects;
  scene.assets = loaded.scene.assets;
  EXPECT_FALSE(explained(scene).first.hit);
  scene.render.time = 1;
  EXPECT_TRUE(explained(scene).first.hit);
}

TEST_F(Clips, LeaveHiddenPartsOutOfTheFloor) {
  play(file(strip, clip(0, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, -2, 0}),
            R"([{"mesh": 0, "name": "lift"}, {"mesh": 0, "name": "hall"}])"));
  loaded.scene.objects[0].hidden = {"lift"};
  EXPECT_NEAR(render::prepare(std::make_shared<Scene>(at(1)), nullptr)->floor->center.y, 0, 0.01);
}

TEST_F(Clips, CastMuchTheSameShadowInMotion) {
  play_bending_ball();
  Engine engine;
  const auto prepared = render::prepare_on(engine, at(1));
  prepared->floor->bake(engine, prepared->geometry->flat);
  prepared->draft_floor->bake(engine, prepared->geometry->flat);
  EXPECT_GT(std::ranges::max(prepared->floor->shade), 0.7);
  double difference = 0;
  for (std::size_t i = 0; i < prepared->floor->shade.size(); ++i) {
    difference += std::abs(prepared->floor->shade[i] - prepared->draft_floor->shade.at(i));
  }
  EXPECT_LT(difference / (ShadowFloor::side * ShadowFloor::side), 0.02);
}

TEST_F(Clips, MakeNothingStaleUnlessOnePlays) {
  play_bending_ball();
  EXPECT_EQ(placement::effect_on_surfaces(at(0.25), at(0.5)), schema::Effect::geometry);
  EXPECT_FALSE(placement::same_lighting(at(0.25), at(0.5)));
  loaded.scene.objects[0].animation = "";
  EXPECT_EQ(placement::effect_on_surfaces(at(0.25), at(0.5)), schema::Effect::none);
  EXPECT_TRUE(placement::same_lighting(at(0.25), at(0.5)));
}

}  // namespace
}  // namespace raydial
