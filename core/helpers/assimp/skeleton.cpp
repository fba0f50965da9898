#include "skeleton.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace raydial::io::assimp {
namespace {

std::vector<glm::vec3> offsets_of(const aiVector3D* target, const aiVector3D* base, std::size_t count, bool is_offset) {
  std::vector<glm::vec3> offsets(target != nullptr && base != nullptr ? count : 0);
  for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] = vec(is_offset ? target[i] : target[i] - base[i]);
  return offsets;
}

/// The keys of one track, as they are collected.
struct KeyList {
  std::vector<float> times;
  std::vector<float> values;
};

class ClipConverter {
 public:
  ClipConverter(const aiAnimation& clip, const Skeleton& skeleton)
      : clip_(clip), skeleton_(skeleton), rate_(clip.mTicksPerSecond > 0 ? clip.mTicksPerSecond : usual_rate) {
    for (const aiNodeAnim* channel : std::span(clip.mChannels, clip.mNumChannels)) add_movement(*channel);
    for (const aiMeshMorphAnim* channel : std::span(clip.mMorphMeshChannels, clip.mNumMorphMeshChannels)) {
      add_weights(*channel);
    }
  }

  std::vector<animation::Track> tracks;

 private:
  static constexpr double usual_rate = 25;

  void add_key(KeyList& keys, double ticks, std::initializer_list<float> value) const {
    const auto in_reach = [](double number) { return std::abs(number) <= limits::magnitude; };
    if (!in_reach(ticks / rate_) || !std::ranges::all_of(value, in_reach)) {
      throw Error(fmt::format("the model is damaged: the clip {} holds a number beyond {:g}, or no number at all",
                              in_quotes(clip_.mName.C_Str()), limits::magnitude));
    }
    // Assimp adds keys between those of a wide turn, and does not always keep the order.
    const auto time = static_cast<float>(ticks / rate_);
    const auto place = std::ranges::upper_bound(keys.times, time) - keys.times.begin();
    keys.times.insert(keys.times.begin() + place, time);
    keys.values.insert(keys.values.begin() + place * std::ssize(value), value);
  }

  void add_track(animation::Track track, KeyList keys) {
    if (keys.times.empty()) return;
    track.times = std::make_shared<const std::vector<float>>(std::move(keys.times));
    track.values = std::make_shared<const std::vector<float>>(std::move(keys.values));
    tracks.push_back(std::move(track));
  }

  [[nodiscard]] KeyList vector_keys(std::span<const aiVectorKey> from) const {
    KeyList keys;
    for (const aiVectorKey& key : from) add_key(keys, key.mTime, {key.mValue.x, key.mValue.y, key.mValue.z});
    return keys;
  }

  void add_movement(const aiNodeAnim& channel) {
    const auto node = skeleton_.find(channel.mNodeName.C_Str());
    if (!node) return;
    KeyList turns;
    for (const aiQuatKey& key : std::span(channel.mRotationKeys, channel.mNumRotationKeys)) {
      add_key(turns, key.mTime, {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
    }
    add_track({*node, animation::Track::Target::translation},
              vector_keys({channel.mPositionKeys, channel.mNumPositionKeys}));
    add_track({*node, animation::Track::Target::rotation}, std::move(turns));
    add_track({*node, animation::Track::Target::scale}, vector_keys({channel.mScalingKeys, channel.mNumScalingKeys}));
  }

  /// A key need not name every target, so each has a track of its own.
  void add_weights(const aiMeshMorphAnim& channel) {
    const std::string_view name = channel.mName.C_Str();
    auto node = skeleton_.find(name);
    if (!node) node = skeleton_.find(name.substr(0, name.rfind('*')));  // In FBX, the mesh's number follows.
    if (!node) return;
    std::vector<KeyList> lists(skeleton_.nodes[*node].weights.size());
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
      for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
        if (key.mValues[i] < lists.size()) {
          add_key(lists[key.mValues[i]], key.mTime, {static_cast<float>(key.mWeights[i])});
        }
      }
    }
    for (std::size_t target = 0; target < lists.size(); ++target) {
      add_track({.node = *node, .target = animation::Track::Target::weights, .first_weight = target},
                std::move(lists[target]));
    }
  }

  const aiAnimation& clip_;
  const Skeleton& skeleton_;
  double rate_;  ///< Ticks a second.
};

/// The nodes that hold a camera or a light, and their ancestors.
std::set<std::size_t> carriers_in(const aiScene& scene, const Skeleton& skeleton) {
  std::set<std::size_t> carriers;
  const auto add = [&](const aiString& name) {
    for (auto node = skeleton.find(name.C_Str()); node; node = skeleton.nodes[*node].parent) carriers.insert(*node);
  };
  for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) add(camera->mName);
  for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) add(light->mName);
  return carriers;
}

}  // namespace

Skeleton::Skeleton(const aiScene& scene, const Source& source)
    : nodes{{.local = source.to_world(scene)}}, places{nodes[0].local} {
  add(scene, source, *scene.mRootNode, source.root_transform(scene), 0, 0);
}

void Skeleton::add(const aiScene& scene, const Source& source, const aiNode& node, const Mat4& local,
                   std::size_t parent, std::size_t depth) {
  if (depth > limits::nesting) throw Error(fmt::format("nodes nest more than {} deep", limits::nesting));
  const std::size_t index = indices_[&node] = nodes.size();
  named_.emplace(node.mName.C_Str(), index);
  std::vector<double> weights;
  for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
    if (scene.mMeshes[mesh]->mNumAnimMeshes > weights.size()) {
      weights = source.morph_weights(*scene.mMeshes[mesh], node);
    }
  }
  nodes.push_back({parent, local, animation::NodeTransform::of(local), std::move(weights)});
  places.push_back(places[parent] * local);
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    add(scene, source, *child, matrix_of(child->mTransformation), index, depth + 1);
  }
}

std::optional<std::size_t> Skeleton::find(std::string_view name) const {
  const auto found = named_.find(name);
  return found != named_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<animation::Joint> Skeleton::skin_of(const aiMesh& mesh, const aiNode& holder) const {
  if (!mesh.HasBones()) return {};
  const animation::Joint own{index_of(holder)};
  std::vector<animation::Joint> skin{own};
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const auto node = find(bone->mName.C_Str());
    skin.push_back(node ? animation::Joint{*node, matrix_of(bone->mOffsetMatrix)} : own);
  }
  return skin;
}

animation::Deformation deformation_of(const aiMesh& mesh, bool with_targets) {
  animation::Deformation how;
  const std::size_t count = mesh.mNumVertices;
  for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, with_targets ? mesh.mNumAnimMeshes : 0)) {
    Mesh& offsets = how.targets.emplace_back();
    if (target == nullptr || target->mNumVertices != count) continue;
    const bool is_offset = mesh.mMethod == aiMorphingMethod_MORPH_RELATIVE;
    offsets.points = offsets_of(target->mVertices, mesh.mVertices, count, is_offset);
    offsets.normals = offsets_of(target->mNormals, mesh.mNormals, count, is_offset);
  }
  if (!mesh.HasBones()) return how;
  // Assimp lists the weights by bone, and they are wanted by point.
  const auto for_each_weight = [&](const auto& visit) {
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone) {
      for (const aiVertexWeight& weight : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
        if (weight.mVertexId < count && weight.mWeight > 0) {
          visit(weight.mVertexId, animation::Influence{bone + 1, weight.mWeight});
        }
      }
    }
  };
  how.starts.resize(count + 1);
  for_each_weight([&](unsigned point, animation::Influence /*influence*/) { ++how.starts[point]; });
  std::partial_sum(how.starts.begin(), how.starts.end(), how.starts.begin());
  how.influences.resize(how.starts.back());
  for_each_weight(
      [&](unsigned point, animation::Influence influence) { how.influences[--how.starts[point]] = influence; });
  return how;
}

void convert_clips(const aiScene& scene, const Skeleton& skeleton, ModelBuilder& builder) {
  const std::set<std::size_t> carriers = carriers_in(scene, skeleton);
  for (const aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations)) {
    if (clip->mNumMeshChannels > 0) builder.drop("the clips that swap whole meshes");
    std::vector<animation::Track> tracks = ClipConverter(*clip, skeleton).tracks;
    if (tracks.empty()) continue;
    float last_key = 0;
    for (const animation::Track& track : tracks) {
      last_key = std::max(last_key, track.times->back());
      if (track.times->size() > 1 && carriers.contains(track.node)) {
        builder.drop("the movement of its cameras and lights");
      }
    }
    builder.add_clip(clip->mName.C_Str(), last_key);
    if (builder.rig) builder.rig->clips.push_back(std::move(tracks));
  }
}

}  // namespace raydial::io::assimp
