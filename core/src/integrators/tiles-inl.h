// Works out samples of a tile's pixels: the camera's rays, and then the rays that go on from them, bounce by bounce.
#pragma once

#include "integrators/cache/endings-inl.h"
#include "integrators/camera-inl.h"
#include "integrators/guides-inl.h"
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

/// Lane by lane, since several rays of a packet may belong to one pixel.
HWY_NOINLINE void add_to_pixels(const Wave& wave, const TileColors& found, std::span<TileColors> tiles) {
  for (int i = 0; i < wave.rays.count; ++i) {
    const PathState& path = wave.paths[i];
    Vector light = load_colors(found, i) * path.throughput;
    Mask adds = first_lanes(wave.ray_count - i * lanes) & (largest(abs(light)) > 0.0F);
    for_each_bit(bits_of(adds), [&](int lane) HWY_ATTR {
      const auto slot = static_cast<unsigned>(lane_of(path.slot, lane));
      TileColors& tile = tiles[slot / tile_pixels];
      tile.channels[0][slot % tile_pixels] += lane_of(light.x, lane);
      tile.channels[1][slot % tile_pixels] += lane_of(light.y, lane);
      tile.channels[2][slot % tile_pixels] += lane_of(light.z, lane);
    });
  }
}

class TileTracer {
 public:
  explicit TileTracer(Wavefront& wavefront) : wavefront_(wavefront), wave_(wavefront.wave), guides_(wavefront) {}

  HWY_NOINLINE std::span<const TileColors> trace(const TileJob& job) {
    const FlatScene& scene = *job.scene;
    std::optional<Recorder> recorder;
    if (job.probe != nullptr) recorder.emplace(scene, wave_, *job.probe);
    recorder_ = recorder ? &*recorder : nullptr;

    // Paths thin out with each bounce, so those of many samples go together. They must not branch, or the order in
    // which they add to a pixel would depend on how the samples were grouped.
    const bool on_path = scene.method.integrator == Integrator::path;
    const bool branches = scene.materials->has_phong_mirrors || (scene.cove && scene.floor_look.reflection > 0);
    const int samples = on_path && !branches ? std::min(job.samples, most_samples_at_once) : 1;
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
        add_to_pixels(wave_, bounced_, tiles_);
      });
    }
    for (int sample = 0; sample < samples && shows_lamps(scene); ++sample) {
      draw_seen_lamps(lamps_[sample], tiles_[sample]);
    }
    for (int sample = 0; sample < samples && shows_wires(job); ++sample) draw_wires(wires_[sample], tiles_[sample]);
    if (job.guides != nullptr) {
      guides_.finish(job, samples);
      GuideGatherer::add_squares(job, std::span(tiles_).first(samples));
    }
    return std::span(tiles_).first(samples);
  }

  HWY_NOINLINE void trace_guides(TileJob job) {
    for (const int end = job.first_sample + job.samples; job.first_sample < end; ++job.first_sample) {
      const TileCamera camera = start_at_camera(job, 0);
      camera.make_rays(wave_);
      wave_.eye = wave_.rays.beam.start;
      find_camera_surfaces(job, cull(*job.scene->geometry, camera.beam(), {.stops_at_planes = true}));
      if (shows_wires(job)) find_wires(*job.scene->geometry, wave_, wires_[0]);
      guides_.add_camera_hits(job, 0, shows_wires(job) ? wires_.data() : nullptr);
      guides_.finish(job, 1);
    }
  }

  /// Leaves the wave with what the camera's rays hit.
  HWY_NOINLINE void find_seen_surfaces(const TileJob& job) {
    const TileCamera camera = start_at_camera(job, 0);
    camera.make_rays(wave_);
    wave_.eye = wave_.rays.beam.start;
    find_camera_surfaces(job, cull(*job.scene->geometry, wave_.rays.beam, {.stops_at_planes = true}));
  }

 private:
  /// Not in the pictures that are numbers for other code.
  static bool shows_wires(const TileJob& job) {
    const Pass pass = job.scene->pass;
    return job.scene->wireframe && pass != Pass::primitives && (pass != Pass::depth || job.depth);
  }

  static bool shows_lamps(const FlatScene& scene) {
    return scene.lights.has_areas() && scene.pass == Pass::light && !scene.method.indirect_only &&
           scene.materials->shown.others > 0 && std::ranges::any_of(scene.lights.areas(), &Lamp::is_seen);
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
      add_to_pixels(wave_, bounced_, tiles_);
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
    if (at.scene.lights.has_areas() && !wave_.from_camera() && at.scene.method.integrator != Integrator::path) {
      add_area_lamps_met(at);
    }
    if (recorder_ != nullptr) recorder_->end_wave(at.colors);
  }

  HWY_INLINE TileCamera start_at_camera(const TileJob& job, int sample) {
    const FlatCamera& lens = *job.camera;
    wave_.depth = 0;
    wave_.kind = RayKind::camera;
    wave_.culls_back_faces = true;
    wave_.meets_cove = true;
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
    const bool has_lamps = shows_lamps(scene);
    const bool is_plain =
        candidates.empty() && !has_floor && !scene.cove && !has_lamps && !scene.wireframe && job.probe == nullptr;
    const bool is_guide = GuideGatherer::wants(job, sample);
    if (is_plain && !is_guide && paint_even_backdrop(scene, tile)) return;

    camera.make_rays(wave_);
    find_camera_surfaces(job, candidates);
    if (shows_wires(job)) find_wires(*scene.geometry, wave_, wires_[sample]);
    if (is_guide) guides_.add_camera_hits(job, sample, shows_wires(job) ? &wires_[sample] : nullptr);
    const Vertices at{job, scene, wave_, wavefront_.scratch, tile, recorder_};
    if (scene.cove && scene.floor_look.reflection > 0 && scene.pass == Pass::light && at.any_hit()) {
      mirror_in_cove(at, wavefront_.next);
    }
    integrate(at);
    if (has_lamps) find_seen_lamps(at, lamps_[sample]);
    for (int i = 0; i < max_packets && scene.transparent(); ++i) {
      store_alpha(only(wave_.surfaces[i].hit, 1.0F), tile, i);
    }
    if (has_floor) FloorShader(at).shade(wavefront_.next);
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

  Wavefront& wavefront_;
  Wave& wave_;
  GuideGatherer guides_;
  Recorder* recorder_ = nullptr;
  std::array<TileColors, most_samples_at_once> tiles_{}, wires_{}, lamps_{};
  TileColors bounced_{};
};

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
