// The photograph that the camera is matched to.
#pragma once

#include "files/opener.hpp"

namespace raydial::ui {

void draw_photograph_section(Opener& opener);

}  // namespace raydial::ui
