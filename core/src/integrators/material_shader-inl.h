// What a material adds to a bare surface: its maps, its pattern, its bent normal and the numbers of its BSDF.
#pragma once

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

/// Well above the rounding of a hit point.
HWY_INLINE Float clearance_of(const Primitive& primitive, const Ray& ray, const Vector& point) {
  return (largest(abs(point)) + ray.far + primitive.magnitude) * clearance_share;
}

class MaterialShader {
 public:
  MaterialShader(const FlatScene& scene, Wave& wave, SurfaceQuery wanted)
      : materials_(*scene.materials),
        geometry_(*scene.geometry),
        wave_(wave),
        wanted_(wanted),
        wants_occlusion_(scene.method.integrator != Integrator::path) {}

  /// The active lanes of the packet's surface must hold the primitive's plain colour and normal.
  HWY_NOINLINE void shade(int packet, std::int32_t index, Mask active, Interaction interaction,
                          const MeshSurface* mesh) {
    const Ray& ray = wave_.rays.packets[packet];
    const FlatMaterial& flat = materials_.of(index);
    const Material& material = *flat.source;
    Surface& surface = wave_.surfaces[packet];
    SurfaceDetail& detail = wave_.details[packet];
    MaterialReader reader(flat, interaction, mesh, active);
    if (notes != nullptr && lane_of(active, notes->lane)) reader.notes = notes;
    BoxSides sides;
    if (flat.maps != nullptr) {
      lay_out_maps(packet, index, mesh, reader);
      if (flat.maps->uses_box) lay_out_box(packet, index, sides, reader);
      // Neither a shadow nor a blurred glimpse would show the rounding.
      if (material.edge_radius > 0 && wanted_ == SurfaceQuery::everything && !on_cut_face) {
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

  bool on_cut_face = false;       ///< The hits are on the face that a section cuts.
  SurfaceNotes* notes = nullptr;  ///< Where to write down what goes into one lane.

 private:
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
    return materials_.glass.nests() && materials_.glass.medium_of[index] != no_medium && !on_cut_face;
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
      if (on_cut_face) {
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
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
