// Undoes the filters of a PNG's rows, which is most of the time that a PNG takes.
#pragma once

#include <raydial/scene.hpp>

namespace raydial::codecs {

/// Rows are worked on in bands of this many.
constexpr int png_band = 4;

/// `rows` has a byte for the filter and then the levels of each row, and 3 bytes more that may be read. Each texel
/// gets `channels` levels in its first bytes, and `fill` is or-ed over it. The two may be one block of memory, if
/// `rows` always lies a band ahead. False if a filter is unknown.
bool unfilter_png(const unsigned char* rows, Size size, int channels, std::uint32_t fill, std::int32_t* texels);

}  // namespace raydial::codecs
