// The models and pictures that a scene names, as read from their files.
#pragma once

#include <cstdint>
#include <raydial/image.hpp>
#include <set>
#include <span>

#include "platform/file_stamp.hpp"
#include "scene/bounds.hpp"
#include "scene/map_slots.hpp"

namespace raydial::image {
class Texture;
}

namespace raydial::animation {
class Animator;
}

namespace raydial {

/// What a picture is read for, which decides what is kept of it and how its mipmaps are averaged.
enum class TextureUse {
  cutout,  ///< Colours whose alpha makes holes.
  color,   ///< Colours whose alpha means nothing.
  data,
  heights,
};

struct TextureKey {
  std::string picture;
  TextureUse use;
  auto operator<=>(const TextureKey&) const = default;
};

TextureKey texture_key(const Material& material, const MapSlot& slot);

/// One of a model's animations.
struct Clip {
  std::string name;  ///< Not empty, and no other of the model's has it.
  double seconds = 0;
  bool operator==(const Clip&) const = default;
};

struct Model {
  struct Part {
    std::shared_ptr<const Mesh> mesh;
    Mat4 transform{1};
    Bounds bounds;  ///< Of the mesh, before the transform.
    std::string material;
    std::map<std::string, std::string> variant_materials;  ///< By variant, where that differs.
    std::string name;
    std::string former_name;          ///< What saved scenes may call it, if not that: in Collada, the id of its node.
    bool shares_former_name = false;  ///< It and the part before it are groups of an OBJ that were once one part.
  };

  struct Viewpoint {
    View view;                    ///< Without its angles, which depend on the scene's up axis.
    Mat3 axes;                    ///< Its right, top and back.
    std::size_t node = 0;         ///< Of the rig. It counts only if there are `clips`.
    std::set<std::size_t> clips;  ///< Those that move it.
  };

  /// How a file that is a whole scene is shown when it is opened directly. Its camera is the first viewpoint.
  struct Stage {
    World world;
    RenderSettings render;
    std::vector<Light> environments;
  };

  /// One of several scenes in a file.
  struct Alternative {
    std::string name;                    ///< Not empty, and no other of the file's has it.
    std::shared_ptr<const Model> model;  ///< Null for the scene that the file opens with, and for an empty one.
    bool is_default = false;
  };

  std::vector<Part> parts;
  std::map<std::string, Material> materials;
  std::map<std::string, std::string> embedded;  ///< Picture files, under names like "/models/thing.glb#2".
  std::vector<Light> lights;
  std::vector<Viewpoint> viewpoints;
  std::vector<std::string> files;  ///< Others that it was read from.
  std::vector<std::string> variants;
  bool is_bare = false;  ///< The file has no materials. Its plain ones suit both `MaterialModel`s.
  std::vector<Clip> clips;
  std::shared_ptr<animation::Animator> animator;  ///< Null if there are no clips.
  std::set<std::string> allowed;                  ///< The folders that it might read besides its own.
  std::set<std::string> refused_folders;          ///< Those that hold a file that it names and might not read.
  std::optional<Stage> stage;
  /// Empty unless the file has several. Their models hold no pictures: this one has the materials and pictures of all.
  std::vector<Alternative> scenes;
};

struct Assets {
  std::map<std::string, std::shared_ptr<const Model>> models;
  /// A picture that could not be read is null.
  std::map<TextureKey, std::shared_ptr<const image::Texture>> textures;
  /// The pictures of environment lights, as radiance. One that could not be read is null.
  std::map<std::string, std::shared_ptr<const LinearImage>> environments;
  std::map<std::string, platform::FileStamp> stamps;  ///< Of each file, from when it was read.
  std::set<std::string> models_with_warnings;
};

/// Null unless the object is a model whose file has been read. It is that of the scene that the object chooses.
const Model* model_of(const Scene& scene, const Object& object);

/// The scenes of the object's file, if it has several.
std::span<const Model::Alternative> scenes_of(const Scene& scene, const Object& object);

/// Among those. Null if the object names none, or one that is not there.
const Model::Alternative* chosen_scene(const Scene& scene, const Object& object);

/// Throws `Error` if the object names a scene that its model lacks, or one with nothing in it.
void check_chosen_scene(const Scene& scene, const Object& object);

const image::Texture* find_texture(const Scene& scene, const Material& material, const MapSlot& slot);

/// The material of an object that is not a model.
const Material& material_of(const Scene& scene, const Object& object);

/// What a model's material comes to, after the object's replacements.
const Material& material_of(const Scene& scene, const Object& object, const std::string& model_material);

/// The name of a part's own material in the object's variant.
const std::string& material_name(const Object& object, const Model::Part& part);

/// The environments that are computed, and so are no files.
constexpr std::array<std::string_view, 3> computed_environments{"studio", "outdoor", "sunset"};

bool is_computed_environment(std::string_view name);

/// Whether the value of a key for files is the name of one.
template <class Owner>
bool names_a_file(std::string_view value) {
  return !value.empty() && !(std::is_same_v<Owner, Light> && is_computed_environment(value));
}

Bounds bounds_of(const Mesh& mesh);
std::size_t count_triangles(const Scene& scene);

}  // namespace raydial
