// Without root, some of what the tests need cannot be had. ./dev then names it in RAYDIAL_TESTS_LACK.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string_view>

namespace raydial {

inline bool is_lacking(std::string_view need) {
  const char* lacking = std::getenv("RAYDIAL_TESTS_LACK");
  return lacking != nullptr && std::string_view(lacking).find(need) != std::string_view::npos;
}

}  // namespace raydial

#define SKIP_WITHOUT(need) \
  if (raydial::is_lacking(need)) GTEST_SKIP() << "This test needs " need ", which cannot be had here."
