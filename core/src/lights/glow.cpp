#include "lights/glow.hpp"

#include "shapes/shapes-inl.h"
#include "textures/footprint-inl.h"
#include "textures/mip_level-inl.h"

namespace raydial::inline lights {
namespace {

namespace scalar = HWY_NAMESPACE;

/// Blends `of(index of a corner)` for a point of a mesh.
Vec3 blended(const Mesh& mesh, const EmissivePoint& point, const auto& of) {
  const glm::uvec3& face = mesh.faces[point.face];
  return scalar::triangle_point({of(face.x), of(face.y), of(face.z)}, point.on_face);
}

scalar::TexCoords coords_at(const Primitive& primitive, const EmissivePoint& point, int uv_set) {
  if (primitive.mesh == nullptr) {
    scalar::TexCoords coords;
    scalar::with_shape(primitive.tag,
                       [&](auto shape) { coords = shape.tex_coords(primitive, point.point, point.normal); });
    return coords;
  }
  const Mesh& mesh = *primitive.mesh->source;
  const glm::uvec3& face = mesh.faces[point.face];
  const std::vector<glm::vec2>& uvs = uv_set > 0 && !mesh.second_uvs.empty() ? mesh.second_uvs : mesh.uvs;
  const auto uv = [&](unsigned corner) {
    return uvs.empty() ? Vec3(corner == face.y, corner == face.z, 0) : Vec3(uvs[corner], 0);
  };
  const auto pair = [](const Vec3& v) { return scalar::Pair{static_cast<float>(v.x), static_cast<float>(v.y)}; };
  const auto edge = [&](unsigned corner) {
    const scalar::Vector own = to_float3(Vec3(mesh.points[corner] - mesh.points[face.x]));
    return scalar::times_columns(primitive.mesh->columns, own);
  };
  return scalar::triangle_coords(pair(blended(mesh, point, uv)), edge(face.y), edge(face.z),
                                 pair(uv(face.y) - uv(face.x)), pair(uv(face.z) - uv(face.x)));
}

}  // namespace

Float3 glow_at(const Primitive& primitive, const FlatMaterial& material, const EmissivePoint& point, float area) {
  const auto read = [&](std::string Material::*file) -> scalar::Texel {
    if (material.maps == nullptr || !material.maps->has(file)) return {splat3(1), 1.0F};
    const MaterialMap& map = (*material.maps)[file];
    const scalar::TexCoords at =
        scalar::mapped(map, {coords_at(primitive, point, map.uv_set), {{0.0F, 0.0F}, {0.0F, 0.0F}}}).coords;
    const float texels = area * length(lane_of(cross(at.u_gradient, at.v_gradient), 0)) *
                         static_cast<float>(map.texture->size.width) * static_cast<float>(map.texture->size.height);
    const scalar::MipLevel level(map, texels > 1 ? std::ceil(std::log2(texels) / 2) : 0.0F, scalar::mask_of(true));
    // As in the kernels, Phong's maps are blended before they are decoded.
    const bool is_color = map.slot->encoding == Encoding::srgb;
    const bool decodes_first = is_color && (material.model == MaterialModel::pbr || area > 0);
    const scalar::Texel texel =
        level.bilinear(at.u, at.v, scalar::mask_of(false), decodes_first ? Encoding::srgb : Encoding::data);
    return {decodes_first || !is_color ? texel.color : scalar::srgb_decode(texel.color), texel.alpha};
  };
  const Float3 color = lane_of(read(&Material::emission_map).color, 0);
  if (material.alpha == Alpha::opaque) return color;
  const scalar::Texel mask = read(&Material::opacity_map);
  double alpha = lane_of(read(&Material::texture).alpha * mask.color.x * mask.alpha, 0) * material.source->opacity;
  if (const Mesh* mesh = primitive.mesh != nullptr ? primitive.mesh->source : nullptr; mesh && !mesh->alphas.empty()) {
    alpha *= blended(*mesh, point, [&](unsigned corner) { return Vec3(mesh->alphas[corner]); }).x;
  }
  if (material.alpha == Alpha::cutout && area == 0) alpha = alpha >= material.source->alpha_cutoff ? 1 : 0;
  return color * static_cast<float>(alpha);
}

}  // namespace raydial::inline lights
