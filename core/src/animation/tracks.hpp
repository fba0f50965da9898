// The keys of one property of one node, and its value between them. The rules are those of glTF 2.0, appendix C.
#pragma once

#include <memory>
#include <span>
#include <vector>

namespace raydial::animation {

struct Track {
  enum class Target { translation, rotation, scale, weights };
  enum class Interpolation { step, linear, cubic };
  using Numbers = std::shared_ptr<const std::vector<float>>;  ///< Many tracks may share them.

  std::size_t node = 0;
  Target target = Target::translation;
  Interpolation interpolation = Interpolation::linear;
  std::size_t first_weight = 0;
  Numbers times;   ///< In seconds. At least one, and none before the one that it follows.
  Numbers values;  ///< A cubic key is three: the slope into it, itself, and the slope out. Rotations are x, y, z, w.

  /// How many values there are.
  [[nodiscard]] std::size_t rows() const { return times->size() * (interpolation == Interpolation::cubic ? 3 : 1); }
};

/// `value` is as long as one key's value. Before the first key and after the last, the track keeps still.
void sample_track(const Track& track, double time, std::span<double> value);

}  // namespace raydial::animation
