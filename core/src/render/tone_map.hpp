// The settings that turn a film into a picture. None of them needs a ray.
#pragma once

#include <optional>
#include <raydial/scene.hpp>

#include "simd/float3.hpp"

namespace raydial::render {

/// In the order in which they apply.
struct ToneMap {
  float bloom = 0;      ///< Like the next, it looks at the whole film, so the kernels leave it to `develop`.
  bool meters = false;  ///< The exposure is automatic, and `exposure` corrects it.
  float exposure = 1;   ///< As a factor.
  std::optional<Float3x3> balance;  ///< By rows.
  float contrast = 1;
  Transfer transfer = Transfer::linear;
  bool has_alpha = false;      ///< The film has.
  std::optional<float> paper;  ///< A grey that the picture is laid over after the curve, which makes it opaque.
  bool dither = false;
  bool operator==(const ToneMap&) const = default;
};

}  // namespace raydial::render
