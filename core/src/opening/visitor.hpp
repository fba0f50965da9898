// Looks around in a staged model with rays, for a room and for a good view of it.
#pragma once

#include <raydial/inspect.hpp>

#include "opening/architecture.hpp"

namespace raydial::opening {

class Visitor {
 public:
  Visitor(const Scene& scene, Inspector& inspector, const Traceable& traceable);

  /// Whether it stands in a room, or looks into one through an opening.
  bool shows_room(const Camera& camera);
  /// Nothing if there is no room.
  std::optional<Camera> best_camera();
  std::optional<double> distance(const Vec3& from, const Vec3& direction);

 private:
  /// Tries places at eye level all over the region, and ways to look from each.
  std::optional<Camera> best_camera_in(const Bounds& region);
  /// Nothing unless there is a floor below the point, and a ceiling above.
  std::optional<Vec3> eye_near(const Vec3& point);
  /// The inside of a product is enclosed too. A room is also spacious, and has something in it to see.
  bool is_in_room(const Vec3& point, bool has_camera);
  bool is_in_sight(const Vec3& from, const Bounds& thing);
  /// A good view is deep, has nothing close before it, and shows many things.
  double worth_of(const Camera& camera);

  const Scene& scene_;
  Inspector& inspector_;
  const Traceable& traceable_;
  Architecture architecture_;
  Vec3 up_;
  bool in_metres_;
};

}  // namespace raydial::opening
