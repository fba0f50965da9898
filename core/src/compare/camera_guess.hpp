// A setup, with the rules that its camera's numbers follow. A number that follows no rule is fitted.
#pragma once

#include "compare/compare.hpp"
#include "compare/least_squares.hpp"
#include "compare/studio.hpp"

namespace raydial {

/// One way to turn the FOV in a file into half the width of a screen at a distance of 1.
struct FovRule {
  /// The angles are radians. A negative result turns the picture by half a turn.
  double (*half_span)(double fov, double pitch);
  double price;
  std::string_view name, words, hint;
};

/// The right one first.
std::span<const FovRule> fov_rules();

enum class Aspect { right, missing, inverted, fitted };

enum class Aim { given, reversed, along_z, against_z, pitch_reversed, yaw_reversed, rolled, fitted, skewed };

struct CameraGuess : Setup {
  /// Sets the numbers that follow a rule.
  void follow_rules();

  /// Those that follow none. The view's middle is always free by a pixel or so, since few programs aim at a pixel's
  /// centre. `depth` is the distance of what the camera sees.
  std::vector<Unknown> unknowns(double depth);

  /// How much better than the plain guess it must fit, in the units of the search's cost.
  [[nodiscard]] double price(const Studio& studio) const;

  /// The flips that the FOV's rule does not account for.
  [[nodiscard]] glm::bvec2 own_flips() const;

  const View* view = nullptr;
  const FovRule* fov = fov_rules().data();  ///< Null if fitted.
  Aspect aspect = Aspect::right;
  Aim aim = Aim::given;
  bool is_shifted = false;
  bool is_moved = false;
};

inline bool is_nearly_square(Size size) { return 100 * std::abs(size.width - size.height) < size.width; }

/// The scene as it stands, in a crop.
CameraGuess plain_guess(const Studio& studio, const Region& crop);

}  // namespace raydial
