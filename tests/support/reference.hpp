// A plain double-precision ray tracer that shares no code with the kernels, and can make students' mistakes on request.
// It draws shapes under ambient and point lights, in a world with Y up and no parents.
#pragma once

#include <raydial/image.hpp>
#include <set>

namespace raydial {

/// Mistakes go by the fault that `compare` should answer with or else by the setting, without its value.
using Mistakes = std::set<std::string>;

const std::vector<std::string>& all_mistakes();

Image draw_reference(const Scene& scene, const Mistakes& mistakes = {}, int samples_across = 1);

struct Comparison;

Mistakes mistakes_named_by(const Comparison& comparison);

}  // namespace raydial
