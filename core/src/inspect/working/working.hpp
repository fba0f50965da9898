// The steps behind the values that the kernels record. The kernels' own formulas are bent for speed and for floats, so
// these are the textbooks', which a student's program has too. The tests hold the two against each other.
#pragma once

#include "inspect/working/worksheet.hpp"
#include "integrators/prepared_scene.hpp"
#include "integrators/records.hpp"

namespace raydial::inspect {

/// `traced` tells where the ray went through a lens.
Working work_out_camera(const CameraView& view, const World& world, glm::ivec2 pixel, const Ray& traced);

/// A primitive, and one of its faces or points if it is a mesh.
struct Target {
  std::int32_t primitive = no_primitive;
  std::int32_t face = 0;
  bool operator==(const Target&) const = default;
};

Working work_out_hit(const PreparedScene& prepared, Target target, const Ray& ray, const HitExplanation& hit);

/// Nothing if the ray meets it after all.
std::optional<Working> work_out_miss(const PreparedScene& prepared, Target target, const Ray& ray);

struct Miss {
  Target target;
  Working working;
};

/// Of the shapes and the triangles that a scene lists one by one, that which is seen nearest to the ray.
std::optional<Miss> find_nearest_miss(const PreparedScene& prepared, const Ray& ray, Target hit);

/// Empty unless the surface is a mirror or glass. `hit` has its further rays already.
Working work_out_scattering(const Primitive& primitive, const RayRecord& record, const HitExplanation& hit);

}  // namespace raydial::inspect
