// What a render runs on, and how long it takes there.
#pragma once

#include "base/simd_names.hpp"
#include "render/benchmark.hpp"
#include "render/denoiser_name.hpp"
