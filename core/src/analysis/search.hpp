#pragma once

#include "analysis/hypothesis.hpp"

namespace raydial {

/// The hypothesis that best explains a picture, with no cause in it that the picture does not bear out.
Hypothesis find_causes(Engine& engine, Studio& studio, const Image& picture, int tolerance);

}  // namespace raydial
