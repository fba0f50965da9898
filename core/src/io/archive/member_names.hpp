// A file in an archive goes by the archive's name followed by its own, as in "/home/me/chair.zip/source/chair.obj".
// Scenes and messages know no other name for it, so they stay true when the folder that it was unpacked in is gone.
#pragma once

#include <filesystem>

namespace raydial::io {

/// By its extension.
bool is_archive(const std::filesystem::path& file);

/// The file on the disk that a name is read from: the outermost archive that it leads through, or else itself.
std::filesystem::path outer_file(const std::filesystem::path& name);

/// Whether the name is that of an archive, or of something in one.
inline bool leads_into_archive(const std::filesystem::path& name) { return is_archive(outer_file(name)); }

/// Where in a scratch folder an archive is unpacked.
std::filesystem::path unpacked_root_in(const std::filesystem::path& scratch);

/// The top of the unpacked archive that a file on the disk lies in, or empty. It follows from the path alone, so every
/// reader and every helper program knows it.
std::filesystem::path unpacked_root_of(const std::filesystem::path& file);

/// With slashes for the backslashes of Windows, but for those that are half of a character, as in Shift JIS.
std::string with_slashes(std::string name);

}  // namespace raydial::io
