// How the pixels of the user's picture map to rays.
#pragma once

#include <raydial/image.hpp>

#include "scene/camera.hpp"

namespace raydial::compare {

struct Viewpoint {
  Region crop;
  Camera camera;       ///< With angles in place of `look_at`.
  double stretch = 1;  ///< A factor on the view's span across the FOV's axis.
  Vec2 shift{0};       ///< Of the view's middle from the crop's, in pixels.
  double skew = 0;     ///< How far the view slides to the right for each pixel down.
  glm::bvec2 flips{false};
};

/// Pixel positions run from the top left corner of the whole picture, not of the crop.
class Lens {
 public:
  Lens(const Viewpoint& viewpoint, const World& world);

  [[nodiscard]] Ray ray(const Vec2& pixel) const;
  [[nodiscard]] std::optional<Vec2> project(const Vec3& point) const;

  [[nodiscard]] const Vec2& center() const { return center_; }
  /// How many of the plain camera's pixels one of the picture's covers. It is negative along a flipped axis.
  [[nodiscard]] const Vec2& scale() const { return scale_; }

 private:
  Projector plain_;
  Vec2 center_;
  Vec2 scale_;
  double skew_;
};

/// The same view, described by its other axis or within another crop.
Viewpoint along_axis(Viewpoint viewpoint, FovAxis axis);
Viewpoint within_crop(Viewpoint viewpoint, const Region& crop);

double half_tangent(double fov);
/// Kept within what a camera takes.
double fov_with_half_tangent(double tangent);

/// The centres of every few pixels of a crop, in both directions.
struct Lattice {
  Lattice(const Region& of, int most_points);

  [[nodiscard]] glm::ivec2 pixel(int i, int j) const {
    return glm::ivec2(crop.x, crop.y) + glm::ivec2(i, j) * step + step / 2;
  }
  [[nodiscard]] std::vector<Vec2> row(int j) const;
  [[nodiscard]] Image sample(const Image& picture) const;

  Region crop;
  int step;  ///< Odd, so that each point is also the middle of a block of pixels.
  Size size;
};

}  // namespace raydial::compare
