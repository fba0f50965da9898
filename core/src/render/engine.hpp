// The threads and the kernels that a renderer runs on.
#pragma once

#include <atomic>
#include <functional>
#include <raydial/render.hpp>

#include "base/simd_names.hpp"
#include "render/kernels.hpp"

namespace raydial {

/// The instruction sets that this CPU can run, the best first.
std::vector<Simd> available_simd();

/// Use it from one thread at a time.
class Engine final : public Workers {
 public:
  explicit Engine(const Hardware& hardware = {});
  ~Engine() override;

  [[nodiscard]] const Hardware& hardware() const { return hardware_; }  ///< With the defaults filled in.
  [[nodiscard]] const render::Kernels& kernels() const { return kernels_; }

  void execute(const std::function<void()>& work) override;
  bool for_each(int count, const Stop& stop, const std::function<void(Tracer&, int)>& work) override;
  /// For work that the threads take from a queue of the caller's.
  void on_each_thread(const std::function<void(Tracer&)>& work);

 private:
  struct Threads;

  Hardware hardware_;
  render::Kernels kernels_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace raydial
