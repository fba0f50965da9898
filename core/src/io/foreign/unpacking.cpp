#include "io/foreign/unpacking.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <memory>

#include "platform/disk.hpp"

namespace raydial::io::foreign {
namespace {

std::string unpacked(std::string_view bytes, decltype(&libdeflate_zlib_decompress) unpack, const std::string& file) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  for (std::size_t room = 4 * bytes.size() + 1024;; room *= 4) {
    room = std::min(room, limits::file_bytes);
    const auto space = std::make_unique_for_overwrite<char[]>(room);
    std::size_t length = 0;
    const libdeflate_result result = unpack(decompressor.get(), bytes.data(), bytes.size(), space.get(), room, &length);
    if (result == LIBDEFLATE_SUCCESS) return {space.get(), length};
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE) throw Error("its packed data is damaged or cut short", file);
    if (room == limits::file_bytes) throw Error(fmt::format("it unpacks to more than {} GiB", room >> 30), file);
  }
}

}  // namespace

std::string inflated(std::string_view bytes) { return unpacked(bytes, libdeflate_zlib_decompress, {}); }

std::string gunzipped(std::string_view bytes) { return unpacked(bytes, libdeflate_gzip_decompress, {}); }

std::string read_unpacked(const fs::path& file) {
  std::string bytes = platform::read_bytes(file);
  if (platform::extension_of(file) != ".gz") return bytes;
  return unpacked(bytes, libdeflate_gzip_decompress, file.string());
}

}  // namespace raydial::io::foreign
