// The BVH and the samples as the lessons show them, against answers known on paper and against the renderer.
#include "inspect/bvh_study.hpp"

#include "inspect/pixel_samples.hpp"
#include "support/scenes.hpp"

namespace raydial::inspect {
namespace {

bool box_holds(const BvhBox& box, const Vec3& point) {
  const auto& at = box.corners;
  const Vec3 share = glm::inverse(Mat3(at[1] - at[0], at[2] - at[0], at[4] - at[0])) * (point - at[0]);
  return glm::all(glm::lessThanEqual(glm::abs(share - 0.5), Vec3(0.51)));
}

class BvhStudy : public testing::Test {
 protected:
  /// Two uses of one mesh, turned and stretched, far from the origin.
  Traceable two_meshes() {
    const Object first{.shape = Shape::mesh,
                       .position = far_off,
                       .rotation = EulerAngles{30, 20, 10},
                       .scale = {1, 2, -0.5},
                       .mesh = ball};
    return inspector.prepare({.objects = {first, {.shape = Shape::mesh, .position = far_off + 2.0, .mesh = ball}}});
  }

  Inspector inspector{{1}};
  const std::shared_ptr<const Mesh> ball = std::make_shared<Mesh>(ball_mesh(20, false));
  const Vec3 far_off{5e4, 0, 0};
};

TEST_F(BvhStudy, OpensNoBoxBehindTheHit) {
  const Traceable row = inspector.prepare(
      {.objects = {
           {}, {.position = {4, 0, 0}}, {.position = {8, 0, 0}}, {.shape = Shape::plane, .position = {0, -9, 0}}}});
  EXPECT_THAT(bvh_census(row).boxes, testing::ElementsAre(1, 3));
  EXPECT_EQ(bvh_census(row).shapes, 4);

  const BvhWalk head_on = walk_bvh(inspector, row, {{-5, 0, 0}, {1, 0, 0}});
  EXPECT_NEAR(head_on.hit.value_or(0), 4, 1e-4);
  EXPECT_EQ(head_on.cost.box_tests, 1 + 3);
  EXPECT_EQ(head_on.cost.shape_tests, 1 + 1);

  const BvhWalk through_corners = walk_bvh(inspector, row, {{-5, 0.9, 0.9}, {1, 0, 0}});
  EXPECT_FALSE(through_corners.hit);
  ASSERT_EQ(through_corners.steps.size(), 4);
  EXPECT_NEAR(through_corners.steps[3].distance, 12, 1e-3);
  EXPECT_EQ(through_corners.cost.shape_tests, 1 + 3);

  EXPECT_EQ(walk_bvh(inspector, row, {{-5, 3, 0}, {1, 0, 0}}).cost.tests(), 1 + 1);
}

TEST_F(BvhStudy, HasNoBoxesForPlanesAlone) {
  const Traceable floor = inspector.prepare({.objects = {{.shape = Shape::plane}}});
  EXPECT_THAT(bvh_census(floor).boxes, testing::IsEmpty());
  EXPECT_THAT(bvh_level(floor, 0, 10, Vec3(0)), testing::IsEmpty());
  EXPECT_EQ(walk_bvh(inspector, floor, {{0, 1, 0}, {0, -1, 0}}).cost.tests(), 1);
}

TEST_F(BvhStudy, ListsEveryBoxAndEveryTriangleOfEachUseOfAMesh) {
  const Traceable scene = two_meshes();
  const BvhCensus census = bvh_census(scene);
  EXPECT_EQ(census.shapes, 2 * ball->faces.size());
  std::size_t in_leaves = 0;
  for (int level = 0; level < std::ssize(census.boxes); ++level) {
    const std::vector<BvhBox> boxes = bvh_level(scene, level, 10'000, Vec3(0));
    EXPECT_EQ(boxes.size(), census.boxes[level]);
    for (const BvhBox& box : boxes) in_leaves += box.shapes;
  }
  EXPECT_GE(in_leaves, census.shapes);  // A sliver may be in several.
  EXPECT_EQ(bvh_level(scene, 3, 5, Vec3(0)).size(), 5);
}

TEST_F(BvhStudy, ReachesALeafThatHoldsEachHit) {
  const Traceable scene = two_meshes();
  Dice dice(1);
  for (int i = 0; i < 100; ++i) {
    const Vec3 origin = far_off + 8.0 * unit_vector(dice.vector(-1, 1));
    const Ray ray{origin, unit_vector(far_off + dice.vector(-0.2, 0.2) - origin)};
    const Vec3 hit = inspector.pick(scene, ray.origin, ray.direction).value().point;
    const BvhWalk walk = walk_bvh(inspector, scene, ray);
    EXPECT_TRUE(std::ranges::any_of(
        walk.steps, [&](const BvhWalk::Step& step) { return step.box.shapes > 0 && box_holds(step.box, hit); }));
    ASSERT_FALSE(walk.steps.empty());
    EXPECT_EQ(walk.steps.front().box.level, 0);
    EXPECT_EQ(walk.steps.back().cost.tests(), walk.cost.tests());
    EXPECT_LT(walk.cost.tests(), ball->faces.size() / 4);
  }
}

TEST_F(BvhStudy, MapsTheCostOfEachPixelsOwnRay) {
  const Traceable scene = two_meshes();
  const CameraView view{{.position = far_off + Vec3(1, 1, 7)}, {600, 6}};
  const Raster<int> costs = bvh_cost_map(inspector, scene, view, {300, 3});
  const Projector lens(view.camera, {}, view.size);
  for (int x = 0; x < 300; ++x) {
    EXPECT_EQ(costs.at(x, 1), walk_bvh(inspector, scene, lens.ray({2 * x + 1, 3})).cost.tests());
  }
  EXPECT_GT(std::ranges::max(costs.pixels), 20);
}

TEST(PixelSamples, AreThoseThatThePictureIsTheMeanOf) {
  Scene scene{.camera = {.position = {0, 0, 4}},
              .render = {.size = {20, 20}, .samples = 8},
              .lights = {{.type = LightType::ambient}},
              .objects = {Object()}};
  Inspector inspector({1});
  const Traceable traced = inspector.prepare(scene);
  const CameraView view{scene.camera, scene.render.size};
  const std::vector<SampleLayer> layers = sample_layers(inspector, traced, view, 8);
  const LinearImage picture = Renderer(scene, {1}).render_linear();
  for (int i = 0; i < 20 * 20; ++i) {
    const Vec2 pixel = glm::ivec2(i % 20, i / 20);
    float sum = 0;
    for (const SampleLayer& layer : layers) {
      sum += layer.light.pixels[i].r;
      EXPECT_EQ(layer.light.pixels[i].r > 0, inspector.pick(traced, view, pixel + layer.offset).has_value());
    }
    EXPECT_NEAR(sum / 8, picture.pixels[i].r, 1e-5);
  }
  // The ball's right edge is 10 tan(asin 1/4) / tan 30° = 4.47 pixels from the middle.
  const Image close = magnified_pixel(inspector, traced, view, {14, 10}, 100);
  EXPECT_EQ(close.at(45, 0).r, 255);
  EXPECT_EQ(close.at(49, 0).r, 0);
}

}  // namespace
}  // namespace raydial::inspect
