#include "placement/model_cameras.hpp"

#include <fmt/format.h>

#include "animation/animator.hpp"
#include "animation/camera_path.hpp"
#include "base/rounding.hpp"
#include "placement/staging.hpp"
#include "scene/names.hpp"

namespace raydial::placement {
namespace {

Camera camera_in_clip(const Model& model, std::size_t viewpoint, std::optional<std::size_t> clip, double time,
                      const Mat4& to_world, Up up) {
  const Model::Viewpoint& own = model.viewpoints.at(viewpoint);
  Camera camera = own.view.camera;
  Mat3 axes = own.axes;
  if (clip && own.clips.contains(*clip)) {
    const Mat4 place = model.animator->place(*clip, own.node, animation::time_in(model.clips[*clip], time));
    // A clip may scale a node to nothing, or beyond all bounds.
    if (std::isnormal(glm::determinant(Mat3(place))) && glm::length(place[3]) < 1e12) {
      camera.position = place[3];
      axes = {unit_vector(place[0]), unit_vector(place[1]), unit_vector(place[2])};
    }
  }
  axes = Mat3(to_world) * axes;
  const Vec3 back = unit_vector(axes[2]);
  const Vec3 right = unit_vector(glm::cross(axes[1], back));
  const EulerAngles angles = to_euler(Mat3(right, glm::cross(back, right), back) * glm::transpose(from_y_up(up)), up);
  camera.position = transform_point(to_world, camera.position);
  camera.extent *= glm::length(axes[1]);
  camera.yaw = angles.yaw;
  camera.pitch = angles.pitch;
  camera.roll = rounded_like(angles.roll, 1, 7) + 0.0;  // A file's floats leave a level camera a hair off.
  return camera;
}

std::optional<std::size_t> clip_number(const Scene& scene, const Object& object) {
  const Clip* clip = animation::clip_of(scene, object);
  return clip != nullptr ? std::optional<std::size_t>(clip - model_of(scene, object)->clips.data()) : std::nullopt;
}

}  // namespace

Camera model_camera(const Scene& scene, const Object& object, const Mat4& to_world, std::size_t viewpoint,
                    double time) {
  return camera_in_clip(*model_of(scene, object), viewpoint, clip_number(scene, object), time, to_world,
                        scene.world.up);
}

std::optional<std::size_t> moving_camera(const Scene& scene, const Object& object) {
  const std::vector<Model::Viewpoint>& all = model_of(scene, object)->viewpoints;
  const std::optional<std::size_t> clip = clip_number(scene, object);
  const auto found =
      std::ranges::find_if(all, [&](const auto& own) { return clip ? own.clips.contains(*clip) : !own.clips.empty(); });
  return found != all.end() ? std::optional<std::size_t>(found - all.begin()) : std::nullopt;
}

const Clip& follow_model_camera(Scene& scene, const Object& object, const Mat4& to_world, std::size_t viewpoint) {
  constexpr double most_frames = 4096;
  constexpr double longest_path = 86400;
  const Model& model = *model_of(scene, object);
  const Model::Viewpoint& own = model.viewpoints.at(viewpoint);
  const std::optional<std::size_t> chosen = clip_number(scene, object);
  const std::size_t clip = chosen && own.clips.contains(*chosen) ? *chosen : *own.clips.begin();
  const double seconds = std::min(model.clips[clip].seconds, longest_path);
  const double fps = scene.render.fps / std::max(std::ceil(seconds * scene.render.fps / most_frames), 1.0);
  std::vector<View> frames;
  for (int i = 0; frames.empty() || *frames.back().time < seconds; ++i) {
    const double time = i / fps < seconds - 1e-6 ? i / fps : seconds;
    frames.push_back({{}, camera_in_clip(model, viewpoint, clip, time, to_world, scene.world.up), time});
  }
  std::erase_if(scene.views, [](const View& view) { return view.time.has_value(); });
  for (int number = 0; View & key : animation::fewest_keys(frames, scene.world.up)) {
    key.name = fmt::format("{}-key-{}", own.view.name.empty() ? "camera" : own.view.name, ++number);
    scene.views.push_back(std::move(key));
  }
  return model.clips[clip];
}

void use_moving_cameras(Scene& scene) {
  const Object& object = scene.objects.front();
  const std::optional<std::size_t> moving = moving_camera(scene, object);
  if (!moving) return;
  if (clip_number(scene, object)) {
    for (std::size_t i = 0; i < model_of(scene, object)->viewpoints.size(); ++i) {
      scene.views.at(i).camera = model_camera(scene, object, Mat4(1), i, scene.render.time);
    }
    scene.camera = scene.views.at(*moving).camera;
  }
  follow_model_camera(scene, object, Mat4(1), *moving);
}

void enter_own_stage(Scene& scene) {
  const Object& object = scene.objects.front();
  const Model& model = *model_of(scene, object);
  scene.world.up = model.stage->world.up;
  if (model.viewpoints.empty()) stage_model(scene);
  scene.world = model.stage->world;
  scene.render = model.stage->render;
  scene.lights = model.stage->environments;
  scene.lights.insert(scene.lights.end(), model.lights.begin(), model.lights.end());
  UniqueNames names;
  for (std::size_t i = 0; i < model.viewpoints.size(); ++i) {
    scene.views.push_back({names.take(model.viewpoints[i].view.name), model_camera(scene, object, Mat4(1), i, 0), {}});
  }
  if (!scene.views.empty()) scene.camera = scene.views.front().camera;
}

}  // namespace raydial::placement
