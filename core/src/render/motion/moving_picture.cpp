#include "render/motion/moving_picture.hpp"

#include <numbers>
#include <numeric>
#include <utility>

#include "base/stopwatch.hpp"
#include "render/same_film.hpp"
#include "render/tile_stream.hpp"
#include "simd/sequence.hpp"

namespace raydial::render {
namespace {

constexpr int half_size_step = 4;
constexpr int smallest_step = 18;
constexpr int frames_between_looks = 16;
constexpr float kept_through_edit = 0.65F;  // Of the samples, in each frame of the edit.
constexpr float frames_kept_through_edit = 3;
constexpr int frames_to_fade = 6;
constexpr float most_carried_samples = 64;

Size scaled(Size size, int step) {
  const double scale = std::exp2(-0.25 * step);
  return {std::max(1, static_cast<int>(size.width * scale)), std::max(1, static_cast<int>(size.height * scale))};
}

/// The share of the rays that would meet a surface, of those that bounce off what the camera sees.
double enclosure(Engine& engine, const Shot& shot) {
  std::vector<LooseRay> rays = camera_rays(shot.camera, 0);
  std::vector<Intersection> found;
  engine.for_each(1, {}, [&](Tracer& tracer, int /*only*/) {
    std::vector<ShadedHit> hits(rays.size());
    tracer.survey(shot.flat, Survey::as_seen, rays, 0, hits);
    rays.clear();
    for (const ShadedHit& hit : hits) {
      if (hit.primitive == no_primitive) continue;
      const auto [height, turn] = sobol_fractions(static_cast<std::uint32_t>(rays.size()), 1);
      const float angle = 2 * std::numbers::pi_v<float> * turn;
      const float across = 2 * std::sqrt(height * (1 - height));
      const Float3 way =
          hit.normal * 1.01F + Float3{across * std::cos(angle), 2 * height - 1, across * std::sin(angle)};
      rays.push_back({hit.point, way * (1 / length(way))});
    }
    found.resize(rays.size());
    if (!rays.empty()) tracer.intersect(*shot.flat.geometry, Query::any, Coherence::scattered, rays, found);
  });
  return static_cast<double>(std::ranges::count(found, true, &Intersection::hit)) /
         std::max(static_cast<double>(found.size()), 1.0);
}

Ageing ageing_of(const SketchStyle& style) { return {.gloss = style.is_open ? 0.5F : 6.0F}; }

const GainMap* if_any(const GainMap& map) { return map.nodes.empty() ? nullptr : &map; }

}  // namespace

bool moves_by_paths(const PreparedScene& prepared) {
  const FlatScene& flat = prepared.flat;
  return flat.method.integrator == Integrator::path && !flat.method.indirect_only && !flat.wireframe;
}

MovingPicture::MovingPicture(Engine& engine, const Pace& pace)
    : engine_(engine), pace_(pace), scale_step_(pace.may_shrink ? half_size_step : 0) {}

bool MovingPicture::is_smallest() const { return scale_step_ == smallest_step || !pace_.may_shrink; }

void MovingPicture::forget() {
  moving_ = {};
  resting_ = {};
  last_frame_ = {};
  last_rest_ = {};
  cache_.clear();
}

void MovingPicture::forget_samples() {
  moving_.own.clear();
  last_rest_.clear();
}

void MovingPicture::look_around(const Shot& shot, bool is_edited) {
  // They lie apart, since each change between them costs all that is remembered.
  constexpr double open_below = 0.55;
  constexpr double closed_above = 0.75;
  if (is_edited) cache_.mark_stale();
  const bool is_other = !moving_.shot || (is_edited && shot.prepared->scene->objects.size() !=
                                                           moving_.shot->prepared->scene->objects.size());
  if (is_other) frames_ = 0;
  if (frames_++ % frames_between_looks != 0) return;
  const double limit = is_other ? std::midpoint(open_below, closed_above) : is_open_ ? closed_above : open_below;
  is_open_ = enclosure(engine_, shot) < limit;
  if (is_open_) cache_.clear();
}

// A picture of under half the size is so blurred that it is better to have fewer paths.
void MovingPicture::fit_scale(double fixed_ms) {
  constexpr double growth_of_a_step = 1.3;
  const auto allowed = [&](int step) { return pace_.frame_ms * (step >= half_size_step || is_open_ ? 0.75 : 0.6); };
  // One slow frame may be the fault of another program.
  fixed_ms_ = fixed_ms_ > 0 ? std::lerp(fixed_ms_, std::min(fixed_ms, 1.5 * fixed_ms_), 0.25) : fixed_ms;
  while (fixed_ms_ > allowed(scale_step_) && !is_smallest()) {
    ++scale_step_;
    fixed_ms_ /= growth_of_a_step;
  }
  // With room to spare, so that the picture does not swim.
  while (scale_step_ > 0 && 1.1 * growth_of_a_step * fixed_ms_ < allowed(scale_step_ - 1)) {
    --scale_step_;
    fixed_ms_ *= growth_of_a_step;
  }
}

void MovingPicture::recall_samples() {
  std::swap(last_frame_, moving_.own);
  Ageing ageing = ageing_of(moving_.style);
  if (stale_frames_ > 0) {
    --stale_frames_;
    ageing.share = kept_through_edit;
    ageing.most_samples = frames_kept_through_edit * samples_a_frame_ + 1;
    moving_.recall(engine_, {}, {{if_any(last_rest_), if_any(last_frame_)}, ageing});
    last_rest_.clear();
    return;
  }
  // Each frame blurs what it hands on, so the picture of the last rest is always read afresh.
  const History rested{{if_any(last_rest_)}, ageing};
  ageing.most_samples = most_carried_samples;
  moving_.recall(engine_, rested, {{if_any(last_frame_)}, ageing});
}

bool MovingPicture::move(const std::shared_ptr<const PreparedScene>& prepared, const Camera& camera, Size size,
                         const Stop& stop, const Image* last, Image& image) {
  const Stopwatch watch;
  Shot shot(engine_, prepared, {.camera = camera, .size = scaled(size, scale_step_), .stands_for = size});
  upscaler_.shift(shot.camera);
  const auto before = moving_.shot ? moving_.shot->prepared : nullptr;
  const bool is_edited = before && before != prepared && !same_film(*before->scene, *prepared->scene);
  const bool is_still = std::exchange(camera_, camera) == camera;
  const double budget_ms = is_edited && is_still && !is_open_ ? pace_.edit_frame_ms : pace_.frame_ms;
  look_around(shot, is_edited);

  const SketchStyle old_style = moving_.style;
  const bool is_sketched = moving_.sketch(engine_, shot, is_open_, stop);
  // Gains do not carry over to another kind of guide, nor places to another origin.
  if (!before || old_style.is_open != moving_.style.is_open || before->geometry->origin != prepared->geometry->origin) {
    forget_samples();
    moving_.usual_gain = moving_.style.is_open ? 1 : infinity;
    cache_.clear();
  }
  if (!is_sketched) {
    fixed_ms_ = 0;
    fit_scale(2 * watch.milliseconds());
    if (is_edited) forget_samples();
    return false;
  }
  if (is_edited) stale_frames_ = frames_to_fade;
  recall_samples();
  const double sketch_ms = watch.milliseconds();

  const double paths_ms = std::max(budget_ms - sketch_ms - finishing_ms_, 0.25 * (sketch_ms + finishing_ms_));
  if (!is_open_) cache_.keep_up(engine_, shot, (is_edited ? 0.35 : 0.2) * paths_ms);
  samples_a_frame_ =
      sampler_.sample(engine_, moving_, cache_.get(), [&] { return watch.milliseconds() > sketch_ms + paths_ms; });
  const Stopwatch finishing;
  moving_.smooth(engine_);
  develop_tiles(engine_, shot, room_, small_, [&](const TileSink& sink) { moving_.compose(engine_, sink); });
  upscaler_.enlarge(engine_, moving_, small_, flat_camera(*prepared, camera, size, size), size, last, is_edited, image);
  finishing_ms_ = finishing.milliseconds();
  // The first frame has touched all its memory for the first time.
  if (before) fit_scale(sketch_ms + finishing_ms_);
  return true;
}

bool MovingPicture::rest(const Shot& shot, const Stop& stop) {
  constexpr float trace_of_stale_light = 0.02F;
  const double settling_ms = pace_.frame_ms * (stale_frames_ > 0 ? 6 : 2);
  if (!resting_.sketch(engine_, shot, is_open_, stop)) return false;
  const Stopwatch watch;
  if (std::exchange(stale_frames_, 0) > 0) {
    for (GainNode& node : moving_.own.nodes) node.samples *= trace_of_stale_light;
    if (!is_open_) cache_.catch_up(engine_, *moving_.shot);
  }
  sampler_.sample(engine_, moving_, cache_.get(), [&] { return watch.milliseconds() > settling_ms || stop(); });
  if (stop()) return false;
  Ageing ageing = ageing_of(moving_.style);
  ageing.most_samples = 32;  // So that the film soon outweighs them.
  resting_.usual_gain = moving_.usual_gain;
  resting_.recall(engine_, {{if_any(last_rest_), &moving_.own}, ageing}, {});
  resting_.smooth(engine_);
  return true;
}

void MovingPicture::learn(std::shared_ptr<const RadianceCache> cache) {
  if (!is_open_) cache_.adopt(std::move(cache));
}

void MovingPicture::learn(const Shot& shot, const Film& film, int samples) {
  take_film(engine_, resting_, shot.camera, film, samples);
  resting_.smooth(engine_, &last_rest_);
  // Its samples are in there now.
  moving_.recall(engine_, {}, {});
}

}  // namespace raydial::render
