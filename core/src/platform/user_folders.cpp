#include "platform/user_folders.hpp"

#include <cstdlib>

namespace raydial::platform {
namespace {

std::filesystem::path folder_in(const char* variable, const std::filesystem::path& fallback) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? value : fallback;
}

}  // namespace

std::filesystem::path home_folder() { return folder_in("HOME", "."); }

std::filesystem::path state_folder() { return folder_in("XDG_STATE_HOME", home_folder() / ".local/state") / "raydial"; }

std::filesystem::path cache_folder() { return folder_in("XDG_CACHE_HOME", home_folder() / ".cache") / "raydial"; }

std::filesystem::path data_folder() { return folder_in("XDG_DATA_HOME", home_folder() / ".local/share") / "raydial"; }

}  // namespace raydial::platform
