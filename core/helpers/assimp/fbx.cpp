// FBX: what its objects say of nodes, axes, skins and morphs, beyond what Assimp passes on.
#include <fmt/format.h>

#include "fbx_materials.hpp"
#include "material_converter.hpp"
#include "platform/disk.hpp"
#include "scene/transform.hpp"

namespace raydial::io::assimp {
namespace {

constexpr Conventions fbx_conventions{.maps_replace_colors = true,
                                      .has_srgb_vertex_colors = true,
                                      .has_whole_fov = true,
                                      .has_whole_cones = true,
                                      .names_its_shading = true,
                                      .may_be_invisible = true};

/// A number among the metadata, whatever its type.
double number_in(const aiMetadata* data, const char* key, double otherwise) {
  const auto attempt = [&](auto value) {
    if (data != nullptr && data->Get(key, value)) otherwise = value;
  };
  attempt(std::int32_t{});
  attempt(0.0F);
  attempt(0.0);
  return otherwise;
}

/// The nodes that stand for the file's own, with parents first. Assimp adds others for pivots.
void list_nodes(const aiNode& parent, std::vector<const aiNode*>& nodes) {
  for (const aiNode* node : std::span(parent.mChildren, parent.mNumChildren)) {
    if (std::strstr(node->mName.C_Str(), "_$AssimpFbx$_") == nullptr) nodes.push_back(node);
    list_nodes(*node, nodes);
  }
}

std::vector<const FbxObject*> deformers_of(const FbxObject& model) {
  std::vector<const FbxObject*> deformers;
  for (const FbxObject* geometry : model.parts("Geometry")) {
    std::ranges::copy(geometry->parts("Deformer"), std::back_inserter(deformers));
  }
  return deformers;
}

class FbxSource final : public Source {
 public:
  FbxSource(std::string content, ModelBuilder& model)
      : Source(std::move(content), model, fbx_conventions),
        document_(bytes),
        is_from_blender_(bytes.find("Blender (stable FBX IO)") != std::string::npos) {
    constexpr int oldest = 7100;
    if (!document_.is_binary) platform::refuse_unless_text(bytes, {});
    if (document_.version > 0 && document_.version < oldest) {
      throw Error(fmt::format("the file is FBX {}, which is too old to be read", document_.version / 1000), {}, 0,
                  "export it again as FBX 2011 or later, or as glTF");
    }
  }

  void survey(const aiScene& scene) override {
    std::vector<const aiNode*> nodes;
    list_nodes(*scene.mRootNode, nodes);
    std::span<const aiNode*> unpaired(nodes);
    pair_children(document_.root(), unpaired);
  }

  /// Newer versions of Assimp turn the root themselves, and older ones do not.
  [[nodiscard]] Mat4 root_transform(const aiScene& /*scene*/) const override { return Mat4(1); }

  [[nodiscard]] Mat4 to_world(const aiScene& scene) const override {
    constexpr std::array names{"CoordAxis", "UpAxis", "FrontAxis"};
    const aiMetadata* settings = scene.mMetaData;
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

  /// Assimp makes a target of each shape, and names it after the shape, its channel or both.
  [[nodiscard]] std::vector<double> morph_weights(const aiMesh& mesh, const aiNode& holder) const override {
    const std::span targets(mesh.mAnimMeshes, mesh.mNumAnimMeshes);
    std::vector<double> weights(targets.size());
    for (const FbxObject* deformer : deformers_of(model_of(holder))) {
      if (deformer->subtype() != "BlendShape") continue;
      for (const FbxObject* channel : deformer->parts("Deformer")) {
        const auto shapes = channel->parts("Geometry");
        if (shapes.empty()) continue;
        if (shapes.size() > 1) builder.drop("the in-between shapes of its morphs");
        const std::string_view shape = shapes.back()->name();
        const std::string both = fmt::format("{}.{}", channel->name(), shape);
        const auto last = std::find_if(targets.rbegin(), targets.rend(), [&](const aiAnimMesh* target) {
          const std::string_view name = target->mName.C_Str();
          return name == channel->name() || name == shape || name == both;
        });
        const double beside = channel->record->child("DeformPercent").number().value_or(0);
        if (last == targets.rend()) continue;
        weights[targets.rend() - last - 1] = channel->number("DeformPercent").value_or(beside) / 100;
      }
    }
    return weights;
  }

  [[nodiscard]] std::optional<Material> material_of(const Surface& surface) const override {
    if (is_made_up(surface.material()) && own_texture(surface.node) == nullptr) return std::nullopt;
    return convert_fbx_material(*this, surface, model_of(surface.node), is_from_blender_);
  }

  [[nodiscard]] const void* own_texture(const aiNode& node) const override {
    return texture_on_node(model_of(node), builder);
  }

 private:
  /// Names may repeat, but Assimp keeps the order.
  void pair_children(const FbxObject& parent, std::span<const aiNode*>& unpaired) {
    for (const FbxObject* model : parent.parts("Model")) {
      if (unpaired.empty() || model->subtype().ends_with("Effector")) continue;
      const aiNode* node = unpaired.front();
      if (!std::string_view(node->mName.C_Str()).starts_with(model->name())) continue;
      unpaired = unpaired.subspan(1);
      models_[node] = model;
      notes_[node] = notes_for(*model);
      pair_children(*model, unpaired);
    }
  }

  NodeNotes notes_for(const FbxObject& model) {
    NodeNotes notes{.lights = 0, .cameras = 0};
    notes.is_hidden = model.number("Visibility") == 0 || model.number("Show") == 0;
    for (const FbxObject* attribute : model.parts("NodeAttribute")) {
      if (attribute->subtype() == "Light") ++notes.lights;
      if (attribute->subtype() == "Camera") ++notes.cameras;
      // Exporters disagree on what its size means.
      if (attribute->number("CameraProjectionType") == 1) builder.drop("its cameras' orthographic projection");
    }
    for (const FbxObject* deformer : deformers_of(model)) {
      const std::string_view skinning = deformer->record->child("SkinningType").text();
      if (skinning == "DualQuaternion") notes.skinning = animation::Skinning::dual_quaternion;
      if (skinning == "Blend") builder.drop("the share of dual quaternions in its blended skins");
    }
    return notes;
  }

  /// A mesh with a geometric transform may hang on one of Assimp's own nodes, below the file's.
  [[nodiscard]] const FbxObject& model_of(const aiNode& node) const {
    const auto found = models_.find(&node);
    if (found != models_.end()) return *found->second;
    return node.mParent != nullptr ? model_of(*node.mParent) : document_.root();
  }

  FbxDocument document_;
  bool is_from_blender_;  ///< It writes metal and roughness under the names of Phong values.
  std::unordered_map<const aiNode*, const FbxObject*> models_;
};

}  // namespace

std::unique_ptr<Source> open_fbx(std::string bytes, ModelBuilder& builder) {
  return std::make_unique<FbxSource>(std::move(bytes), builder);
}

}  // namespace raydial::io::assimp
