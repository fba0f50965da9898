// The steps that the search for a formula can take.
#pragma once

#include "compare/shading/samples.hpp"

namespace raydial::compare {

using Move = std::function<Formula(const Formula&)>;

/// `distance` is the usual one to a lamp.
std::vector<Move> common_moves(double distance);
std::vector<Move> all_moves(double distance, std::size_t lamps);

/// With no falloff, and as bright at that distance.
Formula unfaded(const Formula& from, double distance);

}  // namespace raydial::compare
