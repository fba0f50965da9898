#include "io/assimp/assimp_materials.hpp"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <utility>

#include "base/limits.hpp"
#include "image/pictures.hpp"

namespace raydial::assimp {
namespace {

using M = Material;

/// The names in FBX of one value: in Maya's Standard Surface and Stingray, and 3ds Max's Physical and PBR materials.
using Names = std::initializer_list<std::string_view>;

struct Map {
  std::string picture;
  Mapping mapping;
};

class MaterialConverter {
 public:
  MaterialConverter(const aiMaterial& from, const aiScene& scene, const Findings& findings, ModelBuilder& builder)
      : from_(from), scene_(scene), findings_(findings), builder_(builder) {}

  Material convert(double radius) {
    const Dialect dialect = findings_.dialect;
    m_.color = color(AI_MATKEY_COLOR_DIFFUSE).value_or(Color(0.8));
    m_.emission = color(AI_MATKEY_COLOR_EMISSIVE).value_or(Color(0));
    read_highlight();
    if (const double opacity = number(AI_MATKEY_OPACITY).value_or(1); opacity > 0 && opacity < 1) {
      m_.transmission = 1 - opacity;
      m_.ior = 1;
    }
    if (findings_.has_blenders_pbr) {
      read_blenders_pbr();
    } else if (dialect == Dialect::fbx) {
      read_pbr();
    }
    set(&M::texture, map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}));
    set(&M::emission_map,
        map({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}, {"3dsMax|Parameters|emit_color_map"}));
    // In these a picture takes the place of the colour that it is plugged into.
    const bool replaces = dialect == Dialect::fbx || dialect == Dialect::collada || dialect == Dialect::studio_3ds;
    if (!m_.texture.empty() && (replaces || m_.color == Color(0))) m_.color = Color(1);
    if (!m_.emission_map.empty() && (replaces || m_.emission == Color(0))) m_.emission = Color(1);
    read_relief(radius);
    const Map mask = map({aiTextureType_OPACITY}, {"Maya|opacity", "3dsMax|Parameters|cutout_map"});
    builder_.add_mask(m_, mask.picture, mask.mapping);
    if (!mask.picture.empty()) {
      m_.transmission = 0;
      m_.opacity = 1;
    }
    note_what_is_dropped();
    return m_;
  }

 private:
  std::optional<double> number(const char* key, unsigned type, unsigned index) const {
    float value = 0;
    return from_.Get(key, type, index, value) == aiReturn_SUCCESS ? std::optional<double>(value) : std::nullopt;
  }

  std::optional<Color> color(const char* key, unsigned type, unsigned index) const {
    aiColor4D value;
    if (from_.Get(key, type, index, value) != aiReturn_SUCCESS) return std::nullopt;
    return Color(value.r, value.g, value.b);
  }

  /// The first that the material has, among the properties that Assimp passes on unread.
  template <class Value>
  std::optional<Value> raw(std::optional<Value> (MaterialConverter::*read)(const char*, unsigned, unsigned) const,
                           Names names) const {
    for (const std::string_view name : names) {
      if (auto value = (this->*read)(fmt::format("$raw.{}", name).c_str(), 0, 0)) return value;
    }
    return std::nullopt;
  }
  [[nodiscard]] std::optional<double> raw_number(Names names) const { return raw(&MaterialConverter::number, names); }
  [[nodiscard]] std::optional<Color> raw_color(Names names) const { return raw(&MaterialConverter::color, names); }

  void read_highlight() {
    const Dialect dialect = findings_.dialect;
    int shading = dialect == Dialect::fbx ? aiShadingMode_Gouraud : aiShadingMode_Phong;
    if (dialect != Dialect::other) from_.Get(AI_MATKEY_SHADING_MODEL, shading);
    const bool is_matte = shading == aiShadingMode_Gouraud || shading == aiShadingMode_NoShading;
    m_.specular = is_matte ? 0 : 0.6 * strongest_channel(color(AI_MATKEY_COLOR_SPECULAR).value_or(Color(0.25)));
    m_.shininess = std::max(number(AI_MATKEY_SHININESS).value_or(32), 8.0);
    m_.highlight = Highlight::blinn;
    m_.roughness = is_matte ? 1 : roughness_of_shininess(m_.shininess);
  }

  /// Its exporter writes the shininess as the square of ten times the smoothness, but the map as it is.
  void read_blenders_pbr() {
    m_.model = MaterialModel::pbr;
    set(&M::metallic_map, map({aiTextureType_METALNESS}));
    set(&M::roughness_map, map({aiTextureType_SHININESS}));
    m_.metallic = m_.metallic_map.empty() ? number(AI_MATKEY_REFLECTIVITY).value_or(0) : 1;
    m_.roughness = m_.roughness_map.empty() ? 1 - std::sqrt(number(AI_MATKEY_SHININESS).value_or(25)) / 10 : 1;
    m_.ior = M().ior;
    if (m_.transmission > 0) m_.alpha = Alpha::blend;
    m_.opacity = 1 - std::exchange(m_.transmission, 0);
    imitate_with_phong(m_);
  }

  void read_pbr() {
    const auto stingray = color(AI_MATKEY_BASE_COLOR);
    const auto base =
        raw_color({"Maya|baseColor", "Maya|base_color", "3dsMax|Parameters|base_color", "3dsMax|main|basecolor"});
    const Map metal = map({aiTextureType_METALNESS});
    // Assimp takes the diffuse roughness of Maya's Standard Surface for the roughness.
    Map rough = map({}, {"Maya|specularRoughness"});
    if (rough.picture.empty()) rough = map({aiTextureType_DIFFUSE_ROUGHNESS});
    if (!base && !stingray && metal.picture.empty() && rough.picture.empty()) return;
    m_.model = MaterialModel::pbr;
    m_.color = base.value_or(stingray.value_or(m_.color)) *
               raw_number({"Maya|base", "3dsMax|Parameters|base_weight"}).value_or(1);
    m_.metallic = raw_number({"Maya|metalness", "3dsMax|Parameters|metalness", "3dsMax|main|metalness"})
                      .value_or(number(AI_MATKEY_METALLIC_FACTOR).value_or(0));
    m_.roughness = raw_number({"Maya|specularRoughness", "3dsMax|Parameters|roughness", "3dsMax|main|roughness"})
                       .value_or(number(AI_MATKEY_ROUGHNESS_FACTOR).value_or(M().roughness));
    if (raw_number({"3dsMax|Parameters|roughness_inv"}).value_or(0) != 0) {
      m_.roughness = 1 - m_.roughness;
      rough.picture = builder_.roughness_from_gloss(rough.picture, &Pixel::g, 1);
    }
    if (rough.picture.empty() && base) {
      rough = map({aiTextureType_SHININESS});
      rough.picture = builder_.roughness_from_gloss(rough.picture, &Pixel::g, 1);
    }
    set(&M::metallic_map, metal);
    set(&M::roughness_map, rough);
    set(&M::occlusion_map, map({aiTextureType_AMBIENT_OCCLUSION}));
    if (!metal.picture.empty()) m_.metallic = 1;
    if (!rough.picture.empty()) m_.roughness = 1;
    if (const auto glow = raw_color({"Maya|emissionColor", "3dsMax|Parameters|emit_color", "3dsMax|main|emit_color"})) {
      m_.emission = *glow * raw_number({"Maya|emission", "3dsMax|Parameters|emission"}).value_or(1);
    }
    m_.transmission = raw_number({"Maya|transmission", "3dsMax|Parameters|transparency"}).value_or(m_.transmission);
    m_.ior = raw_number({"Maya|specularIOR", "3dsMax|Parameters|trans_ior"}).value_or(M().ior);
    m_.clearcoat = raw_number({"Maya|coat", "3dsMax|Parameters|coating"}).value_or(0);
    m_.clearcoat_roughness = raw_number({"Maya|coatRoughness", "3dsMax|Parameters|coat_roughness"}).value_or(0);
    imitate_with_phong(m_);
  }

  void read_relief(double radius) {
    set(&M::normal_map, map({aiTextureType_NORMALS}));
    if (!m_.normal_map.empty()) return;
    const Map bump = map({aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
    if (bump.picture.empty()) return;
    set(builder_.holds_normals(bump.picture) ? &M::normal_map : &M::bump_map, bump);
    m_.bump_height = usual_bump_height * radius;
  }

  void note_what_is_dropped() {
    for (const auto& [type, noun] : {std::pair(aiTextureType_SPECULAR, "specular"),
                                     {aiTextureType_REFLECTION, "reflection"},
                                     {aiTextureType_DISPLACEMENT, "displacement"},
                                     {aiTextureType_LIGHTMAP, "light"}}) {
      if (from_.GetTextureCount(type) > 0) builder_.drop(fmt::format("its {} maps", noun));
    }
    if (m_.roughness_map.empty() && from_.GetTextureCount(aiTextureType_SHININESS) > 0) {
      builder_.drop("its shininess maps");
    }
    if (from_.GetTextureCount(aiTextureType_DIFFUSE) > 1) builder_.drop("all but the first layer of its textures");
  }

  void set(std::string Material::*slot, const Map& found) { lay_map(m_, slot, found.picture, found.mapping); }

  Map map(std::initializer_list<aiTextureType> types, Names raw_names = {}) {
    const auto wrap = [](aiTextureMapMode mode) {
      return mode == aiTextureMapMode_Wrap     ? Wrap::repeat
             : mode == aiTextureMapMode_Mirror ? Wrap::mirror
                                               : Wrap::clamp;
    };
    aiString name;
    for (const aiTextureType type : types) {
      unsigned set = 0;
      std::array<aiTextureMapMode, 3> modes{};
      if (from_.GetTexture(type, 0, &name, nullptr, &set, nullptr, nullptr, modes.data()) != aiReturn_SUCCESS) continue;
      return {picture(name), {.uv_set = set == 1 ? 1 : 0, .wrap_u = wrap(modes[0]), .wrap_v = wrap(modes[1])}};
    }
    for (const std::string_view key : raw_names) {
      if (from_.Get(fmt::format("$raw.{}|file", key).c_str(), aiTextureType_UNKNOWN, 0, name) == aiReturn_SUCCESS) {
        return {picture(name), {}};
      }
    }
    return {};
  }

  /// Blender begins a relative name with two slashes, and some exporters with one.
  std::string outside_picture(std::string_view name) {
    if (name.starts_with("Procedural,")) {
      builder_.drop("its procedural textures");
      return {};
    }
    const std::string_view bare = name.substr(std::min(name.find_first_not_of("/\\"), name.size()));
    const bool is_relative = name.starts_with("//") || bare.starts_with("..");
    return builder_.find_map(std::string(is_relative ? bare : name));
  }

  std::string picture(const aiString& name) {
    if (const auto found = findings_.pictures.find(name.C_Str()); found != findings_.pictures.end()) {
      return found->second;
    }
    const auto [texture, index] = scene_.GetEmbeddedTextureAndIndex(name.C_Str());
    if (texture == nullptr) return outside_picture(name.C_Str());
    if (texture->mHeight == 0) {
      return builder_.embed(index, {reinterpret_cast<const char*>(texture->pcData), texture->mWidth});
    }
    if (texture->mWidth == 0 || std::max(texture->mWidth, texture->mHeight) > limits::texture_side) {
      builder_.drop(fmt::format("embedded texture {}, whose size is beyond the limit", index));
      return {};
    }
    Image image({static_cast<int>(texture->mWidth), static_cast<int>(texture->mHeight)});
    std::transform(texture->pcData, texture->pcData + image.pixels.size(), image.pixels.begin(), [](aiTexel t) {
      return Pixel{t.b, t.g, t.r, t.a};
    });
    return builder_.embed(index, encode_image(image, PictureFormat::png));
  }

  const aiMaterial& from_;
  const aiScene& scene_;
  const Findings& findings_;
  ModelBuilder& builder_;
  Material m_;
};

}  // namespace

Material convert_material(const aiMaterial& from, const aiScene& scene, const Findings& findings, double radius,
                          ModelBuilder& builder) {
  return MaterialConverter(from, scene, findings, builder).convert(radius);
}

}  // namespace raydial::assimp
