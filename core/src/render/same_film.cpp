#include "render/same_film.hpp"

#include "animation/clips.hpp"
#include "render/finishing.hpp"
#include "scene/schema/property.hpp"

namespace raydial::render {

bool same_film(const Scene& a, const Scene& b) {
  return &a == &b || (a.world == b.world && schema::effect_of_change(a.render, b.render) == schema::Effect::none &&
                      lies_on_white(a) == lies_on_white(b) && a.lights == b.lights && a.assets == b.assets &&
                      a.materials == b.materials && a.objects == b.objects && animation::same_moment(a, b));
}

}  // namespace raydial::render
