// glTF, STL and every other format that Assimp reads, turned into a Model.
#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>
#include <raydial/files.hpp>

#include "base/text.hpp"
#include "io/assimp/assimp_import.hpp"
#include "io/assimp/model_message.hpp"
#include "io/child_process.hpp"
#include "io/disk.hpp"
#include "io/models.hpp"
#include "io/pictures.hpp"
#include "scene/mesh_tools.hpp"
#include "scene/names.hpp"
#include "scene/property.hpp"

namespace raydial {
namespace {

Vec3 vec(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Color vec(const aiColor3D& c) { return {c.r, c.g, c.b}; }
Mat4 matrix_of(const aiMatrix4x4& m) { return glm::transpose(Mat4(glm::make_mat4(&m.a1))); }

template <class T>
T get(const aiMaterial& material, const char* key, unsigned type, unsigned index, T otherwise) {
  material.Get(key, type, index, otherwise);
  return otherwise;
}

std::shared_ptr<Mesh> convert(const aiMesh& from, bool keep_normals) {
  auto mesh = std::make_shared<Mesh>();
  for (unsigned i = 0; i < from.mNumVertices; ++i) {
    mesh->points.emplace_back(vec(from.mVertices[i]));
    if (keep_normals && from.HasNormals()) {
      mesh->normals.emplace_back(std::isfinite(from.mNormals[i].SquareLength()) ? vec(from.mNormals[i]) : Vec3(0));
    }
    if (from.HasTextureCoords(0)) mesh->uvs.emplace_back(vec(from.mTextureCoords[0][i]));
    if (from.HasVertexColors(0)) mesh->colors.push_back(glm::clamp(glm::make_vec3(&from.mColors[0][i].r), 0.0F, 1.0F));
  }
  for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
    add_polygon(*mesh, {face.mIndices, face.mNumIndices});
  }
  return mesh;
}

class Converter {
 public:
  Converter(const aiScene& scene, const fs::path& file, Report& report, Model& model)
      : scene_(scene),
        file_(fs::absolute(file).lexically_normal()),
        report_(report),
        model_(model),
        meshes_(scene.mNumMeshes) {
    const std::string extension = extension_of(file);
    is_stl_ = extension == ".stl";
    is_gltf_ = extension == ".gltf" || extension == ".glb";
  }

  void add_node(const aiNode& node, const Mat4& parent, std::size_t depth) {
    if (depth > limits::nesting) {
      throw Error(fmt::format("nodes nest more than {} deep", limits::nesting), report_.file());
    }
    const Mat4 transform = parent * matrix_of(node.mTransformation);
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      const aiMesh& from = *scene_.mMeshes[index];
      // An STL's normals only repeat those of its faces, and are often wrong.
      if (!meshes_[index]) meshes_[index] = convert(from, !is_stl_);
      model_.parts.push_back({.mesh = meshes_[index], .transform = transform, .material = material_name(from)});
    }
    if (model_.parts.size() > limits::objects) {
      throw Error(fmt::format("the model has more than {} parts", limits::objects), report_.file());
    }
    for (const aiCamera* camera : std::span(scene_.mCameras, scene_.mNumCameras)) {
      if (camera->mName == node.mName) add_camera(*camera, transform);
    }
    for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights)) {
      if (light->mName == node.mName) add_light(*light, transform);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) add_node(*child, transform, depth + 1);
  }

 private:
  void add_camera(const aiCamera& from, const Mat4& transform) {
    // For glTF, Assimp 5.2 repeats the node's position in the camera, and gives the whole angle for half of it.
    const Vec3 back = Mat3(transform) * -vec(from.mLookAt);
    const Vec3 right = glm::cross(Mat3(transform) * vec(from.mUp), back);
    if (!(glm::length(right) > 0)) return;
    Camera camera{.position = transform_point(transform, is_gltf_ ? Vec3(0) : vec(from.mPosition)),
                  .fov_axis = FovAxis::horizontal};
    if (from.mOrthographicWidth > 0) {
      camera.projection = Projection::orthographic;
      camera.extent = 2 * from.mOrthographicWidth;
    } else {
      camera.fov = glm::degrees(from.mHorizontalFOV * (is_gltf_ ? 1.0 : 2.0));
    }
    if (is_gltf_) {
      const double aspect = from.mAspect > 0 ? from.mAspect : 1;
      camera.fov_axis = FovAxis::vertical;
      camera.extent /= aspect;
      if (from.mOrthographicWidth == 0) camera.fov = vertical_angle(from.mHorizontalFOV, aspect);
    }
    model_.viewpoints.push_back({{.name = from.mName.C_Str(), .camera = camera},
                                 {unit_vector(right), unit_vector(glm::cross(back, right)), unit_vector(back)}});
  }

  /// Undoes what Assimp did to glTF's vertical angle, which changed in version 5.3.
  static double vertical_angle(double horizontal, double aspect) {
    return glm::degrees(RAYDIAL_ASSIMP_VERSION < 503 ? horizontal / aspect
                                                     : 2 * std::atan(std::tan(horizontal / 2) / aspect));
  }

  void add_light(const aiLight& from, const Mat4& transform) {
    const Color color = vec(from.mColorDiffuse);
    const double intensity = std::max({color.r, color.g, color.b});
    if (!(intensity > 0) || from.mType == aiLightSource_AMBIENT) return;
    Light light{.name = from.mName.C_Str(), .color = color / intensity, .intensity = intensity};
    if (from.mType == aiLightSource_DIRECTIONAL || from.mType == aiLightSource_SPOT) {
      light.direction = Mat3(transform) * vec(from.mDirection);
    }
    if (from.mType == aiLightSource_DIRECTIONAL) {
      light.type = LightType::directional;
    } else {
      light.position = transform_point(transform, vec(from.mPosition));
      light.falloff = from.mAttenuationQuadratic > 0 || is_gltf_ ? Falloff::square : Falloff::none;
    }
    if (from.mType == aiLightSource_SPOT) {
      light.type = LightType::spot;
      light.inner_angle = glm::degrees(from.mAngleInnerCone);
      light.outer_angle = glm::degrees(from.mAngleOuterCone);
    }
    model_.lights.push_back(light);
  }

  const std::string& material_name(const aiMesh& mesh) {
    std::string& name = names_[mesh.mMaterialIndex];
    if (!name.empty()) return name;
    const aiMaterial& from = *scene_.mMaterials[mesh.mMaterialIndex];
    const std::string given = from.GetName().C_Str();
    // Assimp appends a glTF file's default material to the others.
    const bool is_default = is_stl_ || given == AI_DEFAULT_MATERIAL_NAME ||
                            (is_gltf_ && mesh.mMaterialIndex + 1 == scene_.mNumMaterials && given.empty());
    const std::string stem = is_default ? "plain" : given.empty() ? "material" : given;
    name = unused_name(stem, [&](const std::string& taken) { return model_.materials.contains(taken); });
    model_.materials[name] = is_default ? neutral_material(mesh.HasVertexColors(0)) : convert_material(from);
    return name;
  }

  Material convert_material(const aiMaterial& from) {
    const aiColor4D base = get(from, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(0.8F, 0.8F, 0.8F, 1));
    const Color specular = vec(get(from, AI_MATKEY_COLOR_SPECULAR, aiColor3D(0.25F)));
    Material material{.color = {base.r, base.g, base.b},
                      .specular = 0.6 * std::max({specular.r, specular.g, specular.b}),
                      .shininess = std::max(get(from, AI_MATKEY_SHININESS, 32.0F), 8.0F),
                      .highlight = Highlight::blinn,
                      .emission = vec(get(from, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0))),
                      .texture = map(from, aiTextureType_DIFFUSE),
                      .emission_map = map(from, aiTextureType_EMISSIVE),
                      .normal_map = map(from, aiTextureType_NORMALS)};
    const std::string mode = get(from, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
    material.alpha = mode == "OPAQUE" ? Alpha::opaque : mode == "BLEND" ? Alpha::blend : Alpha::cutout;
    material.alpha_cutoff = get(from, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
    const double opacity = mode.empty() || mode == "BLEND" ? get(from, AI_MATKEY_OPACITY, 1.0F) : 1;
    material.transmission = get(from, AI_MATKEY_TRANSMISSION_FACTOR, 0.0F);
    material.ior = get(from, AI_MATKEY_REFRACTI, 1.5F);
    if (material.transmission == 0 && opacity < 1 && (opacity > 0 || is_gltf_)) {
      material.transmission = 1 - opacity;
      material.ior = 1;
    }
    if (is_gltf_) apply_metal_and_roughness(from, material);
    return material;
  }

  /// A smooth metal becomes a tinted mirror, and roughness widens and dims the highlight.
  void apply_metal_and_roughness(const aiMaterial& from, Material& material) {
    const Color mean = mean_level(map(from, aiTextureType_METALNESS));
    const double metal = std::clamp(get(from, AI_MATKEY_METALLIC_FACTOR, 0.0F) * mean.b, 0.0, 1.0);
    const double roughness = std::clamp(get(from, AI_MATKEY_ROUGHNESS_FACTOR, 0.5F) * mean.g, 0.0, 1.0);
    const double smoothness = 1 - roughness;
    material.shininess = std::clamp(2 / std::pow(std::max(roughness, 0.01), 4) - 2, 4.0, 1000.0);
    material.specular = 0.03 + smoothness * smoothness * glm::mix(0.6, 0.9, metal);
    material.reflection = 0.85 * metal * glm::smoothstep(0.45, 1.0, smoothness);
  }

  Color mean_level(const std::string& file) {
    if (file.empty()) return Color(1);
    try {
      const Image image =
          model_.embedded.contains(file) ? decode_image(model_.embedded.at(file), file) : load_image(file);
      Color sum(0);
      for (const Pixel pixel : image.pixels) sum += Color(pixel.r, pixel.g, pixel.b);
      return sum / (255.0 * static_cast<double>(image.pixels.size()));
    } catch (const Error& error) {
      report_.warn(0, error.diagnostics().front().message + ": " + file);
      return Color(1);
    }
  }

  std::string map(const aiMaterial& material, aiTextureType type) {
    aiString name;
    if (material.GetTexture(type, 0, &name) != aiReturn_SUCCESS) return {};
    const auto [texture, index] = scene_.GetEmbeddedTextureAndIndex(name.C_Str());
    if (texture == nullptr) return find_map(name.C_Str(), file_.parent_path(), report_);
    std::string key = fmt::format("{}#{}", file_.string(), index);
    try {
      if (!model_.embedded.contains(key)) model_.embedded.emplace(key, image_of(*texture));
      return key;
    } catch (const Error& error) {
      report_.warn(0, fmt::format("embedded texture {}: {}", index, error.diagnostics().front().message));
      return {};
    }
  }

  static std::string image_of(const aiTexture& texture) {
    if (texture.mHeight == 0) return {reinterpret_cast<const char*>(texture.pcData), texture.mWidth};
    if (texture.mWidth == 0 || std::max(texture.mWidth, texture.mHeight) > limits::texture_side) {
      throw Error("its size is beyond the limit");
    }
    Image image({static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight)});
    std::transform(texture.pcData, texture.pcData + image.pixels.size(), image.pixels.begin(), [](aiTexel t) {
      return Pixel{t.b, t.g, t.r, t.a};
    });
    return encode_image(image, PictureFormat::png);
  }

  const aiScene& scene_;
  fs::path file_;
  Report& report_;
  Model& model_;
  std::vector<std::shared_ptr<const Mesh>> meshes_;
  std::map<unsigned, std::string> names_;  ///< Of the materials converted so far.
  bool is_stl_ = false;
  bool is_gltf_ = false;
};

ModelMessage read_unguarded(const fs::path& file) {
  try {
    Report report(file.string());
    Model model;
    Assimp::Importer importer;
    const aiScene& scene = import_scene(importer, file, model.files);
    Converter(scene, file, report, model).add_node(*scene.mRootNode, Mat4(1), 0);
    return {std::move(model), report.take()};
  } catch (const Error& error) {
    return {std::nullopt, error.diagnostics()};
  } catch (const std::bad_alloc&) {
    return {std::nullopt, out_of_memory(file).diagnostics()};
  }
}

}  // namespace

/// Assimp trusts what files say, in dozens of formats, so it runs in a process of its own.
Model read_with_assimp(const fs::path& file, Report& report) {
  // The child must not find a table half built by another thread.
  properties<Material>();
  properties<Light>();
  ChildResult result = run_in_child([&] { return pack(read_unguarded(file)); });
  if (result.ending == ChildResult::Ending::out_of_time) {
    throw Error("the model is damaged or cut short: reading it comes to no end", file.string());
  }
  auto message = result.ending == ChildResult::Ending::finished ? unpack(std::move(result.output)) : std::nullopt;
  if (!message) throw Error("the model is damaged or cut short: the model library fails on it", file.string());
  if (!message->model) throw Error(std::move(message->diagnostics));
  for (Diagnostic& warning : message->diagnostics) report.add(std::move(warning));
  return std::move(*message->model);
}

}  // namespace raydial
