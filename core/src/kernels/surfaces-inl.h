// Turns hits into surfaces: normals, colours and a safe point for the next ray to start from.
#if defined(RAYDIAL_SURFACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_SURFACES_INL_H
#undef RAYDIAL_SURFACES_INL_H
#else
#define RAYDIAL_SURFACES_INL_H
#endif

#include "kernels/charts-inl.h"
#include "kernels/meshes-inl.h"
#include "kernels/textures-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// One primitive's share of a packet's surface.
struct Contact {
  Vector point;
  Vector geometric;  ///< The true normal, on the ray's side.
  Vector normal;
  Vector base;
  Mask entering;
};

HWY_INLINE Vector flipped_unless(Mask keep, const Vector& v) {
  Int sign = select(keep, Int(0), Int(0x80000000U));
  return {from_bits(bits_of(v.x) ^ sign), from_bits(bits_of(v.y) ^ sign), from_bits(bits_of(v.z) ^ sign)};
}

HWY_INLINE std::array<Float, 3> corner_weights(const FaceHit& hit) { return {1.0F - hit.u - hit.v, hit.u, hit.v}; }

HWY_INLINE Vector blend(const Triangle& values, const FaceHit& hit) {
  std::array<Float, 3> weights = corner_weights(hit);
  return mul_add(values[0], weights[0], mul_add(values[1], weights[1], values[2] * weights[2]));
}

/// Blends the corners' normals, and lifts the point to the curved surface that they describe, so that the flat faces
/// cast no faceted shadow on it (Hanika 2021).
HWY_INLINE void smooth(const Primitive& primitive, const FlatMesh& mesh, const Corners& corners, const FaceHit& hit,
                       Contact& contact) {
  Triangle normals = corners.of(mesh.normals);
  for (int i = 0; i < 3; ++i) normals[i] = normalize_any(times_columns(primitive.rows, normals[i]));
  Vector blended = blend(normals, hit);
  Mask usable = dot(blended, blended) > 1e-6F;
  Mask entering = dot(blended, contact.geometric) > 0.0F;
  contact.normal = select(usable, normalize(flipped_unless(entering, blended)), contact.normal);
  contact.entering = (usable & entering) | (~usable & contact.entering);

  Triangle points = corners.of(mesh.points);
  Vector local = blend(points, hit);
  std::array<Float, 3> weights = corner_weights(hit);
  for (int i = 0; i < 3; ++i) {
    Vector normal = flipped_unless(entering, normals[i]);
    Float below = max(dot(times_columns(mesh.columns, points[i] - local), normal), 0.0F);
    // Normals far from their face's are a sharp edge that was smoothed over, not a curve.
    contact.point = mul_add(normal, only(dot(normal, contact.geometric) > 0.75F, below * weights[i]), contact.point);
  }
}

/// A mesh with no texture coordinates has those of a lone triangle on each face.
HWY_NOINLINE Chart mesh_chart(const FlatMesh& mesh, const FaceHit& hit, Mask active) {
  Corners corners(mesh, hit.face, active);
  std::array<Pair, 3> uv{{{0.0F, 0.0F}, {1.0F, 0.0F}, {0.0F, 1.0F}}};
  for (int i = 0; i < 3 && mesh.uvs != nullptr; ++i) uv[i] = corners.uv(mesh.uvs, i);
  Pair step1{uv[1].x - uv[0].x, uv[1].y - uv[0].y};
  Pair step2{uv[2].x - uv[0].x, uv[2].y - uv[0].y};
  Triangle points = corners.of(mesh.points);
  return triangle_chart({uv[0].x + step1.x * hit.u + step2.x * hit.v, uv[0].y + step1.y * hit.u + step2.y * hit.v},
                        times_columns(mesh.columns, points[1] - points[0]),
                        times_columns(mesh.columns, points[2] - points[0]), step1, step2);
}

class SurfaceFinder {
 public:
  SurfaceFinder(const FlatScene& scene, Wave& wave)
      : scene_(scene),
        geometry_(*scene.geometry),
        wave_(wave),
        detailed_(scene.has_emission || scene.has_mirrors || scene.has_see_through || scene.has_bump_shadows) {}

  HWY_NOINLINE void find() {
    const std::int32_t only_one = sole_primitive();
    if (only_one >= 0 && !detailed_ && scene_.looks[only_one].maps < 0) {
      // Most tiles show one plain primitive, and take a loop that is compiled for its form alone.
      if (geometry_.primitives[only_one].form == Form::sphere) return find_plain<Form::sphere>(only_one);
      if (geometry_.primitives[only_one].form == Form::plane) return find_plain<Form::plane>(only_one);
    }
    Extent extent;
    Mask all_entering = mask_of(true);
    for (int packet = 0; packet < wave_.rays.count; ++packet) {
      const Ray& ray = wave_.rays.packets[packet];
      Surface& surface = wave_.surfaces[packet];
      Mask hit = not_negative(ray.primitive);
      surface = {ray.origin, Vector(Float(0)), Vector(Float(0)), hit, 0};
      wave_.shared_material[packet] = scene_.materials.data();
      if (detailed_) {
        wave_.details[packet] = {Vector(Float(0)), 0.0F, hit, hit, mask_of(false)};
        wave_.reliefs[packet].maps = -1;
      }
      if (none(hit)) continue;
      for_each_distinct(ray.primitive, hit, [&](std::int32_t index, Mask active) HWY_ATTR {
        all_entering = all_entering & (add_primitive(packet, index, active) | ~active);
      });
      const std::int32_t material = lane_of(surface.material, first_true(hit));
      wave_.shared_material[packet] =
          all(equal(surface.material, material) | ~hit) ? &scene_.materials[material] : nullptr;
      extent.add(surface.origin, hit);
    }
    finish(extent, only_one, all(all_entering));
  }

 private:
  /// The primitive that every ray hit, or -1.
  [[nodiscard]] HWY_INLINE std::int32_t sole_primitive() const {
    const std::int32_t first = lane_of(wave_.rays.packets[0].primitive, 0);
    Int differences = 0;
    for (int packet = 0; packet < wave_.rays.count; ++packet) {
      differences = differences | (wave_.rays.packets[packet].primitive ^ first);
    }
    return all(equal(differences, 0)) ? first : -1;
  }

  HWY_INLINE void finish(const Extent& extent, std::int32_t only_one, bool all_entering) {
    wave_.bounds = extent.box();
    wave_.left_behind = -1;
    if (only_one < 0) return;
    const Primitive& primitive = geometry_.primitives[only_one];
    const std::int32_t maps = scene_.looks[only_one].maps;
    const bool flat = primitive.caps && !primitive.solid();
    // Every form but a mesh is convex, so a ray that leaves its outside never comes back.
    if (primitive.form != Form::mesh && (flat || all_entering) && (maps < 0 || !scene_.maps[maps].bends_normals())) {
      wave_.left_behind = only_one;
    }
  }

  static HWY_INLINE Contact facing(const Ray& ray, const Vector& point, const Vector& outward, const Float3& color) {
    Mask entering = dot(outward, ray.direction) < 0.0F;
    Vector normal = flipped_unless(entering, outward);
    return {point, normal, normal, color, entering};
  }

  /// Off the surface, and back along the ray too, so that a point in a corner stays in front of the other wall.
  static HWY_INLINE Vector clear_of(const Primitive& primitive, const Ray& ray, const Contact& contact) {
    Float clearance = (largest(abs(contact.point)) + ray.far + primitive.magnitude) * clearance_share;
    return mul_add(contact.geometric - ray.direction, clearance, contact.point);
  }

  template <Form form>
  HWY_NOINLINE void find_plain(std::int32_t index) {
    Primitive primitive = geometry_.primitives[index];
    primitive.form = form;
    const Look look = scene_.looks[index];
    const FlatMaterial* material = &scene_.materials[look.material];
    Wave& wave = wave_;
    Extent extent;
    Mask all_entering = mask_of(true);
    for (int packet = 0, count = wave.rays.count; packet < count; ++packet) {
      const Ray& ray = wave.rays.packets[packet];
      Vector point = hit_point(ray);
      Contact contact = facing(ray, point, outward_normal(primitive, point), look.color);
      Vector origin = clear_of(primitive, ray, contact);
      wave.surfaces[packet] = {origin, contact.normal, contact.base, mask_of(true), look.material};
      wave.shared_material[packet] = material;
      all_entering = all_entering & contact.entering;
      extent.add(origin);
    }
    finish(extent, index, all(all_entering));
  }

  /// Returns the lanes that hit its outside.
  HWY_INLINE Mask add_primitive(int packet, std::int32_t index, Mask active) {
    const Ray& ray = wave_.rays.packets[packet];
    const Primitive& primitive = geometry_.primitives[index];
    const Look& look = scene_.looks[index];
    Vector point = hit_point(ray);
    const bool is_mesh = primitive.form == Form::mesh;
    Vector outward = is_mesh ? normalize_any(times_columns(primitive.rows, wave_.rays.faces[packet].normal))
                             : outward_normal(primitive, point);
    Contact contact = facing(ray, point, outward, look.color);
    if (is_mesh) contact = with_attributes(packet, primitive, active, contact);
    if (detailed_) {
      SurfaceDetail& detail = wave_.details[packet];
      detail.emission = select(active, look.emission, detail.emission);
      detail.emitter_density = select(active, look.emitter_density, detail.emitter_density);
      detail.entering = detail.entering & (contact.entering | ~active);
      if (!primitive.solid()) detail.solid = detail.solid & ~active;
    }
    if (look.maps >= 0) contact = with_maps(packet, index, active, contact);
    Surface& surface = wave_.surfaces[packet];
    surface.origin = select(active, clear_of(primitive, ray, contact), surface.origin);
    surface.normal = select(active, contact.normal, surface.normal);
    surface.base = select(active, contact.base, surface.base);
    surface.material = select(active, Int(look.material), surface.material);
    return contact.entering;
  }

  HWY_INLINE Contact with_attributes(int packet, const Primitive& primitive, Mask active, Contact contact) const {
    const FlatMesh& mesh = geometry_.meshes[primitive.mesh];
    if (mesh.normals == nullptr && mesh.colors == nullptr) return contact;
    const FaceHit& hit = wave_.rays.faces[packet];
    Corners corners(mesh, hit.face, active);
    if (mesh.normals != nullptr) smooth(primitive, mesh, corners, hit, contact);
    if (mesh.colors != nullptr) contact.base = contact.base * blend(corners.of(mesh.colors), hit);
    return contact;
  }

  HWY_NOINLINE Contact with_maps(int packet, std::int32_t index, Mask active, Contact contact) {
    const Ray& ray = wave_.rays.packets[packet];
    const Primitive& primitive = geometry_.primitives[index];
    const FlatMaps& maps = scene_.maps[scene_.looks[index].maps];
    Chart chart = primitive.form == Form::mesh
                      ? mesh_chart(geometry_.meshes[primitive.mesh], wave_.rays.faces[packet], active)
                      : shape_chart(primitive, hit_point(ray), contact.geometric);
    chart = {chart.u * maps.scale_u, chart.v * maps.scale_v, chart.u_gradient * maps.scale_u,
             chart.v_gradient * maps.scale_v};
    Float pixel_width = mul_add(wave_.lineage(packet).travelled + ray.far, wave_.pixel_spread, wave_.pixel_width);
    Footprint footprint = footprint_of(chart, ray.direction, contact.geometric, pixel_width);
    SurfaceDetail& detail = wave_.details[packet];

    if (maps.checker_size > 0) {
      contact.base = mix(contact.base, maps.checker_color, checker_share(chart, footprint, maps.checker_size));
    }
    if (maps.texture.texels != nullptr) {
      Texel texel = filtered(maps.texture, chart, footprint, active);
      contact.base = contact.base * srgb_decode(texel.color);
      if (maps.has_holes()) {
        // A blend is a cut-out whose threshold differs from sample to sample, and from layer to layer.
        Float cutoff = maps.alpha_blends
                           ? wave_.random(Dimension::alpha, index << 8).square(wave_.seed(packet)).x * 0.998F + 0.001F
                           : maps.alpha_cutoff;
        detail.hole = detail.hole | (active & (texel.alpha < cutoff));
      }
    }
    if (maps.emission.texels != nullptr && detailed_) {
      detail.emission =
          select(active, detail.emission * srgb_decode(filtered(maps.emission, chart, footprint, active).color),
                 detail.emission);
    }
    if (maps.bends_normals()) bend_normal(packet, scene_.looks[index].maps, chart, footprint, active, contact);
    return contact;
  }

  HWY_INLINE void bend_normal(int packet, std::int32_t which, const Chart& chart, const Footprint& footprint,
                              Mask active, Contact& contact) {
    const FlatMaps& maps = scene_.maps[which];
    Vector smooth_normal = contact.normal;
    if (maps.normal.texels != nullptr) {
      Vector tilt = mul_add(filtered(maps.normal, chart, footprint, active).color, 2.0F, Float3{-1, -1, -1});
      Vector across = mul_add(normalize_any(chart.u_gradient), tilt.x, normalize_any(chart.v_gradient) * tilt.y);
      contact.normal = normalize(mul_add(contact.normal, max(tilt.z, 1e-3F), flipped_unless(contact.entering, across)));
    }
    if (maps.bump.texels == nullptr) return;
    Float level = only(active, mean_level(maps.bump, footprint));
    const MapLevel heights(maps.bump, level);
    Float du = 0.5F / heights.width;
    Float dv = 0.5F / heights.height;
    Float u_slope =
        (height_at(heights, chart.u + du, chart.v) - height_at(heights, chart.u - du, chart.v)) * heights.width;
    Float v_slope =
        (height_at(heights, chart.u, chart.v + dv) - height_at(heights, chart.u, chart.v - dv)) * heights.height;
    Vector slope = mul_add(chart.u_gradient, u_slope, chart.v_gradient * v_slope);
    contact.normal = normalize_any(mul_add(slope, -maps.bump_height, contact.normal));
    if (!maps.bump_shadows) return;
    Relief& relief = wave_.reliefs[packet];
    relief = {select(active, Int(which), relief.maps), select(active, chart, relief.chart),
              select(active, smooth_normal, relief.normal), select(active, level, relief.level)};
  }

  const FlatScene& scene_;
  const FlatGeometry& geometry_;
  Wave& wave_;
  bool detailed_;
};

/// Lets some rays go on past their hits, up to `far`. The others keep theirs, since nothing can lie in their way.
HWY_INLINE void go_on(Ray& ray, const Surface& surface, Mask lanes_that_do, Float far) {
  Float step = clearance_share * (largest(abs(surface.origin)) + ray.far);
  ray.near = select(lanes_that_do, ray.far + step, infinity);
  ray.far = select(lanes_that_do, far, ray.far);
  ray.primitive = select(lanes_that_do, Int(-1), ray.primitive);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
