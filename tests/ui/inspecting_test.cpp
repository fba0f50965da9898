// Parts, sizes, volumes and snapping, against answers known on paper.
#include "edits/inspecting.hpp"

#include <numbers>

#include <raydial/inspect.hpp>
#include "document/selection.hpp"
#include "edits/materials.hpp"
#include "scene/parts.hpp"
#include "studies/cut_contours.hpp"
#include "support/scenes.hpp"

namespace raydial::ui {
namespace {

/// Wound outwards, with points of its own for each face, as in an STL file.
Mesh brick_mesh(const glm::vec3& low, const glm::vec3& high) {
  Mesh mesh;
  for (const auto& [a, b, c, d] :
       {std::array{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}) {
    mesh.faces.push_back(glm::uvec3(0, 1, 2) + static_cast<unsigned>(mesh.points.size()));
    mesh.faces.push_back(mesh.faces.back() + 3U);
    for (const int corner : {a, b, c, a, c, d}) mesh.points.emplace_back(Bounds{low, high}.corner(corner));
  }
  return mesh;
}

Mesh hollow_brick() {
  Mesh mesh = brick_mesh({0, 0, 0}, {10, 10, 10});
  const Mesh inner = brick_mesh({2, 2, 2}, {8, 8, 8});
  for (const glm::uvec3& face : inner.faces) mesh.faces.push_back(glm::uvec3(face.x, face.z, face.y) + 36U);
  mesh.points.insert(mesh.points.end(), inner.points.begin(), inner.points.end());
  return mesh;
}

Scene scene_of_parts(std::vector<std::pair<std::string, Mesh>> meshes, const std::string& file = "/thing.3mf") {
  Model model{.materials = {{"own", {}}}};
  for (auto& [name, mesh] : meshes) {
    const Bounds bounds = bounds_of(mesh);
    model.parts.push_back(
        {.mesh = std::make_shared<Mesh>(std::move(mesh)), .bounds = bounds, .material = "own", .name = name});
  }
  name_parts(model);
  return {.objects = {{.shape = Shape::model, .file = file}},
          .assets = std::make_shared<Assets>(Assets{{{file, std::make_shared<Model>(std::move(model))}}})};
}

TEST(Measurements, AHollowIsTakenOffAndAFlippedFaceOrAMirrorDoesNoHarm) {
  Mesh mesh = hollow_brick();
  std::swap(mesh.faces[0].x, mesh.faces[0].y);
  Scene scene = scene_of_parts({{"", mesh}});
  scene.objects[0].scale = {-2, 1, 1};
  const Measurements metrics = measure(scene);
  EXPECT_THAT(metrics.size(), near({20, 10, 10}));
  EXPECT_NEAR(metrics.volume.value_or(0), 2 * (1000 - 216), 1e-9);
  EXPECT_EQ(length_unit(scene), "mm");
}

TEST(Measurements, WhatIsClosedButForSpecksOfRoundingIsFilledWhenCut) {
  Mesh mesh = brick_mesh({0, 0, 0}, {2, 2, 2});
  mesh.points[0].x = -3e-16F;
  Scene scene = scene_of_parts({{"", mesh}});
  EXPECT_EQ(measure(scene).open_edges, 0);
  scene.world.section = {{0, 0, 1}, {0, 0, 1}};
  scene.camera.position = {0.7, 0.9, 5};
  scene.render.size = {1, 1};
  EXPECT_THAT(explained(scene).first.hit.value().point, near({0.7, 0.9, 1}));
}

TEST(Measurements, OpenPartsMayCloseUpTogether) {
  Mesh tub = brick_mesh({0, 0, 0}, {1, 2, 3});
  Mesh lid = tub;
  lid.faces.erase(lid.faces.begin(), lid.faces.end() - 2);
  tub.faces.resize(10);
  Scene scene = scene_of_parts({{"tub", tub}, {"lid", lid}});
  EXPECT_NEAR(measure(scene).volume.value_or(0), 6, 1e-12);
  EXPECT_EQ(measure(scene, {.object = 0, .part = 1}).open_edges, 4);
  scene.objects[0].hidden = {"lid"};
  const Measurements open = measure(scene);
  EXPECT_FALSE(open.volume);
  EXPECT_EQ(open.triangles, 10);
  ASSERT_EQ(open.listed_edges.size(), 4);
  for (const auto& [from, to] : open.listed_edges) EXPECT_EQ(Vec2(from.z, to.z), Vec2(3));
}

TEST(Measurements, ShapesHaveTheirOwnVolumesAndASheetHasNone) {
  Scene scene{.objects = {{.radius = 3}, {.shape = Shape::cone, .position = {6, 0, 0}, .radius = 2, .height = 3}}};
  EXPECT_NEAR(measure(scene).volume.value_or(0), 40 * std::numbers::pi, 1e-9);
  scene.objects.push_back({Shape::disk});
  EXPECT_FALSE(measure(scene).volume);
}

TEST(Snapping, FindsAVertexAndThePlaceStraightAcrossACutWall) {
  Scene scene = scene_of_parts({{"", hollow_brick()}});
  EXPECT_EQ(snap(scene, {.part = 0, .point = {9.9, 9.8, 10}}, 0.5).point, Vec3(10));
  scene.world.section = {{0, 0, 5}, {0, 0, 1}};
  EXPECT_EQ(snap(scene, {.part = 0, .point = {9.9, 9.8, 10}}, 0.5).kind, Snap::Kind::surface) << "cut away";
  double length = 0;
  for (const auto& [from, to] : cut_outline(scene)) length += glm::distance(from, to);
  EXPECT_NEAR(length, 4 * 10 + 4 * 6, 1e-9);
  const Vec3 start = snap(scene, {.part = 0, .point = {0.2, 4, 5}}, 0.5).point;
  EXPECT_THAT(start, near({0, 4, 5}));
  EXPECT_THAT(snap(scene, {.part = 0, .point = {1.8, 4.3, 5}}, 0.5, start).point, near({2, 4, 5}));
}

TEST(CutContours, FollowACurvedSolidAndTheHollowOfADifference) {
  Scene scene{.objects = {{.shape = Shape::difference, .name = "cut"},
                          {.shape = Shape::box, .parent = "cut"},
                          {.parent = "cut", .radius = 0.5},
                          {.position = {5, 0, 0}}}};
  scene.world.section = {{0, 0, 0.3}, {0, 0, 2}};
  Inspector inspector;
  double length = 0;
  for (const auto& [from, to] : cut_contours(inspector, inspector.prepare(scene), [](double /*share*/) {})) {
    EXPECT_NEAR(from.z, 0.3, 1e-9);
    length += glm::distance(from, to);
  }
  EXPECT_NEAR(length, 4 * 2 + 2 * std::numbers::pi * (0.4 + std::sqrt(0.91)), 0.08) << "the square's corners are cut";
}

TEST(PartNames, ComeFromAnObjFilesObjectsAndSurviveSaving) {
  const TempFolder folder;
  const Scene scene =
      folder
          .load("a.obj",
                "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no Door, left\nf 1 2 3\no Roof\nf 1 2 4\no Roof\nf 1 3 4\n",
                {.settings = {"objects.0.hidden=Roof-2", "objects.0.hidden.Door, left=true",
                              "objects.0.part_materials.Roof=default"}})
          .scene;
  save_scene(scene, folder / "a.toml");
  const LoadedScene again = load_scene(folder / "a.toml");
  EXPECT_THAT(again.warnings, testing::IsEmpty());
  EXPECT_EQ(again.scene.objects, scene.objects);
  EXPECT_EQ(measure(again.scene).triangles, 1);
}

class Parts : public testing::Test {
 protected:
  Parts() {
    document.open(Contents(scene_of_parts({{"brick", brick_mesh({-1, -1, 0}, {1, 1, 4})},
                                           {"brick", brick_mesh({-1, -1, -2}, {1, 1, -1})}})),
                  {});
  }
  [[nodiscard]] inspect::HitExplanation seen() const {
    Scene scene = document.scene();
    scene.camera.position = {0.1, 0.2, 9};
    scene.render.size = {1, 1};
    return explained(scene).first.hit.value();
  }
  Document document;
  const Selection front{Selection::Kind::object, 0, 0};
  const Selection back{Selection::Kind::object, 0, 1};
};

TEST_F(Parts, AHiddenOneIsNeitherDrawnNorFramed) {
  EXPECT_EQ(seen().part, 0);
  show_alone(document, back);
  EXPECT_THAT(document.scene().objects[0].hidden, testing::ElementsAre("brick"));
  EXPECT_EQ(seen().part, 1);
  EXPECT_EQ(document.layout().subject.high.z, -1);
  show_all(document);
  toggle_shown(document, back);
  EXPECT_THAT(document.scene().objects[0].hidden, testing::ElementsAre("brick-2"));
}

TEST_F(Parts, OneTakesAMaterialWithoutTheOthers) {
  give_own_material(document, front);
  set_shown_material(document, front, {.color = {0, 1, 0}});
  EXPECT_THAT(seen().base, near({0, 1, 0}));
  EXPECT_TRUE(shown_material(document, back).is_models_own);
  assign_material(document, front, "");
  EXPECT_THAT(seen().base, near({1, 1, 1}));
}

TEST_F(Parts, UprightBringsZUpAndStaysOnTheGround) {
  turn_upright(document, QuarterTurn::tip);
  EXPECT_THAT(document.layout().subject.low, near({-1, -1, 0}));
  EXPECT_THAT(selection_bounds(document, front).high, near({1, 5, 2}));
}

}  // namespace
}  // namespace raydial::ui
