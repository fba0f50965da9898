// A file on its way through Assimp, and what must be known of its format to understand what Assimp makes of it.
#pragma once

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>
#include <memory>
#include <unordered_map>

#include "animation/deformation.hpp"
#include "io/model/model_builder.hpp"

namespace raydial::io::assimp {

inline Vec3 vec(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline Mat4 matrix_of(const aiMatrix4x4& m) { return glm::transpose(Mat4(glm::make_mat4(&m.a1))); }

/// Assimp passes on the meanings that each format gives its values.
struct Conventions {
  bool maps_replace_colors = false;  ///< Otherwise they multiply them.
  bool has_srgb_vertex_colors = false;
  bool has_whole_fov = false;      ///< From side to side, though Assimp promises half of that.
  bool has_whole_cones = false;    ///< Likewise.
  bool names_its_shading = false;  ///< So a material can be trusted to be matte.
  bool may_be_invisible = false;   ///< Otherwise an opacity of 0 is a slip of the exporter.
  bool tiles_about_centre = false;
};

/// What the file says of a node, and Assimp does not.
struct NodeNotes {
  std::optional<std::string> name;
  bool is_hidden = false;
  animation::Skinning skinning = animation::Skinning::linear;
  std::size_t lights = 1;  ///< At most so many of those with the node's name are its own.
  std::size_t cameras = 1;
  std::optional<Camera> lens;
};

/// As it stands, it suits the formats that need no care.
class Source {
 public:
  Source(std::string content, ModelBuilder& model, const Conventions& habits = {})
      : bytes(std::move(content)), builder(model), conventions(habits) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  std::string bytes;                            ///< What Assimp is to read, which may have been rewritten.
  std::string added_extension;                  ///< Set if it was rewritten in another format.
  std::map<std::string, std::string> pictures;  ///< Those that were taken out, by the names that stand for them.
  ModelBuilder& builder;
  const Conventions conventions;

  /// Called once, before those below. It fills in the notes.
  virtual void survey(const aiScene& /*scene*/) {}

  [[nodiscard]] NodeNotes notes_on(const aiNode& node) const {
    const auto found = notes_.find(&node);
    return found != notes_.end() ? found->second : NodeNotes();
  }

  /// From the file's axes and unit to y up and metres, where the root's transform does not see to that.
  [[nodiscard]] virtual Mat4 to_world(const aiScene& /*scene*/) const { return Mat4(1); }
  [[nodiscard]] virtual Mat4 root_transform(const aiScene& scene) const {
    return matrix_of(scene.mRootNode->mTransformation);
  }

  /// Whether the mesh's normals are to be made anew, across points that share a place.
  [[nodiscard]] virtual bool lacks_normals(const aiMesh& /*mesh*/) const { return false; }

  /// Those of the stored pose, one for each of the mesh's targets.
  [[nodiscard]] virtual std::vector<double> morph_weights(const aiMesh& mesh, const aiNode& /*holder*/) const {
    return std::vector<double>(mesh.mNumAnimMeshes);
  }

  /// A mesh as it stands in the scene.
  struct Surface {
    const aiScene& scene;
    const aiNode& node;
    const aiMesh& mesh;
    double radius;  ///< It gives bumps their height.

    [[nodiscard]] const aiMaterial& material() const { return *scene.mMaterials[mesh.mMaterialIndex]; }
  };

  /// Nothing if the file gives the mesh no material.
  [[nodiscard]] virtual std::optional<Material> material_of(const Surface& surface) const;

  /// Meshes that share this and Assimp's material look the same.
  [[nodiscard]] virtual const void* own_texture(const aiNode& /*node*/) const { return nullptr; }

 protected:
  std::unordered_map<const aiNode*, NodeNotes> notes_;
};

/// These throw `Error` for a version that cannot be read. The first picks one of the others by the extension.
std::unique_ptr<Source> open_source(std::string bytes, ModelBuilder& builder);
std::unique_ptr<Source> open_fbx(std::string bytes, ModelBuilder& builder);
std::unique_ptr<Source> open_collada(std::string bytes, ModelBuilder& builder);
std::unique_ptr<Source> open_x3d(std::string bytes, ModelBuilder& builder);

}  // namespace raydial::io::assimp
