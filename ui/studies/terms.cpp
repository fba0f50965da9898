#include "studies/terms.hpp"

#include <algorithm>
#include <utility>
#include "facade/schema.hpp"

namespace raydial::ui {

Scene scene_of_term(Scene scene, Term term, std::optional<int> lamp) {
  constexpr std::array views{RenderView::ambient, RenderView::diffuse, RenderView::specular, RenderView::shaded};
  scene.render.view = views.at(static_cast<std::size_t>(term));
  // Light from other surfaces is in none of the three terms, so the sum must do without it too.
  if (scene.render.indirect > Indirect::occlusion) scene.render.indirect = Indirect::none;
  for (int i = 0; i < std::ssize(scene.lights); ++i) {
    if (lamp && i != *lamp && schema::is_lamp(scene.lights[i])) scene.lights[i].intensity = 0;
  }
  return scene;
}

const std::shared_ptr<const Scene>& Terms::scene_of(Term term) {
  auto& scene = scenes_.at(static_cast<std::size_t>(term));
  if (!scene) scene = std::make_shared<const Scene>(scene_of_term(*source_, term, lamp));
  return scene;
}

/// Each holds pictures and a scene. Ending one waits for its thread, so that is left to another.
void Terms::release_renderers() {
  if (!sides_.front().renderer) return;
  releasing_.start([sides = std::exchange(sides_, {})](const Progress& /*progress*/) mutable {
    sides = {};
    return true;
  });
}

std::shared_ptr<const Scene> Terms::show(const std::shared_ptr<const Scene>& scene, const Camera& camera, Size size) {
  if (lamp && (*lamp >= std::ssize(scene->lights) || !schema::is_lamp(scene->lights[*lamp]))) lamp.reset();
  if (!shown || source_ != scene || source_lamp_ != lamp) scenes_ = {};
  source_ = scene;
  source_lamp_ = lamp;
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    auto& [renderer, request] = sides_[i];
    if (side_by_side()) {
      if (!renderer) renderer = std::make_shared<LiveRenderer>(wake_, hardware_);
      request = renderer->show(scene_of(all_terms[i]), camera, size);
    } else if (renderer) {
      renderer->show(nullptr, {}, {});  // It sleeps, and keeps its trees for when it is shown again.
    }
  }
  if (!shown) release_renderers();
  return shown ? scene_of(alone.value_or(Term::sum)) : scene;
}

std::shared_ptr<const Frame> Terms::frame(Term term) const {
  const auto& renderer = sides_.at(static_cast<std::size_t>(term)).renderer;
  return renderer ? renderer->latest() : nullptr;
}

Image Terms::sheet(const Image& sum) const {
  const auto [width, height] = sum.size;
  Image whole({2 * width, 2 * height});
  for (const Term term : all_terms) {
    const auto own = term == Term::sum ? nullptr : frame(term);
    const Image& part = own ? own->image : sum;
    const auto index = static_cast<int>(term);
    for (int y = 0; y < height && part.size == sum.size; ++y) {
      std::copy_n(&part.at(0, y), width, &whole.at(index % 2 * width, index / 2 * height + y));
    }
  }
  return whole;
}

bool Terms::are_sharp() const {
  return std::ranges::all_of(sides_, [](const Side& side) {
    const auto latest = side.renderer ? side.renderer->latest() : nullptr;
    return latest && latest->request == side.request && latest->samples > 0;
  });
}

}  // namespace raydial::ui
