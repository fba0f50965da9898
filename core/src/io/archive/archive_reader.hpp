// Models and scenes that lie in an archive. The formats' own readers see ordinary files.
#pragma once

#include "io/formats.hpp"

namespace raydial::io::archive {

/// The builder's file is an archive, or a member of one. The member that is read comes first in `Model::files`.
ModelReader read_file;

/// The file is a member. Whatever its format, the scene names nothing outside the archive but what the user allows.
SceneReader read_scene;

}  // namespace raydial::io::archive
