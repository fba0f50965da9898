#include "panels/floor_section.hpp"

#include "panels/scene_rows.hpp"

namespace raydial::ui {
namespace {

struct PlainBackground {
  const char* label;
  Color sky;
  std::optional<Color> ground;
};

/// One click for the usual backgrounds.
bool plain_background_buttons(World& world) {
  const std::array<PlainBackground, 3> plain{
      {{"White", Color(1), {}}, {"Grey", placement::studio_sky, placement::studio_ground}, {"Dark", Color(0.055), {}}}};
  row("", "A white background is pure white in the saved picture.");
  const float width = share_of_row(static_cast<int>(plain.size()));
  bool changed = false;
  for (const PlainBackground& own : plain) {
    if (&own != plain.data()) ImGui::SameLine();
    if (!segment(own.label, world.sky == own.sky && world.ground == own.ground, width)) continue;
    world.sky = own.sky;
    world.ground = own.ground;
    changed = true;
  }
  return changed;
}

}  // namespace

bool floor_rows(const Editor& editor, World& world) {
  const RowStyle style = row_style(editor);
  if (world.floor == Floor::none) return false;
  return rows(world,
              {world.floor == Floor::shadow ? "shadow_strength" : "floor_color", "floor_reflection", "shadow_fade"},
              style);
}

void draw_floor_section(Editor& editor) {
  if (!section("Floor and background")) return;
  const IdScope scope("floor");
  const RowStyle style = row_style(editor);
  World world = editor.scene().world;
  bool changed = rows(world, {"floor"}, style);
  changed |= floor_rows(editor, world);
  if (world.floor != Floor::backdrop) changed |= rows(world, {"background"}, style);
  if (world.floor != Floor::backdrop && world.background == Background::gradient) {
    changed |= plain_background_buttons(world);
    changed |= rows(world, {"sky", "ground"}, style);
  }
  if (changed) editor.edit([world](Scene& scene) { scene.world = world; });
}

}  // namespace raydial::ui
