#include <algorithm>

#include "inspect/cut.hpp"
#include "placement/layout.hpp"

namespace raydial::inspect {
namespace {

class Snapper {
 public:
  Snapper(const Vec3& point, double reach, const std::optional<Vec3>& start)
      : point_(point), reach_(reach), start_(start), best_{point} {}

  Snap search(const PlacedMesh& placed, const std::optional<Section>& section) {
    for (const glm::vec3& own : placed.mesh->points) {
      const Vec3 point = transform_point(placed.to_world, own);
      if (!section || height_above(*section, point) <= 0) offer({point, Snap::Kind::vertex});
    }
    if (!section) return best_;
    for (const auto& [from, to] : cut_outline(placed, *section)) offer_outline(from, to);
    return best_;
  }

 private:
  void offer_outline(const Vec3& a, const Vec3& b) {
    const auto share_at = [&](const Vec3& point) { return glm::dot(point - a, b - a) / glm::dot(b - a, b - a); };
    offer({glm::mix(a, b, std::clamp(share_at(point_), 0.0, 1.0)), Snap::Kind::outline});
    if (!start_) return;
    const double share = share_at(*start_);
    const Vec3 foot = glm::mix(a, b, share);
    // The start is its own foot on the side that it lies on.
    const bool is_across = glm::distance(foot, *start_) > std::max(glm::distance(foot, point_), 1e-3 * reach_);
    if (share >= 0 && share <= 1 && is_across) offer({foot, Snap::Kind::square});
  }

  void offer(const Snap& candidate) {
    const double distance = glm::distance(candidate.point, point_);
    if (distance > reach_ || candidate.kind < best_.kind) return;
    if (candidate.kind > best_.kind || distance < glm::distance(best_.point, point_)) best_ = candidate;
  }

  Vec3 point_;
  double reach_;
  std::optional<Vec3> start_;
  Snap best_;
};

}  // namespace

}  // namespace raydial::inspect

namespace raydial {

Snap snap(const Scene& scene, const Pick& pick, double reach, const std::optional<Vec3>& start) {
  const Mat4 to_world = placement::place_objects(scene).at(pick.object).to_world;
  return inspect::Snapper(pick.point, reach, start)
      .search(inspect::placed_mesh(scene, scene.objects[pick.object], pick.part, to_world), scene.world.section);
}

}  // namespace raydial
