// Solid patterns.
#include "inspect/explain.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

/// White, with a black pattern, seen from straight above a point.
Scene patterned(const Object& object, const Pattern& pattern, const Vec3& point) {
  Scene scene = looking(point + Vec3(0, 9, 0), point);
  scene.render.view = RenderView::albedo;
  scene.materials["default"].pattern = pattern;
  scene.objects = {object};
  return scene;
}

TEST(Patterns, HaveTheColoursThatTheyHaveOnPaperUnderBothModels) {
  using enum PatternType;
  for (const auto& [type, x, z, wanted] : {std::tuple(stripe, 0.1, 7.5, 1.0),
                                           {stripe, 1.1, 0, 0},
                                           {stripe, -0.1, 0, 0},
                                           {stripe, -1.1, 0, 1},
                                           {ring, 0.7, 0.7, 1},
                                           {ring, 0.72, -0.72, 0},
                                           {ring, 0, 2.1, 1},
                                           {gradient, 0.25, 3, 0.75},
                                           {gradient, -0.25, 0, 0.25},
                                           {gradient, 2.5, 0, 0.5},
                                           {checker, 0.5, 0.5, 1},
                                           {checker, 1.5, 0.5, 0},
                                           {checker, 0.5, -0.5, 0},
                                           {checker, -0.5, -0.5, 1}}) {
    for (const MaterialModel model : {MaterialModel::phong, MaterialModel::pbr}) {
      Scene scene = patterned({Shape::plane}, {type}, {x, 0, z});
      scene.materials["default"].model = model;
      EXPECT_THAT(light_of(scene), near(Color(wanted))) << static_cast<int>(type) << " at " << x << ", " << z;
    }
  }
}

TEST(Patterns, FollowTheObjectsTransformButNotItsSize) {
  const Pattern ramp{PatternType::gradient, Color(0), 2};
  EXPECT_THAT(light_of(patterned({.radius = 4}, ramp, {0.5, 0, 0})), near(Color(0.75)));
  EXPECT_THAT(light_of(patterned({.scale = Vec3(4)}, ramp, {2, 0, 0})), near(Color(0.75)));
  Scene scene =
      patterned({.shape = Shape::mesh, .parent = "turned", .mesh = std::make_shared<Mesh>(ball_mesh(8, true))}, ramp,
                {5e5, 0, -0.5});
  scene.objects.push_back(
      {.shape = Shape::group, .name = "turned", .position = {5e5, 0, 0}, .rotation = EulerAngles{90, 0, 0}});
  EXPECT_THAT(light_of(scene), near(Color(0.75)));
}

TEST(Patterns, HaveRingsAboutTheUpAxis) {
  Scene scene = patterned({Shape::plane}, {PatternType::ring}, Vec3(0));
  scene.world.up = Up::z;
  scene.camera = looking({0, 1.5, 9}, {0, 1.5, 0}).camera;
  EXPECT_THAT(light_of(scene), near(Color(0)));
}

// Each of these surfaces lies on the border of two cells, and all that is seen of it belongs to one.
TEST(Patterns, DoNotSpeckleOnTheBorderOfTwoCells) {
  for (const auto& [object, type, wanted] :
       {std::tuple(Object{Shape::plane}, PatternType::checker, 1.0),
        {{.shape = Shape::plane, .rotation = EulerAngles{3, 7, 11}}, PatternType::checker, 1},
        {{.shape = Shape::box, .rotation = EulerAngles{3, 7, 11}, .size = {200, 200, 200}}, PatternType::checker, 0},
        {{.shape = Shape::cylinder, .rotation = EulerAngles{0, 0, 90}, .radius = 100, .height = 200},
         PatternType::ring,
         0}}) {
    Scene scene = patterned(object, {type, Color(0), 100}, Vec3(0));
    const Vec3 spot(50, object.shape == Shape::plane ? 0 : 90, 50);
    scene.camera = {.position = spot + Vec3(31, 170, 47), .look_at = spot, .fov = 4};
    scene.render.size = {64, 64};
    scene.world.sky = Color(0.5);
    EXPECT_EQ(light_of(scene), Color(wanted));
  }
}

TEST(Patterns, ShowWithOneSampleWhatAPixelCoversInAll) {
  using enum PatternType;
  for (const PatternType type : {stripe, ring, gradient, checker, wood, marble, speckle}) {
    Scene scene = patterned({Shape::plane}, {type}, {900, 0, 0});
    scene.camera.projection = Projection::orthographic;
    scene.render.size = {128, 128};
    scene.camera.extent = 24;
    const double mean = light_of(scene).x;
    scene.render.size = {16, 16};
    scene.camera.extent = 16 * 41.3;
    for (const glm::vec3& pixel : Renderer(scene).render_linear().pixels) {
      ASSERT_NEAR(pixel.x, mean, 0.06) << static_cast<int>(type);
    }
  }
  Scene edge = patterned({Shape::plane}, {stripe}, {1.05, 0, 0});
  edge.camera.projection = Projection::orthographic;
  edge.camera.extent = 0.2;
  EXPECT_THAT(light_of(edge), near(Color(0.25)));
  edge.materials["default"].pattern->filter = Filter::nearest;
  EXPECT_EQ(light_of(edge), Color(0));
}

// These are no answers from paper. They are what was released, and saved scenes keep their look by them.
TEST(Patterns, OfWoodAndStoneKeepTheirFigure) {
  using enum PatternType;
  for (const auto& [type, share] : {std::pair(wood, 0.0878), {marble, 0.1346}, {speckle, 0.6406}}) {
    EXPECT_NEAR(1 - light_of(patterned({Shape::plane}, {type}, {3.3, 0, 1.7})).x, share, 0.005);
  }
}

TEST(Patterns, AreExplainedAndSaved) {
  const TempFolder folder;
  const Scene read =
      folder.load("a.toml", "version = 1\n[materials.default]\npattern = { type = 'gradient', size = 4 }").scene;
  const Pattern ramp{PatternType::gradient, Color(0), 4};
  EXPECT_EQ(read.materials.at("default").pattern, ramp);
  save_scene(read, folder / "b.toml");
  EXPECT_EQ(load_scene(folder / "b.toml").scene.materials, read.materials);

  std::string story;
  for (const inspect::Step& step : inspect::narrate(explained(patterned({Shape::plane}, ramp, {1, 0, 2})), 3)) {
    for (const inspect::Step& part : step.steps) story += part.text + '\n';
  }
  EXPECT_THAT(story, testing::HasSubstr("point in the pattern (0.25, 0, 0.5)\nshare of the pattern's colour 0.25\n"));
}

}  // namespace
}  // namespace raydial
