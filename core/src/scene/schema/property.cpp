#include "scene/schema/property.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "scene/presets.hpp"

namespace raydial::schema {
namespace {

using Verdict = std::optional<Complaint>;

Verdict check_numbers(const PropertyInfo& property, std::initializer_list<double> numbers) {
  const auto [low, high] = property.limits;
  const bool whole = property.kind == Kind::integer || property.kind == Kind::size;
  for (const double number : numbers) {
    if (!(number >= low && number <= high)) {
      const bool like_bytes = property.kind == Kind::color && number > high && number <= 255;
      return Complaint{fmt::format("must be from {:.7g} to {:.7g}, not {}", low, high, number),
                       like_bytes ? "colours run from 0 to 1 here: divide by 255" : ""};
    }
    if (property.only_limits && number != low && number != high) {
      return Complaint{fmt::format("must be {} or {}, not {}", low, high, number), {}};
    }
    if (whole && number != std::floor(number)) return Complaint{fmt::format("must be whole, not {}", number), {}};
    if (property.kind == Kind::scale && number == 0) return Complaint{"must not be 0 along any axis", {}};
  }
  return std::nullopt;
}

Verdict check_own_preset(const std::string& name) {
  if (is_preset(name)) return std::nullopt;
  const std::vector<std::string> own = own_preset_names();
  std::vector<std::string_view> known(own.begin(), own.end());
  for (const Preset& preset : presets()) known.push_back(preset.name);
  return Complaint{fmt::format("cannot be {}", in_quotes(name)),
                   suggest(name, known) + " 'raydial materials' lists them"};
}

bool in_reach(float number) { return std::abs(number) <= limits::magnitude; }

template <class Vector>
bool all_in_reach(const std::vector<Vector>& vectors) {
  return std::ranges::all_of(vectors, [](const Vector& vector) {
    for (int i = 0; i < Vector::length(); ++i) {
      if (!in_reach(vector[i])) return false;
    }
    return true;
  });
}

struct ValueChecker {
  const PropertyInfo& property;

  Verdict operator()(std::monostate /*unset*/) const { return std::nullopt; }
  Verdict operator()(bool /*toggle*/) const { return std::nullopt; }
  Verdict operator()(const NameMap& /*names*/) const { return std::nullopt; }
  Verdict operator()(const NameSet& /*names*/) const { return std::nullopt; }
  Verdict operator()(double number) const { return check_numbers(property, {number}); }
  Verdict operator()(const Vec2& v) const { return check_numbers(property, {v.x, v.y}); }
  Verdict operator()(const Rotation& rotation) const { return std::visit(*this, rotation); }
  Verdict operator()(const EulerAngles& e) const { return check_numbers(property, {e.yaw, e.pitch, e.roll}); }

  Verdict operator()(const std::string& word) const {
    if (property.kind != Kind::choice || std::ranges::count(property.choices, word) > 0) return std::nullopt;
    if (property.key == "preset") return check_own_preset(word);
    return Complaint{fmt::format("cannot be {}", in_quotes(word)), suggest(word, property.choices)};
  }
  Verdict operator()(const Vec3& v) const {
    if (property.kind == Kind::direction && v == Vec3(0)) return Complaint{"must not be all zero", {}};
    return check_numbers(property, {v.x, v.y, v.z});
  }
  Verdict operator()(const AxisAngle& a) const {
    if (a.axis == Vec3(0)) return Complaint{"needs an axis that is not all zero", {}};
    return check_numbers(property, {a.axis.x, a.axis.y, a.axis.z, a.angle});
  }
  Verdict operator()(const Quaternion& q) const {
    if (q == Quaternion{0, 0, 0, 0}) return Complaint{"needs a quaternion that is not all zero", {}};
    return check_numbers(property, {q.x, q.y, q.z, q.w});
  }
  Verdict operator()(const Points& points) const {
    for (const Vec3& point : points) {
      if (auto complaint = (*this)(point)) return complaint;
    }
    return std::nullopt;
  }
  Verdict operator()(const MeshPointer& mesh) const {
    if (!mesh) return std::nullopt;
    const std::size_t count = mesh->points.size();
    for (const std::size_t size : {mesh->normals.size(), mesh->uvs.size(), mesh->colors.size(), mesh->second_uvs.size(),
                                   mesh->tangents.size(), mesh->alphas.size()}) {
      if (size != 0 && size != count) return Complaint{"needs as many normals, uvs and colors as points, or none", {}};
    }
    if (!all_in_reach(mesh->points) || !all_in_reach(mesh->normals) || !all_in_reach(mesh->uvs) ||
        !all_in_reach(mesh->colors) || !all_in_reach(mesh->second_uvs) || !all_in_reach(mesh->tangents) ||
        !std::ranges::all_of(mesh->alphas, in_reach)) {
      return Complaint{fmt::format("holds a number beyond {:g}, or no number at all", limits::magnitude), {}};
    }
    for (const glm::uvec3& face : mesh->faces) {
      const unsigned last = std::max({face.x, face.y, face.z});
      if (last >= count) return Complaint{fmt::format("names point {} but has {}", last, counted(count, "point")), {}};
    }
    return std::nullopt;
  }
};

}  // namespace

std::optional<Complaint> check_value(const PropertyInfo& property, const Value& value) {
  return std::visit(ValueChecker{property}, value);
}

std::string_view expected_form(Kind kind) {
  switch (kind) {
    case Kind::toggle: return "true or false";
    case Kind::integer: return "a whole number";
    case Kind::number: return "a number";
    case Kind::choice: return "a word";
    case Kind::text: return "text";
    case Kind::file: return "a file name";
    case Kind::size: return "a width and a height";
    case Kind::pair: return "one or two numbers";
    case Kind::vector:
    case Kind::direction:
    case Kind::color: return "three numbers";
    case Kind::scale: return "one or three numbers";
    case Kind::rotation: return "yaw, pitch and roll; an axis and an angle; or a quaternion";
    case Kind::points: return "three points";
    case Kind::names: return "pairs of names";
    case Kind::name_list: return "a list of names";
    case Kind::folders: return "a list of folders";
    case Kind::mesh: return "a table of points and, if wanted, faces, normals, uvs and colors";
  }
  return {};
}

std::optional<Value> value_of_numbers(Kind kind, std::span<const double> n) {
  const auto is = [&](std::initializer_list<Kind> kinds, std::size_t count) {
    return n.size() == count && std::ranges::count(kinds, kind) > 0;
  };
  if (is({Kind::integer, Kind::number}, 1)) return n[0];
  if (is({Kind::pair}, 1)) return Vec2(n[0]);
  if (is({Kind::scale}, 1)) return Vec3(n[0]);
  if (is({Kind::size, Kind::pair}, 2)) return Vec2(n[0], n[1]);
  if (is({Kind::vector, Kind::direction, Kind::color, Kind::scale}, 3)) return Vec3(n[0], n[1], n[2]);
  if (is({Kind::rotation}, 3)) return Rotation(EulerAngles{n[0], n[1], n[2]});
  if (is({Kind::points}, 9)) return Points{Vec3(n[0], n[1], n[2]), Vec3(n[3], n[4], n[5]), Vec3(n[6], n[7], n[8])};
  return std::nullopt;
}

std::optional<Value> parse_value(const PropertyInfo& property, std::string_view text) {
  if (property.kind == Kind::text || property.kind == Kind::file) return std::string(text);
  text = trim(text);
  if (property.kind == Kind::choice) return std::string(text);
  if (property.kind == Kind::name_list || property.kind == Kind::folders) {
    NameSet names;
    for (const std::string_view name : split(text, ',')) names.emplace(trim(name));
    names.erase("");
    return names;
  }
  if (property.kind == Kind::toggle) {
    if (text == "true" || text == "false") return text == "true";
    return std::nullopt;
  }
  std::string list = lower_case(text);
  std::erase_if(list, [](char c) { return c == '[' || c == ']'; });
  if (property.kind == Kind::size) std::ranges::replace(list, 'x', ',');
  std::vector<double> numbers;
  for (const std::string_view part : split(list, ',')) {
    const auto number = parse_number(trim(part));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return value_of_numbers(property.kind, numbers);
}

void set_mapping(Material& material, std::string_view key, const Mapping& mapping) {
  if (mapping == Mapping()) {
    material.mappings.erase(std::string(key));
  } else {
    material.mappings[std::string(key)] = mapping;
  }
}

Mapping mapping_of(const Material& material, std::string_view key) {
  const auto found = material.mappings.find(std::string(key));
  return found == material.mappings.end() ? Mapping() : found->second;
}

std::string_view word_for(Shape shape) {
  return find_property<Object>("shape")->choices.at(static_cast<std::size_t>(shape));
}

std::string_view word_for(LightType type) {
  return find_property<Light>("type")->choices.at(static_cast<std::size_t>(type));
}

bool has_position(const Light& light) { return find_property<Light>("position")->applies(light); }

bool has_direction(const Light& light) { return find_property<Light>("direction")->applies(light); }

bool is_lamp(const Light& light) { return has_position(light) || has_direction(light); }

std::vector<LightType> light_types() {
  std::vector<LightType> all(find_property<Light>("type")->choices.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<LightType>(i);
  std::stable_partition(all.begin(), all.end(), [](LightType type) { return is_lamp({.type = type}); });
  return all;
}

}  // namespace raydial::schema
