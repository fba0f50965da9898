// Questions about a scene that take rays to answer. This is all that the window and the commands see of the tracing.
#pragma once

#include <raydial/render.hpp>

#include "compare/comparison.hpp"
#include "inspect/explanation.hpp"
#include "io/rt.hpp"

namespace raydial {

class Engine;

/// A scene that is ready for rays. It is cheap to copy, and any thread may use it.
struct Traceable {
  /// What a live picture was drawn from. Nothing if there is no picture, or its scene could not be drawn.
  static std::optional<Traceable> of(const Frame* frame);

  [[nodiscard]] const Scene& scene() const;
  bool operator==(const Traceable&) const = default;

  std::shared_ptr<const PreparedScene> prepared;
  std::shared_ptr<const LightCache> light;  ///< Its radiosity or photons, if they have been worked out.
};

/// A camera and the size of its picture.
struct Sight {
  Camera camera;
  Size size;
  bool operator==(const Sight&) const = default;
};

/// Use it from one thread at a time.
class Inspector {
 public:
  explicit Inspector(const Hardware& hardware = {});
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  /// Throws `Error` if the scene is not valid.
  Traceable prepare(Scene scene);
  /// With the radiosity or photons of the first sample, which `explain` needs.
  Traceable with_indirect_light(Traceable scene);

  /// The first thing along a ray.
  std::optional<Pick> pick(const Traceable& scene, const Ray& ray);

  /// The index of the object at the centre of each pixel of `region`, or -1. The region is part of a picture of the
  /// size `coarse` that shows just what `sight` does. If a part is given, all other parts count as nothing.
  Raster<int> object_map(const Traceable& scene, const Sight& sight, Size coarse, const Region& region, int part = -1);

  /// Throws `UsageError` for a pixel outside the picture.
  Explanation explain(const Traceable& scene, const Sight& sight, glm::ivec2 pixel);

  /// The exposure, in stops, at which the view is neither dim nor washed out.
  double fitting_exposure(const Traceable& scene, const Sight& sight);

  /// `rt` is what the scene was read with, if it is a .rt file's. `progress` is told the share done, and may throw.
  Comparison compare(const Traceable& scene, const std::optional<RtSettings>& rt, const Picture& picture,
                     const std::function<void(double)>& progress);

  /// Which of the two filters this build has.
  static std::string_view denoiser();

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace raydial
