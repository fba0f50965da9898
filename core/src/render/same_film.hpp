#pragma once

#include <raydial/scene.hpp>

namespace raydial::render {

/// Whether two scenes have the same samples through the same camera, however many they take and however they show them.
bool same_film(const Scene& a, const Scene& b);

}  // namespace raydial::render
