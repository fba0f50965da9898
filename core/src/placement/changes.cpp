#include "placement/changes.hpp"

#include "animation/clips.hpp"

namespace raydial::placement {
namespace {

/// A file that has been read again keeps its name, so only its address tells.
bool replaced_any(const auto& before, const auto& after) {
  return std::ranges::any_of(after, [&](const auto& entry) {
    const auto old = before.find(entry.first);
    return old != before.end() && old->second != entry.second;
  });
}

}  // namespace

schema::Effect effect_on_surfaces(const Scene& before, const Scene& after) {
  if (&before == &after) return schema::Effect::none;
  if (before.objects.size() != after.objects.size() || !animation::same_moment(before, after)) {
    return schema::Effect::geometry;
  }
  schema::Effect effect = std::max(schema::effect_of_change(before.world, after.world),
                                   schema::effect_of_change(before.render, after.render));
  if (before.assets && after.assets && before.assets != after.assets) {
    if (replaced_any(before.assets->models, after.assets->models)) return schema::Effect::geometry;
    if (replaced_any(before.assets->textures, after.assets->textures)) {
      effect = std::max(effect, schema::Effect::visibility);
    }
    if (replaced_any(before.assets->environments, after.assets->environments)) {
      effect = std::max(effect, schema::Effect::shadows);
    }
  }
  for (std::size_t i = 0; i < after.objects.size() && effect < schema::Effect::geometry; ++i) {
    effect = std::max(effect, schema::effect_of_change(before.objects[i], after.objects[i]));
  }
  for (const auto& [name, material] : after.materials) {
    const auto old = before.materials.find(name);
    if (old == before.materials.end()) continue;  // It matters once an object names it.
    effect = std::max(effect, schema::effect_of_change(old->second, material));
    if (old->second.mappings != material.mappings) effect = std::max(effect, schema::Effect::visibility);
    // A perfect mirror has no glass to let shadow rays through.
    if ((old->second.reflection == 1) != (material.reflection == 1)) effect = std::max(effect, schema::Effect::shadows);
  }
  return effect;
}

bool same_lighting(const Scene& a, const Scene& b) {
  return a.world.up == b.world.up && a.world.section == b.world.section && a.render.shadows == b.render.shadows &&
         a.lights == b.lights && a.materials == b.materials && a.objects == b.objects && a.assets == b.assets &&
         animation::same_moment(a, b);
}

bool same_content(const Scene& a, const Scene& b) {
  return a.world == b.world && a.render == b.render && a.lights == b.lights && a.materials == b.materials &&
         a.objects == b.objects && a.views == b.views && a.looks == b.looks && a.description == b.description;
}

}  // namespace raydial::placement
