// Giving objects presets and maps.
#include "edits/dressing.hpp"
#include "edits/materials.hpp"
#include "support/scenes.hpp"

namespace raydial::ui {
namespace {

TEST(Dressing, LeavesNoTriedPresetBehindButKeepsEditsAndRoundedEdges) {
  Document document;
  Scene scene{.objects = {{.color = {1, 0, 0}}}};
  scene.materials["default"].edge_radius = 0.1;
  document.open(Contents(scene), {});
  const Selection target = dressing_target(document);
  for (const char* name : {"gold", "oak", "glass"}) wear_preset(document, target, name);
  EXPECT_THAT(document.scene().materials, testing::ElementsAre(testing::Key("default"), testing::Key("glass")));
  EXPECT_EQ(document.scene().objects[0].color, Color(1));

  Material edited = shown_material(document, target).material;
  EXPECT_EQ(edited.edge_radius, 0.1);
  edited.roughness = 0.3;
  set_shown_material(document, target, edited);
  wear_preset(document, target, "glass");
  EXPECT_EQ(document.scene().objects[0].material, "glass-2");
  EXPECT_EQ(document.scene().materials.at("glass").roughness, 0.3);
}

TEST(Dressing, LaysAMapOnAMeshWithoutCoordinatesByABoxOfItsOwnSize) {
  Mesh mesh = ball_mesh(8, false);
  mesh.uvs.clear();
  Document document;
  document.open(
      Contents({.objects = {{.shape = Shape::mesh, .scale = Vec3(50), .mesh = std::make_shared<Mesh>(mesh)}}}), {});
  set_map(document, {}, "texture", asset("textures/planks.png").string());
  EXPECT_EQ(shown_material(document, {}).material.mappings.at("texture"),
            (Mapping{.projection = MapProjection::box, .size = 2}));
}

}  // namespace
}  // namespace raydial::ui
