// Radiosity with ray-cast form factors. Coarse patches send light; where it changes fast, finer elements receive it
// (Cohen and others, 1986).
#pragma once

#include "indirect/patches.hpp"
#include "render/engine.hpp"

namespace raydial {

class Radiosity {
 public:
  /// A patch, and what its rays found.
  struct Element {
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
    Float3 incoming;  ///< From emitters.
    Float3 sampled;   ///< The part of that which light sampling found.
    Float3 settled;   ///< All that arrives but for the lights, once solved.
  };

  /// Nothing is traced until `refine`.
  explicit Radiosity(std::shared_ptr<const PreparedScene> prepared);

  /// Whether it is also the solution for another scene.
  [[nodiscard]] bool serves(const Scene& scene) const;

  /// Solves the coarse patches the first time, and then one level of elements each time. Returns false if stopped,
  /// after which it is of no more use.
  bool refine(Engine& engine, const Stop& stop);
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] double progress() const;

  /// The light as solved so far, after the settings' number of bounces.
  [[nodiscard]] std::shared_ptr<const LightCache> light(const RenderSettings& settings) const;

  [[nodiscard]] std::span<const Element> coarse() const { return coarse_; }
  [[nodiscard]] int rays_per_element() const { return rays_; }

 private:
  /// What each coarse patch sends on the way to some number of bounces.
  struct Sent {
    int bounces = 0;
    std::vector<Float3> all;
    std::vector<Float3> bounced;  ///< All but what it has straight from lights and emitters.
  };

  void measure(Tracer& tracer, Element& element, std::uint32_t seed) const;
  void cast_rays(Tracer& tracer, Element& element, std::span<const PatchPoint> points, std::uint32_t seed,
                 Float3& sky) const;
  void add_sighting(Element& element, const Sighting& seen, int patch) const;
  [[nodiscard]] int coarse_patch_at(Float3 point, Float3 normal) const;
  [[nodiscard]] Sent sent_after(int bounces) const;
  [[nodiscard]] Float3 gathered(const Element& element, const Sent& sent) const;
  [[nodiscard]] std::vector<std::size_t> worth_dividing() const;

  std::shared_ptr<const PreparedScene> prepared_;
  PatchCutter cutter_;
  int rays_;
  std::vector<Element> coarse_;
  SplatTree coarse_tree_;
  std::vector<Element> elements_;
  int level_ = 0;
  bool finished_ = false;
};

}  // namespace raydial
