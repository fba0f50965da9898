#include "base/utf8.hpp"

#include <utf8.h>

#include <iterator>

namespace raydial {

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string as_utf8(std::string_view text) {
  if (is_utf8(text)) return std::string(text);
  std::string wide;
  for (const unsigned char code : text) utf8::append(code, std::back_inserter(wide));
  return wide;
}

std::string without_utf16(std::string bytes) {
  const int high = bytes.starts_with("\xFF\xFE") ? 1 : 0;
  if (high == 0 && !bytes.starts_with("\xFE\xFF")) return bytes;
  std::u16string units;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[i + high]) << 8 |
                                   static_cast<unsigned char>(bytes[i + 1 - high]));
  }
  try {
    std::string text;
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
  } catch (const utf8::exception& /*it only looked like UTF-16*/) {
    return bytes;
  }
}

}  // namespace raydial
