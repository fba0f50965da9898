#include "compare/camera/framing.hpp"

#include "io/rt/rt_grammar.hpp"

namespace raydial::compare {
namespace {

// Shares of a side.
constexpr double exactly = 0.012, indistinctly = 0.02, by_a_border = 0.03;
constexpr double least_kept = 0.55;
constexpr double both_borders = 7;  // In pixels.

/// The picture's sides, as shares of what the scene's field of view would span.
Vec2 shares_of_fov(const CameraGuess& guess) {
  const Viewpoint& viewpoint = guess.viewpoint;
  const double own = half_tangent(guess.view->camera.fov);
  return {half_tangent(along_axis(viewpoint, FovAxis::horizontal).camera.fov) / own,
          half_tangent(along_axis(viewpoint, FovAxis::vertical).camera.fov) / own};
}

}  // namespace

bool lacks_fov(const CameraGuess& guess) { return guess.view->camera.fov == io::unstated_fov; }

bool is_cut(const CameraGuess& guess) {
  constexpr double most_shift_if_cut_one_way = 0.15;
  const Viewpoint& viewpoint = guess.viewpoint;
  const bool has_other_rule = guess.fov != nullptr && guess.fov != fov_rules().data();
  if (viewpoint.camera.projection != Projection::perspective || has_other_rule || guess.aim >= Aim::rolled) {
    return false;
  }
  const bool is_off_centre = guess.is_shifted && !is_centred(viewpoint);
  if (lacks_fov(guess)) return is_off_centre;
  const int own_axis = viewpoint.camera.fov_axis == FovAxis::horizontal ? 0 : 1;
  const Vec2 shares = shares_of_fov(guess);
  // A hand that drags a rectangle does not keep the middle. Only a thin border is lost evenly.
  const double trimmed_pixels = std::abs(1 - shares[own_axis]) * sides_of(viewpoint.crop)[own_axis];
  if (!is_off_centre) return !guess.is_shifted && guess.fov == nullptr && trimmed_pixels < both_borders;
  const Vec2 shift = glm::abs(viewpoint.shift) / sides_of(viewpoint.crop);
  const Vec2 reaches = shares * (1.0 + 2.0 * shift);  // On the side that is farther from the middle.
  // Nor does it keep the very width of the field of view, unless it leaves both of those sides alone.
  for (int axis = 0; axis < 2; ++axis) {
    if (std::abs(shares[axis] - 1) > exactly) continue;
    if (reaches[axis] > 1 + by_a_border || shift[1 - axis] > most_shift_if_cut_one_way) return false;
  }
  return reaches[own_axis] < 1 + by_a_border && shares[own_axis] > least_kept;
}

bool has_twin_rule(const CameraGuess& guess) {
  return std::ranges::any_of(fov_rules().subspan(1), [&](const Hypothesis& rule) {
    CameraGuess other = guess;
    other.fov = &rule;
    other.follow_rules();
    const double zoom = half_tangent(other.viewpoint.camera.fov) / half_tangent(guess.viewpoint.camera.fov);
    return rule.name != guess.fov->name && other.own_flips() == guess.own_flips() && std::abs(zoom - 1) < indistinctly;
  });
}

bool has_nearly_own_fov(const CameraGuess& guess) {
  return glm::any(glm::lessThan(glm::abs(shares_of_fov(guess) - 1.0), Vec2(by_a_border)));
}

}  // namespace raydial::compare
