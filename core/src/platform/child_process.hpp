// Runs a library that may crash, hang or eat all memory where that harms nothing.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace raydial {

struct ChildResult {
  enum class Ending { finished, crashed, out_of_time };

  Ending ending;
  std::string output;
};

/// Calls `work` in a copy of this process, and waits for what it returns. The copy has no other threads, so `work` must
/// need none. Throws `Error` if there can be no copy.
ChildResult run_in_child(const std::function<std::string()>& work);

/// While it lives, the process may take only so much more memory and time as its input accounts for. Only for a child.
class Allowance {
 public:
  Allowance();
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance();

  void add_input(std::size_t bytes);

 private:
  std::size_t memory_at_start_ = 0;
  std::size_t memory_cap_;  ///< The user's own, which is never passed.
  std::size_t input_ = 0;
};

}  // namespace raydial
