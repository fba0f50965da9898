// The lighting rigs, as thumbnails.
#pragma once

#include "session/session.hpp"

namespace raydial::ui {

void draw_rigs_section(Session& session);

}  // namespace raydial::ui
