// The members of a material that name pictures.
#pragma once

#include <raydial/scene.hpp>
#include <string_view>

namespace raydial {

enum class Encoding { srgb, data };

struct MapSlot {
  std::string_view key;
  std::string Material::*file;
  Encoding encoding;
};

/// A range with one for each row of the material's table that names a file. It is made when it is first read.
struct MapSlots {
  static const MapSlot* begin();
  static const MapSlot* end();
};

inline constexpr MapSlots map_slots;

}  // namespace raydial
