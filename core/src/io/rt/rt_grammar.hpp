// The elements of a .rt file, and the fields that each has.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace raydial::io {

enum class Element { resolution, ambient, camera, light, sphere, plane, cylinder, square, triangle, cone, cube, disk };

constexpr bool is_object(Element element) { return element >= Element::sphere; }

struct Grammar {
  std::string_view name;
  Element element;
  std::string_view fields;  ///< Those that are triples start with a capital, which messages drop.
  bool standard = true;
};

/// That of a camera whose line gives none: its screen is as wide as it is far. No file states it to so many digits.
constexpr double unstated_fov = 53.13010235415598;

inline constexpr std::string_view tube_fields = "Position Axis diameter height R,G,B";
inline constexpr std::string_view disk_fields = "Centre Normal diameter R,G,B";
inline constexpr std::array<Grammar, 18> grammars{{
    {"tr", Element::triangle, "Point Point Point R,G,B"},
    {"sp", Element::sphere, "Centre diameter R,G,B"},
    {"pl", Element::plane, "Point Normal R,G,B"},
    {"cy", Element::cylinder, tube_fields},
    {"sq", Element::square, "Centre Normal side R,G,B"},
    {"R", Element::resolution, "width height"},
    {"A", Element::ambient, "ratio R,G,B"},
    {"C", Element::camera, "Position Direction fov"},
    {"c", Element::camera, "Position Direction fov"},
    {"L", Element::light, "Position ratio R,G,B"},
    {"l", Element::light, "Position ratio R,G,B"},
    {"tri", Element::triangle, "Point Point Point R,G,B", false},
    {"co", Element::cone, tube_fields, false},
    {"cn", Element::cone, tube_fields, false},
    {"cu", Element::cube, "Centre Axis side R,G,B", false},
    {"di", Element::disk, disk_fields, false},
    {"ds", Element::disk, disk_fields, false},
    {"dk", Element::disk, disk_fields, false},
}};

/// Null for an unknown element.
constexpr const Grammar* find_grammar(std::string_view name) {
  const auto* grammar = std::ranges::find(grammars, name, &Grammar::name);
  return grammar == grammars.end() ? nullptr : grammar;
}

}  // namespace raydial::io
