#include "document/edits.hpp"
#include "panels/panels.hpp"

namespace raydial::ui {
namespace {

void draw_rt_section(Context& context, RtSettings rt) {
  if (!section("miniRT conventions")) return;
  const Scope scope("rt");
  const auto& objects = context.document.scene().objects;
  const auto tube = std::ranges::find_if(
      objects, [](const Object& o) { return o.shape == Shape::cylinder || o.shape == Shape::cone; });
  const std::optional<bool> chosen_caps = rt.caps;
  const bool shown_caps = chosen_caps.value_or(tube == objects.end() || tube->caps);
  rt.caps = shown_caps;
  if (!rows_except(rt, {}, context.row_style())) return;
  if (rt.caps == shown_caps) rt.caps = chosen_caps;
  context.later([&context, rt] { context.document.set_rt(rt); });
}

}  // namespace

void draw_world_section(Context& context) {
  if (const auto& rt = context.document.rt()) draw_rt_section(context, *rt);
  if (!section("World")) return;
  const Scope scope("world");
  World world = context.document.scene().world;
  if (rows(world, {"up"}, context.row_style())) {
    context.later([&context, up = world.up] { set_up_axis(context.document, up, context.picture); });
  }
  if (rows_except(world, {{"up"}}, context.row_style())) context.edit([world](Scene& scene) { scene.world = world; });
}

}  // namespace raydial::ui
