#pragma once

#include <cstdio>

namespace raydial {

/// Whether the stream is a terminal that takes escape codes.
bool is_terminal(std::FILE* stream);

}  // namespace raydial
