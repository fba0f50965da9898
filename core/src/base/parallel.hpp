// Loops on the threads of whichever engine the caller runs in, or on all cores if there is none.
#pragma once

#include <cstddef>
#include <functional>
#include <thread>

namespace raydial {

/// Calls `work(first, end)` for runs of indices that together make up those below `count`.
void parallel_runs(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

void parallel_for(std::size_t count, const auto& work) {
  parallel_runs(count, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) work(i);
  });
}

/// The same, but the caller's thread also calls `keep_going` before each index that it takes. That may throw to give
/// up, and need not be safe for threads.
void parallel_for(std::size_t count, const auto& keep_going, const auto& work) {
  const std::thread::id caller = std::this_thread::get_id();
  parallel_for(count, [&](std::size_t i) {
    if (std::this_thread::get_id() == caller) keep_going();
    work(i);
  });
}

/// For the rest of the process, and for all its loops, those that read files among them. Only for a program's `main`.
void limit_threads(int threads);

}  // namespace raydial
