#include "material_converter.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "image/pictures.hpp"

namespace raydial::io::assimp {

bool is_made_up(const aiMaterial& material) {
  return material.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME) &&
         material.GetTextureCount(aiTextureType_DIFFUSE) == 0;
}

Material MaterialConverter::convert() {
  const Conventions& conventions = source_.conventions;
  m_.color = color(AI_MATKEY_COLOR_DIFFUSE).value_or(Color(0.8));
  m_.emission = color(AI_MATKEY_COLOR_EMISSIVE).value_or(Color(0));
  read_highlight();
  const double opacity = number(AI_MATKEY_OPACITY).value_or(1);
  if (opacity < 1 && (opacity > 0 || conventions.may_be_invisible)) {
    m_.alpha = Alpha::blend;
    m_.opacity = opacity;
  }
  set(&Material::texture, map_for(Role::color));
  set(&Material::emission_map, map_for(Role::emission));
  const bool replaces = conventions.maps_replace_colors;
  if (!m_.texture.empty() && (replaces || m_.color == Color(0))) m_.color = Color(1);
  if (!m_.emission_map.empty() && (replaces || m_.emission == Color(0))) m_.emission = Color(1);
  refine();
  read_relief();
  const Map mask = map_for(Role::mask);
  builder_.add_mask(m_, mask.picture, mask.mapping);
  if (!mask.picture.empty() && (replaces || m_.opacity == 0)) m_.opacity = 1;
  warn_of_unused_maps();
  return m_;
}

std::optional<double> MaterialConverter::number(const char* key, unsigned type, unsigned index) const {
  float value = 0;
  return from_.Get(key, type, index, value) == aiReturn_SUCCESS ? std::optional<double>(value) : std::nullopt;
}

std::optional<Color> MaterialConverter::color(const char* key, unsigned type, unsigned index) const {
  aiColor4D value;
  if (from_.Get(key, type, index, value) != aiReturn_SUCCESS) return std::nullopt;
  return Color(value.r, value.g, value.b);
}

void MaterialConverter::read_highlight() {
  int shading = aiShadingMode_Gouraud;
  from_.Get(AI_MATKEY_SHADING_MODEL, shading);
  const bool is_known = source_.conventions.names_its_shading;
  const bool is_matte = is_known && (shading == aiShadingMode_Gouraud || shading == aiShadingMode_NoShading);
  // Some of the lesser readers put the exponent in the strength's place.
  const double strength = std::min(number(AI_MATKEY_SHININESS_STRENGTH).value_or(1), is_known ? limits::magnitude : 1);
  const double peak = strength * strongest_channel(color(AI_MATKEY_COLOR_SPECULAR).value_or(Color(0.25)));
  m_.specular = is_matte ? 0 : 0.6 * std::min(peak, 1.0);
  m_.shininess = std::max(number(AI_MATKEY_SHININESS).value_or(32), 8.0);
  m_.highlight = Highlight::blinn;
  m_.roughness = is_matte ? 1 : roughness_of_shininess(m_.shininess);
}

void MaterialConverter::read_relief() {
  set(&Material::normal_map, map_for(Role::normals));
  if (!m_.normal_map.empty()) return;
  const Map bump = map_for(Role::bumps);
  if (bump.picture.empty()) return;
  set(builder_.holds_normals(bump.picture) ? &Material::normal_map : &Material::bump_map, bump);
  m_.bump_height = usual_bump_height * surface_.radius * number(AI_MATKEY_BUMPSCALING).value_or(1);
}

void MaterialConverter::warn_of_unused_maps() {
  for (const auto& [type, noun] : {std::pair(aiTextureType_SPECULAR, "specular"),
                                   {aiTextureType_REFLECTION, "reflection"},
                                   {aiTextureType_DISPLACEMENT, "displacement"},
                                   {aiTextureType_LIGHTMAP, "light"},
                                   {aiTextureType_SHININESS, "shininess"}}) {
    if (from_.GetTextureCount(type) > 0) builder_.drop(fmt::format("its {} maps", noun));
  }
  if (from_.GetTextureCount(aiTextureType_DIFFUSE) > 1) builder_.drop("all but the first layer of its textures");
}

MaterialConverter::Map MaterialConverter::map_for(Role role) {
  switch (role) {
    case Role::color: return first_map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    case Role::emission: return first_map({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    case Role::mask: return first_map({aiTextureType_OPACITY});
    case Role::normals: return first_map({aiTextureType_NORMALS});
    case Role::bumps: return first_map({aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
  }
  return {};
}

MaterialConverter::Map MaterialConverter::first_map(std::initializer_list<aiTextureType> types) {
  const auto wrap = [](aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
  };
  for (const aiTextureType type : types) {
    aiString name;
    unsigned set = 0;
    std::array<aiTextureMapMode, 3> modes{};
    if (from_.GetTexture(type, 0, &name, nullptr, &set, nullptr, nullptr, modes.data()) != aiReturn_SUCCESS) continue;
    aiUVTransform tiling;
    from_.Get(AI_MATKEY_UVTRANSFORM(type, 0), tiling);
    const Mapping mapping{.uv_set = set == 1 ? 1 : 0,
                          .offset = {tiling.mTranslation.x, tiling.mTranslation.y},
                          .rotation = glm::degrees(tiling.mRotation),
                          .scale = {tiling.mScaling.x, tiling.mScaling.y},
                          .wrap_u = wrap(modes[0]),
                          .wrap_v = wrap(modes[1])};
    if (source_.pictures.contains(name.C_Str())) return {source_.pictures.at(name.C_Str()), mapping};
    const auto [texture, index] = surface_.scene.GetEmbeddedTextureAndIndex(name.C_Str());
    return {texture != nullptr ? embedded_picture(index) : outside_picture(name.C_Str()), mapping};
  }
  return {};
}

/// Blender begins a relative name with two slashes, and some exporters with one.
std::string MaterialConverter::outside_picture(std::string_view name) {
  if (name.starts_with("Procedural,")) {
    builder_.drop("its procedural textures");
    return {};
  }
  const std::string_view bare = name.substr(std::min(name.find_first_not_of("/\\"), name.size()));
  const bool is_relative = name.starts_with("//") || bare.starts_with("..");
  return builder_.find_map(std::string(is_relative ? bare : name));
}

std::string MaterialConverter::embedded_picture(std::size_t index) {
  const aiTexture& texture = *surface_.scene.mTextures[index];
  if (texture.mHeight == 0) {
    return builder_.embed(index, {reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
  }
  if (texture.mWidth == 0 || std::max(texture.mWidth, texture.mHeight) > limits::texture_side) {
    builder_.drop(fmt::format("embedded texture {}, whose size is beyond the limit", index));
    return {};
  }
  Image image({static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight)});
  std::transform(texture.pcData, texture.pcData + image.pixels.size(), image.pixels.begin(), [](aiTexel t) {
    return Pixel{t.b, t.g, t.r, t.a};
  });
  return builder_.embed(index, image::encode_image(image, image::PictureFormat::png));
}

}  // namespace raydial::io::assimp
