// The threads and the kernels that a renderer runs on.
#pragma once

#include <atomic>
#include <functional>
#include <raydial/render.hpp>

#include "base/simd_names.hpp"
#include "kernels/kernels.hpp"

namespace raydial {

/// Asked now and then whether to give up. Empty: never.
using Stop = std::function<bool()>;

/// The instruction sets that this CPU can run, the best first.
std::vector<Simd> available_simd();

/// Use it from one thread at a time.
class Engine {
 public:
  explicit Engine(const Hardware& hardware = {});
  ~Engine();

  [[nodiscard]] const Hardware& hardware() const { return hardware_; }  ///< With the defaults filled in.
  [[nodiscard]] const Kernels& kernels() const { return kernels_; }

  /// Any parallel work that `work` starts runs on this engine's threads.
  void execute(const std::function<void()>& work);

  /// Calls `work(tracer, i)` for each i below `count`, in parallel. Returns false if it stopped before the end.
  bool for_each(int count, const Stop& stop, const std::function<void(Tracer&, int)>& work);

 private:
  struct Threads;

  Hardware hardware_;
  Kernels kernels_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace raydial
