// A wave is up to a tile's worth of rays that go through each stage together.
#pragma once

#include "accel/query-inl.h"
#include "integrators/tracer.hpp"
#include "materials/bsdf-inl.h"
#include "materials/bumps-inl.h"
#include "materials/fuzzed_mirror-inl.h"
#include "materials/schlick_glass-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The bits of `PathState::flags`.
namespace path_flag {
constexpr std::int32_t scattered = 1;  ///< It has had a rough bounce, so the camera sees no image along it.
constexpr std::int32_t has_pdf = 2;    ///< Light sampling could have drawn its direction too.
// What it finds if it escapes. The backdrop hides the other two.
constexpr std::int32_t sees_backdrop = 4;
constexpr std::int32_t sees_environment = 8;
constexpr std::int32_t sees_sky = 16;
constexpr std::int32_t diffused = 32;  ///< It has had a bounce so rough that a blur of what it finds would not show.
constexpr std::int32_t misses_lamps = 64;  ///< It does not find the area lamps.
constexpr std::int32_t relayed = 128;      ///< It was `diffused` before its last bounce already.

// Its last steps went straight through panes. While it is still in a solid one, its pdf waits.
constexpr std::int32_t past_pane = 1 << 14;
constexpr std::int32_t in_pane = 1 << 15;
}  // namespace path_flag

/// How a ray came to be.
struct PathState {
  Vector throughput;  ///< What the light along it counts for in the pixel.
  Float travelled;    ///< From the camera to its origin.
  Float pdf;          ///< Of its direction, if it `has_pdf`.
  Int flags;
  Int slot;  ///< Its pixel's slot, counted on through the tiles of the samples that are traced together.
  Int path;  ///< See `child_path`.
  // These are 0 unless it is `past_pane`.
  Float behind;    ///< From its origin back to the bounce that its pdf is of.
  Vector heading;  ///< In which it met the pane.

  [[nodiscard]] HWY_INLINE Mask is(std::int32_t flag) const { return has_bits(flags, flag); }
};

/// What decides a wave's random numbers, and the size of a pixel on a surface.
struct Sampling {
  int first_sample = 0;
  int samples = 1;
  int first_slot = 0;  ///< Of the camera's rays.
  std::uint32_t tile_seed = 0;
  float pixel_width = 0;
  float pixel_spread = 0;
};

/// Only rays that have bounced carry a `PathState`. The others are all at the start of a path.
enum class RayKind : std::uint8_t { camera, bounced, shadow };

struct Wave {
  Rays rays;
  int ray_count;
  Packets<Surface> surfaces;
  Packets<const PhongCoefficients*> shared_coefficients;  ///< Null for a packet whose lanes differ.
  Packets<SurfaceDetail> details;
  Packets<HeightField> height_fields;
  Packets<PbrBsdf> pbr;
  Packets<BookSurface> books;  ///< Only filled if the scene has such materials.
  Packets<PathState> paths;    ///< Only filled for rays that have bounced: see `path`.
  Box bounds;                  ///< Of the surfaces' origins. Empty if nothing was hit.
  Box eye;                     ///< Where the rays began, if they are `from_camera`.
  std::int32_t left_behind;    ///< A primitive that all the rays hit, and that no ray leaving it can hit again.
  int depth;
  RayKind kind;
  bool culls_back_faces;  ///< Of single-sided materials.
  bool meets_cove;        ///< Only the picture's rays do: not photons, nor those that survey the primitives.
  Coherence coherence;
  Sampling sampling;

  [[nodiscard]] HWY_INLINE bool from_camera() const { return kind == RayKind::camera; }

  [[nodiscard]] HWY_INLINE PathState path(int packet) const {
    if (kind == RayKind::bounced) return paths[packet];
    return {grey(1.0F),
            0.0F,
            0.0F,
            path_flag::sees_backdrop | path_flag::sees_environment,
            count_from(sampling.first_slot + packet * lanes),
            0};
  }

  /// The lanes that the camera sees along, directly or by mirrors and glass.
  [[nodiscard]] HWY_INLINE Mask seen(int packet) const {
    return kind == RayKind::bounced ? ~paths[packet].is(path_flag::scattered) : mask_of(true);
  }

  /// Where the rays end.
  [[nodiscard]] HWY_INLINE Float pixel_width(int packet) const {
    return mul_add(path(packet).travelled + rays.packets[packet].far, sampling.pixel_spread, sampling.pixel_width);
  }

  [[nodiscard]] HWY_INLINE Seed seed(int packet) const {
    PathState own = path(packet);
    return {((own.slot & (tile_pixels - 1)) + sampling.tile_seed) ^ (own.path * 0x85EBCA6BU),
            own.slot >> std::countr_zero(unsigned{tile_pixels})};
  }

  [[nodiscard]] HWY_INLINE Random random(Dimension dimension, int offset = 0) const {
    return {sampling.first_sample, sampling.samples, depth, dimension, offset};
  }

  HWY_INLINE void add_schlick_lobes(const Materials& materials, int packet, DeltaLobes& lobes) const {
    if (HWY_LIKELY(!materials.has_schlick_glass)) return;
    SchlickGlassBsdf::add_lobes(surfaces[packet], books[packet], rays.packets[packet].direction, lobes);
  }

  /// With `may_be_pbr` false, the compiler leaves that model out.
  [[nodiscard]] HWY_INLINE Bsdf bsdf(const Materials& materials, int packet, bool may_be_pbr = true) const {
    const Surface& surface = surfaces[packet];
    return {materials, surface, rays.packets[packet].direction,
            Coefficients(materials.phong.data(), shared_coefficients[packet], surface.material),
            may_be_pbr && materials.has_pbr && !pbr[packet].empty() ? &pbr[packet] : nullptr};
  }
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
