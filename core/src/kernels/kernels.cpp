// Highway includes this file once for each instruction set.
#include "kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>

#include "kernels/tracer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

std::unique_ptr<Tracer> make_tracer() { return std::make_unique<WaveTracer>(); }

Kernels kernels() { return {make_tracer, sizeof(KeptHits), sizeof(KeptArrival)}; }

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raydial {

std::optional<Kernels> find_kernels(InstructionSet set) {
  const auto if_supported = [](std::int64_t target, Kernels (*compiled)()) -> std::optional<Kernels> {
    if (compiled == nullptr || (hwy::SupportedTargets() & target) == 0) return std::nullopt;
    return compiled();
  };
  switch (set) {
    case InstructionSet::avx512: return if_supported(HWY_AVX3, HWY_CHOOSE_AVX3(kernels));
    case InstructionSet::avx2: return if_supported(HWY_AVX2, HWY_CHOOSE_AVX2(kernels));
    case InstructionSet::sse4: return if_supported(HWY_SSE4, HWY_CHOOSE_SSE4(kernels));
    case InstructionSet::neon: return if_supported(HWY_NEON, HWY_CHOOSE_NEON(kernels));
    case InstructionSet::scalar: break;
  }
  return (HWY_CHOOSE_FALLBACK(kernels))();
}

}  // namespace raydial
#endif
