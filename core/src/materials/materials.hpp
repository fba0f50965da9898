// A scene's materials as the kernels read them.
#pragma once

#include <deque>
#include <map>

#include "accel/geometry.hpp"
#include "materials/glass_layout.hpp"
#include "textures/flat_map.hpp"
#include "textures/flat_pattern.hpp"

namespace raydial::inline materials {

struct MaterialMap : FlatMap {
  const MapSlot* slot = nullptr;  ///< Null if the material has no such map.
};

class FlatMaps {
 public:
  /// The material must outlive it.
  FlatMaps(const Scene& scene, const Material& material);

  [[nodiscard]] const MaterialMap& operator[](std::string Material::*file) const { return maps_[index_of(file)]; }
  [[nodiscard]] bool has(std::string Material::*file) const { return (*this)[file].texture != nullptr; }
  [[nodiscard]] const FlatMap& bump() const { return (*this)[&Material::bump_map]; }
  [[nodiscard]] bool bends_normals() const {
    return has(&Material::normal_map) || has(&Material::bump_map) || source_->edge_radius > 0;
  }

  FlatMap checker;  ///< Only for its coordinates.
  bool has_pictures = false;
  bool uses_uvs = false;  ///< For a picture or the checker.
  bool uses_second_uvs = false;
  bool uses_box = false;
  bool bump_shadows = false;

 private:
  /// Where the member lies in a material, counted in strings. That is a constant to the compiler, and needs no list.
  [[nodiscard]] std::size_t index_of(std::string Material::*file) const {
    const auto offset = reinterpret_cast<const char*>(&(source_->*file)) - reinterpret_cast<const char*>(source_);
    return static_cast<std::size_t>(offset) / sizeof(std::string);
  }

  const Material* source_;
  std::array<MaterialMap, sizeof(Material) / sizeof(std::string)> maps_;
};

struct FlatMaterial {
  const Material* source = nullptr;
  MaterialModel model = MaterialModel::phong;
  Alpha alpha = Alpha::opaque;     ///< Opaque too if nothing in it could make a hole.
  const FlatMaps* maps = nullptr;  ///< Null if it is the same all over.
  float density = 0;               ///< One over the distance after which a solid of it leaves its attenuation colour.
};

/// Floats only, so that the kernels can gather any of them by index. They are 0 for the other models, but for a
/// fuzzed mirror's `mirror`.
struct PhongCoefficients {
  float ambient = 0;  ///< Like `diffuse`, less the shares of mirror and glass.
  float diffuse = 0;
  float specular = 0;
  float shininess = 0;
  float blinn = 0;  ///< 1 or 0.
  float mirror = 0;
  float glass = 0;
  float ior = 1;
};

/// How one primitive looks.
struct Appearance {
  Float3 color;
  Float3 emission;
  std::int32_t material = 0;
  float emitter_pdf = 0;  ///< Roughly that of light sampling, for each unit of area. It is only for MIS weights.
};

/// What a primitive does to shadow rays. Each is a bit of a `Subset`.
namespace opacity {
constexpr std::uint8_t opaque = 1;
constexpr std::uint8_t glass = 2;
constexpr std::uint8_t holes = 4;  ///< It may be glass as well.
constexpr std::uint8_t pane = 8;   ///< Glass that bends no ray.
}  // namespace opacity

/// The terms that the view shows: 1 or 0.
struct ShownTerms {
  float ambient = 1;
  float diffuse = 1;
  float specular = 1;
  float others = 1;  ///< Emission, and what mirrors and glass bring.
};

struct Materials {
  Materials(const Scene& scene, const Geometry& geometry);
  Materials(const Materials&) = delete;
  Materials& operator=(const Materials&) = delete;

  [[nodiscard]] const FlatMaterial& of(std::int32_t primitive) const { return all[appearances[primitive].material]; }
  /// Null if there are none.
  [[nodiscard]] const DecalLayers* any_decals() const { return decals.layers.empty() ? nullptr : &decals; }

  std::vector<Appearance> appearances;  ///< By primitive, like the next two.
  std::vector<std::uint8_t> opacities;
  std::vector<std::uint8_t> single_sided;
  std::vector<FlatMaterial> all;
  std::vector<PhongCoefficients> phong;  ///< One for each of `all`.
  std::deque<FlatMaps> maps;
  ShownTerms shown;
  std::int32_t cove = 0;  ///< The matte material of the world's backdrop, if it has one.

  // What the scene uses at all, so that it pays for nothing else.
  std::uint8_t all_opacities = 0;
  bool has_highlights = false;
  bool has_emission = false;
  bool has_phong_mirrors = false;  ///< Or any other delta lobe that is no PBR material's.
  bool has_phong_glass = false;
  bool has_pbr = false;
  bool has_fuzzed_mirrors = false;
  bool has_schlick_glass = false;
  bool has_single_sided_shapes = false;  ///< Traversal sees to meshes.
  bool has_bump_shadows = false;
  [[nodiscard]] bool has_book_models() const { return has_fuzzed_mirrors || has_schlick_glass; }

  // By primitive, up to the last that needs one.
  std::vector<FlatPattern> patterns;
  std::vector<OwnSpace> spaces;
  std::vector<const glm::vec3*> facet_normals;

  /// The operands of each combined solid, if any edge is rounded.
  std::map<const SolidNode*, std::vector<std::int32_t>> rounded_solids;
  GlassLayout glass;
  DecalLayers decals;
};

/// Of a PBR material. The textbook's glass lets through only the rays that it bends itself.
inline bool passes_shadow_rays(const Material& material) {
  return material.transmission > 0 && material.formulas == Formulas::gltf;
}

/// Whether light leaves it in beams that may make caustics.
bool is_shiny(const FlatMaterial& material);

}  // namespace raydial::inline materials
