#pragma once

#include <filesystem>

namespace raydial {

namespace fs = std::filesystem;

}  // namespace raydial
