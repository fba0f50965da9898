#include "io/helper/model_message.hpp"

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "animation/rig.hpp"
#include "scene/schema/property.hpp"

namespace cereal {

template <class T, class... Choices>
concept OneOf = (std::same_as<T, Choices> || ...);

using namespace raydial;

template <class Archive, OneOf<Vec2, Vec3, glm::vec2, glm::vec3, glm::vec4, glm::uvec3, Mat3, Mat4, schema::Points,
                               Bounds, Mapping, SourceLine, Camera, EulerAngles, AxisAngle, Quaternion,
                               animation::NodeTransform, animation::Joint, animation::Influence>
                             Plain>
void serialize(Archive& archive, Plain& value) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  archive(binary_data(&value, sizeof value));
}

template <class Archive, OneOf<Material, Light> Owner>
void serialize(Archive& archive, Owner& owner) {
  for (const auto& property : schema::properties<Owner>()) {
    schema::Value value = property.get(owner);
    archive(value);
    if (Archive::is_loading::value && value != property.get(owner)) property.set(owner, value);
  }
  if constexpr (std::is_same_v<Owner, Material>) archive(owner.mappings);
}

// Each binding names all members, so that a new one cannot be forgotten.
#define RAYDIAL_SERIALIZE(Type, ...)           \
  template <class Archive>                     \
  void serialize(Archive& archive, Type& of) { \
    auto& [__VA_ARGS__] = of;                  \
    archive(__VA_ARGS__);                      \
  }

RAYDIAL_SERIALIZE(Mesh, points, faces, normals, uvs, colors, lines, second_uvs, tangents, alphas)
RAYDIAL_SERIALIZE(View, name, camera, time)
RAYDIAL_SERIALIZE(Model::Part, mesh, transform, bounds, material, variant_materials, name, former_name,
                  shares_former_name)
RAYDIAL_SERIALIZE(Model::Viewpoint, view, axes, node, clips)
RAYDIAL_SERIALIZE(Clip, name, seconds)
RAYDIAL_SERIALIZE(animation::Deformation, targets, influences, starts, origins, skinning)
RAYDIAL_SERIALIZE(animation::Track, node, target, interpolation, first_weight, times, values)
RAYDIAL_SERIALIZE(animation::Rig::Node, parent, local, keyed, weights)
RAYDIAL_SERIALIZE(animation::Rig::Flexible, rest, deformation)
RAYDIAL_SERIALIZE(animation::Rig::Part, node, offset, flexible, skin)
RAYDIAL_SERIALIZE(animation::Rig, nodes, skins, parts, clips)
RAYDIAL_SERIALIZE(Diagnostic, severity, file, line, message, hint)
RAYDIAL_SERIALIZE(io::Reference, name, from, file, referent)
RAYDIAL_SERIALIZE(io::ModelMessage, model, diagnostics, rig, refused_folder, references)

/// It gets its animator once it has been read. No helper reads a stage or several scenes.
template <class Archive>
void serialize(Archive& archive, Model& model) {
  auto& [parts, materials, embedded, lights, viewpoints, files, variants, is_bare, clips, animator, allowed,
         refused_folders, stage, scenes] = model;
  archive(parts, materials, embedded, lights, viewpoints, files, variants, is_bare, clips, allowed, refused_folders);
}

}  // namespace cereal

namespace raydial::io {

std::string pack(const ModelMessage& message) {
  std::ostringstream out;
  cereal::BinaryOutputArchive{out}(message);
  return std::move(out).str();
}

std::optional<ModelMessage> unpack(std::string bytes) {
  std::istringstream in(std::move(bytes));
  ModelMessage message;
  try {
    cereal::BinaryInputArchive{in}(message);
  } catch (const cereal::Exception&) {
    return std::nullopt;
  }
  return message;
}

}  // namespace raydial::io
