// Model files. Failures throw `Error`; what can be done without, such as a texture, is a warning in the report.
#pragma once

#include <filesystem>

#include "io/report.hpp"
#include "scene/assets.hpp"

namespace raydial {

/// Picks the reader by the extension. The model has at least one triangle, and passes validation.
Model read_model(const std::filesystem::path& file, Report& report);

Model read_obj(const std::filesystem::path& file, Report& report);
Model read_ply(std::string_view bytes, Report& report);
Model read_with_assimp(const std::filesystem::path& file, Report& report);

/// The absolute name of a picture that a model names; empty, with a warning, if it cannot be found.
std::string find_map(const std::string& name, const std::filesystem::path& folder, Report& report);

/// For a model that has no materials of its own.
Material neutral_material(bool has_vertex_colors);

}  // namespace raydial
