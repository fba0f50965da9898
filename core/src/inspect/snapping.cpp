#include "inspect/snapping.hpp"

#include <algorithm>

#include "inspect/cut.hpp"

namespace raydial {
namespace {

class Snapper {
 public:
  explicit Snapper(const SnapRequest& request) : request_(request), best_{request.point} {}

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
    offer({glm::mix(a, b, std::clamp(share_at(request_.point), 0.0, 1.0)), Snap::Kind::outline});
    if (!request_.start) return;
    const double share = share_at(*request_.start);
    const Vec3 foot = glm::mix(a, b, share);
    // The start is its own foot on the side that it lies on.
    const bool is_across =
        glm::distance(foot, *request_.start) > std::max(glm::distance(foot, request_.point), 1e-3 * request_.reach);
    if (share >= 0 && share <= 1 && is_across) offer({foot, Snap::Kind::square});
  }

  void offer(const Snap& candidate) {
    const double distance = glm::distance(candidate.point, request_.point);
    if (distance > request_.reach || candidate.kind < best_.kind) return;
    if (candidate.kind > best_.kind || distance < glm::distance(best_.point, request_.point)) best_ = candidate;
  }

  const SnapRequest& request_;
  Snap best_;
};

}  // namespace

Snap snap(const Scene& scene, const SnapRequest& request) {
  return Snapper(request).search(placed_mesh(scene, scene.objects.at(request.object), request.part, request.to_world),
                                 scene.world.section);
}

}  // namespace raydial
