#include "window/xft_dpi.hpp"

#include "facade/basics.hpp"

// Last, for its macros.
#include <X11/Xlib.h>

namespace raydial::app {

std::optional<double> xft_dpi() {
  const std::unique_ptr<Display, int (*)(Display*)> display(XOpenDisplay(nullptr), XCloseDisplay);
  const char* value = display ? XGetDefault(display.get(), "Xft", "dpi") : nullptr;
  return value != nullptr ? parse_number(trim(value)) : std::nullopt;
}

}  // namespace raydial::app
