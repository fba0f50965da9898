#include "placement/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <raydial/error.hpp>
#include <unordered_map>

#include "animation/clips.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "placement/solids.hpp"
#include "scene/parts.hpp"

namespace raydial::placement {
namespace {

void link_parents(const Scene& scene, std::vector<Placement>& placements) {
  std::unordered_map<std::string_view, int> index_of;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const Object& object = scene.objects[i];
    if (!object.name.empty() && !index_of.emplace(object.name, static_cast<int>(i)).second) {
      throw Error("another object is called " + in_quotes(object.name) + " already", {}, object.line.number);
    }
  }
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const Object& object = scene.objects[i];
    if (object.parent.empty()) continue;
    const auto found = index_of.find(object.parent);
    if (found == index_of.end()) {
      std::vector<std::string_view> names;
      for (const auto& entry : index_of) names.push_back(entry.first);
      throw Error(fmt::format("the parent {} is no object's name", in_quotes(object.parent)), {}, object.line.number,
                  suggest(object.parent, names));
    }
    placements[i].parent = found->second;
  }
}

Bounds world_bounds(const Scene& scene, const Object& object, const Mat4& to_world,
                    std::unordered_map<const Mesh*, Bounds>& mesh_bounds) {
  if (const Mesh* mesh = object.mesh.get(); mesh != nullptr && object.shape == Shape::mesh) {
    if (!mesh_bounds.contains(mesh)) mesh_bounds[mesh] = bounds_of(*mesh);
    return mesh_bounds[mesh].transformed(to_world);
  }
  const Model* model = model_of(scene, object);
  if (model == nullptr) return shape_bounds(object, scene.world.up, to_world);
  check_chosen_scene(scene, object);
  Bounds bounds;
  const std::span<const animation::Travel> travels = animation::travels_of(scene, object);
  for (std::size_t part = 0; part < model->parts.size(); ++part) {
    if (!is_hidden(object, model->parts[part])) bounds.add(animation::part_bounds(*model, travels, part, to_world));
  }
  return bounds;
}

/// Leaves each operand only the bounds in which it can show, so that a vast cutter does not make its solid vast.
void trim_operands(const Scene& scene, std::vector<Placement>& placements) {
  std::vector<SolidTerm> terms = solid_terms(scene, placements);
  for (Placement& placement : placements) {
    if (placement.solid >= 0) placement.bounds = {};
  }
  for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
    if (term->parent >= 0) term->bounds = term->bounds.within(terms[term->parent].bounds);
    if (term->object >= 0) placements[term->object].bounds = term->bounds;
  }
}

}  // namespace

std::vector<Placement> place_objects(const Scene& scene) {
  std::vector<Placement> placements(scene.objects.size());
  link_parents(scene, placements);
  std::unordered_map<const Mesh*, Bounds> mesh_bounds;
  std::vector<std::size_t> depth(placements.size());  // 0 until placed.
  std::vector<int> chain;
  bool has_solids = false;
  for (int start = 0; start < std::ssize(placements); ++start) {
    const auto refuse = [&](const std::string& cause) { throw Error(cause, {}, scene.objects[start].line.number); };
    for (int i = start; i >= 0 && depth[i] == 0; i = placements[i].parent) {
      if (chain.size() > placements.size()) refuse(in_quotes(scene.objects[i].name) + " is its own ancestor");
      chain.push_back(i);
    }
    for (; !chain.empty(); chain.pop_back()) {
      const Object& object = scene.objects[chain.back()];
      Placement& placement = placements[chain.back()];
      placement.to_world = local_matrix(object, scene.world.up);
      placement.visible = object.visible;
      depth[chain.back()] = placement.parent < 0 ? 1 : depth[placement.parent] + 1;
      if (depth[chain.back()] > limits::nesting) refuse(fmt::format("parents nest more than {} deep", limits::nesting));
      if (placement.parent >= 0) {
        placement.to_world = placements[placement.parent].to_world * placement.to_world;
        placement.visible = placement.visible && placements[placement.parent].visible;
        placement.solid = placements[placement.parent].solid;
      }
      if (placement.solid < 0 && is_combination(object.shape)) {
        placement.solid = chain.back();
        has_solids = true;
      }
      placement.bounds = world_bounds(scene, object, placement.to_world, mesh_bounds);
      const Vec3 reach = glm::max(glm::abs(placement.bounds.low), glm::abs(placement.bounds.high));
      if (!placement.bounds.empty() && !(glm::length(reach) < 1000 * limits::magnitude)) {
        refuse("the object's transforms make it too large to draw");
      }
    }
  }
  if (has_solids) trim_operands(scene, placements);
  return placements;
}

Bounds subject_bounds(const Scene& scene, std::span<const Placement> placements) {
  constexpr double backdrop_ratio = 12;
  Bounds subject;
  std::vector<Bounds> simple;  // Those that could be backdrops.
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (!placements[i].visible || placements[i].bounds.empty()) continue;
    const Shape shape = scene.objects[i].shape;
    if (shape == Shape::mesh || shape == Shape::model) {
      subject.add(placements[i].bounds);
    } else {
      simple.push_back(placements[i].bounds);
    }
  }
  // Only the few largest can be backdrops, and only beside a subject of some size.
  const auto largest = simple.end() - std::min<std::ptrdiff_t>(std::ssize(simple) * 2 / 3, 8);
  std::ranges::nth_element(simple, largest, {}, &Bounds::radius);
  std::ranges::sort(largest, simple.end(), {}, &Bounds::radius);
  const bool has_model = !subject.empty();
  for (auto next = simple.begin(); next != simple.end(); ++next) {
    const bool may_be_backdrop = next >= largest || (has_model && simple.size() == 1);
    if (may_be_backdrop && next->radius() > backdrop_ratio * subject.radius()) break;
    subject.add(*next);
  }
  if (subject.radius() > 0) return subject;

  // Planes alone have no size, so the things placed among them give one.
  subject.add(scene.camera.position);
  for (const Placement& placement : placements) subject.add(Vec3(placement.to_world[3]));
  if (subject.radius() == 0) subject = {subject.low - 1.0, subject.high + 1.0};
  return subject;
}

bool descends_from(std::span<const Placement> placements, int index, int ancestor) {
  while (index >= 0 && index != ancestor) index = placements[index].parent;
  return index >= 0;
}

}  // namespace raydial::placement
