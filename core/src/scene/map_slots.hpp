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

inline constexpr std::array map_slots{
    MapSlot{"texture", &Material::texture, Encoding::srgb},
    MapSlot{"emission_map", &Material::emission_map, Encoding::srgb},
    MapSlot{"normal_map", &Material::normal_map, Encoding::data},
    MapSlot{"bump_map", &Material::bump_map, Encoding::data},
    MapSlot{"metallic_map", &Material::metallic_map, Encoding::data},
    MapSlot{"roughness_map", &Material::roughness_map, Encoding::data},
    MapSlot{"occlusion_map", &Material::occlusion_map, Encoding::data},
    MapSlot{"specular_map", &Material::specular_map, Encoding::data},
    MapSlot{"specular_color_map", &Material::specular_color_map, Encoding::srgb},
    MapSlot{"transmission_map", &Material::transmission_map, Encoding::data},
    MapSlot{"clearcoat_map", &Material::clearcoat_map, Encoding::data},
    MapSlot{"clearcoat_roughness_map", &Material::clearcoat_roughness_map, Encoding::data},
    MapSlot{"clearcoat_normal_map", &Material::clearcoat_normal_map, Encoding::data},
    MapSlot{"sheen_color_map", &Material::sheen_color_map, Encoding::srgb},
    MapSlot{"sheen_roughness_map", &Material::sheen_roughness_map, Encoding::data},
    MapSlot{"iridescence_map", &Material::iridescence_map, Encoding::data},
    MapSlot{"iridescence_thickness_map", &Material::iridescence_thickness_map, Encoding::data},
    MapSlot{"anisotropy_map", &Material::anisotropy_map, Encoding::data},
};

}  // namespace raydial
