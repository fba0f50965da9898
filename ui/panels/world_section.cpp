#include "edits/lists.hpp"
#include "panels/floor_section.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {

void WorldSection::draw_conventions(io::RtSettings rt) {
  if (!section("miniRT conventions")) return;
  const IdScope scope("rt");
  const auto& objects = editor_.scene().objects;
  const auto tube = std::ranges::find_if(
      objects, [](const Object& o) { return o.shape == Shape::cylinder || o.shape == Shape::cone; });
  const std::optional<bool> chosen_caps = rt.caps;
  const bool shown_caps = chosen_caps.value_or(tube == objects.end() || tube->caps);
  rt.caps = shown_caps;
  // The extras count only while the file is read.
  if (!rows_except(rt, {{"extras"}}, row_style(editor_))) return;
  if (rt.caps == shown_caps) rt.caps = chosen_caps;
  editor_.change([rt](Document& edited) { edited.set_rt(rt); });
}

void WorldSection::draw() {
  if (const auto& rt = editor_.document.rt()) draw_conventions(*rt);
  if (!section("World")) return;
  const IdScope scope("world");
  World world = editor_.scene().world;
  if (rows(world, {"up"}, row_style(editor_))) {
    editor_.change([up = world.up, size = view_.size](Document& edited) { set_up_axis(edited, up, size); });
  }
  const Keys of_floor{"floor_color", "shadow_strength", "shadow_fade", "floor_reflection"};
  const bool changed = rows_except(world, {{"up", "section.point", "section.normal"}, of_floor}, row_style(editor_));
  if (floor_rows(editor_, world) || changed) {
    editor_.edit([world](Scene& scene) { scene.world = world; });
  }
}

}  // namespace raydial::ui
