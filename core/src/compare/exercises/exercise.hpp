// A scene that is drawn with one hidden mistake, for a student to name.
#pragma once

#include "compare/compare.hpp"

namespace raydial::compare {

/// A mistake, and the picture that a program with just that one would draw.
struct Suspect {
  Finding finding;
  Image picture;

  /// The finding's words, less what it does to the picture, which would give the answer away.
  [[nodiscard]] std::string cause() const;
};

struct Exercise {
  Image right;
  /// Three or four. Each plainly differs from the right picture, and from each other one.
  std::vector<Suspect> suspects;
  std::size_t culprit = 0;  ///< The one that the student is shown.
};

struct ExerciseOrder {
  unsigned seed = 0;
  /// The names of the earlier culprits, the latest last. One comes again only when the scene shows no newer one.
  std::vector<std::string> seen;
  int longest_side = 720;  ///< In pixels. The pictures have the scene's shape.
};

/// `rt` and `progress` are as for `compare`. Throws `Error` if too few mistakes would show in the scene.
Exercise make_exercise(
    Inspector& inspector, const Traceable& scene, const std::optional<io::RtSettings>& rt, const ExerciseOrder& order,
    const std::function<void(double)>& progress = [](double /*share*/) {});

}  // namespace raydial::compare
