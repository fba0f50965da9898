// In a file of its own, since Xlib's macros take common names.
#pragma once

#include <optional>

namespace raydial::app {

/// The resource Xft.dpi, through which X11 desktops tell their scale. Nothing if it is not set.
std::optional<double> xft_dpi();

}  // namespace raydial::app
