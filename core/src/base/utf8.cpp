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

}  // namespace raydial
