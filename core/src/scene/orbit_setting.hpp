// The setting "orbit=AROUND,HIGHER". It needs the subject's models, so io/assets/subject_settings.cpp defines it.
#pragma once

#include <raydial/scene.hpp>

namespace raydial {

/// Carries the camera about the middle of the subject, by degrees: to its right as a turntable does, and upwards until
/// it looks straight down.
void orbit_subject(Scene& scene, double around, double higher);

}  // namespace raydial
