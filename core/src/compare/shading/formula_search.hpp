// Finds the formula that shades a setup as the user's picture is shaded, with its background and its lamps' places.
#pragma once

#include "compare/shading/formula_scorer.hpp"

namespace raydial::compare {

/// With the commonest causes alone, and quickly. It serves to choose between setups, and as a start.
Formula rough_formula(const SearchContext& context, const SampleSets& sets);

/// With every cause that lowers the loss enough.
Formula loose_formula(const SearchContext& context, const SampleSets& sets, const Formula& start, CauseSet barred = {});

/// With round numbers where they fit as well, and with no cause that is wrong about most of the points that it changes.
Formula settled_formula(const FormulaScorer& scorer, const SampleSets& sets, const Formula& loose);

/// The settled formula that does best with none of the `barred` causes.
Formula formula_without(const SearchContext& context, const SampleSets& sets, Formula formula, CauseSet barred);

/// The scene's own background if that fits, or else one colour, or else a gradient.
Formula with_their_sky(const ShadingSamples& background, Formula formula);

/// Whether the scene has a few lamps, and all at points.
bool can_fit_lamp_places(const PreparedScene& prepared);

/// With no falloff, and with the inverse square. Causes that were fitted with the lamps in the wrong places may only
/// have made up for that, so a search for the places starts from these as well.
std::array<Formula, 2> plain_formulas(const ShadingSamples& samples);

/// Fits the places together with the formula's numbers. The shadows stay where they are meanwhile. Each finding's
/// setting moves one lamp from where it is in `own`.
std::vector<Finding> fit_lamp_places(const Scene& own, const ShadingSamples& samples, const Formula& formula);

}  // namespace raydial::compare
