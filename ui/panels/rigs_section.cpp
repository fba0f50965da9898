#include "panels/rigs_section.hpp"

#include "edits/lighting.hpp"
#include "widgets/tiles.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {
namespace {

/// A glossy ball on a backdrop shows a rig's highlights, its shading and its shadows.
Scene rig_sample(std::string_view name) {
  Scene scene{.world = {.floor = Floor::backdrop, .floor_color = Color(0.7)},
              .camera = {.position = {0, 2.2, 7}, .look_at = Vec3(0, -0.2, 0), .fov = 25},
              .render = {.samples = 12,
                         .indirect = Indirect::path,
                         .bounces = 2,
                         .denoise = true,
                         .transfer = Transfer::filmic},
              .objects = {{.shape = Shape::sphere}}};
  scene.materials["default"] = {
      .color = {0.2, 0.27, 0.4}, .model = MaterialModel::pbr, .metallic = 0.4, .roughness = 0.22};
  placement::set_rig(scene, name, {Vec3(-1), Vec3(1)}, scene.camera);
  return scene;
}

}  // namespace

void draw_rigs_section(Session& session) {
  if (!section("Rigs")) return;
  const auto rigs = placement::lighting_rigs();
  std::vector<Tile> tiles;
  for (const placement::LightingRig& rig : rigs) {
    tiles.push_back({.label = std::string(rig.label),
                     .key = "rig/" + std::string(rig.name),
                     .scene = [&rig] { return rig_sample(rig.name); },
                     .help = std::string(rig.help) + " It takes the place of the scene's lights."});
  }
  const int clicked = tile_grid("rigs", tiles, {.columns = 4, .aspect = 1.5F}).clicked;
  if (clicked < 0) return;
  session.editor.change([name = rigs[clicked].name, viewpoint = session.view.camera](Document& edited) {
    choose_rig(edited, name, viewpoint);
  });
}

}  // namespace raydial::ui
