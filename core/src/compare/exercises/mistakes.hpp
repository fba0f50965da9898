// The hypotheses that make good exercises, and how a scene looks under each.
#pragma once

#include "compare/exercises/exercise.hpp"
#include "compare/hypotheses/hypotheses.hpp"
#include "compare/probing/context.hpp"

namespace raydial::compare {

/// Nobody can tell two mistakes of one topic apart by eye, shading aside: both may just widen the view, say.
enum class Topic { shading, span, aspect, aim, size, roots };

struct Mistake {
  Cause cause;
  Topic topic;
};

std::span<const Mistake> teachable_mistakes();

/// In the same way as the mistakes are drawn, so that nothing else differs.
Image draw_rightly(const SearchContext& context, Size size);

/// Nothing if it is no bug in this scene, or cannot be drawn there.
std::optional<Suspect> draw_mistake(const SearchContext& context, Cause cause, Size size);

}  // namespace raydial::compare
