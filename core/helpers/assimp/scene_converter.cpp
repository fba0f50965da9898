#include "scene_converter.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "fixtures.hpp"
#include "image/texture.hpp"
#include "mesh/mesh_tools.hpp"
#include "mesh/twin_faces.hpp"
#include "skeleton.hpp"

namespace raydial::io::assimp {
namespace {

class SceneConverter {
 public:
  SceneConverter(const aiScene& scene, const Source& source)
      : scene_(scene),
        source_(source),
        builder_(source.builder),
        fixtures_(scene, source),
        parts_(scene.mNumMeshes),
        flexibles_(scene.mNumMeshes) {}

  void convert() {
    builder_.model.is_bare = true;
    const bool bends = std::ranges::any_of(std::span(scene_.mMeshes, scene_.mNumMeshes), [](const aiMesh* mesh) {
      return mesh->HasBones() || mesh->mNumAnimMeshes > 0;
    });
    if (bends || scene_.HasAnimations() || builder_.rig) skeleton_.emplace(scene_, source_);
    add_node(*scene_.mRootNode, source_.to_world(scene_) * source_.root_transform(scene_), 0);
    if (skeleton_) convert_clips(scene_, *skeleton_, builder_);
    if (builder_.rig) builder_.rig->nodes = skeleton_->nodes;
  }

 private:
  void add_node(const aiNode& node, const Mat4& transform, std::size_t depth) {
    if (depth > limits::nesting) throw Error(fmt::format("nodes nest more than {} deep", limits::nesting));
    const NodeNotes notes = source_.notes_on(node);
    const std::span meshes(node.mMeshes, node.mNumMeshes);
    fixtures_.add_those_of(node, notes, transform);
    if (notes.is_hidden) return;
    if (std::ranges::any_of(meshes, [&](unsigned index) { return !parts_[index].mesh; })) convert_meshes(node);
    for (const unsigned index : meshes) {
      if (is_drawn_skeleton(*scene_.mMeshes[index])) continue;
      Model::Part part = parts_[index];
      part.transform = transform;
      part.name = notes.name.value_or(node.mName.C_Str());
      if (notes.name) part.former_name = node.mName.C_Str();
      if (skeleton_) bind(part, index, node, *skeleton_);
      builder_.add_part(std::move(part));
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      add_node(*child, transform * matrix_of(child->mTransformation), depth + 1);
    }
  }

  /// Where an MD5 file has only bones, Assimp makes up a mesh to show them, though it was told not to.
  [[nodiscard]] bool is_drawn_skeleton(const aiMesh& mesh) const {
    return scene_.mMaterials[mesh.mMaterialIndex]->GetName() == aiString("SkeletonMaterial");
  }

  [[nodiscard]] bool is_morphed(const aiNode& node) const {
    return skeleton_ && std::ranges::any_of(skeleton_->nodes[skeleton_->index_of(node)].weights,
                                            [](double weight) { return weight != 0; });
  }

  /// Bends a part into the stored pose of its morphs and skin, and notes in the rig what it follows.
  void bind(Model::Part& part, unsigned mesh, const aiNode& node, const Skeleton& skeleton) {
    const std::shared_ptr<const animation::Rig::Flexible>& flexible = flexibles_[mesh];
    const std::vector<animation::Joint> skin = skeleton.skin_of(*scene_.mMeshes[mesh], node);
    if (flexible && (!skin.empty() || is_morphed(node))) {
      auto bent = std::make_shared<Mesh>(flexible->rest);
      animation::deform(*bent, flexible->deformation, skeleton.nodes[skeleton.index_of(node)].weights,
                        animation::joint_matrices(skin, skeleton.places));
      part.mesh = std::move(bent);
    }
    if (!skin.empty()) part.transform = Mat4(1);
    if (!builder_.rig) return;
    animation::Rig& rig = *builder_.rig;
    rig.parts.push_back({.node = skeleton.index_of(node), .flexible = flexible});
    if (skin.empty()) return;
    rig.parts.back().skin = rig.skins.size();
    rig.skins.push_back(skin);
  }

  /// A mesh most of whose faces have a twin in another of the node's meshes shows only its front.
  void convert_meshes(const aiNode& node) {
    const std::span meshes(node.mMeshes, node.mNumMeshes);
    const bool needs_targets = builder_.rig || is_morphed(node);
    mesh::TwinFaces finder;
    Bounds bounds;
    std::vector<Vec3> corners;
    for (const unsigned index : meshes) {
      const aiMesh& from = *scene_.mMeshes[index];
      for (const aiFace& face : std::span(from.mFaces, meshes.size() > 1 ? from.mNumFaces : 0)) {
        corners.clear();
        for (const unsigned point : std::span(face.mIndices, face.mNumIndices)) {
          bounds.add(corners.emplace_back(vec(from.mVertices[point])));
        }
        finder.add(corners, from.mMaterialIndex);
      }
    }
    const std::vector<mesh::Twin> twins = finder.find();
    auto next = twins.begin();
    for (const unsigned index : meshes) {
      const aiMesh& from = *scene_.mMeshes[index];
      std::vector<mesh::Twin> own;  // For each triangle.
      for (const aiFace& face : std::span(from.mFaces, twins.empty() ? 0 : from.mNumFaces)) {
        own.insert(own.end(), std::max(face.mNumIndices, 2U) - 2, *next++);
      }
      if (parts_[index].mesh) continue;
      auto mesh = std::make_shared<Mesh>(convert_mesh(from));
      const bool is_flexible = from.HasBones() || (needs_targets && from.mNumAnimMeshes > 0);
      const std::vector<glm::uvec3> old_faces = is_flexible ? mesh->faces : std::vector<glm::uvec3>();
      if (source_.lacks_normals(from) && !mesh->faces.empty()) {
        mesh->normals = {};
        mesh::ensure_normals(*mesh, mesh::first_points_in_place(*mesh));
      }
      if (!own.empty()) mesh::lift_second_twins(*mesh, own, bounds.radius());
      if (is_flexible) {
        animation::Deformation how = deformation_of(from, needs_targets);
        how.skinning = source_.notes_on(node).skinning;
        how.origins = animation::point_origins(*mesh, old_faces);
        flexibles_[index] = std::make_shared<animation::Rig::Flexible>(animation::Rig::Flexible{*mesh, std::move(how)});
      }
      const bool is_twinned = 2 * std::ranges::count(own, mesh::Twin::neither) < std::ssize(own);
      parts_[index].material =
          material_name({scene_, node, from, bounds_of(*mesh).radius()}, is_twinned ? Sides::front : Sides::both);
      parts_[index].mesh = std::move(mesh);
    }
  }

  Mesh convert_mesh(const aiMesh& from) {
    const auto finite = [](const aiVector3D& v) { return std::isfinite(v.SquareLength()) ? vec(v) : Vec3(0); };
    Mesh mesh;
    for (unsigned i = 0; i < from.mNumVertices; ++i) {
      mesh.points.emplace_back(vec(from.mVertices[i]));
      if (from.HasNormals()) mesh.normals.emplace_back(finite(from.mNormals[i]));
      if (from.HasTextureCoords(0)) mesh.uvs.emplace_back(finite(from.mTextureCoords[0][i]));
      if (from.HasTextureCoords(1)) mesh.second_uvs.emplace_back(finite(from.mTextureCoords[1][i]));
      if (from.HasVertexColors(0)) {
        const aiColor4D& color = from.mColors[0][i];
        const Color levels = glm::clamp(finite({color.r, color.g, color.b}), 0.0, 1.0);
        mesh.colors.emplace_back(source_.conventions.has_srgb_vertex_colors ? image::srgb_to_linear(levels) : levels);
      }
    }
    bool has_lines = false;
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
      has_lines |= face.mNumIndices == 2;
      mesh::add_polygon(mesh, {face.mIndices, face.mNumIndices});
    }
    if (has_lines) builder_.drop("lines");
    return has_lines && mesh.faces.empty() ? Mesh() : mesh;
  }

  const std::string& material_name(const Source::Surface& surface, Sides sides) {
    std::string& name = names_[{surface.mesh.mMaterialIndex, source_.own_texture(surface.node), sides}];
    if (!name.empty()) return name;
    const std::optional<Material> given = source_.material_of(surface);
    builder_.model.is_bare &= !given;
    Material material = given.value_or(neutral_material(surface.mesh.HasVertexColors(0)));
    material.sides = sides;
    return name = builder_.add_material(given ? surface.material().GetName().C_Str() : "plain", material);
  }

  const aiScene& scene_;
  const Source& source_;
  ModelBuilder& builder_;
  Fixtures fixtures_;
  std::vector<Model::Part> parts_;                                          ///< One for each of the scene's meshes.
  std::vector<std::shared_ptr<const animation::Rig::Flexible>> flexibles_;  ///< Likewise, or null.
  std::optional<Skeleton> skeleton_;                                        ///< Only if something needs it.
  std::map<std::tuple<unsigned, const void*, Sides>, std::string> names_;   ///< Of the materials converted so far.
};

}  // namespace

void convert_scene(const aiScene& scene, const Source& source) { SceneConverter(scene, source).convert(); }

}  // namespace raydial::io::assimp
