#include "animation/clips.hpp"

#include <algorithm>
#include <raydial/error.hpp>

#include "animation/animator.hpp"
#include "base/text.hpp"
#include "scene/numbered.hpp"

namespace raydial::animation {
namespace {

/// Nothing if the object plays no clip. Throws if its model lacks the one that it names.
std::optional<std::size_t> chosen_clip(const Scene& scene, const Object& object) {
  const Model* model = object.animation.empty() ? nullptr : model_of(scene, object);
  if (model == nullptr) return std::nullopt;
  if (const Clip* clip = clip_of(scene, object)) return clip - model->clips.data();
  throw Error("the model has no clip " + in_quotes(object.animation), {}, object.line.number,
              model->clips.empty() ? "it has no clips at all" : "it has: " + numbered_names<Clip>(model->clips));
}

}  // namespace

const Clip* clip_of(const Scene& scene, const Object& object) {
  const Model* model = object.animation.empty() ? nullptr : model_of(scene, object);
  if (model == nullptr) return nullptr;
  return named_or_numbered<Clip>(model->clips, object.animation);
}

double clip_seconds(const Scene& scene) {
  double longest = 0;
  for (const Object& object : scene.objects) {
    if (const Clip* clip = clip_of(scene, object)) longest = std::max(longest, clip->seconds);
  }
  return longest;
}

double time_in(const Clip& clip, double time) {
  if (!(clip.seconds > 0)) return 0;
  // Keys are floats, so a time that is meant to be the end may lie a hair past it.
  constexpr double hair = 1e-6;
  const double rounds = std::max(std::ceil(time / clip.seconds - hair) - 1, 0.0);
  return std::clamp(time - rounds * clip.seconds, 0.0, clip.seconds);
}

bool same_moment(const Scene& before, const Scene& after) {
  return before.render.time == after.render.time || std::ranges::all_of(after.objects, [&](const Object& object) {
           const Clip* clip = clip_of(after, object);
           return clip == nullptr || time_in(*clip, before.render.time) == time_in(*clip, after.render.time);
         });
}

std::shared_ptr<const Pose> pose_of(const Scene& scene, const Object& object) {
  const auto clip = chosen_clip(scene, object);
  if (!clip) return nullptr;
  const Model& model = *model_of(scene, object);
  return model.animator->pose(model, *clip, time_in(model.clips[*clip], scene.render.time));
}

std::span<const Travel> travels_of(const Scene& scene, const Object& object) {
  const auto clip = chosen_clip(scene, object);
  if (!clip) return {};
  const Model& model = *model_of(scene, object);
  return model.animator->travels(model, *clip);
}

Bounds part_bounds(const Model& model, std::span<const Travel> travels, std::size_t part, const Mat4& to_world) {
  if (!travels.empty() && !travels[part].bounds.empty()) return travels[part].bounds.transformed(to_world);
  return model.parts[part].bounds.transformed(to_world * model.parts[part].transform);
}

}  // namespace raydial::animation
