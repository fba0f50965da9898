// Measures a point cloud at a few hundred of its points. `point_spacing` is declared in mesh_tools.hpp.
#include <algorithm>

#include "mesh/mesh_tools.hpp"
#include "scene/assets.hpp"

namespace raydial::mesh {
namespace {

constexpr std::size_t most_probes = 201;
constexpr std::size_t slab_count = 4096;

/// On a square grid the fourth neighbour is one step away, and among random points about as far.
struct SpacingProbe {
  Vec3 at{0};
  std::array<double, 4> nearest{};  ///< Squared distances, in rising order.

  void meet(const Vec3& point) {
    double distance = glm::dot(point - at, point - at);
    if (distance == 0 || distance >= nearest.back()) return;
    for (double& kept : nearest) {
      if (distance < kept) std::swap(distance, kept);
    }
  }
};

}  // namespace

/// Each round meets more of the points, and the last one's distances say which probes a point can matter to.
double point_spacing(const Mesh& mesh) {
  const Bounds bounds = bounds_of(mesh);
  if (!(bounds.radius() > 0)) return 1;
  const Vec3 size = bounds.high - bounds.low;
  const int axis = longest_axis(size);
  const auto slab_of = [&](double place) {
    return static_cast<std::size_t>(std::clamp((place - bounds.low[axis]) / size[axis], 0.0, 1.0) * (slab_count - 1));
  };
  std::vector<SpacingProbe> probes(std::min(most_probes, mesh.points.size()));
  for (std::size_t i = 0; i < probes.size(); ++i) {
    // The offset keeps the probes from all falling on the edge of a grid.
    const std::size_t run = mesh.points.size() / probes.size();
    probes[i].at = mesh.points[i * mesh.points.size() / probes.size() + i * 7919 % run];
    probes[i].nearest.fill(glm::dot(size, size));
  }
  for (const std::size_t step : {1021, 31, 1}) {
    std::vector<std::vector<SpacingProbe*>> slabs(slab_count);
    for (SpacingProbe& probe : probes) {
      probe.nearest.fill(probe.nearest.back());
      const double reach = std::sqrt(probe.nearest.back());
      for (std::size_t s = slab_of(probe.at[axis] - reach); s <= slab_of(probe.at[axis] + reach); ++s) {
        slabs[s].push_back(&probe);
      }
    }
    for (std::size_t i = 0; i < mesh.points.size(); i += step) {
      for (SpacingProbe* probe : slabs[slab_of(mesh.points[i][axis])]) probe->meet(mesh.points[i]);
    }
  }
  const auto middle = probes.begin() + std::ssize(probes) / 2;
  std::ranges::nth_element(probes, middle, {}, [](const SpacingProbe& probe) { return probe.nearest.back(); });
  // A handful of points are no surface, and would swallow one another.
  return std::min(std::sqrt(middle->nearest.back()), bounds.radius() / 4);
}

}  // namespace raydial::mesh
