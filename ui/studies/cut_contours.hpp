// Where the section plane meets curved and combined solids. They have no faces to cut, so rays find the outline.
#pragma once

#include <raydial/inspect.hpp>
#include "background/job.hpp"

namespace raydial::ui {

/// The more solids the plane cuts, the coarser each outline is, and very many get none.
std::vector<std::array<Vec3, 2>> cut_contours(Inspector& inspector, const Traceable& scene, const Progress& progress);

}  // namespace raydial::ui
