#include "base/utf8.hpp"

#include <array>
#include <bit>

namespace raydial {

bool is_utf8(std::string_view text) {
  constexpr std::array<unsigned, 5> least_code{0, 0, 0x80, 0x800, 0x10000};  // By the number of bytes.
  for (std::size_t at = 0; at < text.size();) {
    const auto first = static_cast<unsigned char>(text[at++]);
    const int length = std::countl_one(first);
    if (length == 0) continue;
    if (length == 1 || length > 4 || at + length - 1 > text.size()) return false;
    unsigned code = first & 0x7FU >> length;
    for (int i = 1; i < length; ++i) {
      const auto next = static_cast<unsigned char>(text[at++]);
      if (std::countl_one(next) != 1) return false;
      code = code << 6U | (next & 0x3FU);
    }
    if (code < least_code[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
  }
  return true;
}

std::string as_utf8(std::string_view text) {
  if (is_utf8(text)) return std::string(text);
  std::string wide;
  for (const unsigned char byte : text) {
    if (byte >= 0x80) wide += static_cast<char>(0xC0U | byte >> 6U);
    wide += static_cast<char>(byte >= 0x80 ? byte & 0xBFU : byte);
  }
  return wide;
}

}  // namespace raydial
