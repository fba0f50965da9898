// FBX, Collada, 3DS and every other format that Assimp reads, turned into a Model.
#include <assimp/scene.h>
#include <fmt/format.h>

#include "image/texture.hpp"
#include "io/assimp/assimp_import.hpp"
#include "io/assimp/assimp_materials.hpp"
#include "io/assimp/assimp_rig.hpp"
#include "io/assimp/model_message.hpp"
#include "io/model/model_builder.hpp"
#include "mesh/mesh_tools.hpp"
#include "mesh/twin_faces.hpp"
#include "platform/child_process.hpp"
#include "platform/disk.hpp"
#include "scene/schema/property.hpp"

namespace raydial::assimp {
namespace {

/// A number or a flag among the metadata, whatever its type.
double number_in(const aiMetadata* data, const char* key, double otherwise) {
  const auto attempt = [&](auto value) {
    if (data != nullptr && data->Get(key, value)) otherwise = value;
  };
  attempt(false);
  attempt(std::int32_t{});
  attempt(0.0F);
  attempt(0.0);
  return otherwise;
}

/// From the axes and the unit that an FBX file declares, to metres with y up.
Mat4 fbx_to_world(const aiMetadata* settings) {
  constexpr std::array names{"CoordAxis", "UpAxis", "FrontAxis"};
  Mat3 turn(0);
  for (int row = 0; row < 3; ++row) {
    const int axis = static_cast<int>(std::clamp(number_in(settings, names[row], row), 0.0, 2.0));
    turn[axis][row] = number_in(settings, fmt::format("{}Sign", names[row]).c_str(), 1) < 0 ? -1 : 1;
  }
  if (glm::determinant(turn) == 0) {
    turn = glm::transpose(from_y_up(number_in(settings, "UpAxis", 1) == 2 ? Up::z : Up::y));
  }
  const double centimetres = number_in(settings, "UnitScaleFactor", 1);
  return {turn * (centimetres > 0 ? centimetres : 1) / 100.0};
}

class SceneConverter {
 public:
  SceneConverter(const aiScene& scene, const Findings& findings, ModelBuilder& builder)
      : scene_(scene), findings_(findings), builder_(builder), parts_(scene.mNumMeshes), flexibles_(scene.mNumMeshes) {}

  void convert() {
    builder_.model.is_bare = true;
    const aiNode& root = *scene_.mRootNode;
    // Newer versions of Assimp turn the root of an FBX file themselves, so its own transform is passed over.
    const Mat4 own = findings_.dialect == Dialect::fbx ? Mat4(1) : matrix_of(root.mTransformation);
    const Mat4 to_world = findings_.dialect == Dialect::fbx       ? fbx_to_world(scene_.mMetaData)
                          : findings_.dialect == Dialect::blender ? Mat4(glm::transpose(from_y_up(Up::z)))
                                                                  : Mat4(1);
    const bool has_bones = std::ranges::any_of(std::span(scene_.mMeshes, scene_.mNumMeshes), &aiMesh::HasBones);
    if (has_bones || scene_.HasAnimations() || builder_.rig) skeleton_.emplace(scene_, to_world, own);
    add_node(root, to_world * own, 0);
    if (skeleton_) convert_clips(scene_, *skeleton_, builder_);
    if (builder_.rig) builder_.rig->nodes = skeleton_->nodes;
  }

 private:
  void add_node(const aiNode& node, const Mat4& transform, std::size_t depth) {
    if (depth > limits::nesting) throw Error(fmt::format("nodes nest more than {} deep", limits::nesting));
    if (number_in(node.mMetaData, "Visibility", 1) == 0 || number_in(node.mMetaData, "Show", 1) == 0) return;
    const std::span meshes(node.mMeshes, node.mNumMeshes);
    if (std::ranges::any_of(meshes, [&](unsigned index) { return !parts_[index].mesh; })) convert_meshes(meshes);
    for (const unsigned index : meshes) {
      Model::Part part = parts_[index];
      part.transform = transform;
      part.name = node.mName.C_Str();
      if (skeleton_) bind(part, index, node, *skeleton_);
      builder_.add_part(std::move(part));
    }
    for (const aiCamera* camera : std::span(scene_.mCameras, scene_.mNumCameras)) {
      if (camera->mName == node.mName) add_camera(*camera, transform);
    }
    for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights)) {
      if (light->mName == node.mName) add_light(*light, transform);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      add_node(*child, transform * matrix_of(child->mTransformation), depth + 1);
    }
  }

  /// Bends a part into the stored pose of its skin, and notes in the rig what it follows.
  void bind(Model::Part& part, unsigned mesh, const aiNode& node, const Skeleton& skeleton) {
    const std::shared_ptr<const Rig::Flexible>& flexible = flexibles_[mesh];
    const std::vector<Joint> skin = skeleton.skin_of(*scene_.mMeshes[mesh], node);
    if (!skin.empty()) {
      auto bent = std::make_shared<Mesh>(flexible->rest);
      deform(*bent, flexible->deformation, {}, joint_matrices(skin, skeleton.places));
      part.mesh = std::move(bent);
      part.transform = Mat4(1);
    }
    if (!builder_.rig) return;
    Rig& rig = *builder_.rig;
    rig.parts.push_back({.node = skeleton.index_of(node), .flexible = flexible});
    if (skin.empty()) return;
    rig.parts.back().skin = rig.skins.size();
    rig.skins.push_back(skin);
  }

  /// A mesh most of whose faces have a twin in another of the node's meshes shows only its front.
  void convert_meshes(std::span<const unsigned> meshes) {
    TwinFaces finder;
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
    const std::vector<Twin> twins = finder.find();
    auto next = twins.begin();
    for (const unsigned index : meshes) {
      const aiMesh& from = *scene_.mMeshes[index];
      std::vector<Twin> own;  // For each triangle.
      for (const aiFace& face : std::span(from.mFaces, twins.empty() ? 0 : from.mNumFaces)) {
        own.insert(own.end(), std::max(face.mNumIndices, 2U) - 2, *next++);
      }
      if (parts_[index].mesh) continue;
      auto mesh = std::make_shared<Mesh>(convert_mesh(from));
      const bool is_flexible = from.HasBones() || (builder_.rig && from.mNumAnimMeshes > 0);
      const std::vector<glm::uvec3> old_faces = is_flexible ? mesh->faces : std::vector<glm::uvec3>();
      if (findings_.dialect == Dialect::blender) {
        // Assimp does not read which faces are flat, and would round every cube.
        mesh->normals = {};
        ensure_normals(*mesh, first_points_in_place(*mesh));
      }
      if (!own.empty()) lift_second_twins(*mesh, own, bounds.radius());
      if (is_flexible) {
        Deformation how = deformation_of(from, builder_.rig != nullptr);
        how.origins = point_origins(*mesh, old_faces);
        flexibles_[index] = std::make_shared<Rig::Flexible>(Rig::Flexible{*mesh, std::move(how)});
      }
      const bool is_twinned = 2 * std::ranges::count(own, Twin::neither) < std::ssize(own);
      parts_[index].material = material_name(from, *mesh, is_twinned ? Sides::front : Sides::both);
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
        mesh.colors.emplace_back(findings_.dialect == Dialect::fbx || findings_.dialect == Dialect::collada
                                     ? srgb_to_linear(levels)
                                     : levels);
      }
    }
    bool has_lines = false;
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
      has_lines |= face.mNumIndices == 2;
      add_polygon(mesh, {face.mIndices, face.mNumIndices});
    }
    if (has_lines) builder_.drop("lines");
    return has_lines && mesh.faces.empty() ? Mesh() : mesh;
  }

  const std::string& material_name(const aiMesh& from, const Mesh& mesh, Sides sides) {
    std::string& name = names_[{from.mMaterialIndex, sides}];
    if (!name.empty()) return name;
    const aiMaterial& given = *scene_.mMaterials[from.mMaterialIndex];
    const bool is_default =
        given.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME) && given.GetTextureCount(aiTextureType_DIFFUSE) == 0;
    builder_.model.is_bare &= is_default;
    Material material = is_default ? neutral_material(!mesh.colors.empty())
                                   : convert_material(given, scene_, findings_, bounds_of(mesh).radius(), builder_);
    material.sides = sides;
    return name = builder_.add_material(is_default ? "plain" : given.GetName().C_Str(), material);
  }

  void add_camera(const aiCamera& from, const Mat4& transform) {
    // Assimp's header promises half the angle, but these of its readers give the whole.
    const bool is_whole = findings_.dialect != Dialect::other && findings_.dialect != Dialect::blender;
    Camera camera{.fov = glm::degrees(from.mHorizontalFOV * (is_whole ? 1.0 : 2.0)), .fov_axis = FovAxis::horizontal};
    if (from.mOrthographicWidth > 0) {
      camera.projection = Projection::orthographic;
      camera.extent = 2 * from.mOrthographicWidth;
    }
    if (const auto lens = findings_.lenses.find(from.mName.C_Str()); lens != findings_.lenses.end()) {
      camera = lens->second;
    }
    if (camera.projection == Projection::orthographic) camera.extent *= glm::length(transform[0]);
    camera.position = transform_point(transform, vec(from.mPosition));
    auto viewpoint = make_viewpoint({.name = from.mName.C_Str(), .camera = camera}, Mat3(transform) * vec(from.mLookAt),
                                    Mat3(transform) * vec(from.mUp));
    if (viewpoint) builder_.model.viewpoints.push_back(std::move(*viewpoint));
  }

  void add_light(const aiLight& from, const Mat4& transform) {
    const Color color(from.mColorDiffuse.r, from.mColorDiffuse.g, from.mColorDiffuse.b);
    const double intensity = strongest_channel(color);
    if (!(intensity > 0)) return;
    if (from.mType == aiLightSource_AMBIENT) return builder_.drop("its ambient lights");
    Light light{.name = from.mName.C_Str(), .color = color / intensity, .intensity = intensity};
    if (from.mType == aiLightSource_DIRECTIONAL || from.mType == aiLightSource_SPOT) {
      light.direction = unit_or_zero(Mat3(transform) * vec(from.mDirection));
    }
    if (from.mType == aiLightSource_DIRECTIONAL) {
      light.type = LightType::directional;
    } else {
      light.position = transform_point(transform, vec(from.mPosition));
      light.falloff = from.mAttenuationQuadratic > 0 ? Falloff::square : Falloff::none;
    }
    if (from.mType == aiLightSource_SPOT) {
      // These formats measure a cone from side to side.
      const double share = findings_.dialect == Dialect::other ? 1 : 0.5;
      light.type = LightType::spot;
      light.inner_angle = share * glm::degrees(from.mAngleInnerCone);
      light.outer_angle = share * glm::degrees(from.mAngleOuterCone);
    }
    builder_.model.lights.push_back(light);
  }

  const aiScene& scene_;
  const Findings& findings_;
  ModelBuilder& builder_;
  std::vector<Model::Part> parts_;                               ///< One for each of the scene's meshes.
  std::vector<std::shared_ptr<const Rig::Flexible>> flexibles_;  ///< Likewise, or null.
  std::optional<Skeleton> skeleton_;                             ///< Only if something needs it.
  std::map<std::pair<unsigned, Sides>, std::string> names_;      ///< Of the materials converted so far.
};

ModelMessage read_unguarded(const fs::path& file, const std::string& name, const NameSet& allow,
                            std::shared_ptr<Rig> rig) {
  try {
    Report report(name);
    ModelBuilder builder(file, report, allow);
    builder.rig = std::move(rig);
    std::string bytes = read_bytes(file);
    const Findings findings = mend(bytes, builder);
    Assimp::Importer importer;
    SceneConverter(import_scene(importer, std::move(bytes), builder), findings, builder).convert();
    return {std::move(builder.model), report.take(), builder.rig};
  } catch (const Error& error) {
    return {std::nullopt, error.diagnostics()};
  } catch (const std::bad_alloc&) {
    return {std::nullopt, out_of_memory(name).diagnostics()};
  }
}

}  // namespace

/// Assimp trusts what files say, in dozens of formats, so it runs in a process of its own.
void read_file(ModelBuilder& builder) {
  // The child must not find a table half built by another thread.
  properties<Material>();
  properties<Light>();
  ChildResult result = run_in_child(
      [&] { return pack(read_unguarded(builder.file(), builder.report.file(), builder.model.allowed, builder.rig)); });
  if (result.ending == ChildResult::Ending::out_of_time) {
    throw Error("the model is damaged or cut short: reading it comes to no end");
  }
  auto message = result.ending == ChildResult::Ending::finished ? unpack(std::move(result.output)) : std::nullopt;
  if (!message) throw Error("the model is damaged or cut short: the model library fails on it");
  if (!message->model) throw Error(std::move(message->diagnostics));
  for (Diagnostic& warning : message->diagnostics) builder.report.add(std::move(warning));
  builder.model = std::move(*message->model);
  builder.rig = std::move(message->rig);
}

}  // namespace raydial::assimp
