// What a model's file brings besides triangles: points, lights and cameras.
#pragma once

#include "document/document.hpp"

namespace raydial::ui {

/// Whether the object is a point cloud, or a model with one among its parts.
bool has_points(const Document& document, int object);

/// Null unless the object is a model.
const ModelSummary* model_summary(const Document& document, int object);

/// Whether the scene holds the lights of this model's file. They are known by their names.
bool has_model_lights(const Document& document, int object);
/// Adds them where the object stands, or takes them out.
void toggle_model_lights(Document& document, int object);

/// Lets the models that were refused a file in this folder read it, and reads them again.
void allow_folder(Document& document, const std::string& folder);

/// One of the cameras of this model's file, where the object stands.
Camera model_camera(const Document& document, int object, int viewpoint);
/// Makes the camera path that of one that moves, and has the object play the clip that moves it.
void follow_model_camera(Document& document, int object, int viewpoint);

/// Shows another of the scenes in this model's file.
void choose_model_scene(Scene& scene, int object, const std::string& name);

}  // namespace raydial::ui
