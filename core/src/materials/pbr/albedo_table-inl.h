// How much of all the light a lobe reflects, by the angle of view and the roughness.
#pragma once

#include <vector>
#include "simd/maths-inl.h"
#include "simd/sequence.hpp"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class AlbedoTable {
 public:
  /// `estimate(N.V, roughness, random)` is one Monte Carlo sample of the albedo.
  HWY_NOINLINE explicit AlbedoTable(Float (*estimate)(Float, Float, const Pair&)) {
    constexpr std::uint32_t samples = 256;
    std::array<std::array<float, side>, side> nodes;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; column += lanes) {
        Float cosine = max(squared(to_float(count_from(column)) * step), 1e-3F);
        Float sum = 0.0F;
        for (std::uint32_t i = 0; i < samples; ++i) {
          // Hammersley's points, in the middle of their strata.
          const Pair random{(static_cast<float>(i) + 0.5F) / samples,
                            static_cast<float>(reverse_bits(i)) * 0x1p-32F + 0.5F / samples};
          sum = sum + estimate(cosine, static_cast<float>(row) * step, random);
        }
        store(sum * (1.0F / samples), &nodes[row][column]);
      }
    }
    for (int cell = 0; cell < side * side; ++cell) {
      const auto at = [&](int down, int right) {
        return nodes[std::min(cell / side + down, side - 1)][std::min(cell % side + right, side - 1)];
      };
      cells_[cell] = {at(0, 0), at(0, 1), at(1, 0), at(1, 1)};
    }
  }

  /// Any numbers are safe, even NaN.
  [[nodiscard]] HWY_INLINE Float at(Float cosine, Float roughness) const {
    const auto position = [](Float share) HWY_ATTR { return only(share > 0.0F, min(share, 1.0F)) * (side - 1.0F); };
    Float x = position(sqrt(abs(cosine)));
    Float y = position(roughness);
    Quad corner = load_quads(cells_.data(), to_int(y) * side + to_int(x));
    return mix(mix(corner.x, corner.y, x - floor(x)), mix(corner.z, corner.w, x - floor(x)), y - floor(y));
  }

 private:
  static constexpr int side = 32;
  static constexpr float step = 1.0F / (side - 1);

  /// Each holds its four corners. Columns go by the root of the cosine, since most changes at a glance.
  std::array<std::array<float, 4>, static_cast<std::size_t>(side) * side> cells_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
