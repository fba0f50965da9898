// From a film to a picture, with no new rays.
#pragma once

#include "image/decoded.hpp"
#include "render/bloom.hpp"

namespace raydial::render {

ToneMap tone_map_of(const Scene& scene, const FlatScene& flat);

/// A curve that rolls off never reaches white. So under one, a pure white background is traced as a transparent one,
/// and the picture is laid over white afterwards.
bool lies_on_white(const Scene& scene);

/// Whether a pixel depends on others far away. If so `write_tile` will not do, and a region is cut from the whole.
inline bool needs_whole_film(const Shot& shot) { return shot.tone_map.bloom > 0 || shot.tone_map.meters; }

/// What the whole film adds to the finishing of each tile. The shot and the film must outlive it.
class Developer {
 public:
  Developer(Engine& engine, const Shot& shot, const Film& film, int samples);

  /// With the metered exposure in it.
  [[nodiscard]] const ToneMap& tone_map() const { return tone_map_; }

  /// A tile's sums after the bloom. They may lie in `room`.
  const TileColors& sums(int tile, TileColors& room) const;

 private:
  const Shot& shot_;
  const Film& film_;
  ToneMap tone_map_;
  std::optional<Glow> glow_;
};

/// All of the finishing. The image is resized to the shot's region.
void develop(Engine& engine, const Shot& shot, const Film& film, int samples, Image& image);
void develop(Engine& engine, const Shot& shot, const Film& film, int samples, image::DeepImage& image);

}  // namespace raydial::render
