#pragma once

#include <cstdio>

namespace raydial::platform {

/// Whether the stream is a terminal that takes escape codes.
bool is_terminal(std::FILE* stream);

}  // namespace raydial::platform
