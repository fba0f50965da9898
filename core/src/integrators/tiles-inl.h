// Works out samples of a tile's pixels: the camera's rays, and then the rays that go on from them, bounce by bounce.
#pragma once

#include "integrators/cache/endings-inl.h"
#include "integrators/camera-inl.h"
#include "integrators/path-inl.h"
#include "integrators/photons/photons-inl.h"
#include "integrators/radiosity/radiosity-inl.h"
#include "integrators/shadow_floor-inl.h"
#include "integrators/views-inl.h"
#include "integrators/wireframe-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// The camera rays' hits as `TileMemory` keeps them.
struct KeptHits {
  Packets<Float> distance;
  Packets<Int> primitive;
  Packets<Int> faces;
};

class TileTracer {
 public:
  explicit TileTracer(Wavefront& wavefront) : wavefront_(wavefront), wave_(wavefront.wave) {}

  HWY_NOINLINE std::span<const TileColors> trace(const TileJob& job) {
    const FlatScene& scene = *job.scene;
    std::optional<Recorder> recorder;
    if (job.probe != nullptr) recorder.emplace(scene, wave_, *job.probe);
    recorder_ = recorder ? &*recorder : nullptr;

    // Paths thin out with each bounce, so those of many samples go together. They must not branch, or the order in
    // which they add to a pixel would depend on how the samples were grouped.
    const bool on_path = scene.method.integrator == Integrator::path;
    const int samples =
        on_path && !scene.materials->has_phong_mirrors ? std::min(job.samples, most_samples_at_once) : 1;
    for (int sample = 0; sample < samples; ++sample) trace_camera_rays(job, sample);
    std::swap(wavefront_.waiting, wavefront_.next);

    wave_.kind = RayKind::bounced;
    wave_.culls_back_faces = false;
    wave_.sampling.first_sample = job.first_sample;
    wave_.sampling.samples = samples;
    const bool scatters = on_path || (scene.method.integrator == Integrator::photons && scene.materials->has_emission);
    for (wave_.depth = 1; wavefront_.waiting.size() > 0; ++wave_.depth) {
      wave_.coherence = scatters || wave_.depth > 2 ? Coherence::scattered : Coherence::coherent;
      const Vertices at{job, scene, wave_, wavefront_.scratch, bounced_, recorder_};
      if (job.radiance != nullptr && job.radiance->ends_paths && at.may_bounce()) {
        trace_into_cache(at);
        continue;
      }
      wavefront_.for_each_wave(scene, [&]() HWY_ATTR {
        integrate(at);
        add_to_pixels();
      });
    }
    for (int sample = 0; sample < samples && shows_wires(job); ++sample) draw_wires(wires_[sample], tiles_[sample]);
    return std::span(tiles_).first(samples);
  }

  HWY_NOINLINE void trace_guides(const TileJob& job, TileGuides& sums) {
    sums = {};
    for (int sample = 0; sample < job.samples; ++sample) {
      const TileCamera camera = start_at_camera(job, sample);
      camera.make_rays(wave_);
      wave_.eye = wave_.rays.beam.start;
      find_camera_surfaces(job, cull(*job.scene->geometry, camera.beam(), {.stops_at_planes = true}));
      if (shows_wires(job)) add_wires_to_surfaces(*job.scene->geometry);
      add_guides({job, *job.scene, wave_, wavefront_.scratch, bounced_, nullptr}, sums);
    }
  }

 private:
  /// Not in the pictures that are numbers for other code.
  static bool shows_wires(const TileJob& job) {
    const Pass pass = job.scene->pass;
    return job.scene->wireframe && pass != Pass::primitives && (pass != Pass::depth || job.depth);
  }

  /// So that a denoiser keeps them.
  HWY_NOINLINE void add_wires_to_surfaces(const FlatGeometry& geometry) {
    find_wires(geometry, wave_, wires_[0]);
    for (int i = 0; i < max_packets; ++i) {
      Vector& base = wave_.surfaces[i].base;
      base = mix(base, load_colors(wires_[0], i), load_alpha(wires_[0], i));
    }
  }

  HWY_INLINE Scatterer scatterer(const Vertices& at) {
    return {at.scene, wave_, wavefront_.scratch, wavefront_.next,
            at.job.radiance != nullptr ? guided_throughput : usual_throughput};
  }

  /// The path tracer's two steps, with the cache between them.
  HWY_NOINLINE void trace_into_cache(const Vertices& at) {
    const auto recorded = [&](const auto& step) HWY_ATTR {
      if (recorder_ != nullptr) recorder_->begin_wave();
      step();
      if (recorder_ != nullptr) recorder_->end_wave(at.colors);
      add_to_pixels();
    };
    const auto arrive = [&]() HWY_ATTR {
      add_found_light(at);
      end_in_cache(at, *at.job.radiance, wavefront_.unfinished);
    };
    const auto go_on = [&]() HWY_ATTR {
      at.colors.channels = {};
      Scatterer onwards = scatterer(at);
      light_and_bounce(at, onwards);
    };
    wavefront_.for_each_wave(
        at.scene, [&]() HWY_ATTR { recorded(arrive); }, [&]() HWY_ATTR { recorded(go_on); });
  }

  HWY_NOINLINE void integrate(const Vertices& at) {
    if (at.scene.pass != Pass::light) return draw_view(at);
    if (recorder_ != nullptr) recorder_->begin_wave();
    Scatterer onwards = scatterer(at);
    switch (at.scene.method.integrator) {
      case Integrator::whitted: whitted(at, onwards); break;
      case Integrator::path: trace_paths(at, onwards); break;
      case Integrator::radiosity: draw_radiosity(at, onwards); break;
      case Integrator::photons: gather_photons(at, onwards); break;
    }
    if (recorder_ != nullptr) recorder_->end_wave(at.colors);
  }

  HWY_INLINE TileCamera start_at_camera(const TileJob& job, int sample) {
    const FlatCamera& lens = *job.camera;
    wave_.depth = 0;
    wave_.kind = RayKind::camera;
    wave_.culls_back_faces = true;
    wave_.coherence = Coherence::coherent;
    wave_.sampling = {.first_sample = job.first_sample + sample,
                      .first_slot = sample * tile_pixels,
                      .tile_seed = hash(static_cast<std::uint32_t>(job.y) << 16 | static_cast<std::uint32_t>(job.x)),
                      .pixel_width = lens.perspective ? 0 : lens.step_y,
                      .pixel_spread = lens.perspective ? lens.step_y : 0};
    return {job, wave_.sampling.first_sample};
  }

  HWY_INLINE void trace_camera_rays(const TileJob& job, int sample) {
    const FlatScene& scene = *job.scene;
    TileColors& tile = tiles_[sample];
    const TileCamera camera = start_at_camera(job, sample);
    const Beam beam = camera.beam();
    wave_.eye = beam.start;
    const Candidates candidates = cull(*scene.geometry, beam, {.stops_at_planes = true});
    const bool has_floor = scene.floor != nullptr && scene.pass == Pass::light;
    const bool is_plain = candidates.empty() && !has_floor && !scene.wireframe && job.probe == nullptr;
    if (is_plain && paint_even_backdrop(scene, tile)) return;

    camera.make_rays(wave_);
    find_camera_surfaces(job, candidates);
    if (shows_wires(job)) find_wires(*scene.geometry, wave_, wires_[sample]);
    const Vertices at{job, scene, wave_, wavefront_.scratch, tile, recorder_};
    integrate(at);
    for (int i = 0; i < max_packets && scene.transparent(); ++i) {
      store_alpha(only(wave_.surfaces[i].hit, 1.0F), tile, i);
    }
    if (has_floor) FloorShader(at).shade();
  }

  /// Returns false if the backdrop is not all of one colour.
  static HWY_INLINE bool paint_even_backdrop(const FlatScene& scene, TileColors& tile) {
    const Backdrop& backdrop = scene.backdrop;
    if (!scene.transparent() && (backdrop.kind != Background::gradient || backdrop.gradient.slope != Float3())) {
      return false;
    }
    const Float3 color = scene.transparent() ? Float3() : backdrop.gradient.middle;
    for (int i = 0; i < max_packets; ++i) store_colors(color, tile, i);
    if (scene.transparent()) tile.alpha.fill(0);
    return true;
  }

  HWY_NOINLINE void find_camera_surfaces(const TileJob& job, const Candidates& candidates) {
    const FlatScene& scene = *job.scene;
    Rays& rays = wave_.rays;
    const bool has_meshes = !scene.geometry->meshes.empty();
    const bool remembers = job.memory != nullptr && wave_.sampling.first_sample == 0 && !candidates.empty();
    auto* kept = remembers ? reinterpret_cast<KeptHits*>(job.memory->hits) : nullptr;
    if (remembers && job.memory->has_hits) {
      for (int i = 0; i < max_packets; ++i) {
        rays.packets[i].far = kept->distance[i];
        rays.packets[i].primitive = kept->primitive[i];
      }
      if (has_meshes) rays.faces = kept->faces;
      return SurfaceFinder(scene, wave_).find();
    }
    Intersector<Query::nearest>(*scene.geometry, rays, Coherence::coherent, wavefront_.visible(scene))
        .trace(candidates);
    wavefront_.find_surfaces(scene);
    if (!remembers) return;
    for (int i = 0; i < max_packets; ++i) {
      kept->distance[i] = rays.packets[i].far;
      kept->primitive[i] = rays.packets[i].primitive;
    }
    if (has_meshes) kept->faces = rays.faces;
  }

  /// Lane by lane, since several rays of a packet may belong to one pixel.
  HWY_NOINLINE void add_to_pixels() {
    for (int i = 0; i < wave_.rays.count; ++i) {
      const PathState& path = wave_.paths[i];
      Vector light = load_colors(bounced_, i) * path.throughput;
      Mask adds = first_lanes(wave_.ray_count - i * lanes) & (largest(abs(light)) > 0.0F);
      for_each_bit(bits_of(adds), [&](int lane) HWY_ATTR {
        const auto slot = static_cast<unsigned>(lane_of(path.slot, lane));
        TileColors& tile = tiles_[slot / tile_pixels];
        tile.channels[0][slot % tile_pixels] += lane_of(light.x, lane);
        tile.channels[1][slot % tile_pixels] += lane_of(light.y, lane);
        tile.channels[2][slot % tile_pixels] += lane_of(light.z, lane);
      });
    }
  }

  Wavefront& wavefront_;
  Wave& wave_;
  Recorder* recorder_ = nullptr;
  std::array<TileColors, most_samples_at_once> tiles_{}, wires_{};
  TileColors bounced_{};
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
