#include "animation/animator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <raydial/error.hpp>
#include <set>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "scene/schema/property.hpp"

namespace raydial::animation {
namespace {

/// A rig's nodes at one time of a clip.
class PosedNodes {
 public:
  PosedNodes(const Rig& rig, std::span<const Track> tracks, double time) : moved(rig.nodes.size()) {
    std::vector<std::optional<NodeTransform>> keyed(rig.nodes.size());
    for (const Track& track : tracks) {
      const Rig::Node& node = rig.nodes[track.node];
      if (track.target == Track::Target::weights) {
        sample_weights(track, time, weights.try_emplace(track.node, node.weights).first->second);
      } else {
        keyed[track.node] = with_track(keyed[track.node].value_or(node.keyed), track, time);
      }
    }
    places.reserve(rig.nodes.size());
    for (std::size_t i = 0; i < rig.nodes.size(); ++i) {
      const auto& parent = rig.nodes[i].parent;
      const std::optional<NodeTransform>& own = keyed[i];
      const Mat4 local = own ? own->matrix() : rig.nodes[i].local;
      places.push_back(parent ? places[*parent] * local : local);
      moved[i] = own || (parent && moved[*parent]);
    }
  }

  std::vector<Mat4> places;
  std::vector<bool> moved;                             ///< Whether the clip has a say in a node's place.
  std::map<std::size_t, std::vector<double>> weights;  ///< By node, where it has a say in those.

 private:
  static NodeTransform with_track(NodeTransform transform, const Track& track, double time) {
    std::array<double, 4> v{};
    sample_track(track, time, std::span(v).first(track.target == Track::Target::rotation ? 4 : 3));
    if (track.target == Track::Target::translation) transform.translation = {v[0], v[1], v[2]};
    if (track.target == Track::Target::rotation) transform.rotation = Quat(v[3], v[0], v[1], v[2]);
    if (track.target == Track::Target::scale) transform.scale = {v[0], v[1], v[2]};
    return transform;
  }

  static void sample_weights(const Track& track, double time, std::vector<double>& all) {
    sample_track(track, time, std::span(all).subspan(track.first_weight, track.values->size() / track.rows()));
  }
};

[[noreturn]] void refuse_clip(const Clip& clip) {
  throw Error(fmt::format("the clip {} takes the model beyond {:g}", in_quotes(clip.name), limits::magnitude));
}

bool is_bent(const Rig& rig, const Rig::Part& part, const PosedNodes& nodes) {
  if (!part.flexible) return false;
  if (!part.flexible->deformation.targets.empty() && nodes.weights.contains(part.node)) return true;
  return part.skin && std::ranges::any_of(rig.skins[*part.skin], [&](const Joint& j) { return nodes.moved[j.node]; });
}

Mesh bent_mesh(const Rig& rig, const Rig::Part& part, const PosedNodes& nodes) {
  const auto keyed = nodes.weights.find(part.node);
  Mesh mesh = part.flexible->rest;
  deform(mesh, part.flexible->deformation, keyed != nodes.weights.end() ? keyed->second : rig.nodes[part.node].weights,
         part.skin ? joint_matrices(rig.skins[*part.skin], nodes.places) : std::vector<Mat4>());
  return mesh;
}

Pose pose_at(const Model& model, const Rig& rig, std::size_t clip, const PosedNodes& nodes) {
  Pose pose;
  pose.parts.reserve(rig.parts.size());
  // The instances of a node share its meshes.
  std::map<std::pair<const Rig::Flexible*, std::size_t>, std::shared_ptr<Mesh>> bent;
  std::vector<std::pair<const Rig::Part*, std::shared_ptr<Mesh>>> jobs;
  for (std::size_t i = 0; i < rig.parts.size(); ++i) {
    const Rig::Part& part = rig.parts[i];
    Pose::Part& posed = pose.parts.emplace_back(Pose::Part{model.parts[i].mesh, model.parts[i].transform, nullptr});
    if (!part.skin && nodes.moved[part.node]) posed.transform = nodes.places[part.node] * part.offset;
    for (int column = 0; column < 4; ++column) {
      if (!(glm::length(posed.transform[column]) <= limits::magnitude)) refuse_clip(model.clips[clip]);
    }
    if (!is_bent(rig, part, nodes)) continue;
    std::shared_ptr<Mesh>& mesh = bent[{part.flexible.get(), part.node}];
    if (!mesh) jobs.emplace_back(&part, mesh = std::make_shared<Mesh>());
    posed.mesh = mesh;
    posed.rest = {part.flexible, &part.flexible->rest};
  }
  parallel_for(jobs.size(), [&](std::size_t i) {
    const auto& [part, mesh] = jobs[i];
    *mesh = bent_mesh(rig, *part, nodes);
    if (schema::check_value({}, schema::MeshPointer(mesh))) refuse_clip(model.clips[clip]);
  });
  return pose;
}

/// The points that get farthest towards the sides, edges and corners of a cube.
class Extremes {
 public:
  void add(const Pose::Part& part) {
    for (const glm::vec3& own : part.mesh->points) {
      const Vec3 p = transform_point(part.transform, own);
      const std::array<double, axes> along{p.x,
                                           p.y,
                                           p.z,
                                           p.x + p.y,
                                           p.x - p.y,
                                           p.y + p.z,
                                           p.y - p.z,
                                           p.z + p.x,
                                           p.z - p.x,
                                           p.x + p.y + p.z,
                                           p.x + p.y - p.z,
                                           p.x - p.y + p.z,
                                           p.x - p.y - p.z};
      for (std::size_t axis = 0; axis < axes; ++axis) {
        if (along[axis] > farthest_[axis].distance) farthest_[axis] = {along[axis], p};
        if (-along[axis] > farthest_[axes + axis].distance) farthest_[axes + axis] = {-along[axis], p};
      }
    }
  }

  [[nodiscard]] Travel travel() const {
    Travel travel;
    for (const Record& record : farthest_) travel.bounds.add(travel.outline.emplace_back(record.point));
    return travel;
  }

 private:
  static constexpr std::size_t axes = 13;

  struct Record {
    double distance = -std::numeric_limits<double>::infinity();
    Vec3 point{0};
  };

  std::array<Record, 2 * axes> farthest_;
};

/// Even steps through a clip and, unless they are too many, its keys, where movements most often turn round.
std::set<double> times_to_try(const Clip& clip, std::span<const Track> tracks, std::size_t steps) {
  std::set<double> times;
  for (const Track& track : tracks) {
    for (std::size_t i = 0; i < track.times->size() && times.size() <= 2 * steps; ++i) {
      times.insert(std::clamp<double>((*track.times)[i], 0, clip.seconds));
    }
  }
  if (times.size() > 2 * steps) times.clear();
  for (std::size_t i = 0; i <= steps; ++i) {
    times.insert(clip.seconds * static_cast<double>(i) / static_cast<double>(steps));
  }
  return times;
}

std::vector<Travel> find_travels(const Model& model, const Rig& rig, std::size_t clip) {
  constexpr std::size_t points_to_try = 4'000'000;
  const PosedNodes start(rig, rig.clips[clip], 0);
  std::vector<std::size_t> moving;
  std::size_t points = rig.nodes.size() + 1;
  for (std::size_t i = 0; i < rig.parts.size(); ++i) {
    const Rig::Part& part = rig.parts[i];
    if (!is_bent(rig, part, start) && (part.skin || !start.moved[part.node])) continue;
    moving.push_back(i);
    points += model.parts[i].mesh->points.size();
  }
  std::vector<Extremes> extremes(moving.size());
  // A prime number of steps does not fall in with a movement that repeats.
  const std::size_t steps = points_to_try / points >= 61 ? 61 : points_to_try / points >= 23 ? 23 : 7;
  for (const double time : times_to_try(model.clips[clip], rig.clips[clip], steps)) {
    const Pose pose = pose_at(model, rig, clip, PosedNodes(rig, rig.clips[clip], time));
    parallel_for(moving.size(), [&](std::size_t i) { extremes[i].add(pose.parts[moving[i]]); });
  }
  std::vector<Travel> travels(rig.parts.size());
  for (std::size_t i = 0; i < moving.size(); ++i) travels[moving[i]] = extremes[i].travel();
  return travels;
}

}  // namespace

Animator::Memory& Animator::memory_of(std::size_t clip) {
  if (!rig_) rig_ = std::make_shared<const Rig>(read_rig_());
  memories_.resize(rig_->clips.size());
  return memories_.at(clip);
}

std::shared_ptr<const Pose> Animator::pose(const Model& model, std::size_t clip, double time) {
  std::unique_lock lock(mutex_);
  Memory& memory = memory_of(clip);
  if (auto known = memory.pose.lock(); known && memory.time == time) return known;
  // The window asks for travels while the renderer poses.
  lock.unlock();
  auto pose = std::make_shared<const Pose>(pose_at(model, *rig_, clip, PosedNodes(*rig_, rig_->clips[clip], time)));
  lock.lock();
  memory.time = time;
  memory.pose = pose;
  return pose;
}

Mat4 Animator::place(std::size_t clip, std::size_t node, double time) {
  std::unique_lock lock(mutex_);
  memory_of(clip);
  lock.unlock();
  return node < rig_->nodes.size() ? PosedNodes(*rig_, rig_->clips[clip], time).places[node] : Mat4(0);
}

std::span<const Travel> Animator::travels(const Model& model, std::size_t clip) {
  const std::scoped_lock lock(mutex_);
  Memory& memory = memory_of(clip);
  if (memory.travels.empty()) memory.travels = find_travels(model, *rig_, clip);
  return memory.travels;
}

}  // namespace raydial::animation
