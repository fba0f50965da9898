// Prints the best instruction set that both this CPU and the kernels have, or nothing if that is scalar.
#include <hwy/targets.h>

#include <cstdint>
#include <cstdio>
#include <initializer_list>

int main() {
  for (const std::int64_t target : {HWY_AVX3, HWY_AVX2, HWY_SSE4, HWY_NEON}) {
    if ((hwy::SupportedTargets() & target) == 0) continue;
    std::printf("HWY_%s", target == HWY_NEON ? "NEON" : hwy::TargetName(target));
    break;
  }
}
