// Whether a picture shows the scene at all.
#pragma once

#include "compare/investigation.hpp"

namespace raydial {

/// `plain` holds the picture and the scene as they stand.
bool is_related(const Studio& studio, const Investigation& investigation, const Comparison& plain);

}  // namespace raydial
