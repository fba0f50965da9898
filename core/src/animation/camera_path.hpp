// The camera path: the views that have a time. `camera_at`, in the public render.hpp, follows it.
#pragma once

#include <raydial/render.hpp>

namespace raydial::animation {

/// In order of time. Of views with the same time, the last counts.
std::vector<View> path_keys(const Scene& scene);

/// Frames from 1 up to the last key; 1 if there is no path.
int frame_count(const Scene& scene);

double time_of_frame(const Scene& scene, int frame);

/// `camera`, carried by an angle in degrees around the upright axis through `pivot`.
Camera carried_around(const Camera& camera, const Vec3& pivot, double angle, Up up);

/// Replaces the path with one that carries `camera` once around the upright axis through `pivot`.
void make_turntable(Scene& scene, const Camera& camera, const Vec3& pivot);

/// Those of the frames, which are in order of time, that a path needs to pass through them all. There must be one.
std::vector<View> fewest_keys(const std::vector<View>& frames, Up up);

}  // namespace raydial::animation
