// A wave is up to a tile's worth of rays that go through each stage together.
#if defined(RAYDIAL_WAVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAYDIAL_WAVE_INL_H
#undef RAYDIAL_WAVE_INL_H
#else
#define RAYDIAL_WAVE_INL_H
#endif

#include "kernels/kernels.hpp"
#include "kernels/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

constexpr int max_packets = tile_pixels / lanes;

template <class T>
using Packets = std::array<T, max_packets>;

/// A hit counts only strictly between `near` and `far`. A lane with a negative `far` is out of use.
struct Ray {
  Vector origin;
  Vector direction;  ///< Of length 1.
  Float near;
  Float far;      ///< Becomes the distance of the nearest hit.
  Int primitive;  ///< That was hit, or -1.
};

constexpr float out_of_use = -1;

/// A `nearest` query leaves the hit in each ray. An `any` query puts the rays that hit something out of use.
enum class Query { nearest, any };

/// Takes a crossing as the ray's hit, in the lanes where it counts.
template <Query query>
HWY_INLINE void record(Ray& ray, Float distance, std::int32_t primitive) {
  Mask hit = (distance > ray.near) & (distance < ray.far);
  ray.far = select(hit, query == Query::nearest ? distance : out_of_use, ray.far);
  if constexpr (query == Query::nearest) ray.primitive = select(hit, Int(primitive), ray.primitive);
}

/// Where on a mesh a ray hit. Other primitives leave it as it was.
struct FaceHit {
  Int face;
  Float u, v;
  Vector normal;  ///< In the mesh's own space, of any length.
};

struct Rays {
  int count;  ///< Of packets.
  Packets<Ray> packets;
  Packets<FaceHit> faces;
};

struct Surface {
  Vector origin;  ///< The hit point, moved clear of the surface on the ray's side.
  Vector normal;  ///< For shading, on the ray's side.
  Vector base;
  Mask hit;
  Int material;
};

/// What only some scenes need of a surface.
struct SurfaceDetail {
  Vector emission;
  Float emitter_density;
  Mask entering;  ///< The ray came from outside.
  Mask solid;
  Mask hole;  ///< The texture's alpha lets the ray pass.
};

/// Texture coordinates, and how they change along the surface for each unit of world length.
struct Chart {
  Float u, v;
  Vector u_gradient, v_gradient;
};

/// What the shadows of a bump map need.
struct Relief {
  Int maps;  ///< -1 where bumps cast no shadows.
  Chart chart;
  Vector normal;  ///< Before bumping.
  Float level;
};

/// How a ray came to be.
struct Lineage {
  Vector weight;    ///< What its colour counts for in the pixel.
  Float travelled;  ///< From the camera to its origin.
  /// 0 if the camera sees along it; else its chance for each unit of solid angle if it has just scattered from a
  /// diffuse surface; else, after a mirror or glass since then, negative.
  Float scatter;
  Int slot;
  Int path;
};

constexpr int deepest_wave = 128;

struct Wave {
  Rays rays;
  Packets<Surface> surfaces;
  Packets<const FlatMaterial*> shared_material;  ///< Null for a packet whose lanes differ.
  Packets<SurfaceDetail> details;
  Packets<Relief> reliefs;
  Packets<Lineage> lineages;  ///< Not filled for camera rays: see `lineage`.
  Box bounds;                 ///< Of the surfaces' origins. Empty if nothing was hit.
  Box eye;                    ///< Where the rays began, if they are `from_camera`.
  std::int32_t left_behind;   ///< A primitive that all the rays hit, and that no ray leaving it can hit again; or -1.
  int depth;
  bool from_camera;
  bool coherent;

  // What decides the random numbers and the size of a pixel on a surface.
  int sample;
  std::uint32_t tile_seed;
  float pixel_width;
  float pixel_spread;

  /// For a wave that is traced on another's behalf.
  void inherit(const Wave& other) {
    from_camera = false;
    sample = other.sample;
    tile_seed = other.tile_seed;
  }
  [[nodiscard]] HWY_INLINE Lineage lineage(int packet) const {
    if (from_camera) return {Vector(Float(1)), 0.0F, 0.0F, count_from(packet * lanes), 0};
    return lineages[packet];
  }
  [[nodiscard]] HWY_INLINE Int seed(int packet) const {
    Lineage own = lineage(packet);
    return (own.slot + tile_seed) ^ (own.path * 0x85EBCA6BU);
  }
  [[nodiscard]] HWY_INLINE Random random(Dimension dimension, int offset = 0) const {
    return {sample, depth, dimension, offset};
  }
};

/// Reads one number of each lane's material.
class Coefficients {
 public:
  HWY_INLINE Coefficients(const FlatScene& scene, const Wave& wave, int packet)
      : all_(scene.materials.data()), shared_(wave.shared_material[packet]), index_(wave.surfaces[packet].material) {}

  HWY_INLINE Float operator[](float FlatMaterial::*member) const {
    if (HWY_LIKELY(shared_ != nullptr)) return shared_->*member;
    return gather(&(all_->*member), index_ * static_cast<std::int32_t>(sizeof(FlatMaterial) / sizeof(float)));
  }

 private:
  const FlatMaterial* all_;
  const FlatMaterial* shared_;
  const Int& index_;
};

HWY_INLINE Vector hit_point(const Ray& ray) { return mul_add(ray.direction, ray.far, ray.origin); }

/// How far to keep from a surface, as a share of the magnitudes that its hit point was worked out from.
constexpr float clearance_share = 0x1p-20F;

HWY_INLINE Vector gradient_at(const Gradient& gradient, Float height) {
  return mul_add(gradient.slope, height, gradient.middle);
}

HWY_INLINE Vector load_colors(const TileColors& colors, int packet) {
  const auto channel = [&](int c) { return &colors.channels[c][static_cast<std::size_t>(packet) * lanes]; };
  return {load(channel(0)), load(channel(1)), load(channel(2))};
}

HWY_INLINE void store_colors(const Vector& color, TileColors& colors, int packet) {
  const auto channel = [&](int c) { return &colors.channels[c][static_cast<std::size_t>(packet) * lanes]; };
  store(color.x, channel(0));
  store(color.y, channel(1));
  store(color.z, channel(2));
}

HWY_INLINE void add_colors(const Vector& color, TileColors& colors, int packet) {
  store_colors(load_colors(colors, packet) + color, colors, packet);
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
