// Edits that touch more than one value. Each throws `Error`, changing nothing, if the result would be invalid.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Both select what they add. A material, if given, is the object's own, and is named after it.
void add_object(Document& document, Object object, const std::optional<Material>& material);
void add_light(Document& document, LightType type, const Vec3& near);

/// Where a light is shown. A directional one stands off from the subject; those that come from all around,
/// or turn with the camera, are nowhere.
std::optional<Vec3> marker_position(const Light& light, const Bounds& subject);

/// Of an environment light. One that is named after its old picture loses that name.
void set_picture(Light& light, const std::string& file);

/// An object goes with all its children.
void duplicate_selection(Document& document);
void delete_selection(Document& document);
void toggle_hidden(Document& document, int object);

/// Its children follow.
void rename_object(Document& document, int object, const std::string& name);

/// The object stays where it is, as far as a position, rotation and scale can say so. -1 is no parent.
void set_parent(Document& document, int object, int parent);

/// The object that `wearer` means, or -1. With none selected, a scene's only object stands in.
int subject_of(const Document& document, const Selection& wearer);

/// The part that `selection` means, or -1. A model's only part is the model.
int chosen_part(const Document& document, const Selection& selection);

/// An object's name, or a part's.
const std::string& selection_name(const Document& document, const Selection& selection);

/// The material that the Material section shows for an object, or for a part of a model.
struct ShownMaterial {
  std::string name;
  Material material;
  bool is_models_own = false;  ///< It is not one of the scene's yet.
};

ShownMaterial shown_material(const Document& document, const Selection& wearer);

/// Editing a model's own material first copies it into the scene, where it is saved.
void set_shown_material(Document& document, const Selection& wearer, const Material& material);

/// `name` is one of the scene's materials, or is empty for a model's own. Both touch only the chosen part, if any.
void assign_material(Document& document, const Selection& wearer, const std::string& name);
void give_own_material(Document& document, const Selection& wearer);

/// Whether the object is a point cloud, or a model with one among its parts.
bool has_points(const Document& document, int object);

/// Null unless the object is a model.
const ModelSummary* model_summary(const Document& document, int object);

/// Whether the scene holds the lights of this model's file. They are known by their names.
bool has_model_lights(const Document& document, int object);
/// Adds them where the object stands, or takes them out.
void toggle_model_lights(Document& document, int object);

/// One of the cameras of this model's file, where the object stands.
Camera model_camera(const Document& document, int object, int viewpoint);

/// The lights and the camera turn with the world, so that a model stands up under the same light.
void set_up_axis(Document& document, Up up, Size picture);

}  // namespace raydial::ui
