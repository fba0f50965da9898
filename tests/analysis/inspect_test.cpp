// The public interface for picking and measuring, against answers known on paper.
#include <numbers>
#include <raydial/inspect.hpp>

#include "scene/assets.hpp"
#include "support/scenes.hpp"

namespace raydial {
namespace {

using Soup = std::vector<std::array<Vec3, 3>>;

/// Wound outwards. `turn` chooses the diagonals of its sides.
Soup brick(const Vec3& low, const Vec3& size, int turn = 0) {
  Soup soup;
  for (const auto& side :
       {std::array{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}) {
    const auto corner = [&](int i) { return Bounds{low, low + size}.corner(side.at((i + turn) % 4)); };
    soup.push_back({corner(0), corner(1), corner(2)});
    soup.push_back({corner(0), corner(2), corner(3)});
  }
  return soup;
}

Soup cube(double low, double side = 10) { return brick(Vec3(low), Vec3(side)); }

Soup inverted(Soup soup) {
  for (auto& face : soup) std::swap(face[1], face[2]);
  return soup;
}

Soup lidless(Soup soup) {
  soup.resize(soup.size() - 2);
  return soup;
}

Soup operator+(Soup a, const Soup& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Object object_of(const Soup& soup) {
  Mesh mesh;
  for (const auto& face : soup) {
    mesh.faces.push_back(glm::uvec3(0, 1, 2) + static_cast<unsigned>(mesh.points.size()));
    mesh.points.insert(mesh.points.end(), face.begin(), face.end());
  }
  return {.shape = Shape::mesh, .mesh = std::make_shared<Mesh>(std::move(mesh))};
}

double volume_of(std::vector<Object> objects) { return measure({.objects = std::move(objects)}).volume.value_or(-1); }
double volume_of(const Soup& soup) { return volume_of(std::vector{object_of(soup)}); }

Soup hollow_cube(double low) { return cube(low) + inverted(cube(low + 2, 6)); }

TEST(Volume, IsExactWhicheverWayShellsAreWound) {
  EXPECT_EQ(volume_of(inverted(cube(0))), 1000);
  EXPECT_EQ(volume_of(cube(0) + inverted(cube(20))), 2000);
  EXPECT_EQ(volume_of(hollow_cube(0)), 784);
  EXPECT_EQ(volume_of(inverted(hollow_cube(0)) + hollow_cube(20)), 2 * 784);
  EXPECT_EQ(volume_of(hollow_cube(0) + cube(4, 2)), 792);
  EXPECT_EQ(volume_of(hollow_cube(0) + inverted(cube(4, 2))), 792);
}

TEST(Volume, IsExactWhereShellsTouchOrAreRepeated) {
  for (const Soup& beside : {brick({10, 0, 0}, Vec3(10)), brick({10, 0, 0}, Vec3(10), 1), brick({10, 10, 0}, Vec3(10)),
                             brick({10, 3, 4}, Vec3(10))}) {
    EXPECT_NEAR(volume_of(cube(0) + beside), 2000, 1e-9);
    EXPECT_NEAR(volume_of(cube(0) + inverted(beside)), 2000, 1e-9);
  }
  for (const Soup& again : {cube(0), inverted(cube(0)), lidless(cube(0)), brick(Vec3(0), Vec3(10), 1),
                            inverted(brick(Vec3(0), Vec3(10), 1))}) {
    EXPECT_NEAR(volume_of(cube(0) + again), 1000, 1e-9);
  }
  EXPECT_EQ(volume_of(hollow_cube(0) + hollow_cube(0)), 784);
}

TEST(Volume, LeavesOutAVoidAmongTouchingCubesInAnyOrder) {
  Soup soup;
  for (int i = 0; i < 27; ++i) {
    if (i != 13) soup = soup + brick(glm::ivec3(i % 3, i / 3 % 3, i / 9), Vec3(1));
  }
  EXPECT_NEAR(volume_of(soup), 26, 1e-9);
  Dice dice(1);
  for (auto& face : soup) std::swap(face, soup[dice.below(soup.size())]);
  EXPECT_NEAR(volume_of(soup), 26, 1e-9);
}

TEST(Volume, CountsSharedSpaceOnce) {
  for (const auto& [soup, volume] : {std::pair(cube(0) + cube(1), 1271.0),
                                     {cube(0) + inverted(cube(1)), 1271},
                                     {cube(0) + cube(2, 6), 1000},
                                     {cube(0) + brick(Vec3(0), {20, 10, 10}), 2000},
                                     {hollow_cube(0) + cube(5), 784 + 1000 - (125 - 27)}}) {
    EXPECT_NEAR(volume_of(soup), volume, 1e-3 * volume);
  }
}

TEST(Volume, CountsSpaceThatObjectsShareOnce) {
  constexpr double pi = std::numbers::pi;
  Object mirrored = object_of(hollow_cube(-5));
  mirrored.scale.x = -1;
  EXPECT_NEAR(volume_of({object_of(hollow_cube(-5)), mirrored}), 784, 1e-9);
  EXPECT_NEAR(volume_of({mirrored, {.radius = 2}}), 784 + 32 * pi / 3, 1e-9);
  EXPECT_NEAR(volume_of({Object(), {.position = {1, 0, 0}}}), 8 * pi / 3 - 5 * pi / 12, 0.007);
  EXPECT_NEAR(volume_of({object_of(cube(0, 2)), {.shape = Shape::union_, .name = "u"}, {.parent = "u"}}),
              8 + 7 * pi / 6, 0.012);
}

TEST(Volume, TakesOffCavitiesThatAreCopiesOfOnePart) {
  const auto part = [](const Object& object, double x) {
    Model::Part own{.mesh = object.mesh, .bounds = bounds_of(*object.mesh), .material = "own"};
    own.transform[3].x = x;
    return own;
  };
  const Object cavity = object_of(inverted(cube(1, 2)));
  const Model model{.parts = {part(object_of(cube(0)), 0), part(cavity, 0), part(cavity, 4)},
                    .materials = {{"own", {}}}};
  const Scene scene{.objects = {{.shape = Shape::model, .file = "/thing.glb"}},
                    .assets = std::make_shared<Assets>(Assets{{{"/thing.glb", std::make_shared<Model>(model)}}})};
  EXPECT_EQ(measure(scene).volume, 984);
  EXPECT_EQ(measure(scene, {.object = 0, .part = 1}).volume, 8);
  EXPECT_THROW(measure(scene, {.object = 0, .part = 3}), UsageError);
  EXPECT_THROW(measure(scene, {.object = 1}), UsageError);
}

TEST(Volume, AnOpenBoxStaysOpenWhenItsFacesAreDoubled) {
  const Soup box = lidless(cube(0));
  const Soup other_diagonals = lidless(brick(Vec3(0), Vec3(10), 1));
  for (const Soup& again : {box, inverted(box), other_diagonals, inverted(other_diagonals)}) {
    const Measurements found = measure({.objects = {object_of(box + again)}});
    EXPECT_FALSE(found.volume);
    EXPECT_EQ(found.open_edges, 4);
  }
}

TEST(Inspector, PicksByPixelAndByRayAndSnapsToACorner) {
  const Scene scene{.camera = {.position = {0, 0, 9}}, .objects = {{.position = {5, 0, 0}}, {Shape::box}}};
  const CameraView view{scene.camera, {40, 20}};
  Inspector inspector;
  const Traceable ready = inspector.prepare(scene);
  EXPECT_THAT(inspector.pick(ready, view, {20, 10}).value().point, near({0, 0, 1}));
  EXPECT_FALSE(inspector.pick(ready, view, {0.5, 0.5}));
  EXPECT_THAT(inspector.pick(ready, {9, 0, 0}, {-3, 0, 0}).value().point, near({6, 0, 0}));
  const Pick pick = inspector.pick(ready, {0.9, 0.9, 9}, {0, 0, -1}).value();
  EXPECT_EQ(pick.object, 1);
  EXPECT_EQ(snap(scene, pick, 0.2).point, Vec3(1));
  EXPECT_EQ(inspector.object_map(ready, view, view.size, {0, 0, view.size}).at(20, 10), 1);
}

}  // namespace
}  // namespace raydial
