// The BVH that a scene is drawn with, as one tree: the scene's own, with each mesh's in place of its leaf.
#pragma once

#include <raydial/inspect.hpp>

#include "scene/camera.hpp"

namespace raydial::inspect {

struct BvhBox {
  /// In the world, in the order of `Bounds::corner`. A mesh's boxes turn with the mesh.
  std::array<Vec3, 8> corners{};
  int level = 0;   ///< The root's is 0.
  int shapes = 0;  ///< The shapes, triangles or points of a leaf; 0 if it holds boxes.
};

struct BvhCensus {
  std::vector<std::size_t> boxes;  ///< By level. Empty if the scene has nothing but planes.
  std::size_t shapes = 0;          ///< With each triangle and point, and the planes, which are in no box.
};

BvhCensus bvh_census(const Traceable& scene);

/// The boxes of one level. If there are more than `most`, those nearest to `place`, roughly.
std::vector<BvhBox> bvh_level(const Traceable& scene, int level, std::size_t most, const Vec3& place);

struct BvhCost {
  int box_tests = 0;
  int shape_tests = 0;

  [[nodiscard]] int tests() const { return box_tests + shape_tests; }
};

/// One ray's way through the tree, nearest box first. It opens just the boxes that it enters before its hit, which are
/// those that no walk can do without. The kernels share that work among the rays of a tile.
struct BvhWalk {
  struct Step {
    BvhBox box;
    double distance = 0;  ///< At which the ray enters it.
    BvhCost cost;         ///< So far, with the tests of all that is in this box.
  };

  std::vector<Step> steps;
  BvhCost cost;
  std::optional<double> hit;  ///< Its distance. Materials count for nothing here.
};

BvhWalk walk_bvh(Inspector& inspector, const Traceable& scene, const Ray& ray);

/// The tests of that walk for each pixel of a picture of the size `coarse` that shows just what `view` does.
/// `progress` may throw to give up.
Raster<int> bvh_cost_map(Inspector& inspector, const Traceable& scene, const CameraView& view, Size coarse,
                         const std::function<void(double)>& progress = {});

}  // namespace raydial::inspect
