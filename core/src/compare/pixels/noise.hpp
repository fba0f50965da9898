// Judges pictures with noise by the mean light of small cells, each against the noise within it.
#pragma once

#include "compare/pixels/likeness.hpp"
#include "compare/pixels/viewpoint.hpp"

namespace raydial::compare {

/// Between a picture's levels and the light in which its noise averages out. Tone curves go by sRGB.
class Response {
 public:
  explicit Response(Transfer transfer);

  [[nodiscard]] Vec3 light(Pixel pixel) const { return {lights_[pixel.r], lights_[pixel.g], lights_[pixel.b]}; }
  [[nodiscard]] Vec3 levels(const Vec3& light) const;
  [[nodiscard]] Pixel pixel(const Vec3& light) const;

 private:
  Transfer transfer_;
  std::array<float, 256> lights_{};
};

/// The light of both pictures over some pixels.
struct LightSums {
  void add(const LightSums& other);
  /// By how many levels the means differ, once `room` standard errors are allowed for.
  [[nodiscard]] double gap(const Response& response, double room) const;

  double count = 0;
  Vec3 ours{0}, theirs{0};
  Vec3 variance{0};  ///< Of the difference of those sums.
};

LightSums light_at(const Image& ours, const Image& theirs, const Response& response, int x, int y);

/// The mean of each block of the lattice.
Image block_means(const Image& picture, const Lattice& lattice, const Response& response);

struct NoisyLikeness : Likeness {
  double error = 0;  ///< Of the cells' means, in levels.
};

NoisyLikeness likeness_in_noise(const Image& ours, const Image& theirs, const Response& response);

}  // namespace raydial::compare
