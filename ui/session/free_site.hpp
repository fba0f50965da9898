// Finds room for something new: on the floor in view, apart from the others, and at a size that suits the view.
#pragma once

#include "edits/adding.hpp"
#include "session/live_view.hpp"

namespace raydial::ui {

Site find_free_site(const Document& document, LiveView& view);

}  // namespace raydial::ui
