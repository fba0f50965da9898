#include "render/engine.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>

#include <tbb/task_arena.h>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

#include "base/limits.hpp"
#include "base/parallel.hpp"

namespace raydial {
namespace {

/// Numbers too small to be normal are a hundred times slower on x86, and of no use to a picture.
class FlushToZero {
#ifdef __SSE2__
 public:
  FlushToZero() { _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
  ~FlushToZero() { _mm_setcsr(before_); }

 private:
  unsigned before_ = _mm_getcsr();
#endif
};

Hardware resolved(Hardware hardware) {
  if (hardware.threads < 0 || hardware.threads > limits::threads) {
    throw UsageError(fmt::format("threads must be from 1 to {}", limits::threads));
  }
  if (hardware.threads == 0) hardware.threads = tbb::info::default_concurrency();
  if (available_simd().empty()) throw Error("this build of Raydial was made for another CPU");
  if (hardware.simd == Simd::best) hardware.simd = available_simd().front();
  if (!render::find_kernels(hardware.simd)) {
    std::vector<std::string_view> names;
    for (const Simd simd : available_simd()) names.push_back(simd_names.at(static_cast<std::size_t>(simd)));
    throw UsageError(
        fmt::format("this CPU, or this build, cannot run {}", simd_names.at(static_cast<std::size_t>(hardware.simd))),
        {}, 0, fmt::format("it has: {}", fmt::join(names, ", ")));
  }
  return hardware;
}

}  // namespace

std::vector<Simd> available_simd() {
  std::vector<Simd> sets{Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::scalar};
  std::erase_if(sets, [](Simd simd) { return !render::find_kernels(simd); });
  return sets;
}

struct Engine::Threads {
  std::optional<tbb::global_control> more_than_cores;
  tbb::task_arena arena;
  tbb::enumerable_thread_specific<std::unique_ptr<Tracer>> tracers;
};

Engine::Engine(const Hardware& hardware)
    : hardware_(resolved(hardware)),
      kernels_(*render::find_kernels(hardware_.simd)),
      threads_(std::make_unique<Threads>()) {
  if (hardware_.threads > tbb::info::default_concurrency()) {
    threads_->more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, hardware_.threads);
  }
  threads_->arena.initialize(hardware_.threads);
}

Engine::~Engine() = default;

void Engine::execute(const std::function<void()>& work) { threads_->arena.execute(work); }

bool Engine::for_each(int count, const Stop& stop, const std::function<void(Tracer&, int)>& work) {
  std::atomic<bool> stopped = false;
  execute([&] {
    parallel_runs(static_cast<std::size_t>(count), [&](std::size_t first, std::size_t end) {
      [[maybe_unused]] const FlushToZero flush;
      std::unique_ptr<Tracer>& tracer = threads_->tracers.local();
      if (!tracer) tracer = kernels_.make_tracer();
      for (std::size_t i = first; i < end && !stopped; ++i) {
        if (stop && stop()) {
          stopped = true;
        } else {
          work(*tracer, static_cast<int>(i));
        }
      }
    });
  });
  return !stopped;
}

void Engine::on_each_thread(const std::function<void(Tracer&)>& work) {
  for_each(hardware_.threads, {}, [&](Tracer& tracer, int /*thread*/) { work(tracer); });
}

}  // namespace raydial
