// A setup, with the rules that its camera's numbers follow. A number that follows no rule is fitted.
#pragma once

#include "compare/fitting/least_squares.hpp"
#include "compare/hypotheses/hypotheses.hpp"
#include "compare/probing/context.hpp"

namespace raydial::compare {

enum class Aspect { right, missing, inverted, fitted };

enum class Aim { given, reversed, along_z, against_z, pitch_reversed, yaw_reversed, rolled, fitted, skewed };

/// Nothing for the first of each.
std::optional<Cause> cause_of(Aspect aspect);
std::optional<Cause> cause_of(Aim aim);
std::optional<Cause> cause_of(HitRule hit_rule);

struct CameraGuess : Setup {
  /// Sets the numbers that follow a rule.
  void follow_rules();

  /// Those that follow none. The view's middle is always free by a pixel or so, since few programs aim at a pixel's
  /// centre. `depth` is the distance of what the camera sees.
  std::vector<Unknown> unknowns(double depth);

  /// How much better than the plain guess it must fit, in the units of the search's cost.
  [[nodiscard]] double penalty(const SearchContext& context) const;

  /// How readily it would fit a picture of another scene, in the same units. A cut is likely, but fits three numbers.
  [[nodiscard]] double freedom(const SearchContext& context) const;

  /// The flips that the FOV's rule does not account for.
  [[nodiscard]] glm::bvec2 own_flips() const;

  const View* view = nullptr;
  const Hypothesis* fov = fov_rules().data();  ///< Null if fitted.
  Aspect aspect = Aspect::right;
  Aim aim = Aim::given;
  bool is_shifted = false;
  bool is_moved = false;
  bool is_unsure = false;  ///< Its outlines do not prove a bug in the view.
};

/// To within the pixel or so by which programs differ.
bool is_centred(const Viewpoint& viewpoint);

inline bool is_nearly_square(Size size) { return 100 * std::abs(size.width - size.height) < size.width; }

std::vector<Finding> camera_findings(const SearchContext& context, const CameraGuess& guess);

/// The scene as it stands, in a crop.
CameraGuess plain_guess(const SearchContext& context, const Region& crop);

}  // namespace raydial::compare
