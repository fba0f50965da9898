// Puts the files of a ZIP archive on the disk.
#pragma once

#include <filesystem>

#include "io/report.hpp"

namespace raydial::io {

/// Fills `unpacked_root_in(scratch)` with ordinary files and folders, and writes nothing outside `scratch`. An archive
/// within it becomes a folder of the same name. The limits are checked before anything but those is unpacked.
void unpack_archive(const std::filesystem::path& archive, const std::filesystem::path& scratch, Report& report);

}  // namespace raydial::io
