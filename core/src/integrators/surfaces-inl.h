// Turns hits into surfaces: normals, colours, BSDFs, and a safe point for the next ray to start from.
#pragma once

#include "accel/section-inl.h"
#include "integrators/cove-inl.h"
#include "integrators/media-inl.h"
#include "integrators/rounded_edges-inl.h"
#include "integrators/wave-inl.h"
#include "textures/checker-inl.h"
#include "textures/pattern-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

enum class SurfaceQuery {
  everything,
  transparency,  ///< What a shadow ray needs.
  coverage,      ///< The same, where glass stops it.
};

class SurfaceFinder {
 public:
  SurfaceFinder(const FlatScene& scene, Wave& wave, SurfaceQuery wanted = SurfaceQuery::everything)
      : materials_(*scene.materials),
        geometry_(*scene.geometry),
        wave_(wave),
        wanted_(wanted),
        wants_occlusion_(scene.method.integrator != Integrator::path),
        detailed_(materials_.has_emission || materials_.has_phong_mirrors || materials_.has_pbr ||
                  materials_.all_opacities != opacity::opaque || materials_.has_bump_shadows ||
                  materials_.has_single_sided_shapes || materials_.has_fuzzed_mirrors || materials_.has_schlick_glass) {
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
    notes_ = &notes;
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

  /// Well above the rounding of a hit point.
  static HWY_INLINE Float clearance_of(const Primitive& primitive, const Ray& ray, const Vector& point) {
    return (largest(abs(point)) + ray.far + primitive.magnitude) * clearance_share;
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
    if (HWY_UNLIKELY(materials_.has_fuzzed_mirrors || materials_.has_schlick_glass)) wave_.books[packet].clear();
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
    on_cut_face_ = true;
    for_each_distinct(ray.primitive, cut, [&](std::int32_t index, Mask active) HWY_ATTR {
      add_surface(packet, index, active, interaction, nullptr);
    });
    on_cut_face_ = false;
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
      read_material(packet, index, active, interaction, mesh);
    }
  }

  HWY_NOINLINE void read_material(int packet, std::int32_t index, Mask active, Interaction interaction,
                                  const MeshSurface* mesh) {
    const Ray& ray = wave_.rays.packets[packet];
    const FlatMaterial& flat = materials_.of(index);
    const Material& material = *flat.source;
    Surface& surface = wave_.surfaces[packet];
    SurfaceDetail& detail = wave_.details[packet];
    MaterialReader reader(flat, interaction, mesh, active);
    if (notes_ != nullptr && lane_of(active, notes_->lane)) reader.notes = notes_;
    BoxSides sides;
    if (flat.maps != nullptr) {
      lay_out_maps(packet, index, mesh, reader);
      if (flat.maps->uses_box) lay_out_box(packet, index, sides, reader);
      // Neither a shadow nor a blurred glimpse would show the rounding.
      if (material.edge_radius > 0 && wanted_ == SurfaceQuery::everything && !on_cut_face_) {
        Vector point = hit_point(ray);
        interaction.normal =
            rounded_normal(geometry_, materials_, index, point, interaction, mesh,
                           clearance_of(geometry_.primitives[index], ray, point), active & ~reader.blurred);
      }
    }

    Texel texel = reader.map<&Material::texture>();
    if (flat.alpha != Alpha::opaque) {
      Float alpha = texel.alpha * reader[&Material::opacity] * (mesh != nullptr ? mesh->alpha() : 1.0F);
      if (reader.has<&Material::opacity_map>()) {
        Texel mask = reader.map<&Material::opacity_map>();
        alpha = alpha * mask.color.x * mask.alpha;
      }
      Float coverage = flat.alpha == Alpha::blend ? alpha : only(alpha >= reader[&Material::alpha_cutoff], 1.0F);
      detail.coverage = select(active, detail.coverage * coverage, detail.coverage);
    }
    if (wanted_ == SurfaceQuery::coverage) return;

    if (material.pattern) paint_pattern(packet, index, reader);
    Vector base = surface.base;
    if (material.checker) {
      auto [coords, footprint] = reader.context_of(flat.maps->checker);
      base = mix(base, to_float3(material.checker->color),
                 checker_share(coords, footprint, static_cast<float>(material.checker->size)));
    }
    surface.base = select(active, base * texel.color, surface.base);
    if (reader.has<&Material::emission_map>() && materials_.has_emission) {
      detail.emission = select(active, detail.emission * reader.map<&Material::emission_map>().color, detail.emission);
    }
    if (flat.maps != nullptr && flat.maps->bends_normals()) {
      Vector normal = reader.normal_from<&Material::normal_map>(&Material::normal_scale);
      if (reader.has<&Material::bump_map>()) {
        normal = bump_all_sides(*flat.maps, reader, normal, wave_.height_fields[packet]);
      }
      if (flat.model != MaterialModel::pbr && is_shiny(flat)) {
        normal = mirroring_above(interaction.geometric, normal, -ray.direction);
      }
      surface.normal = select(active, normal, surface.normal);
    }
    if (flat.model == MaterialModel::phong) return;
    if (flat.model != MaterialModel::pbr) return read_book_material(packet, index, reader);
    if (material.unlit) {
      detail.emission = select(active, surface.base * materials_.shown.others, detail.emission);
      return;
    }
    reader.solid = geometry_.primitives[index].traits.solid;
    reader.straight = wanted_ != SurfaceQuery::everything;
    reader.wants_occlusion = wants_occlusion_;
    reader.distance = reader.straight ? way_inside(index, ray, interaction) : ray.far;
    if (may_be_nested(index)) return read_nested(packet, index, reader);
    wave_.pbr[packet].read(reader);
  }

  HWY_NOINLINE void read_book_material(int packet, std::int32_t index, MaterialReader& reader) {
    BookSurface& book = wave_.books[packet];
    if (materials_.of(index).model == MaterialModel::fuzzed_mirror) {
      book.fuzz = select(reader.active, reader.noted("fuzz", reader[&Material::fuzz]), book.fuzz);
      if (reader.material.fuzz_within) book.fuzz_within = book.fuzz_within | reader.active;
      return;
    }
    Float ior = reader.noted("ior", reader[&Material::ior]);
    Float ratio = select(reader.interaction.entering, 1.0F / ior, ior);
    if (may_be_nested(index)) {
      Boundary boundary = cross_boundary(packet, index, reader);
      ratio = select(boundary.nested, boundary.ratio, ratio);
    }
    book.index_ratio = select(reader.active, ratio, book.index_ratio);
    if (reader.material.angle_outside) book.angle_outside = book.angle_outside | reader.active;
  }

  [[nodiscard]] bool may_be_nested(std::int32_t index) const {
    return materials_.glass.nests() && materials_.glass.medium_of[index] != no_medium && !on_cut_face_;
  }

  /// Of a shadow ray, since its last surface. In a slab the true way is known, and it is steeper.
  [[nodiscard]] HWY_INLINE Float way_inside(std::int32_t index, const Ray& ray, const Interaction& interaction) const {
    Float straight = max(ray.far - ray.near, 0.0F);
    if (!materials_.glass.has_panes() || materials_.glass.panes[index] != pane::slab) return straight;
    Float cosine = -dot(interaction.geometric, ray.direction);
    return straight * cosine /
           max(refraction(cosine, static_cast<float>(1 / materials_.of(index).source->ior)).cosine, 1e-6F);
  }

  HWY_NOINLINE void read_nested(int packet, std::int32_t index, MaterialReader& reader) {
    Boundary boundary = cross_boundary(packet, index, reader);
    if (any(boundary.nested)) reader.boundary = &boundary;
    wave_.pbr[packet].read(reader);
    reader.boundary = nullptr;
  }

  /// For a solid of glass that may lie in another.
  HWY_NOINLINE Boundary cross_boundary(int packet, std::int32_t index, const MaterialReader& reader) {
    constexpr float touching = 4;  // Surfaces are one if they are within so many clearances.
    const Ray& ray = wave_.rays.packets[packet];
    Vector point = hit_point(ray);
    Vector step = (reader.interaction.geometric - ray.direction) *
                  (touching * clearance_of(geometry_.primitives[index], ray, point));
    Boundary boundary = BoundaryFinder(geometry_, materials_.glass, point, step)
                            .find(materials_.glass.medium_of[index], reader.interaction.entering, reader.active);
    Surface& surface = wave_.surfaces[packet];
    SurfaceDetail& detail = wave_.details[packet];
    surface.origin = select(boundary.nested, point + step, surface.origin);
    surface.base = select(boundary.hidden, grey(1.0F), surface.base * boundary.tint);
    detail.nested = detail.nested | boundary.nested;
    // A shadow ray must stop even at a hidden surface, to be dimmed for its way there.
    if (!reader.straight) detail.coverage = only(~boundary.hidden, detail.coverage);
    if (reader.notes != nullptr && lane_of(boundary.nested, reader.notes->lane)) {
      reader.notes->nested_ratio = lane_of(boundary.ratio, reader.notes->lane);
    }
    return boundary;
  }

  HWY_NOINLINE void paint_pattern(int packet, std::int32_t index, const MaterialReader& reader) {
    const FlatPattern& pattern = materials_.patterns[index];
    const Ray& ray = wave_.rays.packets[packet];
    Vector point = hit_point(ray);
    Float width = wave_.pixel_width(packet) * select(reader.blurred, 8.0F, 1.0F);
    if (reader.material.pattern->filter == Filter::nearest) width = 0.0F;
    PatternSample sample =
        sample_pattern(pattern, point, pixel_span(ray.direction, reader.interaction.geometric, width),
                       clearance_of(geometry_.primitives[index], ray, point), reader.active);
    reader.noted("point in the pattern", sample.point);
    Vector& base = wave_.surfaces[packet].base;
    base = select(reader.active, mix(base, pattern.color, reader.noted("share of the pattern's colour", sample.share)),
                  base);
  }

  HWY_NOINLINE void lay_out_box(int packet, std::int32_t index, BoxSides& sides, MaterialReader& reader) const {
    const Ray& ray = wave_.rays.packets[packet];
    const Interaction& at = reader.interaction;
    project_on_box(materials_.spaces[index], hit_point(ray), flipped_unless(at.entering, at.normal),
                   pixel_span(ray.direction, at.geometric, wave_.pixel_width(packet)), sides);
    reader.uv_sets[box_set] = sides.main();
    if (any(sides.blended() & reader.active & ~reader.blurred)) reader.box = &sides;
  }

  HWY_INLINE void lay_out_maps(int packet, std::int32_t index, const MeshSurface* mesh, MaterialReader& reader) const {
    const Primitive& primitive = geometry_.primitives[index];
    const FlatMaps& maps = *materials_.of(index).maps;
    const Ray& ray = wave_.rays.packets[packet];
    const Vector& normal = reader.interaction.geometric;
    Float pixel_width = wave_.pixel_width(packet);
    // pbrt and Mitsuba leave nearly all smoothing to their samples.
    if (reader.material.formulas == Formulas::textbook) pixel_width = pixel_width * 0.125F;
    reader.blurred = ~wave_.seen(packet);
    if (!maps.uses_uvs && reader.material.anisotropy_strength <= 0) return;
    for (int set = 0; set < (maps.uses_second_uvs ? 2 : 1); ++set) {
      TexCoords& coords = reader.uv_sets[set].coords;
      if (on_cut_face_) {
        // A pixel covers all of each map, so the face has their mean.
        Vector first = in_tangent_plane(normal, {1.0F, 0.0F}) * (4.0F / max(pixel_width, 1e-12F));
        coords = {0.5F, 0.5F, first, cross(normal, first)};
      } else if (mesh != nullptr && !mesh->has_uvs() && !maps.uses_uvs) {
        Vector along = level_tangent(materials_.spaces[index], reader.interaction.normal);
        coords = {0.0F, 0.0F, along, cross(reader.interaction.normal, along)};
      } else if (mesh != nullptr) {
        coords = mesh->tex_coords(set);
      } else {
        with_shape(primitive.tag,
                   [&](auto shape) HWY_ATTR { coords = shape.tex_coords(primitive, hit_point(ray), normal); });
      }
      reader.uv_sets[set].footprint = footprint_of(coords, pixel_span(ray.direction, normal, pixel_width));
    }
  }

  const Materials& materials_;
  const FlatGeometry& geometry_;
  Wave& wave_;
  SurfaceQuery wanted_;
  bool wants_occlusion_;
  bool detailed_;
  bool on_cut_face_ = false;
  SurfaceNotes* notes_ = nullptr;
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
