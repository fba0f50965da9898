// What the rest of an X11 desktop does to a window. Displays are named as in ":1".
#pragma once

#include <filesystem>
#include <raydial/image.hpp>

namespace raydial {

/// All that is on the screen.
Image grab_screen(const std::string& display);

/// As `xrdb` would.
void set_resources(const std::string& display, const std::string& resources);

/// Drags a file onto the topmost window by the XDND protocol, as a file manager does, and waits until it is taken.
void drop_file(const std::string& display, const std::filesystem::path& file);

}  // namespace raydial
