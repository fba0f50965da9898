// A point's way from its object to the screen, by OpenGL's conventions. It ends on the pixel whose ray meets the point.
#pragma once

#include "facade/scene.hpp"

namespace raydial::ui::lessons {

using Vec4 = glm::dvec4;

struct Pipeline {
  struct Journey {
    Vec4 local, world, view, clip;
    std::optional<Vec3> ndc;  ///< Nothing for a point that is not in front of the camera, like the pixel.
    std::optional<Vec2> pixel;

    [[nodiscard]] bool is_clipped() const;
  };

  static constexpr double near = 2;
  static constexpr double far = 8;

  /// The camera must be a plain perspective one.
  Pipeline(const Object& object, const Camera& camera, Size picture);

  [[nodiscard]] Journey follow(const Vec3& local) const;
  /// The point of the world that has these normalised device coordinates.
  [[nodiscard]] Vec3 from_ndc(const Vec3& ndc) const;

  Mat4 model;
  Mat4 view;
  Mat4 projection;
  Mat3 viewport;  ///< From (x, y, 1) in NDC to pixels from the top left.
};

}  // namespace raydial::ui::lessons
