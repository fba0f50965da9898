#include "fbx_materials.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "material_converter.hpp"

namespace raydial::io::assimp {
namespace {

using M = Material;

/// The names of one value or slot: in Maya's Standard Surface and Stingray, in 3ds Max's Physical, PBR and glTF
/// materials, and in FBX itself.
using Names = std::initializer_list<std::string_view>;

bool is_texture(const FbxObject& object) { return object.is("Texture") || object.is("LayeredTexture"); }

const FbxObject* video_of(const FbxObject& texture) {
  const auto videos = texture.parts("Video");
  return videos.empty() ? nullptr : videos.front();
}

/// Older exporters leave the relative name empty, or name the file only in the video.
std::string_view file_of(const FbxObject* object) {
  if (object == nullptr) return {};
  for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
    if (const std::string_view name = object->record->child(key).text(); !name.empty()) return name;
  }
  return object->is("Texture") ? file_of(video_of(*object)) : "";
}

/// The first with a file, through layers and through nodes such as 3ds Max's Normal Bump. Null if there is none.
const FbxObject* file_texture(const FbxObject& texture, int depth = 0) {
  constexpr int deepest = 4;
  if (texture.is("Texture") && !file_of(&texture).empty()) return &texture;
  for (const FbxObject::Input& input : texture.inputs) {
    if (!is_texture(*input.object) || depth == deepest) continue;
    if (const FbxObject* found = file_texture(*input.object, depth + 1)) return found;
  }
  return nullptr;
}

/// Assimp tells only the name, which several may share. Their pictures then tell them apart.
const FbxObject* original_of(const aiMaterial& material, const FbxObject& model) {
  std::set<std::string_view> files;
  for (const aiMaterialProperty* property : std::span(material.mProperties, material.mNumProperties)) {
    if (property->mKey == aiString(_AI_MATKEY_TEXTURE_BASE)) files.insert(property->mData + sizeof(std::uint32_t));
  }
  const FbxObject* best = nullptr;
  int best_score = std::numeric_limits<int>::min();
  const aiString name = material.GetName();
  for (const FbxObject* candidate : model.parts("Material")) {
    if (candidate->name() != name.C_Str()) continue;
    int score = 0;
    for (const FbxObject::Input& input : candidate->inputs) {
      const FbxObject* texture = file_texture(*input.object);
      if (texture != nullptr) score += files.contains(texture->record->child("RelativeFilename").text()) ? 100 : -1;
    }
    if (score > best_score) std::tie(best, best_score) = std::pair(candidate, score);
  }
  return best;
}

class FbxMaterialConverter final : public MaterialConverter {
 public:
  FbxMaterialConverter(const Source& source, const Source::Surface& surface, const FbxObject& model, bool is_blenders)
      : MaterialConverter(source, surface), model_(model), own_(original_of(from_, model)), is_blenders_(is_blenders) {}

 private:
  Map map_for(Role role) override {
    switch (role) {
      case Role::color: return color_map();
      case Role::emission:
        return map({"Maya|emissionColor", "Maya|TEX_emissive_map", "3dsMax|Parameters|emit_color_map",
                    "3dsMax|Parameters|emission_map", "3dsMax|main|emit_color_map", "3dsMax|main|emissionMap",
                    "EmissiveColor", "EmissiveFactor"});
      case Role::mask: return mask();
      case Role::normals:
        return map({"Maya|NormalTexture", "Maya|TEX_normal_map", "3dsMax|main|norm_map", "3dsMax|main|normalMap",
                    "NormalMap"});
      case Role::bumps: return map({"Maya|normalCamera", "3dsMax|Parameters|bump_map", "Bump"});
    }
    return {};
  }

  Map color_map() {
    const Map own =
        map({"Maya|baseColor", "Maya|TEX_color_map", "Maya|DiffuseTexture", "3dsMax|Parameters|base_color_map",
             "3dsMax|main|base_color_map", "3dsMax|main|baseColorMap", "DiffuseColor", "Diffuse", ""});
    return own.picture.empty() ? map_of(texture_on_node(model_, builder_)) : own;
  }

  /// 3ds Max's glTF material says how alpha counts: 1 not at all, 2 as a cut-out, and 3 as coverage.
  Map mask() {
    const auto mode = value({"3dsMax|main|alphaMode"});
    Map found = map({"Maya|opacity", "Maya|FalloffTexture", "3dsMax|Parameters|cutout_map", "3dsMax|main|opacity_map",
                     "3dsMax|main|AlphaMap", "TransparencyFactor", "TransparentColor"});
    if (!mode) return found;
    if (*mode != 1) builder_.add_mask(m_, found.picture, found.mapping);
    m_.alpha = *mode == 1 ? Alpha::opaque : *mode == 2 ? Alpha::cutout : Alpha::blend;
    m_.alpha_cutoff = value({"3dsMax|main|alphaCutoff"}).value_or(m_.alpha_cutoff);
    m_.opacity = 1;
    return {};
  }

  void refine() override {
    // A map takes the place of the value that it is plugged into, and the other of the pair still counts.
    if (!m_.texture.empty()) m_.color *= own_number("DiffuseFactor").value_or(1);
    const bool has_glow_map = !m_.emission_map.empty();
    if (has_glow_map && plugged("EmissiveColor") != nullptr) {
      m_.emission *= own_number("EmissiveFactor").value_or(1);
    } else if (has_glow_map && plugged("EmissiveFactor") != nullptr) {
      for (int i = 0; i < 3; ++i) m_.emission[i] *= own_->number("EmissiveColor", i).value_or(1);
    }
    if (is_blenders_) return read_blenders_pbr();
    read_pbr();
  }

  /// Its exporter writes the shininess as the square of ten times the smoothness, but the map as it is.
  void read_blenders_pbr() {
    m_.model = MaterialModel::pbr;
    set(&M::metallic_map, map({"ReflectionFactor"}));
    set(&M::roughness_map, map({"ShininessExponent"}));
    m_.metallic = m_.metallic_map.empty() ? number(AI_MATKEY_REFLECTIVITY).value_or(0) : 1;
    m_.roughness = m_.roughness_map.empty() ? 1 - std::sqrt(number(AI_MATKEY_SHININESS).value_or(25)) / 10 : 1;
    // It writes 0 for a map that has no node to give it a strength.
    if (const double strength = own_number("BumpFactor").value_or(0); strength > 0) m_.normal_scale = strength;
    imitate_with_phong(m_);
  }

  void read_pbr() {
    auto base = tint({"Maya|baseColor", "Maya|base_color", "3dsMax|Parameters|base_color", "3dsMax|main|basecolor",
                      "3dsMax|main|baseColor"});
    if (!base) base = color(AI_MATKEY_BASE_COLOR);
    const Map metal = map({"Maya|metalness", "Maya|TEX_metallic_map", "3dsMax|Parameters|metalness_map",
                           "3dsMax|main|metalness_map", "3dsMax|main|metalnessMap", "ReflectionFactor"});
    Map rough = map({"Maya|specularRoughness", "Maya|TEX_roughness_map", "3dsMax|Parameters|roughness_map",
                     "3dsMax|main|roughness_map", "3dsMax|main|glossiness_map", "3dsMax|main|roughnessMap"});
    if (!base && metal.picture.empty() && rough.picture.empty()) return;
    m_.model = MaterialModel::pbr;
    m_.color = (m_.texture.empty() ? base.value_or(m_.color) : Color(1)) *
               value({"Maya|base", "3dsMax|Parameters|base_weight"}).value_or(1);
    m_.metallic = value({"Maya|metalness", "3dsMax|Parameters|metalness", "3dsMax|main|metalness"})
                      .value_or(number(AI_MATKEY_METALLIC_FACTOR).value_or(0));
    m_.roughness = value({"Maya|specularRoughness", "3dsMax|Parameters|roughness", "3dsMax|main|roughness",
                          "3dsMax|main|glossiness"})
                       .value_or(number(AI_MATKEY_ROUGHNESS_FACTOR).value_or(M().roughness));
    bool is_gloss = value({"3dsMax|Parameters|roughness_inv", "3dsMax|main|useGlossiness"}) == 1;
    if (is_gloss) m_.roughness = 1 - m_.roughness;
    if (rough.picture.empty() && base) std::tie(rough, is_gloss) = std::pair(map({"ShininessExponent"}), true);
    if (is_gloss) rough.picture = builder_.roughness_from_gloss(rough.picture, &Pixel::g, 1);
    set(&M::metallic_map, metal);
    set(&M::roughness_map, rough);
    if (!metal.picture.empty()) m_.metallic = 1;
    if (!rough.picture.empty()) m_.roughness = 1;
    set(&M::occlusion_map, map({"Maya|TEX_ao_map", "3dsMax|main|ao_map", "3dsMax|main|ambientOcclusionMap"}));
    m_.occlusion_strength = value({"3dsMax|main|ambientOcclusion"}).value_or(1);
    m_.normal_scale = value({"3dsMax|main|normal"}).value_or(1);
    const auto glow = tint(
        {"Maya|emissionColor", "3dsMax|Parameters|emit_color", "3dsMax|main|emit_color", "3dsMax|main|emissionColor"});
    if (glow) m_.emission = m_.emission_map.empty() ? *glow : Color(1);
    m_.emission *= value({"Maya|emission", "3dsMax|Parameters|emission"})
                       .value_or(number(AI_MATKEY_EMISSIVE_INTENSITY).value_or(1));
    // Exporters repeat glass as the opacity of the Phong material that stands in for theirs.
    if (const auto glass = value({"Maya|transmission", "3dsMax|Parameters|transparency"})) {
      const Color opacity = tint({"Maya|opacity"}).value_or(Color(1));
      m_.transmission = *glass;
      m_.opacity = (opacity.r + opacity.g + opacity.b) / 3;
      m_.alpha = m_.opacity < 1 ? Alpha::blend : M().alpha;
    }
    m_.ior = value({"Maya|specularIOR", "3dsMax|Parameters|trans_ior"}).value_or(M().ior);
    m_.clearcoat = value({"Maya|coat", "3dsMax|Parameters|coating"}).value_or(0);
    m_.clearcoat_roughness = value({"Maya|coatRoughness", "3dsMax|Parameters|coat_roughness"}).value_or(0);
    read_gltf_extensions();
    imitate_with_phong(m_);
  }

  /// Those of 3ds Max's glTF material, each of which has a switch.
  void read_gltf_extensions() {
    const auto key = [](std::string_view name) { return fmt::format("3dsMax|extension|{}", name); };
    const auto is_on = [&](std::string_view name) { return value({key(name)}).value_or(0) != 0; };
    const auto read = [&](double& into, std::string_view name) { into = value({key(name)}).value_or(into); };
    const auto read_tint = [&](Color& into, std::string_view name) { into = tint({key(name)}).value_or(into); };
    m_.unlit = is_on("unlit");
    if (is_on("enableClearCoat")) {
      read(m_.clearcoat, "clearcoat");
      read(m_.clearcoat_roughness, "clearcoatRoughness");
      read(m_.clearcoat_normal_scale, "clearcoatNormal");
      set(&M::clearcoat_map, map({key("clearcoatMap")}));
      set(&M::clearcoat_roughness_map, map({key("clearcoatRoughnessMap")}));
      set(&M::clearcoat_normal_map, map({key("clearcoatNormalMap")}));
    }
    if (is_on("enableSheen")) {
      read_tint(m_.sheen_color, "sheenColor");
      read(m_.sheen_roughness, "sheenRoughness");
      set(&M::sheen_color_map, map({key("sheenColorMap")}));
    }
    if (is_on("enableSpecular")) {
      read(m_.specular_factor, "Specular");
      read_tint(m_.specular_color, "specularcolor");
      set(&M::specular_color_map, map({key("specularColorMap")}));
    }
    if (is_on("enableTransmission")) {
      read(m_.transmission, "transmission");
      set(&M::transmission_map, map({key("transmissionMap")}));
    }
    if (is_on("enableVolume")) {
      read(m_.thickness, "volumeThickness");
      read_tint(m_.attenuation_color, "volumeColor");
      if (const auto reach = value({key("volumeDistance")}); reach > 0) m_.attenuation_distance = reach;
    }
    if (is_on("enableIndexOfRefraction")) read(m_.ior, "indexOfRefraction");
  }

  /// Exporters plug one picture into several slots, so only a picture that is drawn nowhere is lost.
  void warn_of_unused_maps() override {
    if (own_ == nullptr) return;
    for (const auto& [object, slot] : own_->inputs) {
      const FbxObject* texture = is_texture(*object) ? file_texture(*object) : nullptr;
      if (is_texture(*object) && texture == nullptr) builder_.drop("its procedural textures");
      if (texture == nullptr || used_.contains(file_of(texture))) continue;
      builder_.drop(fmt::format("its maps for {}", in_quotes(slot.substr(slot.rfind('|') + 1))));
    }
  }

  /// The first that the material has, among the properties that Assimp passes on unread.
  template <class Value>
  [[nodiscard]] std::optional<Value> raw(Names names,
                                         std::optional<Value> (MaterialConverter::*read)(const char*, unsigned,
                                                                                         unsigned) const) const {
    for (const std::string_view name : names) {
      if (auto found = (this->*read)(fmt::format("$raw.{}", name).c_str(), 0, 0)) return found;
    }
    return std::nullopt;
  }
  [[nodiscard]] std::optional<double> value(Names names) const { return raw(names, &FbxMaterialConverter::number); }
  [[nodiscard]] std::optional<Color> tint(Names names) const { return raw(names, &FbxMaterialConverter::color); }

  [[nodiscard]] std::optional<double> own_number(std::string_view name) const {
    return own_ != nullptr ? own_->number(name) : std::nullopt;
  }

  [[nodiscard]] const FbxObject* plugged(std::string_view slot) const {
    if (own_ == nullptr) return nullptr;
    const auto found = std::ranges::find_if(
        own_->inputs, [&](const FbxObject::Input& input) { return input.slot == slot && is_texture(*input.object); });
    return found != own_->inputs.end() ? found->object : nullptr;
  }

  Map map(Names slots) {
    for (const std::string_view slot : slots) {
      if (Map found = map_of(plugged(slot)); !found.picture.empty()) return found;
    }
    return {};
  }

  Map map_of(const FbxObject* outer) {
    const FbxObject* texture = outer != nullptr ? file_texture(*outer) : nullptr;
    if (texture == nullptr) return {};
    if (outer->parts("Texture").size() > 1) builder_.drop("all but the first layer of its textures");
    used_.insert(file_of(texture));
    return {picture_of(*texture), mapping_of(*texture)};
  }

  /// Of several videos with one file, only one holds its bytes.
  std::string picture_of(const FbxObject& texture) {
    const aiScene& scene = surface_.scene;
    const FbxObject* video = video_of(texture);
    const std::string name(file_of(&texture));
    for (std::size_t i = 0; i < scene.mNumTextures; ++i) {
      const std::string_view held = scene.mTextures[i]->mFilename.C_Str();
      if (held == name || (video != nullptr && held == file_of(video))) return embedded_picture(i);
    }
    if (const int index = scene.GetEmbeddedTextureAndIndex(name.c_str()).second; index >= 0) {
      return embedded_picture(index);
    }
    return outside_picture(name);
  }

  /// Tiling starts at the corner. Older files have it beside the properties, and not among them.
  Mapping mapping_of(const FbxObject& texture) {
    const auto pair = [&](const char* property, const char* older, double usual) {
      const auto component = [&](std::size_t i) {
        return texture.number(property, i).value_or(texture.record->child(older).number(i).value_or(usual));
      };
      return Vec2(component(0), component(1));
    };
    const auto wrap = [&](const char* mode) { return texture.number(mode) == 1 ? Wrap::clamp : Wrap::repeat; };
    if (texture.number("UVSwap") == 1) builder_.drop("the swap of u and v in its textures");
    return {.uv_set = uv_set_named(texture.text("UVSet")),
            .offset = pair("Translation", "ModelUVTranslation", 0),
            .rotation = texture.number("Rotation", 2).value_or(0),
            .scale = pair("Scaling", "ModelUVScaling", 1),
            .wrap_u = wrap("WrapModeU"),
            .wrap_v = wrap("WrapModeV")};
  }

  int uv_set_named(std::string_view name) {
    int set = 0;
    for (const FbxObject* geometry : model_.parts("Geometry")) {
      for (const FbxRecord& layer : geometry->record->children) {
        if (layer.name != "LayerElementUV") continue;
        if (!name.empty() && layer.child("Name").text() == name) {
          if (set > 1) builder_.drop("all but two sets of its texture coordinates");
          return set == 1 ? 1 : 0;
        }
        ++set;
      }
    }
    return 0;
  }

  const FbxObject& model_;
  const FbxObject* own_;  ///< Null for the material that Assimp makes up.
  bool is_blenders_;
  std::set<std::string_view> used_;  ///< The files of the textures that are drawn.
};

}  // namespace

const FbxObject* texture_on_node(const FbxObject& model, ModelBuilder& builder) {
  const auto textures = model.parts("Texture");
  if (textures.size() > 1) builder.drop("the textures that hang on its faces, as in FBX 6, where a mesh has several");
  return textures.size() == 1 ? textures.front() : nullptr;
}

Material convert_fbx_material(const Source& source, const Source::Surface& surface, const FbxObject& model,
                              bool is_from_blender) {
  return FbxMaterialConverter(source, surface, model, is_from_blender).convert();
}

}  // namespace raydial::io::assimp
