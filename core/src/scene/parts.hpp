// The parts of a model, which a scene knows by their names.
#pragma once

#include "scene/assets.hpp"

namespace raydial {

/// Gives every part a name that no other has. The same file always gives the same names.
void name_parts(Model& model);

/// For a scene that was saved with the former names of its parts.
void update_part_names(Scene& scene);

inline bool is_hidden(const Object& object, const Model::Part& part) { return object.hidden.contains(part.name); }

/// The name of the scene's material that a part wears, or null if it wears the model's own.
const std::string* scene_material_name(const Object& object, const Model::Part& part);

/// What a part wears, after all of the object's replacements.
const Material& part_material(const Scene& scene, const Object& object, const Model::Part& part);

/// The first few names in `hidden` and `part_materials` that no part has.
std::vector<std::string> unknown_parts(const Object& object, const Model& model);

}  // namespace raydial
