// Measures radiosity's elements with rays: what each sees, and how it is lit. `Radiosity` solves for the rest.
#pragma once

#include "integrators/radiosity/patches.hpp"
#include "integrators/tracer.hpp"

namespace raydial::inline integrators {

/// A patch, and what its rays found.
struct RadiosityElement {
  Patch patch;
  PatchDetail detail;
  bool divided = false;  ///< It is only kept, faintly, for slivers beside a wall that its parts do not reach.
  bool hidden = false;   ///< Something lies close upon all of it.
  /// The coarse patch on which each ray landed, of those that did. The form factor to a patch is its share of all
  /// rays.
  std::vector<std::uint16_t> landings;
  /// A surface close by is seen in more detail than its patch has, so its direct light is measured where each ray
  /// lands. These are the patches of those rays, and the mean of what they found, by the lights and by the emitters.
  std::vector<std::uint16_t> near_landings;
  Float3 near_lights;
  Float3 near_emitters;
  Float3 reflectance;
  Float3 by_lights;  ///< What it reflects of the lights.
  Float3 by_sky;
  Float3 incoming;  ///< From emitters and the environment.
  Float3 unblocked_environment;
  Float3 sampled;  ///< The part of that which light sampling found.
  Float3 settled;  ///< All that arrives but for the lights, once solved.
};

bool within_clip_planes(const PatchDetail& detail, Float3 point, float margin = 0);

SplatTree tree_of(std::span<const RadiosityElement> elements);

/// Calls `visit(index, distance)` for the elements whose light is blended at a point.
void for_each_covering(const SplatTree& tree, std::span<const RadiosityElement> elements, Float3 point, Float3 normal,
                       const auto& visit) {
  const Box spot = Box::around(point, 0);
  tree.walk([&](const Box& box) { return box.overlaps(spot); },
            [&](std::int32_t item) {
              const Patch& patch = elements[tree.items[item]].patch;
              if (dot(patch.normal, normal) < 0.5F) return true;
              const float distance = length(patch.center - point);
              if (distance < patch.radius) visit(tree.items[item], distance);
              return true;
            });
}

class ElementSampler {
 public:
  /// All that it is given must outlive it. Each element casts `rays` rays, a multiple of a tile's.
  ElementSampler(const FlatScene& scene, const PatchCutter& cutter, int rays)
      : scene_(scene), cutter_(cutter), rays_(rays) {}

  /// The first step: finds the element's clip planes, and whether it is hidden.
  void find_extent(Tracer& tracer, RadiosityElement& element, std::uint32_t seed) const;

  /// The patches on which rays may land, once their extents are known.
  void set_coarse(std::span<const RadiosityElement> coarse);

  /// The second step, with the same seed.
  void measure(Tracer& tracer, RadiosityElement& element, std::uint32_t seed) const;

 private:
  void cast_rays(Tracer& tracer, RadiosityElement& element, std::span<const PatchPoint> points, std::uint32_t seed,
                 Float3& sky) const;
  void add_near_hit(RadiosityElement& element, const ShadedHit& seen, int patch) const;
  [[nodiscard]] int coarse_patch_at(Float3 point, Float3 normal) const;

  const FlatScene& scene_;
  const PatchCutter& cutter_;
  int rays_;
  std::span<const RadiosityElement> coarse_;
  SplatTree coarse_tree_;
};

}  // namespace raydial::inline integrators
