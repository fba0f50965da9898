// Names from files and folders that may be in an older encoding, where TOML and JSON take only UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace raydial {

bool is_utf8(std::string_view text);

/// The text itself or, if it is not UTF-8, what it means in Latin-1.
std::string as_utf8(std::string_view text);

/// The bytes themselves or, if they start with the byte order mark of UTF-16, their text in UTF-8.
std::string without_utf16(std::string bytes);

}  // namespace raydial
