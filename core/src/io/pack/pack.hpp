// A scene with every file that it needs, as one archive that can be sent.
#pragma once

#include <raydial/scene.hpp>

#include "io/report.hpp"

namespace raydial::io {

/// The bytes of a ZIP file with "scene.toml", a folder for each model, and the scene's own pictures. All its names are
/// relative, so it also opens once it is unpacked. It warns of what it cannot include.
std::string pack_of(const Scene& scene, Report& report);

}  // namespace raydial::io
