#pragma once

#include <array>
#include <string_view>

namespace raydial {

/// In the order of `Simd`.
constexpr std::array<std::string_view, 6> simd_names{"best", "avx512", "avx2", "sse4", "neon", "scalar"};

}  // namespace raydial
