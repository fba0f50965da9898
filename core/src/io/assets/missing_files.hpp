// The files that a scene names and that have moved.
#pragma once

#include <filesystem>
#include <raydial/scene.hpp>

namespace raydial::io {

/// Those that the scene itself names, each once, and the models first. What a model names is its own affair.
std::vector<std::string> missing_files(const Scene& scene);

/// The user has shown where a missing file now is. Its name may have changed too.
struct FoundFile {
  std::string missing;
  std::filesystem::path found;
};

/// Has the scene name the found file, and every other missing one that has moved with it or lies near it. Returns the
/// names that were replaced.
std::vector<std::string> use_found_file(Scene& scene, const FoundFile& file);

}  // namespace raydial::io
