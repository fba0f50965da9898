#include "lessons/maths/pipeline.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace raydial::ui::lessons {

bool Pipeline::Journey::is_clipped() const { return glm::any(glm::greaterThan(glm::abs(Vec3(clip)), Vec3(clip.w))); }

Pipeline::Pipeline(const Object& object, const Camera& camera, Size picture) : model(local_matrix(object, Up::y)) {
  const Projector lens(camera, {}, picture);
  const Vec2 half = lens.center * (lens.step * near);
  view = lens.view_matrix();
  projection = glm::frustumRH_NO(-half.x, half.x, -half.y, half.y, near, far);
  viewport = Mat3(Vec3(lens.center.x, 0, 0), Vec3(0, -lens.center.y, 0), Vec3(lens.center, 1));
}

Pipeline::Journey Pipeline::follow(const Vec3& local) const {
  constexpr double least_depth = 1e-6;
  Journey journey{.local = Vec4(local, 1)};
  journey.world = model * journey.local;
  journey.view = view * journey.world;
  journey.clip = projection * journey.view;
  if (journey.clip.w < least_depth) return journey;
  journey.ndc = Vec3(journey.clip) / journey.clip.w;
  journey.pixel = viewport * Vec3(Vec2(*journey.ndc), 1);
  return journey;
}

Vec3 Pipeline::from_ndc(const Vec3& ndc) const {
  const Vec4 point = glm::inverse(projection * view) * Vec4(ndc, 1);
  return Vec3(point) / point.w;
}

}  // namespace raydial::ui::lessons
