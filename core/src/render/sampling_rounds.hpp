// Takes a picture's samples in rounds over all its tiles, so that there is a whole picture whenever the work must end.
#pragma once

#include "render/indirect_light.hpp"
#include "render/sweep.hpp"

namespace raydial::render {

/// Sweeps `plan.samples` samples, each with its radiosity or photons, and returns how many every tile got. That is
/// fewer if `plan.stop` says so or `seconds` pass, and the film then holds sums as if of that many.
int take_samples(Engine& engine, IndirectLight& indirect, const Shot& shot, Sweep plan,
                 const std::function<void(double)>& progress, std::optional<double> seconds = {});

}  // namespace raydial::render
