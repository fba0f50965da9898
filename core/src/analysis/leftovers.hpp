#pragma once

#include "analysis/compare.hpp"
#include "analysis/likeness.hpp"

namespace raydial {

/// Sorts the pixels that still differ under a hypothesis by object and by kind. `theirs` has its flips undone.
std::vector<Leftover> find_leftovers(Engine& engine, Studio& studio, const Hypothesis& hypothesis, const Image& ours,
                                     const Image& theirs, const Likeness& likeness);

}  // namespace raydial
