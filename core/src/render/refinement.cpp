#include "render/refinement.hpp"

#include <bit>

#include "base/stopwatch.hpp"
#include "render/same_film.hpp"
#include "render/tile_stream.hpp"

namespace raydial::render {
namespace {

TileColors blend(const TileColors& one, float of_one, const TileColors& other, float of_other) {
  TileColors both;
  for (int slot = 0; slot < tile_pixels; ++slot) {
    both.set(slot, one.at(slot) * of_one + other.at(slot) * of_other);
    both.alpha[slot] = one.alpha[slot] * of_one + other.alpha[slot] * of_other;
  }
  return both;
}

}  // namespace

void Refinement::follow(const std::shared_ptr<const PreparedScene>& prepared, const Camera& camera, Size size,
                        const std::shared_ptr<const LightCache>& radiosity) {
  if (prepared_ && camera == camera_ && size == size_ && radiosity == radiosity_ &&
      same_film(*prepared_->scene, *prepared->scene)) {
    return;
  }
  first_shot_.reset();
  prepared_ = prepared;
  camera_ = camera;
  size_ = size;
  radiosity_ = radiosity;
  done_ = round_end_ = cleaned_ = taught_ = 0;
  round_ = 1;
  has_stand_in_ = false;
  if (!uses_photons(*prepared)) first_photons_.reset();
}

bool Refinement::is_finished(const Shot& shot, int wanted) const {
  return done_ >= wanted && is_even() && (!wants_denoising(shot) || cleaned_ == done_);
}

bool Refinement::take_samples(const Shot& shot, int wanted, RelightMemory& memory, const Stop& stop, Image* image) {
  constexpr double round_ms = 60;
  if (!first_shot_) first_shot_ = shot;
  const auto stage = indirect_.learner_for(*first_shot_).stage_for(engine_, done_, stop);
  if (!stage) return false;
  if (stage->cache && stage->cache->ends_paths) moving_.learn(stage->cache);
  const Stopwatch watch;
  const bool photons = uses_photons(*prepared_);
  const auto cache = photons ? indirect_.for_sample(engine_, prepared_, done_, stop) : radiosity_;
  if (photons && !cache) return false;
  if (photons && done_ == 0) first_photons_ = cache;
  if (done_ == 0) {
    taken_.assign(shot.tile_count(), 0);
    guides_.clear();
    round_end_ = 0;
  }
  const auto doubled = static_cast<int>(std::bit_ceil(static_cast<unsigned>(done_ + 1)));
  if (is_even()) round_end_ = std::min({done_ + round_, wanted, stage->end, doubled});
  const int samples = round_end_ - done_;
  if (!sweep(engine_, shot,
             {.first_sample = done_,
              .samples = samples,
              .film = &film_,
              .image = image,
              .cache = cache.get(),
              .memory = &memory,
              .stop = stop,
              .taken = taken_,
              .radiance = stage->cache.get(),
              .guides = wants_denoising(shot) ? &guides_ : nullptr})) {
    return false;
  }
  done_ = round_end_;
  if (photons) return true;
  // Paths are quicker several samples at a time, and the later a picture is, the less it differs from the last.
  const int least = shot.flat.method.integrator == Integrator::path ? std::clamp(done_ / 3, 1, 8) : 1;
  round_ = std::clamp(static_cast<int>(samples * round_ms / std::max(watch.milliseconds(), 0.1)), least, 2 * done_);
  return true;
}

bool Refinement::clean(const Shot& shot, const Stop& stop) {
  spare_.resize(film_.size());
  const auto keep = [&](const TileJob& job, const TileColors& colors) { spare_[shot.tile_of(job)] = colors; };
  if (!denoise(engine_, shot, film_, done_, stop, keep, {&guides_, Denoiser::built_in})) return false;
  std::swap(clean_, spare_);
  cleaned_ = done_;
  return true;
}

bool Refinement::improve(const Shot& shot, int wanted, RelightMemory& memory, const Stop& stop, Image& image) {
  constexpr double longest_wait_ms = 400;
  if (moves_by_paths(*shot.prepared) && !has_picture()) {
    has_stand_in_ = moving_.rest(shot, stop);
    if (has_stand_in_) show(shot, wanted, image);
    return has_stand_in_;
  }
  const bool denoises = wants_denoising(shot);
  if (is_even() && done_ < wanted && !denoises && !has_stand_in_ && !needs_whole_film(shot)) {
    return take_samples(shot, wanted, memory, stop, &image);
  }
  // Denoising takes as long as some samples, so it waits until they have made a difference.
  const Stopwatch watch;
  const auto is_due = [&] {
    const int shown = std::max(cleaned_, std::min(taught_, 1));
    return done_ >= wanted || done_ >= std::max(2 * shown, 1) ||
           (4 * done_ > 5 * shown && watch.milliseconds() > longest_wait_ms);
  };
  if (!is_even() || (!denoises && done_ < wanted)) {
    if (!take_samples(shot, wanted, memory, stop, nullptr)) return false;
  }
  while (denoises && !is_due()) {
    if (!take_samples(shot, wanted, memory, stop, nullptr)) return false;
  }
  if (has_stand_in_ && done_ > taught_ && (done_ >= std::min(2 * taught_, wanted) || done_ < 4)) {
    moving_.learn(shot, film_, done_);
    taught_ = done_;
  }
  // The stand-in has all that the first sample could tell.
  if (denoises && cleaned_ < done_ && (done_ > 1 || wanted == 1 || !has_stand_in_) && !clean(shot, stop)) return false;
  show(shot, wanted, image);
  return true;
}

/// The stand-in has the samples of the frames before, and no grain. The film has smooth edges, and is true.
float Refinement::share_of_film(const Shot& shot, int wanted) const {
  constexpr int clean_enough = 8;
  constexpr int raw_enough = 16;
  if (!has_stand_in_) return 1;
  if (!wants_denoising(shot)) return std::min(static_cast<float>(done_) / std::min(wanted, raw_enough), 1.0F);
  if (cleaned_ >= std::min(wanted, clean_enough)) return 1;
  return cleaned_ > 0 ? 1 - 1 / static_cast<float>(cleaned_) : 0;
}

void Refinement::show(const Shot& shot, int wanted, Image& image) {
  const bool is_clean = wants_denoising(shot) && cleaned_ > 0;
  const Film& film = is_clean ? clean_ : film_;
  const float share = share_of_film(shot, wanted);
  if (share == 1 && (is_clean || is_even())) return develop(engine_, shot, film, is_clean ? 1 : done_, image);
  const auto each = [&](int tile) { return is_clean ? 1 : 1 / static_cast<float>(taken_[tile]); };
  develop_tiles(engine_, shot, spare_, image, [&](const TileSink& sink) {
    if (share == 0) return moving_.compose_rest(sink);
    if (share < 1) {
      return moving_.compose_rest([&](const TileJob& job, const TileColors& colors) {
        const int tile = shot.tile_of(job);
        sink(job, blend(colors, 1 - share, film[tile], share * each(tile)));
      });
    }
    engine_.for_each(shot.tile_count(), {}, [&](Tracer& /*tracer*/, int tile) {
      sink(shot.job(tile), blend(film[tile], each(tile), film[tile], 0));
    });
  });
}

}  // namespace raydial::render
