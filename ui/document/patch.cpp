#include "document/patch.hpp"

namespace raydial::ui {

Patch::Patch(const Scene& from, const Scene& to) {
  // Taken apart like this, a new member of Scene cannot be forgotten.
  const auto& [world, camera, render, lights, materials, objects, views, description, assets, looks] = to;
  rest_ = {world, camera, render, lights, {}, {}, views, description, nullptr, looks};
  compare_objects(from.objects, objects);
  for (const auto& entry : from.materials) {
    if (!materials.contains(entry.first)) materials_[entry.first] = std::nullopt;
  }
  for (const auto& [name, material] : materials) {
    const auto old = from.materials.find(name);
    if (old == from.materials.end() || old->second != material) materials_[name] = material;
  }
}

/// One pass, which finds the smallest patch for edits, for removals and for insertions, and a true one for any mix.
void Patch::compare_objects(const std::vector<Object>& from, const std::vector<Object>& to) {
  runs_.emplace_back();
  for (std::size_t i = 0, j = 0; j < to.size();) {
    const std::size_t from_left = from.size() - i;
    const std::size_t to_left = to.size() - j;
    if (from_left > 0 && from[i] == to[j]) {
      if (runs_.back().own > 0 || runs_.back().first_shared + runs_.back().shared != i) runs_.push_back({i});
      ++runs_.back().shared;
      ++i;
      ++j;
      continue;
    }
    const bool is_edited = from_left == to_left || (from_left > 1 && to_left > 1 && from[i + 1] == to[j + 1]);
    if (is_edited || from_left > to_left) ++i;
    if (is_edited || from_left < to_left) {
      objects_.push_back(to[j++]);
      ++runs_.back().own;
    }
  }
}

Scene Patch::applied_to(const Scene& from) const {
  Scene scene = rest_;
  scene.assets = from.assets;
  scene.materials = from.materials;
  for (const auto& [name, material] : materials_) {
    if (material) {
      scene.materials[name] = *material;
    } else {
      scene.materials.erase(name);
    }
  }
  scene.objects.reserve(from.objects.size() + objects_.size());
  const Object* own = objects_.data();
  for (const Run& run : runs_) {
    const Object* shared = from.objects.data() + run.first_shared;
    scene.objects.insert(scene.objects.end(), shared, shared + run.shared);
    scene.objects.insert(scene.objects.end(), own, own + run.own);
    own += run.own;
  }
  return scene;
}

}  // namespace raydial::ui
