#pragma once

#include "compare/imitation.hpp"

namespace raydial {

/// Sorts the pixels that still differ by object and by kind. `drawn` is the view that the findings' settings give.
std::vector<Leftover> find_leftovers(const Studio& studio, const Setup& setup, const Imitation& imitation,
                                     const Projector& drawn);

}  // namespace raydial
