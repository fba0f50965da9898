#include <hwy/targets.h>

#include "render/kernels.hpp"

namespace raydial {

// Each is defined by a copy of kernels.cpp. RAYDIAL_TARGETS has the bits of those that were compiled.
#define RAYDIAL_DECLARE(TARGET) \
  namespace N_##TARGET {        \
    render::Kernels kernels();  \
  }
RAYDIAL_DECLARE(AVX3)
RAYDIAL_DECLARE(AVX2)
RAYDIAL_DECLARE(SSE4)
RAYDIAL_DECLARE(NEON)
RAYDIAL_DECLARE(SCALAR)

#define RAYDIAL_IF_SUPPORTED(TARGET)                                                 \
  if constexpr (((RAYDIAL_TARGETS)&HWY_##TARGET) != 0) {                             \
    if ((hwy::SupportedTargets() & HWY_##TARGET) != 0) return N_##TARGET::kernels(); \
  }                                                                                  \
  break

std::optional<render::Kernels> render::find_kernels(Simd simd) {
  switch (simd) {
    case Simd::avx512: RAYDIAL_IF_SUPPORTED(AVX3);
    case Simd::avx2: RAYDIAL_IF_SUPPORTED(AVX2);
    case Simd::sse4: RAYDIAL_IF_SUPPORTED(SSE4);
    case Simd::neon: RAYDIAL_IF_SUPPORTED(NEON);
    case Simd::scalar:
      if constexpr (((RAYDIAL_TARGETS)&HWY_SCALAR) != 0) return N_SCALAR::kernels();
      break;
    case Simd::best: break;
  }
  return std::nullopt;
}

}  // namespace raydial
