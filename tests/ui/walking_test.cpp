// A walker in a house of boxes: a room of 10 by 10, with a table, a doorway, and open stairs to a gallery.
#include <raydial/inspect.hpp>

#include "session/walker.hpp"
#include "support/scenes.hpp"

namespace raydial::ui {
namespace {

struct House {
  double metre;
  Up up;
};

class Walking : public testing::TestWithParam<House> {
 protected:
  Walking() {
    box({-5, -0.2, -5}, {5, 0, 5});
    box({-5, 5.2, -5}, {5, 5.4, 5});
    box({-5, 0, -5.1}, {5, 5.2, -5});
    box({-5.1, 0, -5}, {-5, 5.2, 5});
    box({5, 0, -5}, {5.001, 5.2, 5});
    box({-5, 0, 5}, {-0.35, 5.2, 5.1});
    box({0.35, 0, 5}, {5, 5.2, 5.1});
    box({-3, 0.72, -1}, {-2, 0.75, 1});
    for (int i = 1; i < 14; ++i) box({3, 0.19 * i - 0.04, 1 - 0.26 * i}, {4, 0.19 * i, 1.22 - 0.26 * i});
    box({0, 2.5, -5}, {5, 2.66, -2.42});
    traceable = inspector.prepare(scene);
  }

  /// From metres with y up, and back.
  static Vec3 placed(const Vec3& point) { return from_y_up(GetParam().up) * point * GetParam().metre; }
  static Vec3 measured(const Vec3& point) { return point * from_y_up(GetParam().up) / GetParam().metre; }

  void box(const Vec3& low, const Vec3& high) {
    scene.objects.push_back(
        {.shape = Shape::box, .position = placed((low + high) / 2.0), .size = glm::abs(placed(high - low))});
  }

  Walker walker_at(const Vec3& eye) { return {probe, GetParam().up, placed(eye), false, 7 * GetParam().metre}; }

  /// In strides of a frame each. Returns where the eye comes to rest.
  static Vec3 walk(Walker& walker, const Vec3& way, int frames = 40) {
    for (int i = 0; i < frames; ++i) {
      walker.stride(placed(way / static_cast<double>(frames)));
      walker.settle(0.04);
    }
    for (int i = 0; i < 100 && walker.settle(0.1);) ++i;
    return measured(walker.eye());
  }

  Scene scene{.world = {.up = GetParam().up}};
  Inspector inspector{{.threads = 1}};
  Traceable traceable;
  Probe probe = [this](const Ray& ray) {
    const auto hit = inspector.pick(traceable, ray.origin, ray.direction);
    return hit ? glm::distance(hit->point, ray.origin) : std::numeric_limits<double>::infinity();
  };
};

INSTANTIATE_TEST_SUITE_P(InAnyUnit, Walking, testing::Values(House{1, Up::y}, House{1000, Up::z}));

TEST_P(Walking, KnowsInsideFromOutside) {
  EXPECT_TRUE(placement::is_enclosed(probe, placed({0, 1.6, 0}), GetParam().up));
  EXPECT_FALSE(placement::is_enclosed(probe, placed({0, 1.6, 9}), GetParam().up));
}

TEST_P(Walking, ComesToEyeHeightAndStaysLevel) {
  Walker walker = walker_at({0, 4.5, 3});
  EXPECT_THAT(walk(walker, {1, 0, -2}), near({1, 1.6, 1}, 1e-3));
  EXPECT_NEAR(walker.speed() / GetParam().metre, 2, 0.6);
  walker.stretch(-0.5 * GetParam().metre);
  EXPECT_THAT(walk(walker, {0, 0, 1}), near({1, 1.1, 2}, 1e-3));
}

TEST_P(Walking, SlidesAlongAThinWallAndStopsInTheCornerAtAnySpeed) {
  Walker walker = walker_at({4, 1.6, 2});
  EXPECT_THAT(walk(walker, {3, 0, 2}), near({4.8, 1.6, 4}, 0.01));
  EXPECT_THAT(walk(walker, {900, 0, 900}, 3), near({4.8, 1.6, 4.8}, 0.05));
}

TEST_P(Walking, GoesThroughADoorwayButNotThroughOrOntoATable) {
  Walker walker = walker_at({0.1, 1.6, 4});
  EXPECT_THAT(walk(walker, {0, 0, 2}), near({0.1, 1.6, 6}, 0.01));
  walker.stand_at(placed({-1, 1.6, 0}));
  const Vec3 stopped = walk(walker, {-2, 0, 0});
  EXPECT_GE(stopped.x, -2.001);
  EXPECT_NEAR(stopped.y, 1.6, 1e-3);
}

TEST_P(Walking, LeavesATableThatItWasPutOver) {
  Walker walker = walker_at({-2.5, 1.6, 0});
  EXPECT_THAT(walk(walker, {2, 0, 0}), near({-0.5, 1.6, 0}, 0.01));
}

TEST_P(Walking, ClimbsOpenStairsAndComesDownAgain) {
  for (const int frames : {80, 12}) {
    Walker walker = walker_at({3.5, 1.6, 2});
    EXPECT_THAT(walk(walker, {0, 0, -6}, frames), near({3.5, 2.66 + 1.6, -4}, 0.1));
    EXPECT_THAT(walk(walker, {0, 0, 6}, frames), near({3.5, 1.6, 2}, 0.1));
  }
}

TEST_P(Walking, GoesToAFloorOrAStairButStopsBeforeAWallOrATable) {
  const Walker walker = walker_at({1, 1.6, 3});
  const auto eye_near = [&](const Vec3& point) { return measured(walker.eye_near(placed(point)).value()); };
  EXPECT_THAT(eye_near({0, 0, -1}), near({0, 1.6, -1}, 0.1));
  EXPECT_THAT(eye_near({-5, 2, 3}), near({-3.95, 1.6, 3}, 0.15));
  EXPECT_THAT(eye_near({3.5, 0.95, -0.22}), near({3.5, 0.95 + 1.6, -0.22}, 0.1));
  EXPECT_NEAR(eye_near({-2.5, 0.75, 0}).y, 1.6, 1e-3);
}

}  // namespace
}  // namespace raydial::ui
