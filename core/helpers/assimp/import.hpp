// Calls Assimp.
#pragma once

#include "platform/helper_process.hpp"
#include "source.hpp"

namespace raydial::io::assimp {

/// The allowance grows with each further file that is read. Throws `Error`.
std::unique_ptr<const aiScene> import_scene(const Source& source, platform::Allowance& allowance);

}  // namespace raydial::io::assimp
