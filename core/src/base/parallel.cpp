#include "base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#ifdef RAYDIAL_TSAN
#include <sanitizer/tsan_interface.h>
#endif

namespace raydial {
namespace {

/// Tells ThreadSanitizer, which cannot see into oneTBB, that one thing comes after another.
struct Handover {
#ifdef RAYDIAL_TSAN
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

}  // namespace

void parallel_runs(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  Handover start;
  Handover end;
  start.give();
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const tbb::blocked_range<std::size_t>& run) {
    start.take();
    work(run.begin(), run.end());
    end.give();
  });
  end.take();
}

void limit_threads(int threads) {
  // It is never destroyed, since lifting the limit would start the threads that it held back.
  [[maybe_unused]] static const auto* const volatile limit =
      new tbb::global_control(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace raydial
