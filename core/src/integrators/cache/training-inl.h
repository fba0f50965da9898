// Training paths take the path tracer's own steps, and write down the light that each opaque surface on their way gets.
#pragma once

#include "integrators/path-inl.h"
#include "integrators/wavefront-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

class PathTrainer {
 public:
  PathTrainer(Wavefront& wavefront, const FlatScene& scene, const RadianceCache& known,
              std::vector<TrainingVertex>& vertices)
      : wavefront_(wavefront), wave_(wavefront.wave), job_{.scene = &scene, .radiance = &known}, vertices_(vertices) {
    latest_.fill(-1);
  }

  /// Each ray starts one path.
  HWY_NOINLINE void train(std::span<const LooseRay> rays, std::uint32_t seed) {
    const FlatScene& scene = *job_.scene;
    wavefront_.start_loose(rays, seed, path_flag::scattered);
    wave_.meets_cove = true;
    for (wave_.culls_back_faces = true; wavefront_.waiting.size() > 0; ++wave_.depth, wave_.culls_back_faces = false) {
      wavefront_.for_each_wave(scene, [&]() HWY_ATTR {
        const Vertices at{job_, scene, wave_, wavefront_.scratch, colors_, nullptr};
        add_found_light(at);
        note_found_light();
        if (!at.any_hit()) return;
        open_vertices(at);
        Scatterer onwards(scene, wave_, wavefront_.scratch, wavefront_.next, guided_throughput);
        light_and_bounce(at, onwards);
        note_sampled_light();
      });
    }
  }

 private:
  static constexpr int most_vertices = 7;

  /// Calls `visit(lane, the path's latest vertex)` for the paths that have one.
  template <class Visit>
  HWY_INLINE void for_each_path(int packet, const Visit& visit) {
    for (int lane = 0; lane < std::min(wave_.ray_count - packet * lanes, lanes); ++lane) {
      const int slot = lane_of(wave_.paths[packet].slot, lane);
      if (latest_[slot] >= 0) visit(lane, vertices_[latest_[slot]]);
    }
  }

  HWY_NOINLINE void note_found_light() {
    for (int i = 0; i < wave_.rays.count; ++i) {
      Vector light = load_colors(colors_, i) * wave_.paths[i].throughput;
      Int bin = guide_bin(wave_.rays.packets[i].direction);
      for_each_path(i, [&](int lane, TrainingVertex& vertex) HWY_ATTR {
        if (vertex.bin < 0) {
          vertex.bin = lane_of(bin, lane);
          vertex.direction = lane_of(wave_.rays.packets[i].direction, lane);
        }
        vertex.escapes = !lane_of(wave_.surfaces[i].hit, lane);
        vertex.found += lane_of(light, lane);
      });
      store_colors(grey(0.0F), colors_, i);
    }
  }

  /// From each opaque surface, the path counts its throughput anew.
  HWY_NOINLINE void open_vertices(const Vertices& at) {
    const CacheGrid& grid = job_.radiance->grid;
    for (int i = 0; i < wave_.rays.count; ++i) {
      Surface& surface = wave_.surfaces[i];
      opened_[i] = 0;
      if (none(surface.hit)) continue;
      PathState& path = wave_.paths[i];
      Reflection reflection = at.bsdf(i).reflection();
      Int cell = light_key(surface, cell_size(grid, surface.origin), reflection);
      Int guide_cell = guide_key(grid, surface);
      std::uint64_t cut_off = 0;
      opened_[i] = bits_of(reflection.is_opaque);
      for_each_bit(opened_[i], [&](int lane) HWY_ATTR {
        const int slot = lane_of(path.slot, lane);
        if (latest_[slot] >= 0) {
          vertices_[latest_[slot]].next = static_cast<std::int32_t>(vertices_.size());
          vertices_[latest_[slot]].throughput = lane_of(path.throughput, lane);
        }
        const bool is_last = ++lengths_[slot] == most_vertices || !at.may_bounce();
        if (is_last) cut_off |= std::uint64_t{1} << lane;
        latest_[slot] = static_cast<std::int32_t>(vertices_.size());
        vertices_.push_back({.cell = lane_of(cell, lane),
                             .guide_cell = lane_of(guide_cell, lane),
                             .albedo = lane_of(reflection.albedo, lane),
                             .point = lane_of(surface.origin, lane),
                             .normal = lane_of(surface.normal, lane),
                             .is_rough = lane_of(reflection.is_rough, lane),
                             .is_last = is_last});
      });
      path.throughput = select(reflection.is_opaque, grey(1.0F), path.throughput);
      surface.hit = surface.hit & ~mask_from_bits(cut_off);
    }
  }

  HWY_NOINLINE void note_sampled_light() {
    for (int i = 0; i < wave_.rays.count; ++i) {
      Vector light = load_colors(colors_, i) * wave_.paths[i].throughput;
      for_each_path(i, [&](int lane, TrainingVertex& vertex) HWY_ATTR {
        ((opened_[i] >> lane & 1U) != 0 ? vertex.sampled : vertex.found) += lane_of(light, lane);
      });
    }
  }

  Wavefront& wavefront_;
  Wave& wave_;
  const TileJob job_;
  std::vector<TrainingVertex>& vertices_;
  std::array<std::int32_t, tile_pixels> latest_{};  ///< By slot, like the next.
  std::array<std::int32_t, tile_pixels> lengths_{};
  Packets<std::uint64_t> opened_{};
  TileColors colors_{};
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
