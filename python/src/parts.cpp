#include "parts.hpp"

#include <fmt/format.h>

#include "facade/scene.hpp"

namespace raydial::python {
namespace {

template <class Owner>
py::list list_of(std::vector<Owner> values) {
  py::list parts;
  for (Owner& value : values) parts.append(part_of(std::move(value)));
  return parts;
}

template <class Owner>
py::dict dict_of(std::map<std::string, Owner> values) {
  py::dict parts;
  for (auto& [name, value] : values) parts[to_text(name)] = part_of(std::move(value));
  return parts;
}

template <class Owner>
Owner value_in(std::string_view container, py::handle item) {
  if (!py::isinstance<Part<Owner>>(item)) {
    throw WrongType(container, fmt::format("items of the type raydial.{}", class_name<Owner>), item);
  }
  return value_of(item.cast<const Part<Owner>&>());
}

template <class Owner>
std::vector<Owner> values_in(std::string_view container, const py::list& parts) {
  std::vector<Owner> values;
  values.reserve(parts.size());
  for (const py::handle item : parts) values.push_back(value_in<Owner>(container, item));
  return values;
}

template <class Owner>
std::map<std::string, Owner> values_in(std::string_view container, const py::dict& parts) {
  std::map<std::string, Owner> values;
  for (const auto& [name, item] : parts) {
    if (!py::isinstance<py::str>(name)) throw WrongType(container, "names as its keys", name);
    values[from_text(name)] = value_in<Owner>(container, item);
  }
  return values;
}

void add_mappings(Material& material, const py::dict& mappings) {
  for (const auto& [key, mapping] : values_in<Mapping>("Material.mappings", mappings)) {
    if (std::ranges::count(map_slots, key, &MapSlot::key) == 0) {
      std::vector<std::string_view> known;
      for (const MapSlot& slot : map_slots) known.push_back(slot.key);
      throw UnknownKey("Material.mappings", key, known);
    }
    schema::set_mapping(material, key, mapping);
  }
}

}  // namespace

template <class Owner>
PartPointer<Owner> part_of(Owner value) {
  auto part = std::make_shared<Part<Owner>>();
  if constexpr (std::is_same_v<Owner, View>) part->camera = part_of(value.camera);
  if constexpr (std::is_same_v<Owner, Look>) {
    for (const std::string& setting : std::exchange(value.set, {})) part->set.append(to_text(setting));
  }
  if constexpr (std::is_same_v<Owner, Material>) part->mappings = dict_of(std::exchange(value.mappings, {}));
  if constexpr (std::is_same_v<Owner, Scene>) {
    part->world = part_of(value.world);
    part->camera = part_of(value.camera);
    part->render = part_of(value.render);
    part->lights = list_of(std::exchange(value.lights, {}));
    part->materials = dict_of(std::exchange(value.materials, {}));
    part->objects = list_of(std::exchange(value.objects, {}));
    part->views = list_of(std::exchange(value.views, {}));
    part->looks = list_of(std::exchange(value.looks, {}));
    link_cameras(*part);
  }
  part->own = std::move(value);
  return part;
}

template <class Owner>
Owner value_of(const Part<Owner>& part) {
  Owner value = part.own;
  if constexpr (std::is_same_v<Owner, View>) value.camera = part.camera->own;
  if constexpr (std::is_same_v<Owner, Look>) value.set = settings_in("Look.set", part.set);
  if constexpr (std::is_same_v<Owner, Material>) add_mappings(value, part.mappings);
  if constexpr (std::is_same_v<Owner, Scene>) {
    value.world = part.world->own;
    value.camera = part.camera->own;
    value.render = part.render->own;
    value.lights = values_in<Light>("Scene.lights", part.lights);
    value.materials = values_in<Material>("Scene.materials", part.materials);
    value.materials.try_emplace("default");
    value.objects = values_in<Object>("Scene.objects", part.objects);
    value.views = values_in<View>("Scene.views", part.views);
    value.looks = values_in<Look>("Scene.looks", part.looks);
  }
  return value;
}

std::vector<std::string> settings_in(std::string_view container, const py::list& settings) {
  std::vector<std::string> texts;
  for (const py::handle setting : settings) {
    if (!py::isinstance<py::str>(setting)) throw WrongType(container, "texts like \"camera.yaw=30\"", setting);
    texts.push_back(from_text(setting));
  }
  return texts;
}

void link_cameras(Part<Scene>& scene) {
  scene.camera->world = scene.world;
  for (const py::handle view : scene.views) {
    if (py::isinstance<Part<View>>(view)) view.cast<Part<View>&>().camera->world = scene.world;
  }
}

std::optional<Camera> with_angles_for(const Part<Camera>& camera, std::string_view key) {
  if (key != "yaw" && key != "pitch") return std::nullopt;
  return with_angles(camera.own, camera.world ? camera.world->own.up : Up::y);
}

#define RAYDIAL_PART(Owner)                   \
  template PartPointer<Owner> part_of(Owner); \
  template Owner value_of(const Part<Owner>&)
RAYDIAL_PART(World);
RAYDIAL_PART(Camera);
RAYDIAL_PART(RenderSettings);
RAYDIAL_PART(Light);
RAYDIAL_PART(Mapping);
RAYDIAL_PART(Material);
RAYDIAL_PART(Object);
RAYDIAL_PART(View);
RAYDIAL_PART(Look);
RAYDIAL_PART(Scene);
#undef RAYDIAL_PART

}  // namespace raydial::python
