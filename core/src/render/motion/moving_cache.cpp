#include "render/motion/moving_cache.hpp"

#include <numeric>

#include "base/stopwatch.hpp"

namespace raydial::render {

void MovingCache::adopt(std::shared_ptr<const RadianceCache> cache) {
  cache_ = std::move(cache);
  is_stale_ = false;
  learner_.reset();
  studied_.reset();
}

void MovingCache::catch_up(Engine& engine, const Shot& shot) {
  if (is_stale_) learner_.reset();
  keep_up(engine, shot, infinity);
}

void MovingCache::keep_up(Engine& engine, const Shot& shot, double milliseconds) {
  // A cache that is stale is wanted soon, and one that only lies elsewhere is wanted good.
  constexpr int batches_for_edit = 32;
  constexpr int batches_for_new_place = 96;
  if (!shot.flat.method.learns) return clear();
  const bool has_left = cache_ && length(shot.camera.position - cache_->grid.eye) > cache_->grid.near;
  if (!learner_) {
    if (!is_stale_ && !has_left) return;
    is_stale_ = false;
    studied_ = shot.prepared;
    learner_.emplace(shot.flat, shot.camera);
    if (cache_ && !has_left) {
      learner_->start_from(cache_);
    } else if (!learner_->start(engine)) {
      return adopt(nullptr);
    }
  }
  const int wanted = has_left && !is_stale_ ? batches_for_new_place : batches_for_edit;
  const int left = wanted - learner_->batches();
  const int threads = engine.hardware().threads;
  const int fitting =
      std::max(static_cast<int>(std::min<double>(milliseconds / batch_ms_, wanted)) / threads, 1) * threads;
  if (const int batches = cache_ ? std::min(fitting, left) : left; batches > 0) {
    const Stopwatch watch;
    learner_->add_paths(engine, batches, {});
    batch_ms_ = std::midpoint(batch_ms_, std::max(watch.milliseconds() / batches, 1e-3));
  }
  if (learner_->batches() < wanted) return;
  const bool is_stale = is_stale_;
  adopt(learner_->solve(engine));
  is_stale_ = is_stale;
}

}  // namespace raydial::render
