// Changes to how the scene is lit.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Arranges the rig for this viewpoint.
void choose_rig(Document& document, std::string_view name, const Camera& viewpoint);

/// Sets a light and selects it. An index past the end adds it.
void put_light(Document& document, int index, const Light& light);

}  // namespace raydial::ui
