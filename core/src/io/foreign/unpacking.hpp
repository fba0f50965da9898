// Deflated data whose length is not known beforehand. Failures throw `Error`.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace raydial::io::foreign {

/// The zlib stream at the start of these bytes.
std::string inflated(std::string_view bytes);

std::string gunzipped(std::string_view bytes);

/// A file's bytes or, if its name ends in .gz, what they unpack to.
std::string read_unpacked(const std::filesystem::path& file);

}  // namespace raydial::io::foreign
