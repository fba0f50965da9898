#include "integrators/cache/learner.hpp"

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
  if (!scene_.method.learns) stage_.end = never;
}

std::vector<LooseRay> RadianceLearner::camera_rays(int batch) const {
  std::vector<LooseRay> rays(tile_pixels);
  for (int i = 0; i < tile_pixels; ++i) {
    const auto [u, v] = sobol_fractions(static_cast<std::uint32_t>(batch * tile_pixels + i), 0);
    const Float3 on_film = camera_.right * ((2 * u - 1) * camera_.center_x * camera_.step_x) +
                           camera_.up * ((2 * v - 1) * camera_.center_y * camera_.step_y);
    const Float3 through = camera_.forward + on_film;
    rays[i] = camera_.perspective ? LooseRay{camera_.position, through * (1 / length(through))}
                                  : LooseRay{camera_.position + on_film, camera_.forward};
  }
  return rays;
}

std::optional<RadianceLearner::Batches> RadianceLearner::trace(Workers& workers, int batches, const Stop& stop) const {
  Batches traced(batches);
  const bool done = workers.for_each(batches, stop, [&](Tracer& tracer, int i) {
    tracer.train(scene_, *known_, camera_rays(batches_ + i), static_cast<std::uint32_t>(batches_ + i), traced[i]);
  });
  return done ? std::optional(std::move(traced)) : std::nullopt;
}

/// Sizes the grid by what the camera sees. Returns whether enough light goes from surface to surface to be worth it.
bool RadianceLearner::start(Workers& workers) {
  constexpr double least_share_that_meets_a_surface = 0.6;
  std::vector<ShadedHit> hits(tile_pixels);
  workers.for_each(
      1, {}, [&](Tracer& tracer, int /*only*/) { tracer.survey(scene_, Survey::as_seen, camera_rays(0), 0, hits); });
  std::erase_if(hits, [](const ShadedHit& hit) { return hit.primitive == no_primitive; });
  if (hits.empty()) return false;
  std::ranges::sort(hits, {}, &ShadedHit::distance);
  known_ = std::make_shared<RadianceCache>(RadianceCache{{camera_.position, hits[hits.size() / 2].distance}});
  if (!(known_->grid.near > 0)) return false;
  const std::vector<TrainingVertex> trial = trace(workers, 1, {})->front();
  const auto bounced = std::ranges::count_if(trial, [](const TrainingVertex& vertex) { return vertex.bin >= 0; });
  const auto met = std::ranges::count_if(trial, [](const TrainingVertex& vertex) { return vertex.next >= 0; });
  return static_cast<double>(met) > least_share_that_meets_a_surface * static_cast<double>(bounced);
}

bool RadianceLearner::learn(Workers& workers, int paths, const Stop& stop) {
  // A round's paths are guided by the earlier ones, and its vertices are all held at once.
  constexpr int longest_round = 256;
  constexpr int shortest_round = 16;
  for (const int wanted = paths / tile_pixels; batches_ < wanted;) {
    const int left = wanted - batches_;
    const int round = std::clamp(3 * batches_, shortest_round, longest_round);
    const auto traced = trace(workers, 2 * left < 3 * round ? left : round, stop);
    if (!traced) return false;
    batches_ += static_cast<int>(traced->size());
    for (const auto& batch : *traced) set_.add(batch);
    auto better = std::make_shared<RadianceCache>(RadianceCache{known_->grid});
    // A path ends at its second vertex. A lamp's light needs no ray of the path to be found, so it has a bounce more.
    const bool has_only_lamps =
        scene_.emitters.empty() && scene_.lights.environments.empty() && !scene_.lights.has_sky();
    workers.execute([&] { set_.solve(has_only_lamps ? bounces_ : bounces_ - 1, *better); });
    known_ = std::move(better);
  }
  return true;
}

std::optional<RadianceLearner::Stage> RadianceLearner::stage_for(Workers& workers, int sample, const Stop& stop) {
  if (sample < stage_.end) return stage_;
  if (!known_ && !start(workers)) return stage_ = {nullptr, never};
  while (sample >= stage_.end) {
    if (stage_.end >= last_cached_sample) {
      auto guide = std::make_shared<RadianceCache>(*known_);
      guide->ends_paths = false;
      return stage_ = {guide, never};
    }
    const int end = std::max(stage_.end * stage_growth, first_stage_samples);
    if (!learn(workers, paths_by(end, 4.0 * camera_.center_x * camera_.center_y), stop)) return std::nullopt;
    auto cache = std::make_shared<RadianceCache>(*known_);
    // As the noise falls, so must the blur. Doubling this each time lets ever more paths go a bounce further.
    constexpr float samples_of_most_blur = 32;
    cache->shortest_ray = std::max(std::sqrt(static_cast<float>(end) / samples_of_most_blur), 1.0F);
    stage_ = {cache, end};
  }
  return stage_;
}

}  // namespace raydial::inline integrators
