#include "render/sampling_rounds.hpp"

#include <mutex>

#include "base/stopwatch.hpp"

namespace raydial::render {
namespace {

constexpr int shortest_round = 16;  // Paths of so many samples travel together.
constexpr int longest_round = 64;
constexpr double radiosity_share = 0.8;  // Of the whole time.

/// As long as all the earlier rounds together, so that no part of a stopped picture has twice the samples of another.
int stoppable_round(int done) { return std::clamp(done, shortest_round, longest_round); }

/// Half of what seems to fit, since the pace varies, and no more than has been timed. 0 once the time is up.
int timed_round(int done, double seconds_spent, double seconds_left) {
  if (done == 0) return 1;
  const double fitting = seconds_left / seconds_spent * done;
  return fitting < 1 ? 0 : static_cast<int>(std::clamp<double>(fitting / 2, 1, std::min(done, longest_round)));
}

/// Scales each tile's sum to `samples`, which keeps its mean.
void level_out(Film& film, std::span<const int> taken, int samples) {
  for (std::size_t tile = 0; tile < film.size(); ++tile) {
    const float factor = static_cast<float>(samples) / static_cast<float>(taken[tile]);
    auto& [red, green, blue] = film[tile].channels;
    for (auto* sums : {&red, &green, &blue, &film[tile].alpha}) {
      for (float& sum : *sums) sum *= factor;
    }
  }
}

/// After a round that was stopped: the tiles that have nothing yet get one sample.
int finish_early(Engine& engine, const Shot& shot, Sweep plan) {
  plan.first_sample = 0;
  plan.samples = 1;
  plan.stop = {};
  plan.progress = {};
  sweep(engine, shot, plan);
  const int fewest = std::ranges::min(plan.taken);
  if (plan.film != nullptr) level_out(*plan.film, plan.taken, fewest);
  return fewest;
}

}  // namespace

// Where nothing can end the work early, all samples go in one round, in which a tile's sum stays in the CPU's cache.
int take_samples(Engine& engine, IndirectLight& indirect, const Shot& shot, Sweep plan,
                 const std::function<void(double)>& progress, std::optional<double> seconds) {
  const int samples = plan.samples;
  const double solving = uses_radiosity(*shot.prepared) ? radiosity_share : 0;
  const Stopwatch watch;
  const auto share_of_time = [&] { return seconds ? std::min(watch.seconds() / *seconds, 1.0) : 0; };
  const auto part_of_progress = [&](double start, double end) -> std::function<void(double)> {
    if (!progress) return {};
    return [&, start, end](double share) { progress(std::max(start + share * (end - start), share_of_time())); };
  };
  const auto share_at = [&](int sample) { return solving + (1 - solving) * sample / samples; };

  const Stop has_solved_enough = [&] { return (plan.stop && plan.stop()) || share_of_time() > solving; };
  auto cache = indirect.for_sample(engine, shot.prepared, 0, solving > 0 ? has_solved_enough : Stop(),
                                   part_of_progress(0, solving));
  RadianceLearner& learner = indirect.learner_for(shot);
  Film own_film;
  std::vector<int> taken(shot.tile_count());
  plan.taken = taken;
  std::mutex telling;
  const Stopwatch sampling;
  for (int& done = plan.first_sample; done < samples; done += plan.samples) {
    const int round = seconds     ? timed_round(done, sampling.seconds(), *seconds - watch.seconds())
                      : plan.stop ? stoppable_round(done)
                                  : samples;
    if (round == 0) return done;
    const Stop tell_and_ask = [&] {
      if (const std::unique_lock lock(telling, std::try_to_lock); lock && progress) {
        progress(std::max(share_at(done), share_of_time()));
      }
      return done > 0 && ((plan.stop && plan.stop()) || share_of_time() >= 1);
    };
    const auto stage = learner.stage_for(engine, done, tell_and_ask);
    if (!stage) return done;
    plan.radiance = stage->cache.get();
    plan.samples = uses_photons(*shot.prepared) ? 1 : std::min({round, samples - done, stage->end - done});
    if (plan.film == nullptr && plan.samples < samples) plan.film = &own_film;
    if (uses_photons(*shot.prepared)) cache = indirect.for_sample(engine, shot.prepared, done);
    plan.cache = cache.get();
    plan.progress = part_of_progress(share_at(done), share_at(done + plan.samples));
    if (!sweep(engine, shot, plan)) return finish_early(engine, shot, plan);
  }
  return samples;
}

}  // namespace raydial::render
