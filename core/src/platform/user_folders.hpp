// Where the user's things are.
#pragma once

#include <filesystem>

namespace raydial::platform {

std::filesystem::path home_folder();

/// For what Raydial keeps between runs: $XDG_STATE_HOME/raydial. It may not exist yet.
std::filesystem::path state_folder();

}  // namespace raydial::platform
