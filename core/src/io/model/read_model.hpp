// Model files. Failures throw `Error`; what can be done without, such as a texture, is a warning in the report.
#pragma once

#include <filesystem>

#include "io/references/references.hpp"
#include "io/report.hpp"
#include "scene/assets.hpp"

namespace raydial::io {

/// The model has something to draw, and passes validation. It may read the folders of `allow` besides its own.
Model read_model(const std::filesystem::path& file, Report& report, const std::set<std::string>& allow = {});

/// Reads the model for the names in it, and where they lead. The file is not in an archive.
std::vector<Reference> references_of_model(const std::filesystem::path& file, Report& report,
                                           const std::set<std::string>& allow);

}  // namespace raydial::io
