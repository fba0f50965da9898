// Numbers in binary files.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

namespace raydial {

static_assert(std::endian::native == std::endian::little);

/// The little-endian value at an offset, or zero if the bytes end before it does.
template <class T>
T value_at(std::string_view bytes, std::size_t offset) {
  T value{};
  if (offset <= bytes.size() && sizeof value <= bytes.size() - offset) {
    std::memcpy(&value, bytes.data() + offset, sizeof value);
  }
  return value;
}

inline std::uint32_t big_endian_at(std::string_view bytes, std::size_t offset) {
  return __builtin_bswap32(value_at<std::uint32_t>(bytes, offset));
}

}  // namespace raydial
