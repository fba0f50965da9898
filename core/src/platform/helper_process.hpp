// Raydial's helper programs, each of which keeps a heavy or fragile library out of the main process.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

namespace raydial::platform {

/// Looks beside the program or module that holds the core, in the libexec folders near it, and last in the folder
/// that CMake has recorded for a user of the library.
std::optional<std::filesystem::path> find_helper(std::string_view name);

/// Only for a helper: it ends with its parent, and a crash, which is expected, leaves no core file.
void become_helper();

/// While it lives, the process may take only so much more memory and time as its input accounts for. Only for a helper.
class Allowance {
 public:
  Allowance();
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance();

  void add_input(std::size_t bytes);

  /// Whether this is the signal that ends a helper whose time has run out.
  static bool ends_with(int signal);

 private:
  std::size_t memory_at_start_ = 0;
  std::size_t memory_cap_;  ///< The user's own, which is never passed.
  std::size_t input_ = 0;
};

}  // namespace raydial::platform
