#include "integrators/cache/learner.hpp"

#include <atomic>

#include "simd/sequence.hpp"

namespace raydial::inline integrators {
namespace {

constexpr int first_stage_samples = 4;
constexpr int stage_growth = 4;
/// Later samples follow their paths to the end, so the share of the cache's bias in the picture vanishes.
constexpr int last_cached_sample = 1024;
constexpr int never = std::numeric_limits<int>::max();

/// All the training paths up to the end of a stage: a share of the picture's own paths, within bounds.
int paths_by(int end, double pixels) {
  constexpr double share = 0.04;
  constexpr double fewest_for_one_sample = 2048;
  constexpr double most_for_one_sample = 12000;
  constexpr double most = 1 << 18;
  const double root = std::sqrt(end);
  return static_cast<int>(
      std::min(std::clamp(pixels * end * share, fewest_for_one_sample * root, most_for_one_sample * root), most));
}

}  // namespace

RadianceLearner::RadianceLearner(FlatScene scene, const FlatCamera& camera)
    : scene_(std::move(scene)), camera_(camera), bounces_(scene_.method.bounces) {
  constexpr int longest_training_path = 16;
  scene_.method.indirect_only = false;
  scene_.method.bounces = longest_training_path;
  if (!scene_.method.learns) stages_.push_back({nullptr, never});
}

std::vector<LooseRay> camera_rays(const FlatCamera& camera, int batch) {
  std::vector<LooseRay> rays(tile_pixels);
  for (int i = 0; i < tile_pixels; ++i) {
    const auto [u, v] = sobol_fractions(static_cast<std::uint32_t>(batch * tile_pixels + i), 0);
    const Float3 on_film =
        camera.right * ((2 * u - 1) * camera.center_x * camera.step_x) +
        camera.up * (((2 * v - 1) * (camera.center_y - camera.shift_y) + camera.shift_y) * camera.step_y);
    const Float3 through = camera.forward + on_film;
    rays[i] = camera.perspective ? LooseRay{camera.position, through * (1 / length(through))}
                                 : LooseRay{camera.position + on_film, camera.forward};
  }
  return rays;
}

std::optional<RadianceLearner::Batches> RadianceLearner::trace(Workers& workers, int batches, const Stop& stop) const {
  Batches traced(batches);
  const bool done = workers.for_each(batches, stop, [&](Tracer& tracer, int i) {
    std::vector<TrainingVertex> vertices;
    tracer.train(scene_, *known_, camera_rays(camera_, batches_ + i), static_cast<std::uint32_t>(batches_ + i),
                 vertices);
    traced[i] = TrainingBatch(std::move(vertices));
  });
  return done ? std::optional(std::move(traced)) : std::nullopt;
}

bool RadianceLearner::start(Workers& workers) {
  constexpr double least_share_that_meets_a_surface = 0.6;
  std::vector<ShadedHit> hits(tile_pixels);
  workers.for_each(1, {}, [&](Tracer& tracer, int /*only*/) {
    tracer.survey(scene_, Survey::as_seen, camera_rays(camera_, 0), 0, hits);
  });
  std::erase_if(hits, [](const ShadedHit& hit) { return hit.primitive == no_primitive; });
  if (hits.empty()) return false;
  std::ranges::sort(hits, {}, &ShadedHit::distance);
  known_ = std::make_shared<RadianceCache>(RadianceCache{{camera_.position, hits[hits.size() / 2].distance}});
  if (!(known_->grid.near > 0)) return false;
  constexpr int parts = 8;
  const std::vector<LooseRay> rays = camera_rays(camera_, 0);
  std::atomic<std::ptrdiff_t> bounced = 0;
  std::atomic<std::ptrdiff_t> met = 0;
  workers.for_each(parts, {}, [&](Tracer& tracer, int part) {
    std::vector<TrainingVertex> trial;
    tracer.train(scene_, *known_, std::span(rays).subspan(part * rays.size() / parts, rays.size() / parts), part,
                 trial);
    bounced += std::ranges::count_if(trial, [](const TrainingVertex& vertex) { return vertex.bin >= 0; });
    met += std::ranges::count_if(trial, [](const TrainingVertex& vertex) { return vertex.next >= 0; });
  });
  return static_cast<double>(met) > least_share_that_meets_a_surface * static_cast<double>(bounced);
}

void RadianceLearner::look_for_anchors(Tracer& tracer, std::span<TrainingVertex> batch) const {
  constexpr float lift = 0.05F;  // Of the way's length, to clear a surface that is not quite flat.
  std::array<LooseRay, tile_pixels> rays;
  std::array<Intersection, tile_pixels> found;
  for (std::size_t first = 0; first < batch.size(); first += tile_pixels) {
    const auto vertices = batch.subspan(first, std::min<std::size_t>(tile_pixels, batch.size() - first));
    std::ranges::transform(vertices, rays.begin(), [&](const TrainingVertex& vertex) {
      const Float3 way = set_.anchor_of(vertex) - vertex.point;
      const float far = length(way);
      return LooseRay{.origin = vertex.point + vertex.normal * (lift * far),
                      .direction = far > 0 ? way * (1 / far) : vertex.normal,
                      .far = far};
    });
    tracer.intersect(*scene_.geometry, Query::any, Coherence::scattered, std::span(rays).first(vertices.size()),
                     std::span(found).first(vertices.size()));
    for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i].is_hidden = rays[i].far > 0 && found[i].hit;
  }
}

bool RadianceLearner::add_paths(Workers& workers, int batches, const Stop& stop) {
  auto traced = trace(workers, batches, stop);
  if (!traced) return false;
  batches_ += batches;
  workers.execute([&] { set_.number_cells(*traced); });
  workers.for_each(batches, {}, [&](Tracer& tracer, int i) { look_for_anchors(tracer, (*traced)[i].vertices); });
  workers.execute([&] { set_.add(*traced); });
  return true;
}

std::shared_ptr<const RadianceCache> RadianceLearner::solve(Workers& workers) {
  auto better = std::make_shared<RadianceCache>(RadianceCache{known_->grid});
  // A path ends at its second vertex. A lamp's light needs no ray of the path to be found, so it has a bounce more.
  const bool has_only_lamps = scene_.emitters.empty() && scene_.lights.environments.empty() && !scene_.lights.has_sky();
  workers.execute([&] { set_.solve(has_only_lamps ? bounces_ : bounces_ - 1, *better); });
  return known_ = std::move(better);
}

bool RadianceLearner::learn(Workers& workers, int paths, const Stop& stop) {
  // A round's paths are guided by the earlier ones, and its vertices are all held at once.
  constexpr int longest_round = 256;
  constexpr int shortest_round = 16;
  for (const int wanted = paths / tile_pixels; batches_ < wanted;) {
    const int left = wanted - batches_;
    const int round = std::clamp(3 * batches_, shortest_round, longest_round);
    if (!add_paths(workers, 2 * left < 3 * round ? left : round, stop)) return false;
    solve(workers);
  }
  return true;
}

std::optional<RadianceLearner::Stage> RadianceLearner::stage_for(Workers& workers, int sample, const Stop& stop) {
  if (stages_.empty() && !known_ && !start(workers)) stages_.push_back({nullptr, never});
  while (stages_.empty() || sample >= stages_.back().end) {
    const int begin = stages_.empty() ? 0 : stages_.back().end;
    const int end = begin >= last_cached_sample ? never : std::max(begin * stage_growth, first_stage_samples);
    const double pixels = 4.0 * camera_.center_x * (camera_.center_y - camera_.shift_y);
    if (end != never && !learn(workers, paths_by(end, pixels), stop)) return std::nullopt;
    auto cache = std::make_shared<RadianceCache>(*known_);
    cache->ends_paths = end != never;
    // As the noise falls, so must the blur. Doubling this each time lets ever more paths go a bounce further.
    constexpr float samples_of_most_blur = 32;
    cache->shortest_ray = std::max(std::sqrt(static_cast<float>(end) / samples_of_most_blur), 1.0F);
    stages_.push_back({cache, end});
    if (end >= last_cached_sample) set_ = {};
  }
  return *std::ranges::upper_bound(stages_, sample, {}, &Stage::end);
}

}  // namespace raydial::inline integrators
