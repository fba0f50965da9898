// How large things are, what they are made of, and whether they are closed.
#pragma once

#include <functional>

#include "scene/bounds.hpp"

namespace raydial {

struct Metrics {
  static constexpr std::size_t most_listed_edges = 100'000;

  [[nodiscard]] Vec3 size() const { return bounds.empty() ? Vec3(0) : bounds.high - bounds.low; }

  Bounds bounds;  ///< Of the very points. Planes have none.
  std::size_t triangles = 0;
  std::size_t points = 0;  ///< Of point clouds.
  std::set<std::string> materials;
  std::set<std::string> textures;
  std::size_t open_edges = 0;
  std::vector<std::array<Vec3, 2>> listed_edges;  ///< The first of the open ones.
  /// There is one only if all is closed. Where solids overlap outside a union, that space counts for each.
  std::optional<double> volume;
};

/// At the scene's time. Of all that is shown; or of one object with its children; or of one part of it. An operand
/// counts whole. `progress` is called now and then, and may throw to give up.
Metrics metrics_of(const Scene& scene, int object = -1, int part = -1,
                   const std::function<void(double)>& progress = {});

/// "m" or "mm" if the files of all the scene's models have that unit, and otherwise empty.
std::string_view length_unit(const Scene& scene);

}  // namespace raydial
