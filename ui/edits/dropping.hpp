// Lets objects fall until they rest on what is below them.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Each selected object falls straight down by itself, the lowest first, and one that is sunk in a floor rises out of
/// it. With nothing below, it comes level with the lowest of the others. Throws `Error` if too many are selected.
void drop_selection(Document& document, const Hardware& hardware);

}  // namespace raydial::ui
