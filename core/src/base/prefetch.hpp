#pragma once

#include <cstddef>

namespace raydial {

/// Sends for the cache lines of `bytes` bytes, without waiting for them.
template <std::size_t bytes = 1>
[[gnu::always_inline]] inline void prefetch(const void* start) {
#pragma GCC unroll 8
  for (std::size_t line = 0; line < bytes; line += 64) __builtin_prefetch(static_cast<const char*>(start) + line);
  asm volatile("");  // Or GCC drops the calls of a function that does nothing else.
}

}  // namespace raydial
