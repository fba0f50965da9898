// A property is one key of a scene file. Reading, writing, validating, `--set`, the panel's widgets, the reference
// page and the decision of what an edit must retrace all walk the tables of these in properties.cpp.
#pragma once

#include <algorithm>
#include <raydial/scene.hpp>
#include <span>
#include <string_view>

#include "base/limits.hpp"
#include "scene/map_slots.hpp"

namespace raydial::schema {

using Points = std::array<Vec3, 3>;
using NameMap = std::map<std::string, std::string>;
using NameSet = std::set<std::string>;
using MeshPointer = std::shared_ptr<const Mesh>;

/// Any property's value. An optional one that is not set is `monostate`; a choice is its word.
using Value = std::variant<std::monostate, bool, double, std::string, Vec2, Vec3, Rotation, Points, NameMap, NameSet,
                           MeshPointer>;

enum class Kind {
  toggle,     // bool
  integer,    // double
  number,     // double
  choice,     // string
  text,       // string
  file,       // string
  size,       // Vec2 of whole numbers
  pair,       // Vec2
  vector,     // Vec3
  direction,  // Vec3, not zero
  color,      // Vec3
  scale,      // Vec3 with no zero
  rotation,
  points,
  names,
  name_list,
  folders,  // NameSet
  mesh,
};

NameSet renamed(const NameSet& names, const auto& rename) {
  NameSet fresh;
  for (const std::string& name : names) fresh.insert(rename(name));
  return fresh;
}

/// What a change makes stale. Each includes those before it.
enum class Effect { none, shading, shadows, visibility, geometry };

struct Range {
  double low = -limits::magnitude;
  double high = limits::magnitude;
};

/// How a slider spreads its range. The ends of a `length` are multiples of the scene's radius.
enum class Spread { linear, logarithmic, length };

struct PropertyInfo {
  std::string_view key;
  std::string_view label;
  std::string_view help;
  Kind kind = Kind::number;
  Effect effect = Effect::shading;
  Encoding encoding = Encoding::data;  ///< Of the picture that a material's file holds.
  Range limits;
  Range slider{0, 1};
  Spread spread = Spread::linear;
  std::vector<std::string_view> choices;  ///< In the order of the enumerators.
  bool optional = false;                  ///< Follows from the member's type.
  bool only_limits = false;               ///< No number between the two will do.
};

template <class Owner>
struct Conditions {
  /// False where the key has no meaning, as the radius of a box. Null: it always has one.
  bool (*applies)(const Owner&) = nullptr;
  /// Why the value makes no difference for now, or empty.
  std::string_view (*idle)(const Owner&) = nullptr;
};

template <class Owner>
struct Property : PropertyInfo {
  Value (*load)(const PropertyInfo&, const Owner&);
  void (*store)(const PropertyInfo&, Owner&, const Value&);
  Conditions<Owner> conditions;
  std::string Owner::*text = nullptr;  ///< The member, if it is a string.

  [[nodiscard]] Value get(const Owner& owner) const { return load(*this, owner); }
  /// The value must be of this property's kind.
  void set(Owner& owner, const Value& value) const { store(*this, owner, value); }
  [[nodiscard]] bool applies(const Owner& owner) const { return !conditions.applies || conditions.applies(owner); }
  [[nodiscard]] std::string_view idle(const Owner& owner) const {
    return conditions.idle ? conditions.idle(owner) : std::string_view();
  }
};

/// What is wrong with a value, as in "must be from 0 to 1, not 2", and how to mend it.
struct Complaint {
  std::string cause;
  std::string hint;
};

std::optional<Complaint> check_value(const PropertyInfo& property, const Value& value);

/// What a value of this kind looks like, as in "three numbers".
std::string_view expected_form(Kind kind);

/// The value of a list of numbers, or nothing if the kind takes no list of that length.
std::optional<Value> value_of_numbers(Kind kind, std::span<const double> numbers);

/// Reads a value as typed after `--set`. Its limits are left to `check_value`.
std::optional<Value> parse_value(const PropertyInfo& property, std::string_view text);

/// The table of World, Camera, RenderSettings, Light, Material, Mapping, Object, View, Look or Scene.
template <class Owner>
const std::vector<Property<Owner>>& properties();

// clang-format off
template <> const std::vector<Property<World>>& properties();
template <> const std::vector<Property<Camera>>& properties();
template <> const std::vector<Property<RenderSettings>>& properties();
template <> const std::vector<Property<Light>>& properties();
template <> const std::vector<Property<Material>>& properties();
template <> const std::vector<Property<Mapping>>& properties();
template <> const std::vector<Property<Object>>& properties();
template <> const std::vector<Property<View>>& properties();
template <> const std::vector<Property<Look>>& properties();
template <> const std::vector<Property<Scene>>& properties();
// clang-format on

template <class Owner>
const Property<Owner>* find_property(std::string_view key) {
  const auto& table = properties<Owner>();
  const auto found = std::ranges::find(table, key, &PropertyInfo::key);
  return found == table.end() ? nullptr : &*found;
}

template <class Owner>
std::vector<std::string_view> keys_of() {
  std::vector<std::string_view> keys;
  for (const auto& property : properties<Owner>()) keys.push_back(property.key);
  return keys;
}

/// The most that changing `before` into `after` makes stale.
template <class Owner>
Effect effect_of_change(const Owner& before, const Owner& after) {
  Effect effect = Effect::none;
  if (before == after) return effect;
  for (const auto& property : properties<Owner>()) {
    if (property.effect > effect && property.get(before) != property.get(after)) effect = property.effect;
  }
  return effect;
}

/// Changes how the map with this key lies. `Material::mappings` holds only what differs from the defaults.
void set_mapping(Material& material, std::string_view key, const Mapping& mapping);

/// The mapping of the map with this key.
Mapping mapping_of(const Material& material, std::string_view key);

std::string_view word_for(Shape shape);
std::string_view word_for(LightType type);

/// What the rows say of a light's type. A lamp has a position, a direction or both; other lights come from all around.
bool has_position(const Light& light);
bool has_direction(const Light& light);
bool is_lamp(const Light& light);

/// All of them, with the lamps first.
std::vector<LightType> light_types();

}  // namespace raydial::schema
