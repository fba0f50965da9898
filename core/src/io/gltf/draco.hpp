// KHR_draco_mesh_compression.
#pragma once

#include "io/gltf/accessors.hpp"

namespace raydial::io::gltf {

struct Unpacked {
  std::vector<std::uint32_t> indices;  ///< Three for each triangle.
  std::map<std::string, Numbers, std::less<>> attributes;
};

/// The triangles of a primitive that has the extension, and those of the named attributes that are packed with them.
Unpacked unpack_draco(Document& document, const Json& primitive, const std::vector<std::string>& names);

constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

}  // namespace raydial::io::gltf
