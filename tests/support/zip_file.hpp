#pragma once

#include <zip.h>

#include <filesystem>
#include <map>
#include <string>

namespace raydial {

/// `entries` has the bytes of each file, by its name.
inline void write_zip(const std::filesystem::path& file, const std::map<std::string, std::string>& entries) {
  zip_t* archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : entries) {
    zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
    if (zip_file_add(archive, name.c_str(), source, 0) < 0) zip_source_free(source);
  }
  zip_close(archive);
}

}  // namespace raydial
