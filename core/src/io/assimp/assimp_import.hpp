// Calls Assimp, and keeps from it the files that it cannot take.
#pragma once

#include <assimp/Importer.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace raydial {

/// Only for a child process. The scene belongs to the importer. `opened` receives the other files that were read.
/// Throws `Error`.
const aiScene& import_scene(Assimp::Importer& importer, const std::filesystem::path& file,
                            std::vector<std::string>& opened);

}  // namespace raydial
