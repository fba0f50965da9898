#include "document/overrides.hpp"

#include "document/camera_change.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

template <class Owner>
void put_back_keys(Owner& now, const Owner& written, const Owner& shown) {
  for (const auto& property : schema::properties<Owner>()) {
    const schema::Value set = property.get(shown);
    const schema::Value own = property.get(written);
    if (own == set || property.get(now) != set) continue;
    // Setting a preset would take back the user's edits too.
    if (property.text != nullptr) {
      now.*property.text = written.*property.text;
    } else {
      property.set(now, own);
    }
  }
}

template <class Owner>
void put_back(Owner& now, const Owner& written, const Owner& shown) {
  if (now == shown) {
    now = written;
  } else {
    put_back_keys(now, written, shown);
  }
}

/// A camera that has been placed anew was authored as it was seen, with its lens.
void put_back_camera(Camera& now, const Camera& written, const Camera& shown) {
  if (same_pose(now, shown)) put_back(now, written, shown);
}

/// Edits may have renumbered the objects and lights, but each still knows its line of the file.
template <class Item>
Item* find_again(std::vector<Item>& items, std::size_t index, const Item& shown) {
  const auto is_on_line = [&](const Item& item) { return item.line.number == shown.line.number; };
  if (index < items.size() && is_on_line(items[index])) return &items[index];
  const auto found = std::ranges::find_if(items, is_on_line);
  return found != items.end() && shown.line.number > 0 ? &*found : nullptr;
}

View* find_again(std::vector<View>& views, std::size_t index, const View& shown) {
  if (index < views.size() && views[index].name == shown.name) return &views[index];
  const auto found = std::ranges::find(views, shown.name, &View::name);
  return found != views.end() ? &*found : nullptr;
}

}  // namespace

template <class Item>
void Overrides::note_items(std::vector<Item> Scene::*list, const Scene& written, const Scene& shown) {
  for (std::size_t i = 0; i < std::min((written.*list).size(), (shown.*list).size()); ++i) {
    if ((written.*list)[i] == (shown.*list)[i]) continue;
    reversals_.emplace_back([list, i, own = (written.*list)[i], set = (shown.*list)[i]](Scene& scene) {
      if (Item* item = find_again(scene.*list, i, set)) put_back(*item, own, set);
    });
  }
}

Overrides::Overrides(const Scene& written, const Scene& shown) {
  const auto settings_of = [](const Scene& scene) {
    return Scene{
        .world = scene.world, .camera = scene.camera, .render = scene.render, .description = scene.description};
  };
  reversals_.emplace_back([own = settings_of(written), set = settings_of(shown)](Scene& scene) {
    const Up up = scene.world.up;
    put_back(scene.world, own.world, set.world);
    if (!same_pose(scene.camera, set.camera)) scene.world.up = up;  // The new angles are about this axis.
    put_back_camera(scene.camera, own.camera, set.camera);
    put_back(scene.render, own.render, set.render);
    put_back_keys(scene, own, set);
  });
  note_items(&Scene::lights, written, shown);
  note_items(&Scene::objects, written, shown);
  note_items(&Scene::views, written, shown);
  for (const auto& entry : written.materials) {
    const auto found = shown.materials.find(entry.first);
    if (found == shown.materials.end() || found->second == entry.second) continue;
    reversals_.emplace_back([name = entry.first, own = entry.second, set = found->second](Scene& scene) {
      const auto now = scene.materials.find(name);
      if (now == scene.materials.end()) return;
      put_back(now->second, own, set);
      if (now->second.mappings == set.mappings) now->second.mappings = own.mappings;
    });
  }
}

Scene Overrides::taken_out_of(Scene scene) const {
  for (const auto& reverse : reversals_) reverse(scene);
  return scene;
}

}  // namespace raydial::ui
