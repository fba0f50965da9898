#include "io/threemf/package.hpp"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include "base/text.hpp"
#include "io/file_finder.hpp"
#include "platform/disk.hpp"

namespace raydial::threemf {

Package::Package(const fs::path& file) : zip_(unzOpen64(file.c_str()), unzClose) {
  if (!zip_) throw Error("the model is damaged or cut short: it is not a whole zip file");
}

std::optional<std::string> Package::read(std::string_view name) {
  constexpr int any_case = 2;
  constexpr std::size_t best_ratio = 1100;  // Of deflate.
  const std::string path(name.substr(name.starts_with('/') ? 1 : 0));
  if (unzLocateFile(zip_.get(), path.c_str(), any_case) != UNZ_OK &&
      unzLocateFile(zip_.get(), tidied_name(path).c_str(), any_case) != UNZ_OK) {
    return std::nullopt;
  }
  const auto require = [&](bool holds) {
    if (!holds) throw Error(fmt::format("the model is damaged or cut short: {} cannot be unpacked", in_quotes(name)));
  };
  unz_file_info64 info{};
  require(unzGetCurrentFileInfo64(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK);
  require(info.uncompressed_size / best_ratio <= info.compressed_size);
  if (info.uncompressed_size >= limits::file_bytes - unpacked_) {
    throw Error(fmt::format("the model is too large unpacked; the limit is {} MiB", limits::file_bytes >> 20));
  }
  unpacked_ += info.uncompressed_size;
  std::string bytes(info.uncompressed_size, '\0');
  require(unzOpenCurrentFile(zip_.get()) == UNZ_OK);
  const int got = unzReadCurrentFile(zip_.get(), bytes.data(), static_cast<unsigned>(bytes.size()));
  require(unzCloseCurrentFile(zip_.get()) == UNZ_OK && got == std::ssize(bytes));
  return bytes;
}

}  // namespace raydial::threemf
