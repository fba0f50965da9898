// The cameras in a model's file, as its clips move them, and the stage that a whole scene brings with it.
#pragma once

#include "scene/assets.hpp"

namespace raydial::placement {

/// One of them where the object stands, and as its clip has it at this time.
Camera model_camera(const Scene& scene, const Object& object, const Mat4& to_world, std::size_t viewpoint, double time);

/// The first that the object's clip moves or, if it plays none, that any clip moves.
std::optional<std::size_t> moving_camera(const Scene& scene, const Object& object);

/// Makes the scene's camera path that of a camera that moves, with as few keys as give each frame its place. It follows
/// the object's clip or, if that leaves the camera alone, the first that does not. Returns that clip.
const Clip& follow_model_camera(Scene& scene, const Object& object, const Mat4& to_world, std::size_t viewpoint);

/// For a scene whose one object is a model that has been staged. A moving camera becomes the path and, if the object
/// plays its clip, the camera too.
void use_moving_cameras(Scene& scene);

/// For a scene whose one object is a model with a stage: gives it the file's own camera, film and lights.
void enter_own_stage(Scene& scene);

}  // namespace raydial::placement
