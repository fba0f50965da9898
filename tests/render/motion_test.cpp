// The path-traced picture in motion. Its frames get all the time that they want, so nothing here depends on a clock.
#include "render/motion/moving_picture.hpp"
#include "render/tile_stream.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

constexpr Size frame_size{96, 64};

Object box_at(const Vec3& middle, const Vec3& size, const Color& color = Color(0.7)) {
  return {.shape = Shape::box, .position = middle, .color = color, .size = size};
}

/// Lit by a soft lamp under its ceiling, with a red block on its floor.
Scene closed_room() {
  Scene scene = looking({0, 0, 2.5}, {0, -0.3, 0});
  scene.camera.fov = 60;
  scene.render = {.size = frame_size, .indirect = Indirect::path};
  scene.objects = {box_at({0, 0, 0}, {4, 2.4, 6}), box_at({0.3, -0.8, 0}, Vec3(0.8), {0.8, 0.1, 0.1})};
  scene.lights = {{.intensity = 0.3, .position = {-0.8, 0.8, 0.5}, .radius = 0.2}};
  return scene;
}

/// A ball in the open, over the floor that shows only shadows.
Scene ball_in_studio(const Material& material) {
  Scene scene = looking({0, 1.5, 5}, Vec3(0));
  scene.camera.fov = 35;
  scene.render = {.size = frame_size, .indirect = Indirect::path};
  scene.world = {.sky = Color(0.8), .ground = Color(0.2), .floor = Floor::shadow};
  scene.materials["default"] = material;
  scene.objects = {{}};
  scene.lights = {{.type = LightType::environment, .intensity = 0.5, .file = "studio"}};
  return scene;
}

Camera stepped(Camera camera, double right) {
  camera.position.x += right;
  return camera;
}

Image converged(Scene scene, const Camera& camera, int samples = 96) {
  scene.render.samples = samples;
  return Renderer(scene).render({.camera = camera});
}

struct Difference {
  double rms = 0;
  double mean = 0;
};

Difference difference(const Image& a, const Image& b) {
  Difference sums;
  for (std::size_t i = 0; i < b.pixels.size(); ++i) {
    const Pixel one = a.pixels.at(i);
    const Pixel other = b.pixels[i];
    const double shows = other.a / 255.0;
    for (const double apart : {shows * (one.r - other.r), shows * (one.g - other.g), shows * (one.b - other.b)}) {
      sums.rms += apart * apart;
      sums.mean += apart;
    }
  }
  const double count = 3.0 * static_cast<double>(b.pixels.size());
  return {std::sqrt(sums.rms / count), sums.mean / count};
}

class Motion : public testing::Test {
 protected:
  void edit(const Scene& scene) { prepared_ = render::prepare_on(engine_, scene, prepared_.get()); }

  const Image& frame(const Camera& camera) {
    const Image last = image_;
    EXPECT_TRUE(moving_.move(prepared_, camera, frame_size, {}, &last, image_));
    return image_;
  }

  /// The last frame of a step sideways, which ends at the scene's camera.
  const Image& arrive(const Scene& scene) {
    edit(scene);
    for (int left = 5; left > 0; --left) frame(stepped(scene.camera, -0.08 * left));
    return frame(scene.camera);
  }

  Engine engine_;
  std::shared_ptr<const PreparedScene> prepared_;
  render::MovingPicture moving_{engine_, {.frame_ms = 1e9, .edit_frame_ms = 1e9, .may_shrink = false}};
  Image image_;
};

TEST_F(Motion, ARoomIsAsBrightAsAtRestAndFarCleanerThanOneSample) {
  const Scene scene = closed_room();
  const Image truth = converged(scene, scene.camera);
  const Difference moving = difference(arrive(scene), truth);
  EXPECT_LT(moving.rms, 4);
  EXPECT_LT(moving.rms, difference(converged(scene, scene.camera, 1), truth).rms / 4);
  EXPECT_NEAR(moving.mean, 0, 1.5);
}

TEST_F(Motion, SoItIsThroughAnOrthographicCamera) {
  Scene scene = closed_room();
  scene.camera.projection = Projection::orthographic;
  scene.camera.extent = 1.5;
  const Difference moving = difference(arrive(scene), converged(scene, scene.camera));
  EXPECT_LT(moving.rms, 8);  // The block is larger, and its outline makes most of this.
  EXPECT_NEAR(moving.mean, 0, 1.5);
}

TEST_F(Motion, NoLightComesThroughAWall) {
  Scene scene = closed_room();
  // The wall parts the room, but for a gap just before the camera, which sees the far wall on both sides of it.
  scene.objects[1] = box_at({0, 0, -0.4}, {0.13, 3, 6});
  scene.camera = looking({0, 0, 2.9}, Vec3(0)).camera;
  scene.camera.projection = Projection::orthographic;
  scene.camera.extent = 2;
  const Image truth = converged(scene, scene.camera);
  const Image& image = arrive(scene);
  for (int y = 0; y < frame_size.height; ++y) {
    EXPECT_GT(image.at(frame_size.width / 2 - 4, y).g, 120) << y;
    for (int x = frame_size.width / 2 + 3; x < frame_size.width; ++x) {
      ASSERT_LT(image.at(x, y).g, truth.at(x, y).g + 12) << x << ", " << y;
    }
  }
}

TEST_F(Motion, AThingThatIsDraggedLeavesNoTrail) {
  Scene scene = closed_room();
  arrive(scene);
  for (int step = 0; step < 4; ++step) {
    scene.objects[1].position.x -= 0.25;
    edit(scene);
    frame(scene.camera);
  }
  const Image truth = converged(scene, scene.camera);
  int wrongly_red = 0;
  for (std::size_t i = 0; i < truth.pixels.size(); ++i) {
    wrongly_red +=
        static_cast<int>(image_.pixels[i].r - image_.pixels[i].g > truth.pixels[i].r - truth.pixels[i].g + 40);
  }
  EXPECT_LT(wrongly_red, 12);
  EXPECT_LT(difference(image_, truth).rms, 6);
}

TEST_F(Motion, StaleLightIsGoneSoonAfterAnEdit) {
  Scene scene = closed_room();
  arrive(scene);
  scene.lights[0].color = {0.1, 0.3, 1};
  edit(scene);
  frame(scene.camera);
  const render::Shot shot(engine_, prepared_, {scene.camera, frame_size});
  ASSERT_TRUE(moving_.rest(shot, [] { return false; }));
  render::Film room;
  Image rested;
  render::develop_tiles(engine_, shot, room, rested, [&](const render::TileSink& sink) { moving_.compose_rest(sink); });
  EXPECT_LT(difference(rested, converged(scene, scene.camera)).rms, 6);
}

TEST_F(Motion, GlassAndMetalLookAsTheyDoAtRest) {
  for (const Material& material :
       {Material{.transmission = 1, .model = MaterialModel::pbr, .roughness = 0, .thickness = 1},
        Material{.color = {1, 0.8, 0.3}, .model = MaterialModel::pbr, .metallic = 1, .roughness = 0.2},
        Material{.specular = 0, .reflection = 0.5}}) {
    const Scene scene = ball_in_studio(material);
    moving_.forget();
    const Difference moving = difference(arrive(scene), converged(scene, scene.camera));
    EXPECT_LT(moving.rms, 7) << material.metallic << " " << material.reflection;
    EXPECT_NEAR(moving.mean, 0, 1.5);
  }
}

TEST_F(Motion, AnAreaLightAloneLightsAModelAndCastsItsShadow) {
  Scene scene = ball_in_studio({.color = Color(0.6), .model = MaterialModel::pbr, .roughness = 0.3});
  scene.lights = {{.type = LightType::area, .intensity = 5, .position = {-3, 3, 2}, .direction = {3, -3, -2}}};
  EXPECT_LT(difference(arrive(scene), converged(scene, scene.camera)).rms, 7);
}

TEST_F(Motion, ATransparentBackgroundKeepsTheShadowInItsAlpha) {
  Scene scene = ball_in_studio({.color = Color(0.6)});
  scene.world.background = Background::transparent;
  const Image truth = converged(scene, scene.camera);
  const Image& image = arrive(scene);
  for (const auto& [x, y] : {std::pair(2, 2), {48, 30}, {30, 56}, {66, 56}}) {
    EXPECT_NEAR(image.at(x, y).a, truth.at(x, y).a, 14) << x << ", " << y;
  }
  EXPECT_GT(std::max(truth.at(30, 56).a, truth.at(66, 56).a), 40);
}

TEST_F(Motion, AnySizeOfPictureCanMove) {
  const Scene scene = closed_room();
  edit(scene);
  render::MovingPicture hurried(engine_, {.frame_ms = 0});
  for (const Size size : {Size{1, 1}, {3, 2}, {70, 1}, {1, 70}, {33, 17}, {130, 67}, {5, 5}}) {
    for (int step = 0; step < 3; ++step) {
      const Image last = image_;
      ASSERT_TRUE(hurried.move(prepared_, stepped(scene.camera, 0.1 * step), size, {}, &last, image_));
      EXPECT_GT(image_.at(0, 0).g, 0) << size.width << " by " << size.height;
    }
  }
}

TEST(MotionKernels, AgreeOnEveryInstructionSet) {
  Scene scene = closed_room();
  std::optional<Image> first;
  for (const Simd simd : available_simd()) {
    Engine engine({1, simd});
    const auto prepared = render::prepare_on(engine, scene);
    render::MovingPicture moving(engine, {.frame_ms = 1e9, .may_shrink = false});
    Image before;
    Image image;
    moving.move(prepared, stepped(scene.camera, 0.1), {48, 32}, {}, nullptr, before);
    moving.move(prepared, scene.camera, {48, 32}, {}, &before, image);
    if (!first) first = image;
    EXPECT_LT(difference(image, *first).rms, 2) << static_cast<int>(simd);
  }
}

}  // namespace
}  // namespace raydial
