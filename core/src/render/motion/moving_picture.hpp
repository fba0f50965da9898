// The path-traced picture while it moves. Each frame is a sketch, whose gain is that of the earlier frames with a few
// paths more. At rest it stands in for the film until that is better, and learns from it for the next move.
#pragma once

#include "render/motion/gain_samples.hpp"
#include "render/motion/moving_cache.hpp"
#include "render/motion/upscaler.hpp"

namespace raydial::render {

/// Other methods, and the other views, have no noise to speak of or are not pictures of light.
bool moves_by_paths(const PreparedScene& prepared);

/// The time that a frame should take. It takes less once its paths would change little.
struct Pace {
  double frame_ms = 35;
  double edit_frame_ms = 58;  ///< In a room, an edit before a still camera needs paths more than it needs frames.
  bool may_shrink = true;
};

class MovingPicture {
 public:
  explicit MovingPicture(Engine& engine, const Pace& pace = {});

  /// Draws the next frame, at a size that keeps up. Returns false if it was stopped, after which the next is smaller.
  /// `last` is the picture that is on show, if any.
  bool move(const std::shared_ptr<const PreparedScene>& prepared, const Camera& camera, Size size, const Stop& stop,
            const Image* last, Image& image);

  /// Makes the last frame's view at full size, with more paths. Returns false if it was stopped.
  bool rest(const Shot& shot, const Stop& stop);
  void compose_rest(const TileSink& sink) { resting_.compose(engine_, sink); }

  /// Makes that picture better. The film is of its shot, and must be given first with one sample.
  void learn(const Shot& shot, const Film& film, int samples);
  void learn(std::shared_ptr<const RadianceCache> cache);

  /// Lets go of all its memory.
  void forget();

  [[nodiscard]] bool is_smallest() const;

 private:
  void forget_samples();
  void look_around(const Shot& shot, bool is_edited);
  void recall_samples();
  void fit_scale(double fixed_ms);

  Engine& engine_;
  Pace pace_;
  GainPicture moving_, resting_;
  GainMap last_frame_, last_rest_;
  Film room_;
  Image small_;
  Upscaler upscaler_;
  Camera camera_;
  GainSampler sampler_;
  MovingCache cache_;
  bool is_open_ = true;
  int frames_ = 0;
  int stale_frames_ = 0;  ///< In which the light from before an edit still fades.
  float samples_a_frame_ = 1;
  int scale_step_;       ///< Each makes the picture smaller by a quarter of an octave.
  double fixed_ms_ = 0;  ///< What a frame has taken of late besides its paths.
  double finishing_ms_ = 0;
};

}  // namespace raydial::render
