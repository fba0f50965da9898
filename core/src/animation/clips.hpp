// Which clip an object plays, and where that puts the parts of its model.
#pragma once

#include <span>

#include "scene/assets.hpp"

namespace raydial::animation {

/// Null if the object plays none, or names one that its model lacks.
const Clip* clip_of(const Scene& scene, const Object& object);

/// The length of the longest clip that an object plays, or 0.
double clip_seconds(const Scene& scene);

/// Where in a clip a time falls. Clips loop, and the end of each round shows the last key, not the first.
double time_in(const Clip& clip, double time);

/// Whether the objects of `after` stand at its time as they do at that of `before`.
bool same_moment(const Scene& before, const Scene& after);

/// A model at one time of a clip.
struct Pose {
  struct Part {
    std::shared_ptr<const Mesh> mesh;
    Mat4 transform{1};
    std::shared_ptr<const Mesh> rest;  ///< What `mesh` was bent from, with the same faces. Null if it is not bent.
  };

  std::vector<Part> parts;  ///< One for each of the model's.
};

/// Where a part goes during a whole clip, in its model's space. Empty if the clip leaves it alone.
struct Travel {
  Bounds bounds;
  std::vector<Vec3> outline;  ///< The points that get farthest, in a few dozen directions.
};

// The first use of a model's clips reads their keys. These two throw `Error` if that fails, or the clip is unknown.

/// At the scene's time. Null if the object plays no clip.
std::shared_ptr<const Pose> pose_of(const Scene& scene, const Object& object);

/// One for each part, or none if the object plays no clip.
std::span<const Travel> travels_of(const Scene& scene, const Object& object);

/// In the world, and over the whole clip, so that what is framed or placed by them keeps still while it plays.
Bounds part_bounds(const Model& model, std::span<const Travel> travels, std::size_t part, const Mat4& to_world);

}  // namespace raydial::animation
