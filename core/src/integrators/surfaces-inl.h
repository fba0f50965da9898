// Turns hits into surfaces: normals, colours, BSDFs, and a safe point for the next ray to start from.
#pragma once

#include "accel/section-inl.h"
#include "integrators/cove-inl.h"
#include "integrators/material_shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class SurfaceFinder {
 public:
  SurfaceFinder(const FlatScene& scene, Wave& wave, SurfaceQuery wanted = SurfaceQuery::everything)
      : materials_(*scene.materials),
        geometry_(*scene.geometry),
        wave_(wave),
        shader_(scene, wave, wanted),
        detailed_(materials_.has_emission || materials_.has_phong_mirrors || materials_.has_pbr ||
                  materials_.all_opacities != opacity::opaque || materials_.has_bump_shadows ||
                  materials_.has_single_sided_shapes || materials_.has_book_models()) {
    if (scene.cove && wanted == SurfaceQuery::everything && wave.meets_cove) cove_.emplace(scene);
  }

  HWY_NOINLINE void find() {
    if (cove_) cove_->hide_what_is_behind(wave_);
    const std::int32_t only_one = sole_primitive();
    if (only_one != no_primitive && !detailed_ && !geometry_.section && find_plain(only_one)) return;
    for (int packet = 0; packet < wave_.rays.count; ++packet) find_packet(packet);
    finish(only_one);
    if (cove_) cove_->add_surfaces(wave_);
  }

  /// For the packets whose hits have changed since.
  HWY_NOINLINE void find_again(PacketSet packets) {
    packets.for_each([&](int packet) HWY_ATTR { find_packet(packet); });
    wave_.bounds.add(extent_.box());
    wave_.left_behind = no_primitive;
    if (cove_) cove_->add_surfaces(wave_);
  }

  /// Finds one packet's surfaces again, and writes down what went into one lane's.
  HWY_NOINLINE void take_notes(int packet, SurfaceNotes& notes) {
    shader_.notes = &notes;
    find_packet(packet);
    if (cove_) cove_->add_surfaces(wave_);
  }

 private:
  /// The primitive that every ray hit, if there is one.
  [[nodiscard]] HWY_INLINE std::int32_t sole_primitive() const {
    const std::int32_t first = lane_of(wave_.rays.packets[0].primitive, 0);
    Int differences = 0;
    for (int packet = 0; packet < wave_.rays.count; ++packet) {
      differences = differences | (wave_.rays.packets[packet].primitive ^ first);
    }
    return all(equal(differences, 0)) ? first : no_primitive;
  }

  HWY_INLINE void finish(std::int32_t only_one) {
    wave_.bounds = extent_.box();
    wave_.left_behind = no_primitive;
    if (only_one == no_primitive) return;
    const ShapeTraits& traits = geometry_.primitives[only_one].traits;
    const FlatMaps* maps = materials_.of(only_one).maps;
    if (traits.convex && (traits.flat || all(all_entering_)) && (maps == nullptr || !maps->bends_normals())) {
      wave_.left_behind = only_one;
    }
  }

  /// Off the surface, and back along the ray too, so that a point in a corner stays in front of the other wall.
  static HWY_INLINE Vector clear_of(const Primitive& primitive, const Ray& ray, const Interaction& interaction) {
    return mul_add(interaction.geometric - ray.direction, clearance_of(primitive, ray, interaction.point),
                   interaction.point);
  }

  /// Most tiles show one plain primitive, and take a loop that is compiled for its shape alone. Returns whether it did.
  HWY_INLINE bool find_plain(std::int32_t index) {
    if (geometry_.primitives[index].mesh != nullptr || materials_.of(index).maps != nullptr) return false;
    bool found = false;
    with_shape(geometry_.primitives[index].tag, [&]<class Kind>(Kind /*shape*/) HWY_ATTR {
      if constexpr (Kind::fills_tiles) find_plain<Kind>(index);
      found = Kind::fills_tiles;
    });
    return found;
  }

  template <class Kind>
  HWY_NOINLINE void find_plain(std::int32_t index) {
    Primitive primitive = geometry_.primitives[index];
    const Appearance appearance = materials_.appearances[index];
    const PhongCoefficients* coefficients = &materials_.phong[appearance.material];
    Wave& wave = wave_;
    Extent extent;
    Mask all_entering = mask_of(true);
    const int count = wave.rays.count;
    // In a short loop of its own, the CPU works on the slow normals of several packets at once.
    for (int packet = 0; packet < count && !Kind::traits.flat; ++packet) {
      wave.surfaces[packet].normal = Kind::normal(primitive, hit_point(wave.rays.packets[packet]));
    }
    for (int packet = 0; packet < count; ++packet) {
      const Ray& ray = wave.rays.packets[packet];
      Vector point = hit_point(ray);
      Interaction interaction =
          facing(ray, point, Kind::traits.flat ? Kind::normal(primitive, point) : wave.surfaces[packet].normal);
      Vector origin = clear_of(primitive, ray, interaction);
      wave.surfaces[packet] = {origin, interaction.normal, appearance.color, mask_of(true), appearance.material};
      wave.shared_coefficients[packet] = coefficients;
      all_entering = all_entering & interaction.entering;
      extent.add(origin);
    }
    extent_ = extent;
    all_entering_ = all_entering;
    finish(index);
  }

  HWY_NOINLINE void find_packet(int packet) {
    const Ray& ray = wave_.rays.packets[packet];
    Surface& surface = wave_.surfaces[packet];
    Mask hit = not_negative(ray.primitive);
    surface = {ray.origin, grey(0.0F), grey(0.0F), hit, 0};
    wave_.shared_coefficients[packet] = materials_.phong.data();
    if (detailed_) wave_.details[packet] = {grey(0.0F), 0.0F, 1.0F, hit, hit, mask_of(false)};
    if (HWY_UNLIKELY(materials_.has_book_models())) wave_.books[packet].clear();
    if (materials_.has_bump_shadows) wave_.height_fields[packet].casts_shadows = mask_of(false);
    if (materials_.has_pbr) wave_.pbr[packet].clear();
    if (none(hit)) return;
    Mask uncut = geometry_.section ? hit & ~add_cut_faces(packet, hit) : hit;
    for_each_distinct(ray.primitive, uncut, [&](std::int32_t index, Mask active) HWY_ATTR HWY_FLATTEN {
      const Primitive& primitive = geometry_.primitives[index];
      if (!primitive.traits.bulky) return add_shape<false>(packet, ray, index, active);
      primitive.mesh != nullptr ? add_mesh(packet, index, active) : add_bulky_shape(packet, index, active);
    });
    const std::int32_t material = lane_of(surface.material, first_true(hit));
    const bool all_pbr = materials_.has_pbr && all(wave_.pbr[packet].lanes_in_use | ~hit);
    wave_.shared_coefficients[packet] =
        all_pbr || all(equal(surface.material, material) | ~hit) ? &materials_.phong[material] : nullptr;
    if (materials_.has_pbr && !wave_.pbr[packet].empty()) {
      wave_.pbr[packet].prepare(surface, ray.direction);
      Vector& emission = wave_.details[packet].emission;
      if (materials_.has_emission) emission = wave_.pbr[packet].let_out(emission);
    }
    extent_.add(surface.origin, hit);
  }

  /// Returns the lanes that hit one.
  HWY_NOINLINE Mask add_cut_faces(int packet, Mask hit) {
    const Ray& ray = wave_.rays.packets[packet];
    Mask cut = hit & hits_cut_face(*geometry_.section, ray);
    Interaction interaction = facing(ray, hit_point(ray), geometry_.section->normal);
    shader_.on_cut_face = true;
    for_each_distinct(ray.primitive, cut, [&](std::int32_t index, Mask active) HWY_ATTR {
      add_surface(packet, index, active, interaction, nullptr);
    });
    shader_.on_cut_face = false;
    if (detailed_) wave_.details[packet].emitter_pdf = 0.0F;  // Light sampling knows nothing of these faces.
    return cut;
  }

  template <bool bulky>
  HWY_INLINE void add_shape(int packet, const Ray& ray, std::int32_t index, Mask active) {
    const Primitive& primitive = geometry_.primitives[index];
    Vector point = hit_point(ray);
    Vector outward;
    with_shape_if<bulky>(primitive.tag, [&](auto shape) HWY_ATTR { outward = shape.normal(primitive, point); });
    Interaction interaction = facing(ray, point, outward);
    add_surface(packet, index, active, interaction, nullptr);
  }

  HWY_NOINLINE void add_bulky_shape(int packet, std::int32_t index, Mask active) {
    add_shape<true>(packet, wave_.rays.packets[packet], index, active);
  }

  HWY_NOINLINE void add_mesh(int packet, std::int32_t index, Mask active) {
    const Ray& ray = wave_.rays.packets[packet];
    MeshSurface mesh(geometry_.primitives[index], ray, wave_.rays.faces[packet], active);
    Interaction interaction = facing(ray, hit_point(ray), mesh.outward());
    if (index < std::ssize(materials_.facet_normals) && materials_.facet_normals[index] != nullptr) {
      mesh.use_normals(materials_.facet_normals[index]);
    }
    mesh.smooth(interaction);
    add_surface(packet, index, active, interaction, &mesh);
  }

  HWY_INLINE void add_surface(int packet, std::int32_t index, Mask active, const Interaction& interaction,
                              const MeshSurface* mesh) {
    const Primitive& primitive = geometry_.primitives[index];
    const Appearance& appearance = materials_.appearances[index];
    const FlatMaterial& material = materials_.all[appearance.material];
    Surface& surface = wave_.surfaces[packet];
    Vector base = appearance.color;
    if (mesh != nullptr && mesh->has_colors()) base = mesh->color(material.source->vertex_blend) * base;
    surface.origin = select(active, clear_of(primitive, wave_.rays.packets[packet], interaction), surface.origin);
    surface.normal = select(active, interaction.normal, surface.normal);
    surface.base = select(active, base, surface.base);
    surface.material = select(active, Int(appearance.material), surface.material);
    all_entering_ = all_entering_ & (interaction.entering | ~active);
    if (detailed_) {
      SurfaceDetail& detail = wave_.details[packet];
      Mask glows = material.source->emission_sides == Sides::front ? interaction.entering : active;
      detail.emission = select(active, only(glows, appearance.emission), detail.emission);
      detail.emitter_pdf = select(active, appearance.emitter_pdf, detail.emitter_pdf);
      detail.entering = detail.entering & (interaction.entering | ~active);
      if (!primitive.traits.solid) detail.solid = detail.solid & ~active;
      if (mesh == nullptr && wave_.culls_back_faces && material.source->sides == Sides::front) {
        detail.coverage = only(interaction.entering | ~active, detail.coverage);
      }
    }
    if (material.maps != nullptr || material.alpha != Alpha::opaque || material.model != MaterialModel::phong) {
      shader_.shade(packet, index, active, interaction, mesh);
    }
  }

  const Materials& materials_;
  const FlatGeometry& geometry_;
  Wave& wave_;
  MaterialShader shader_;
  bool detailed_;
  std::optional<CoveSurface> cove_;
  Extent extent_;
  Mask all_entering_ = mask_of(true);
};

/// Lets some rays go on past their hits, up to `far`. The others keep theirs, since nothing can lie in their way.
HWY_INLINE void go_on(Ray& ray, const Surface& surface, Mask lanes_that_do, Float far) {
  Float step = clearance_share * (largest(abs(surface.origin)) + ray.far);
  ray.near = select(lanes_that_do, ray.far + step, infinity);
  ray.far = select(lanes_that_do, far, ray.far);
  ray.primitive = select(lanes_that_do, Int(no_primitive), ray.primitive);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
