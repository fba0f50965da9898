// The parts of a scene as Python holds them. Each owns its values, so the scene's lists can be Python's own, and no
// reference can outlive what it refers to.
#pragma once

#include <filesystem>

#include "errors.hpp"
#include "facade/files.hpp"
#include "facade/scene.hpp"
#include "values.hpp"

namespace raydial {
class Renderer;
}

namespace raydial::python {

template <class Owner>
struct Part;

template <class Owner>
using PartPointer = std::shared_ptr<Part<Owner>>;

// clang-format off
template <class Owner> constexpr const char* class_name = nullptr;
template <> inline constexpr const char* class_name<World> = "World";
template <> inline constexpr const char* class_name<Camera> = "Camera";
template <> inline constexpr const char* class_name<RenderSettings> = "RenderSettings";
template <> inline constexpr const char* class_name<Light> = "Light";
template <> inline constexpr const char* class_name<Mapping> = "Mapping";
template <> inline constexpr const char* class_name<Material> = "Material";
template <> inline constexpr const char* class_name<Object> = "Object";
template <> inline constexpr const char* class_name<View> = "View";
template <> inline constexpr const char* class_name<Look> = "Look";
template <> inline constexpr const char* class_name<Scene> = "Scene";
// clang-format on

/// What a part holds besides its own keys.
template <class Owner>
struct Links {};

template <>
struct Links<Camera> {
  PartPointer<World> world;  ///< Of the scene that it is in: yaw and pitch depend on the up axis.
};

template <>
struct Links<View> {
  PartPointer<Camera> camera;
};

template <>
struct Links<Look> {
  py::list set;
};

template <>
struct Links<Material> {
  py::dict mappings;
};

template <>
struct Links<Scene> {
  PartPointer<World> world;
  PartPointer<Camera> camera;
  PartPointer<RenderSettings> render;
  py::list lights;
  py::dict materials;
  py::list objects;
  py::list views;
  py::list looks;
  std::optional<io::RtSettings> rt;  ///< What it was read with, if it is a .rt file's.
  /// Kept from the last picture, so that the next rebuilds only what has changed.
  std::shared_ptr<Renderer> renderer;
  int renderer_threads = 0;
};

template <class Owner>
struct Part : Links<Owner> {
  Owner own;  ///< Without what the links hold.
};

template <class Owner>
PartPointer<Owner> part_of(Owner value);

/// A copy, which Python can no longer change. Throws `WrongType` if a list holds something that does not belong there.
template <class Owner>
Owner value_of(const Part<Owner>& part);

/// Throws `WrongType`, which names `container`, for anything but texts.
std::vector<std::string> settings_in(std::string_view container, const py::list& settings);

/// Tells the scene's cameras which world they are in.
void link_cameras(Part<Scene>& scene);

/// A camera that is aimed by `look_at` still has a yaw and a pitch.
std::optional<Camera> with_angles_for(const Part<Camera>& camera, std::string_view key);

template <class Owner>
py::object get_key(const Part<Owner>& part, const schema::Property<Owner>& property) {
  if constexpr (std::is_same_v<Owner, Camera>) {
    return to_python(property, property.get(with_angles_for(part, property.key).value_or(part.own)));
  } else {
    return to_python(property, property.get(part.own));
  }
}

template <class Owner>
void set_key(Part<Owner>& part, const schema::Property<Owner>& property, py::handle given) {
  schema::Value value = from_python(class_name<Owner>, property, given);
  if (const auto* file = std::get_if<std::string>(&value);
      property.kind == schema::Kind::file && names_a_file<Owner>(*file)) {
    value = std::filesystem::absolute(*file).lexically_normal().string();
  }
  if constexpr (std::is_same_v<Owner, Camera>) part.own = with_angles_for(part, property.key).value_or(part.own);
  property.set(part.own, value);
  if constexpr (std::is_same_v<Owner, Material>) {
    // A preset brings its own mappings.
    if (property.key == "preset" && !given.is_none()) {
      const PartPointer<Material> fresh = part_of(part.own);
      part.own = fresh->own;
      part.mappings = fresh->mappings;
    }
  }
  if constexpr (std::is_same_v<Owner, Camera>) {
    if (part.own.look_at) part.own.yaw = part.own.pitch = 0;
  }
}

}  // namespace raydial::python
