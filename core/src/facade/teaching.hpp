// The renderer's own workings, laid open for the lessons.
#pragma once

#include "image/srgb.hpp"
#include "inspect/bvh_study.hpp"
#include "inspect/pixel_samples.hpp"
