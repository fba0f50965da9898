// Intel Open Image Denoise. It is loaded when it is first needed, so a program without it, or with no use for it, pays
// nothing.
#pragma once

#include "integrators/tracer.hpp"
#include "render/denoising/pyramid.hpp"

namespace raydial::render::denoising {

/// `RAYDIAL_OIDN` may name the library's file, or be "none". Throws `Error` if that file cannot be used.
bool has_oidn();

/// Fills the colours of `smooth`, which has all the picture's tiles. Returns false if stopped.
bool denoise_with_oidn(const NoisyPicture& picture, int threads, const Stop& stop, std::span<TileColors> smooth);

}  // namespace raydial::render::denoising
