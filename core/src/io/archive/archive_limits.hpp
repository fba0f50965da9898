// What an archive may hold, with those inside it. docs/reference/limits.md lists these for users.
#pragma once

#include <cstddef>

namespace raydial::limits {

constexpr std::size_t unpacked_bytes = std::size_t{2} << 30;
constexpr std::size_t archive_entries = 100'000;
constexpr int archive_nesting = 4;

}  // namespace raydial::limits
