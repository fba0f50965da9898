// Reads one material's numbers and maps where some rays hit one primitive.
#pragma once

#include <utility>

#include "materials/surface-inl.h"
#include "shapes/mesh-inl.h"
#include "textures/box_projection-inl.h"
#include "textures/filter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class MaterialReader {
 public:
  /// `mesh` is null for any other shape.
  HWY_INLINE MaterialReader(const FlatMaterial& flat, const Interaction& at, const MeshSurface* mesh, Mask lanes_in_use)
      : material(*flat.source), interaction(at), active(lanes_in_use), flat_(flat), mesh_(mesh) {}

  const Material& material;
  const Interaction& interaction;  ///< Before any map bends its normal.
  Mask active;
  Mask blurred = mask_of(false);  ///< The lanes that are seen by way of a rough bounce.
  bool solid = false;
  bool straight = false;               ///< For a shadow ray, which no surface bends or turns back.
  bool wants_occlusion = true;         ///< False where rays find it.
  Float distance = 0.0F;               ///< That the ray has come.
  const Boundary* boundary = nullptr;  ///< Null if no lane is nested.
  std::array<TextureContext, box_set + 1> uv_sets;
  const BoxSides* box = nullptr;  ///< Null unless some lane shows more than one side.
  SurfaceNotes* notes = nullptr;

  [[nodiscard]] bool is_mesh() const { return mesh_ != nullptr; }
  [[nodiscard]] float density() const { return flat_.density; }
  [[nodiscard]] bool blends_sides(const FlatMap& map) const { return box != nullptr && map.uv_set == box_set; }

  /// Calls `visit(weight)` for each side of the box that shows. Meanwhile the maps are read from that side alone.
  template <class Visit>
  HWY_INLINE void for_each_side(const Visit& visit) {
    const BoxSides* sides = std::exchange(box, nullptr);
    SurfaceNotes* all_notes = notes;
    Mask all_active = active;
    last_map_ = nullptr;
    for (int axis = 0; axis < 3; ++axis) {
      active = all_active & (sides->weights[axis] > 0.0F);
      notes = all_notes != nullptr && lane_of(active, all_notes->lane) ? all_notes : nullptr;
      uv_sets[box_set] = sides->contexts[axis];
      if (any(active)) visit(sides->weights[axis]);
      last_map_ = nullptr;
    }
    uv_sets[box_set] = sides->main();
    box = sides;
    notes = all_notes;
    active = all_active;
  }

  template <std::string Material::*file>
  [[nodiscard]] bool has() const {
    return flat_.maps != nullptr && flat_.maps->has(file);
  }

  /// White and opaque if there is no such map.
  template <std::string Material::*file>
  [[nodiscard]] HWY_INLINE Texel map() {
    return has<file>() ? read((*flat_.maps)[file]) : Texel{grey(1.0F), 1.0F};
  }

  [[nodiscard]] HWY_INLINE Float operator[](double Material::*member) const {
    return static_cast<float>(material.*member);
  }
  [[nodiscard]] HWY_INLINE Vector operator[](Color Material::*member) const { return to_float3(material.*member); }

  [[nodiscard]] HWY_INLINE TextureContext context_of(const FlatMap& map) const {
    return mapped(map, uv_sets[map.uv_set]);
  }

  /// The direction that a map's red and green stand for. It turns with the map, as the picture does.
  template <std::string Material::*file>
  [[nodiscard]] HWY_INLINE Vector along_surface(Float red, Float green) const {
    std::array<Vector, 2> axes = tangents((*flat_.maps)[file]);
    return mul_add(axes[0], red, axes[1] * green);
  }

  template <std::string Material::*file>
  [[nodiscard]] HWY_INLINE Vector normal_from(double Material::*scale) {
    return has<file>() ? mapped_normal((*flat_.maps)[file], (*this)[scale]) : interaction.normal;
  }

  /// Tells `explain` a value, and returns it.
  HWY_INLINE Float noted(std::string_view name, Float value) const { return noted(name, grey(value)).x; }
  HWY_INLINE Vector noted(std::string_view name, const Vector& value) const {
    if (HWY_UNLIKELY(notes != nullptr)) note(name, value);
    return value;
  }

 private:
  HWY_NOINLINE void note(std::string_view name, Vector value) const {
    notes->values.push_back({name, lane_of(value, notes->lane)});
  }

  HWY_NOINLINE Vector mapped_normal(const MaterialMap& map, Float scale) {
    if (HWY_UNLIKELY(blends_sides(map))) {
      Vector sum = grey(0.0F);
      for_each_side([&](Float weight) HWY_ATTR { sum = mul_add(mapped_normal(map, scale), weight, sum); });
      return normalize(sum);
    }
    Vector tilt = mul_add(read(map).color, 2.0F, grey(-1.0F));
    std::array<Vector, 2> axes = tangents(map);
    Vector across = flipped_unless(interaction.entering, mul_add(axes[0], tilt.x, axes[1] * tilt.y)) * scale;
    return normalize(mul_add(interaction.normal, max(tilt.z, 1e-3F), across));
  }

  HWY_NOINLINE Texel read_sides(const MaterialMap& map) {
    Texel sum{grey(0.0F), 0.0F};
    for_each_side([&](Float weight) HWY_ATTR {
      Texel own = read(map);
      sum = {mul_add(own.color, weight, sum.color), mul_add(own.alpha, weight, sum.alpha)};
    });
    return sum;
  }

  /// Along the map's u and v. A mesh's own tangents come before the gradients of its coordinates.
  [[nodiscard]] HWY_NOINLINE std::array<Vector, 2> tangents(const FlatMap& map) const {
    TextureContext surface = uv_sets[map.uv_set];
    if (mesh_ != nullptr && mesh_->has_tangents() && map.uv_set != box_set) {
      std::array<Vector, 2> own = mesh_->tangents(flipped_unless(interaction.entering, interaction.normal));
      if (map.to_u[0] > 0 && map.to_v[1] > 0 && map.to_u[1] == 0) return own;  // Neither turned nor mirrored.
      surface.coords.u_gradient = own[0] * sqrt(squared_length(surface.coords.u_gradient));
      surface.coords.v_gradient = own[1] * sqrt(squared_length(surface.coords.v_gradient));
    }
    TexCoords coords = mapped(map, surface).coords;
    return {normalize_any(coords.u_gradient), normalize_any(coords.v_gradient)};
  }

  HWY_NOINLINE Texel read(const MaterialMap& map) {
    if (HWY_UNLIKELY(blends_sides(map))) return read_sides(map);
    // Several maps are often channels of one picture.
    if (last_map_ == nullptr || *last_map_ != map) {
      last_map_ = &map;
      last_texel_ = flat_.model == MaterialModel::pbr
                        ? filter_quick(map, map.slot->encoding, context_of(map), active, blurred)
                        : filter_anisotropic(map, map.slot->encoding, context_of(map), active);
    }
    if (notes != nullptr) note_texel(map.slot->key);
    return last_texel_;
  }

  HWY_NOINLINE void note_texel(std::string_view key) const {
    TexCoords coords = context_of(*last_map_).coords;
    const int lane = notes->lane;
    notes->texels.push_back({key, lane_of(coords.u, lane), lane_of(coords.v, lane), lane_of(last_texel_.color, lane),
                             lane_of(last_texel_.alpha, lane)});
  }

  const FlatMaterial& flat_;
  const MeshSurface* mesh_;
  const FlatMap* last_map_ = nullptr;
  Texel last_texel_;
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
