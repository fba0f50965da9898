// Keeps a radiance cache true while the camera or the scene changes, with a few training paths in each frame.
#pragma once

#include "integrators/cache/learner.hpp"
#include "render/shot.hpp"

namespace raydial::render {

/// It holds one cache and learns one other, so its memory does not grow however far the camera goes.
class MovingCache {
 public:
  /// Takes about so long, and no time if the cache holds. The first cache of a scene is learned whole.
  void keep_up(Engine& engine, const Shot& shot, double milliseconds);

  /// Learns whatever an edit has made stale.
  void catch_up(Engine& engine, const Shot& shot);

  void mark_stale() { is_stale_ = true; }
  /// One that was learned for the scene as it is.
  void adopt(std::shared_ptr<const RadianceCache> cache);
  void clear() { *this = {}; }

  [[nodiscard]] const RadianceCache* get() const { return cache_.get(); }

 private:
  std::shared_ptr<const RadianceCache> cache_;
  bool is_stale_ = true;
  std::shared_ptr<const PreparedScene> studied_;
  std::optional<RadianceLearner> learner_;
  double batch_ms_ = 1;
};

}  // namespace raydial::render
