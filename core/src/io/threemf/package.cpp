#include "io/threemf/package.hpp"

#include <fmt/format.h>
#include <zip.h>

#include "base/text.hpp"
#include "io/references/file_finder.hpp"
#include "platform/disk.hpp"

namespace raydial::io::threemf {

Package::Package(const fs::path& file) : zip_(zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard) {
  if (!zip_) throw Error("the model is damaged or cut short: it is not a whole zip file");
}

std::optional<std::string> Package::read(std::string_view name) {
  constexpr std::size_t best_ratio = 1100;  // Of deflate.
  const std::string path(name.substr(name.starts_with('/') ? 1 : 0));
  zip_stat_t info{};
  if (zip_stat(zip_.get(), path.c_str(), ZIP_FL_NOCASE, &info) != 0 &&
      zip_stat(zip_.get(), tidied_name(path).c_str(), ZIP_FL_NOCASE, &info) != 0) {
    return std::nullopt;
  }
  const auto require = [&](bool holds) {
    if (!holds) throw Error(fmt::format("the model is damaged or cut short: {} cannot be unpacked", in_quotes(name)));
  };
  require(info.size / best_ratio <= info.comp_size);
  if (info.size >= limits::file_bytes - unpacked_) {
    throw Error(fmt::format("the model is too large unpacked; the limit is {} MiB", limits::file_bytes >> 20));
  }
  unpacked_ += info.size;
  std::string bytes(info.size, '\0');
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen_index(zip_.get(), info.index, 0), zip_fclose);
  require(entry && zip_fread(entry.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  char beyond = 0;
  require(zip_fread(entry.get(), &beyond, 1) == 0);  // Meeting the end is what checks the checksum.
  return bytes;
}

std::vector<std::string> Package::names() const {
  std::vector<std::string> names;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
    const char* name = zip_get_name(zip_.get(), static_cast<zip_uint64_t>(index), 0);
    if (name != nullptr && !std::string_view(name).ends_with('/')) names.emplace_back(name);
  }
  return names;
}

}  // namespace raydial::io::threemf
