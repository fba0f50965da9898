#pragma once

#include <string_view>

namespace raydial::render {

/// Which of the two filters this build has.
std::string_view denoiser_name();

}  // namespace raydial::render
