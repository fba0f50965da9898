#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace raydial {

/// One mesh of Mitsuba's serialized format, version 4, that holds up to 65,535 bytes. Its zlib stream is not packed.
inline std::string serialized_mesh(std::string_view data) {
  data = data.substr(0, 0xFFFF);
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (const unsigned char byte : data) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  const auto two = [](std::size_t first, std::size_t second) {
    return std::string{static_cast<char>(first), static_cast<char>(second)};
  };
  const std::size_t length = data.size();
  return two(0x1C, 4) + two(4, 0) + "\x78\x01\x01" + two(length, length >> 8) + two(~length, ~length >> 8) +
         std::string(data) + two(high >> 8, high) + two(low >> 8, low);
}

}  // namespace raydial
