// Says what fitted numbers mean, in a student's words.
#pragma once

#include "compare/camera_guess.hpp"
#include "compare/formula.hpp"

namespace raydial {

std::vector<Finding> camera_findings(const Studio& studio, const CameraGuess& guess);
std::vector<Finding> formula_findings(const Scene& scene, const Formula& formula);

/// For a change from the scene's own transfer.
Finding transfer_finding(Transfer theirs);
Finding shadows_finding(bool has_shadows);

}  // namespace raydial
