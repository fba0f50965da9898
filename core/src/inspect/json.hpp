// What `explain --json` and `compare --json` print, and Python returns. Scripts depend on these fields.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compare/comparison.hpp"
#include "inspect/explanation.hpp"

namespace raydial {

using Json = nlohmann::ordered_json;

Json explanation_json(const Explanation& explanation);

/// `milliseconds` is what the search took.
Json comparison_json(const Comparison& comparison, double milliseconds);

}  // namespace raydial
