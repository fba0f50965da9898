#include "compare/camera/guess_lists.hpp"

#include "compare/camera/framing.hpp"
#include "compare/pixels/crops.hpp"

namespace raydial::compare {

Guesses varied(const Guesses& guesses, std::size_t count, const std::function<void(CameraGuess&, int)>& change) {
  Guesses all;
  for (const CameraGuess& guess : guesses) {
    for (int i = 0; i < static_cast<int>(count); ++i) {
      change(all.emplace_back(guess), i);
      all.back().follow_rules();
    }
  }
  return all;
}

Guesses zoomed(const Guesses& guesses, double ratio) {
  constexpr double narrowest = 0.12, widest = 4;
  const auto count = static_cast<std::size_t>(std::log(widest / narrowest) / std::log(ratio));
  return varied(guesses, count, [&](CameraGuess& guess, int i) {
    guess.fov = nullptr;
    guess.viewpoint.camera.fov = fov_with_half_tangent(narrowest * std::pow(ratio, i));
  });
}

Guesses cut_out(const Guesses& guesses) {
  constexpr std::array kept_shares{0.96, 0.85, 0.75, 0.66};
  constexpr std::array shifts{-0.06, 0.0, 0.06};  // Of the side.
  Guesses all = varied(guesses, kept_shares.size(), [&](CameraGuess& guess, int i) {
    guess.fov = nullptr;
    guess.is_shifted = true;
    guess.viewpoint.camera.fov = fov_with_half_tangent(half_tangent(guess.view->camera.fov) * kept_shares.at(i));
  });
  for (int axis = 0; axis < 2; ++axis) {
    all = varied(all, shifts.size(), [&](CameraGuess& guess, int i) {
      guess.viewpoint.shift[axis] = shifts.at(i) * sides_of(guess.viewpoint.crop)[axis];
    });
  }
  return all;
}

Guesses with_both_axes(const Guesses& guesses) {
  return varied(guesses, 2,
                [](CameraGuess& guess, int i) { guess.viewpoint.camera.fov_axis = static_cast<FovAxis>(i); });
}

Guesses with_and_without_aspect(const Guesses& guesses) {
  return varied(guesses, 2, [](CameraGuess& guess, int i) { guess.aspect = i == 0 ? Aspect::right : Aspect::missing; });
}

Guesses in_every_roll(const Guesses& guesses) {
  constexpr int roll_step = 15, half_turn = 180;  // Flips give the other half.
  return varied(guesses, half_turn / roll_step - 1, [](CameraGuess& guess, int i) {
    guess.aim = Aim::rolled;
    guess.viewpoint.camera.roll = roll_step * (i + 1);
  });
}

Guesses in_every_direction(const Guesses& guesses) {
  constexpr int directions = 400;  // On a Fibonacci spiral.
  constexpr double golden_angle = 137.507764;
  return varied(guesses, directions, [](CameraGuess& guess, int i) {
    guess.aim = Aim::fitted;
    guess.viewpoint.camera.yaw = golden_angle * i;
    guess.viewpoint.camera.pitch = glm::degrees(std::asin((2 * i + 1.0) / directions - 1));
  });
}

bool look_alike(const CameraGuess& a, const CameraGuess& b, double share) {
  if (a.reading != b.reading || a.hit_rule != b.hit_rule || !same_region(a.viewpoint.crop, b.viewpoint.crop)) {
    return false;
  }
  const Region& crop = a.viewpoint.crop;
  const Lens first(a.viewpoint, a.scene().world);
  const Lens second(b.viewpoint, b.scene().world);
  constexpr std::array<Vec2, 3> places{{{0.2, 0.2}, {0.8, 0.2}, {0.5, 0.8}}};
  constexpr double least_depth = 1e-3;
  const double depth =
      glm::distance(a.viewpoint.camera.position, a.prepared().geometry->subject.center()) + least_depth;
  return std::ranges::all_of(places, [&](const Vec2& place) {
    const Vec2 pixel = Vec2(crop.x, crop.y) + place * sides_of(crop);
    const Ray ray = first.ray(pixel);
    const std::optional<Vec2> other = second.project(ray.origin + ray.direction * depth);
    return other && glm::distance(*other, pixel) < share * crop.size.width;
  });
}

std::vector<CameraFit> best_apart(std::vector<CameraFit> fits, std::size_t count, double share) {
  std::ranges::stable_sort(fits, {}, &CameraFit::cost);
  std::vector<CameraFit> best;
  for (std::size_t i = 0; i < fits.size() && best.size() < count; ++i) {
    const auto is_near = [&](const CameraFit& other) { return look_alike(other.guess, fits[i].guess, share); };
    if (std::ranges::none_of(best, is_near)) best.push_back(fits[i]);
  }
  return best;
}

}  // namespace raydial::compare
