// For work that must not hold up the rest.
#pragma once

#include <functional>

namespace raydial::platform {

/// The calling thread then gets about a quarter of a core that another wants too. It cannot be taken back, and the
/// threads and programs that it starts inherit it.
void lower_thread_priority();

/// The parallel loops of `work` use the calling thread alone, and so keep its priority.
void run_on_this_thread(const std::function<void()>& work);

}  // namespace raydial::platform
