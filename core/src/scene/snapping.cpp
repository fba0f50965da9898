#include "scene/snapping.hpp"

#include <algorithm>

#include "scene/clips.hpp"

namespace raydial {
namespace {

/// The corners and faces of a shape that has some, at half-size 1.
Mesh cornered_shape(const Object& object) {
  Mesh mesh;
  if (object.shape == Shape::triangle) {
    mesh = {{object.points.begin(), object.points.end()}, {{0, 1, 2}}};
  } else if (object.shape == Shape::square) {
    mesh = {{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}, {{0, 1, 2}, {0, 2, 3}}};
  } else if (object.shape == Shape::box) {
    for (int i = 0; i < 8; ++i) mesh.points.emplace_back(Bounds{Vec3(-1), Vec3(1)}.corner(i));
    for (const auto& [own, a, b] : {std::array{1U, 2U, 4U}, {2U, 4U, 1U}, {4U, 1U, 2U}}) {
      for (const unsigned first : {0U, own}) {
        mesh.faces.emplace_back(first, first + a, first + a + b);
        mesh.faces.emplace_back(first, first + a + b, first + b);
      }
    }
  }
  return mesh;
}

class Snapper {
 public:
  explicit Snapper(const SnapRequest& request) : request_(request), best_{request.point} {}

  Snap search(const Mesh& mesh, const Mat4& to_world, const std::optional<Section>& section) {
    std::vector<double> heights;  // Above the section's plane.
    for (const glm::vec3& own : mesh.points) {
      const Vec3 point = transform_point(to_world, own);
      if (section) heights.push_back(glm::dot(point - section->point, section->normal));
      if (!section || heights.back() <= 0) offer({point, Snap::Kind::vertex});
    }
    if (!section) return best_;
    for (const glm::uvec3& face : mesh.faces) {
      std::array<Vec3, 2> ends{};
      std::size_t crossings = 0;
      for (int corner = 0; corner < 3; ++corner) {
        const unsigned a = face[corner];
        const unsigned b = face[(corner + 1) % 3];
        if ((heights[a] > 0) == (heights[b] > 0)) continue;
        const double share = heights[a] / (heights[a] - heights[b]);
        ends.at(crossings++) = transform_point(to_world, glm::mix(Vec3(mesh.points[a]), Vec3(mesh.points[b]), share));
      }
      if (crossings == 2 && ends[0] != ends[1]) offer_outline(ends[0], ends[1]);
    }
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
  const Object& object = scene.objects.at(request.object);
  Snapper snapper(request);
  if (const auto pose = pose_of(scene, object)) {
    const Pose::Part& part = pose->parts.at(request.part);
    return snapper.search(*part.mesh, request.to_world * part.transform, scene.world.section);
  }
  if (const Model* model = model_of(scene, object)) {
    const Model::Part& part = model->parts.at(request.part);
    return snapper.search(*part.mesh, request.to_world * part.transform, scene.world.section);
  }
  if (object.shape == Shape::mesh) return snapper.search(*object.mesh, request.to_world, scene.world.section);
  return snapper.search(cornered_shape(object), request.to_world * Mat4(shape_matrix(object, scene.world.up)),
                        scene.world.section);
}

}  // namespace raydial
