// Edits to the lists of objects and lights. Each throws `Error`, changing nothing, if the result would be invalid.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Rounds away the error of arithmetic, so that a saved file says 0.945 and not 0.9450000000000001.
Vec3 without_noise(const Vec3& value);

/// Both select what they add. A material, if given, is the object's own, and is named after it.
void add_object(Document& document, Object object, const std::optional<Material>& material);
void add_light(Document& document, LightType type, const Vec3& near);

/// Adds and selects a group or a combination, under a free name by which children can refer to it. Returns that name.
std::string add_parent(Document& document, Object group);

/// Where a light is shown. A directional one stands off from the subject; those that come from all around,
/// or turn with the camera, are nowhere.
std::optional<Vec3> marker_position(const Light& light, const Bounds& subject);

/// Gives an environment light this picture: the light given, or else the scene's first, or else a new one.
void light_with_picture(Document& document, std::optional<int> light, const std::string& file);

/// Of an environment light. One that is named after its old picture loses that name.
void set_picture(Light& light, const std::string& file);

/// Objects are copied with all their children. The copies stand to the right, as seen from `viewpoint`, and are
/// selected.
void duplicate_selection(Document& document, const Camera& viewpoint);
/// The children go too, and so does each one's own material unless another object uses it.
void delete_selection(Document& document);

/// Its children follow.
void rename_object(Document& document, int object, const std::string& name);

/// The object stays where it is, as far as a position, rotation and scale can say so. -1 is no parent.
void set_parent(Document& document, int object, int parent);

/// The lights and the camera turn with the world, so that a model stands up under the same light.
void set_up_axis(Document& document, Up up, Size picture);

}  // namespace raydial::ui
