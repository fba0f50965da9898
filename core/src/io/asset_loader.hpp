// Reads the files that a scene names. `load_assets` itself is public, in files.hpp.
#pragma once

#include <raydial/error.hpp>
#include <raydial/scene.hpp>

namespace raydial {

bool lacks_assets(const Scene& scene);

/// Warnings for the materials and variants that objects name, and their models lack.
std::vector<Diagnostic> unknown_names(const Scene& scene);

/// Every file that the scene's assets were read from.
std::vector<std::string> asset_files(const Scene& scene);

}  // namespace raydial
