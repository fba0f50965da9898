// What a material tells `explain` about itself.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "simd/float3.hpp"

namespace raydial::inline materials {

struct NamedValue {
  std::string_view name;
  Float3 value;
};

/// One summand of a BSDF, for one direction of light.
struct BsdfTerm {
  std::string_view name;
  std::string_view formula;  ///< With a {} for each of `arguments`.
  std::vector<Float3> arguments;
  std::vector<NamedValue> factors;  ///< Those that the formula names, and that are worth a line of their own.
  Float3 value;
};

struct TexelRead {
  std::string_view map;  ///< Its key.
  float u = 0;
  float v = 0;
  Float3 color;  ///< Linear.
  float alpha = 1;
};

/// What one lane's surface was made from.
struct SurfaceNotes {
  int lane = 0;
  std::vector<TexelRead> texels;
  std::vector<NamedValue> values;
  std::optional<float> nested_ratio;  ///< Of the indices before and behind it, where glass lies in other glass.
};

struct TermNotes {
  int lane = 0;
  std::vector<BsdfTerm> terms;
  float highlight_cosine = 0;  ///< R.V or N.H.
};

}  // namespace raydial::inline materials
