// The film of a view at rest. It takes its samples a few at a time, can be stopped and taken up again, and outlasts
// every edit that only shows it in another way.
#pragma once

#include "render/indirect_light.hpp"
#include "render/motion/moving_picture.hpp"

namespace raydial::render {

class Refinement {
 public:
  Refinement(Engine& engine, MovingPicture& moving) : engine_(engine), moving_(moving) {}

  /// Starts a new film, unless the old one is of the same samples. `radiosity` is null for other methods.
  void follow(const std::shared_ptr<const PreparedScene>& prepared, const Camera& camera, Size size,
              const std::shared_ptr<const LightCache>& radiosity);

  /// Works towards `wanted` samples until there is a better picture. Returns false if it was stopped before that.
  bool improve(const Shot& shot, int wanted, RelightMemory& memory, const Stop& stop, Image& image);

  /// The best picture so far, as this shot would have it. There must be one.
  void show(const Shot& shot, int wanted, Image& image);

  [[nodiscard]] bool has_picture() const { return done_ > 0 || has_stand_in_; }
  [[nodiscard]] bool is_finished(const Shot& shot, int wanted) const;
  [[nodiscard]] int samples() const { return done_; }
  /// Possibly those of the scene before an edit.
  [[nodiscard]] const std::shared_ptr<const LightCache>& first_photons() const { return first_photons_; }

 private:
  bool take_samples(const Shot& shot, int wanted, RelightMemory& memory, const Stop& stop, Image* image);
  bool clean(const Shot& shot, const Stop& stop);
  [[nodiscard]] float share_of_film(const Shot& shot, int wanted) const;
  [[nodiscard]] bool is_even() const { return round_end_ == done_; }

  Engine& engine_;
  MovingPicture& moving_;

  // What the film is of.
  std::shared_ptr<const PreparedScene> prepared_;
  Camera camera_;
  Size size_;
  std::shared_ptr<const LightCache> radiosity_;

  Film film_;
  FilmGuides guides_;
  std::vector<int> taken_;  ///< By tile. They differ after a round was stopped.
  int done_ = 0;
  int round_end_ = 0;
  int round_ = 1;                   ///< The samples that the next round should take.
  std::optional<Shot> first_shot_;  ///< What was learned for it holds for the later ones.
  IndirectLight indirect_;
  std::shared_ptr<const LightCache> first_photons_;

  Film clean_, spare_;
  int cleaned_ = 0;  ///< The samples that `clean_` was made from.
  int taught_ = 0;   ///< Those that the moving picture was last given.
  bool has_stand_in_ = false;
};

}  // namespace raydial::render
