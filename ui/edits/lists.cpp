#include "edits/lists.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "document/selection.hpp"
#include "edits/combining.hpp"
#include "edits/materials.hpp"
#include "facade/basics.hpp"
#include "facade/scene.hpp"
#include "facade/schema.hpp"

namespace raydial::ui {
namespace {

std::string unused_object_name(std::set<std::string>& taken, const std::string& stem) {
  return *taken.insert(unused_name(stem, [&](const std::string& name) { return taken.contains(name); })).first;
}

/// What joins a difference is to be taken from it, though it may stand earlier in the file than the first operand.
void make_last_child(Document& document, int object) {
  const auto& placements = document.layout().placements;
  int last = object;
  for (int i = object; i < std::ssize(placements); ++i) {
    if (placements[i].parent == placements[object].parent) last = i;
  }
  document.edit([&](Scene& scene) {
    std::rotate(scene.objects.begin() + object, scene.objects.begin() + object + 1, scene.objects.begin() + last + 1);
  });
  document.selection = {Selection::Kind::object, last};
}

/// As in "sphere-3", counting on from the shapes of that kind.
std::string next_name(const Document& document, Shape shape) {
  for (auto number = std::ranges::count(document.scene().objects, shape, &Object::shape) + 1;; ++number) {
    std::string name = fmt::format("{}-{}", schema::word_for(shape), number);
    if (std::ranges::count(document.layout().names, name) == 0) return name;
  }
}

/// Counts on from the original's name, so that a copy of "chair-2" is "chair-3".
class CopyNames {
 public:
  explicit CopyNames(const Document& document)
      : taken_(document.layout().names.begin(), document.layout().names.end()) {}

  std::string take(const Object& original) {
    const std::size_t dash = original.name.find_last_not_of("0123456789");
    const bool is_numbered = dash != std::string::npos && dash + 1 < original.name.size() && original.name[dash] == '-';
    const std::string stem = is_numbered ? original.name.substr(0, dash) : original.name;
    for (int& number = last_numbers_.try_emplace(stem, 1).first->second;;) {
      if (const auto [name, is_new] = taken_.insert(fmt::format("{}-{}", stem, ++number)); is_new) return *name;
    }
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> last_numbers_;
};

/// Along the level axis that is nearest to `right`, and clear of the original, so that copies stand in a row.
Vec3 step_aside(const Bounds& bounds, const Vec3& right, Up up) {
  constexpr double spacing = 1.15;
  if (bounds.radius() == 0) return Vec3(0);
  const int depth_axis = up == Up::y ? 2 : 1;
  const int axis = std::abs(right.x) >= std::abs(right[depth_axis]) ? 0 : depth_axis;
  const double width = std::max(bounds.high[axis] - bounds.low[axis], bounds.radius() / 4);
  Vec3 step(0);
  step[axis] = std::copysign(rounded_to_digits(spacing * width, 2), right[axis]);
  return step;
}

/// Erases those of the named materials that no object uses.
void erase_unused_materials(Scene& scene, std::set<std::string> names) {
  names.erase("default");
  for (const Object& object : scene.objects) {
    names.erase(object.material);
    for (const auto& swap : object.materials) names.erase(swap.second);
    for (const auto& swap : object.part_materials) names.erase(swap.second);
  }
  for (const std::string& name : names) scene.materials.erase(name);
}

}  // namespace

Vec3 without_noise(const Vec3& value) {
  constexpr int digits = 12;
  return rounded_like(value, std::max(glm::length(value), 1e-12), digits) + 0.0;  // The sum turns -0 into 0.
}

void add_object(Document& document, Object object, const std::optional<Material>& material) {
  // Without a name it would be renumbered whenever objects are deleted or reordered. A .rt file cannot hold one.
  if (object.name.empty() && !document.rt()) object.name = next_name(document, object.shape);
  object.position = without_noise(object.position);
  document.edit([&](Scene& scene) { scene.objects.push_back(std::move(object)); });
  document.selection = {Selection::Kind::object, static_cast<int>(document.scene().objects.size()) - 1};
  if (material) add_and_assign(document, document.selection, document.layout().names.back(), *material);
}

std::string add_parent(Document& document, Object group) {
  const std::vector<std::string>& names = document.layout().names;
  group.name = unused_name(std::string(schema::word_for(group.shape)),
                           [&](const std::string& name) { return std::ranges::count(names, name) > 0; });
  add_object(document, group, std::nullopt);
  return group.name;
}

void add_light(Document& document, LightType type, const Vec3& near) {
  const Vec3 up = up_axis(document.scene().world.up);
  const bool everywhere = type == LightType::ambient || type == LightType::hemisphere;
  Light light{.type = type, .intensity = everywhere ? 0.2 : 0.6};
  if (schema::has_position(light)) light.position = without_noise(near);
  if (type == LightType::environment) light.file = computed_environments.front();
  if (schema::has_direction(light)) {
    light.direction = schema::has_position(light) ? -up : from_y_up(document.scene().world.up) * Vec3(0.5, -1, -0.5);
  }
  if (type == LightType::daylight) light.intensity = 1;
  document.edit([&](Scene& scene) {
    scene.lights.push_back(light);
    if (type == LightType::daylight) placement::suit_to_daylight(scene);
  });
  document.selection = {Selection::Kind::light, static_cast<int>(document.scene().lights.size()) - 1};
}

std::optional<Vec3> marker_position(const Light& light, const Bounds& subject) {
  if (light.with_camera || !schema::is_lamp(light)) return std::nullopt;
  return schema::has_position(light) ? light.position
                                     : subject.center() - unit_vector(light.direction) * (0.8 * subject.radius());
}

void set_picture(Light& light, const std::string& file) {
  if (light.name == light.file) light.name.clear();
  light.file = file;
}

void light_with_picture(Document& document, std::optional<int> light, const std::string& file) {
  const auto& lights = document.scene().lights;
  const auto first = std::ranges::find(lights, LightType::environment, &Light::type);
  const int index = std::min<int>(light.value_or(first - lights.begin()), static_cast<int>(lights.size()));
  document.edit([&](Scene& scene) {
    if (index == std::ssize(scene.lights)) scene.lights.push_back({.type = LightType::environment, .file = file});
    set_picture(scene.lights[index], file);
  });
  document.selection = {Selection::Kind::light, index};
}

void duplicate_selection(Document& document, const Camera& viewpoint) {
  const Selection original = document.selection;
  const Vec3 right = orientation(viewpoint, document.scene().world.up)[0];
  if (original.light() >= 0) {
    Light copy = document.scene().lights[original.index];
    copy.name.clear();
    copy.line = {};
    if (schema::has_position(copy)) copy.position += right * document.layout().subject.radius() / 4.0;
    document.edit([&](Scene& scene) { scene.lights.push_back(copy); });
    document.selection.index = static_cast<int>(document.scene().lights.size()) - 1;
  }
  if (original.object() < 0) return;
  const Layout& layout = document.layout();
  const std::vector<int> roots = selected_roots(document, original);
  const std::vector<bool> is_copied = with_descendants(layout.placements, roots);
  const Vec3 aside = step_aside(selection_bounds(document, whole_objects(original)), right, document.scene().world.up);
  std::vector<int> copies;
  document.edit([&](Scene& scene) {
    CopyNames names(document);
    std::map<std::string, std::string> renamed;
    const std::size_t first_copy = scene.objects.size();
    for (int i = 0; i < std::ssize(is_copied); ++i) {
      if (!is_copied[i]) continue;
      Object copy = scene.objects[i];
      copy.line = {};
      if (!copy.name.empty()) copy.name = renamed[scene.objects[i].name] = names.take(copy);
      if (std::ranges::binary_search(roots, i)) {
        copies.push_back(static_cast<int>(scene.objects.size()));
        const bool stays = is_operand(layout.placements, i);
        if (!stays) copy.position = without_noise(copy.position + glm::inverse(parent_axes(document, i)) * aside);
      }
      scene.objects.push_back(std::move(copy));
    }
    for (Object& copy : std::span(scene.objects).subspan(first_copy)) {
      if (renamed.contains(copy.parent)) copy.parent = renamed[copy.parent];
    }
  });
  document.selection = selection_of(std::move(copies));
}

void delete_selection(Document& document) {
  const Selection doomed = document.selection;
  const std::vector<bool> goes = with_descendants(document.layout().placements, selected_objects(doomed));
  document.edit([&](Scene& scene) {
    if (doomed.light() >= 0) scene.lights.erase(scene.lights.begin() + doomed.index);
    if (doomed.object() < 0) return;
    std::vector<Object> kept;
    std::set<std::string> own_materials;
    for (std::size_t i = 0; i < goes.size(); ++i) {
      if (!goes[i]) {
        kept.push_back(std::move(scene.objects[i]));
      } else if (scene.objects[i].material == document.layout().names[i]) {
        own_materials.insert(scene.objects[i].material);
      }
    }
    scene.objects = std::move(kept);
    erase_unused_materials(scene, std::move(own_materials));
  });
  document.selection = {};
}

void rename_object(Document& document, int object, const std::string& name) {
  document.edit([&](Scene& scene) {
    const std::string old = std::exchange(scene.objects[object].name, name);
    for (Object& child : scene.objects) {
      if (old.empty() || child.parent != old) continue;
      if (name.empty()) throw Error("an object with children needs a name");
      child.parent = name;
    }
  });
}

void set_parent(Document& document, int object, int parent) {
  const Layout& layout = document.layout();
  if (parent >= 0 && placement::descends_from(layout.placements, parent, object)) {
    throw Error("an object cannot go under itself");
  }
  const Mat4 local =
      (parent < 0 ? Mat4(1) : glm::inverse(layout.placements[parent].to_world)) * layout.placements[object].to_world;
  document.edit([&](Scene& scene) {
    std::set<std::string> taken;
    for (const Object& other : scene.objects) taken.insert(other.name);
    if (parent >= 0 && scene.objects[parent].name.empty()) {
      scene.objects[parent].name = unused_object_name(taken, layout.names[parent]);
    }
    Object& child = scene.objects[object];
    child.parent = parent < 0 ? "" : scene.objects[parent].name;
    const Mat3 axes(local);
    if (Vec3(local[3]) != child.position) child.position = without_noise(local[3]);
    if (axes == Mat3(local_matrix(child, scene.world.up))) return;
    child.scale = {glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1 : 1), glm::length(axes[1]),
                   glm::length(axes[2])};
    const Vec3 x = axes[0] / child.scale.x;
    const Vec3 z = unit_vector(glm::cross(x, axes[1]));
    child.rotation = in_form_of(child.rotation, {x, glm::cross(z, x), z}, scene.world.up);
  });
  if (parent >= 0 && document.scene().objects[parent].shape == Shape::difference) make_last_child(document, object);
}

void set_up_axis(Document& document, Up up, Size picture) {
  const Mat3 turn = from_y_up(up) * glm::transpose(from_y_up(document.scene().world.up));
  const bool is_lone_model = document.scene().objects.size() == 1 && document.scene().objects[0].shape == Shape::model;
  const Vec3 center = document.layout().subject.center();
  document.edit([&](Scene& scene) {
    scene.camera = document.camera();
    scene.world.up = up;
    for (Light& light : std::span(scene.lights).first(is_lone_model ? scene.lights.size() : 0)) {
      light.position = center + turn * (light.position - center);
      light.direction = turn * light.direction;
    }
  });
  document.edit([&](Scene& scene) { frame_bounds(scene.camera, scene.world, document.layout().subject, picture); });
}

}  // namespace raydial::ui
