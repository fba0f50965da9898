#pragma once

#include <string_view>

namespace raydial::render {

/// Which of the two denoisers final pictures get. The first call loads Open Image Denoise, if it is there.
std::string_view denoiser_name();

}  // namespace raydial::render
