// Where the user's things are.
#pragma once

#include <filesystem>

namespace raydial::platform {

std::filesystem::path home_folder();

/// For what Raydial keeps between runs: $XDG_STATE_HOME/raydial. It may not exist yet.
std::filesystem::path state_folder();

/// For what can be made again: $XDG_CACHE_HOME/raydial. It may not exist yet.
std::filesystem::path cache_folder();

/// For what the user makes and keeps: $XDG_DATA_HOME/raydial. It may not exist yet.
std::filesystem::path data_folder();

}  // namespace raydial::platform
