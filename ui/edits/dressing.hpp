// Gives objects and parts a new material: one of the library's, or one that is made of maps.
#pragma once

#include "document/document.hpp"
#include "facade/materials.hpp"

namespace raydial::ui {

/// What a new material goes to: the selection or, with none, the scene's only object or only model. It may be nothing.
Selection dressing_target(const Document& document);

/// A chosen part wears it alone. An object wears it on all its parts, and a group on all its children. They keep their
/// rounded edges.
void wear_preset(Document& document, const Selection& target, const std::string& name);

/// The same. Where there are no texture coordinates, the maps are laid by box projection.
void wear_map_set(Document& document, const Selection& target, const MapSet& set);

/// Sets one map of the material that `target` shows. It lies as the others do, or else in a way that suits the target.
void set_map(Document& document, const Selection& target, std::string_view key, const std::string& file);

/// A ball of the preset in a studio, for its thumbnail. It reads the files that it needs.
Scene preset_scene(const std::string& name);

/// "brushed-steel" is "Brushed steel".
std::string preset_label(std::string_view name);

}  // namespace raydial::ui
