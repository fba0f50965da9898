// The one walk over all the names of files that a scene or a model holds.
#pragma once

#include <functional>

#include "scene/assets.hpp"

namespace raydial::io {

/// It may get a name twice. That of a picture may end as in "a.png#linear" or "a.glb#2".
using Rename = std::function<std::string(const std::string&)>;

/// Its models and pictures, also those of its looks. The folders that it allows and the assets that it holds stay as
/// they are.
void rename_files(Scene& scene, const Rename& rename);

/// Returns the folders that its objects and looks allow models to read, and leaves it with none.
std::set<std::string> take_allowed_folders(Scene& scene);

/// Its pictures, embedded or not, and the files that it was read from.
void rename_files(Model& model, const Rename& rename);

}  // namespace raydial::io
