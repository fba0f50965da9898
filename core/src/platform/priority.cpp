#include "platform/priority.hpp"

#include <tbb/task_arena.h>
#include <unistd.h>

namespace raydial::platform {

void lower_thread_priority() {
  // On Linux each thread has a niceness of its own.
  [[maybe_unused]] const int niceness = nice(5);
}

void run_on_this_thread(const std::function<void()>& work) { tbb::task_arena(1).execute(work); }

}  // namespace raydial::platform
