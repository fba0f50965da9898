// A plain double-precision ray tracer that shares no code with the kernels, and can make students' mistakes on request.
// It draws shapes under ambient and point lights, in a world with Y up and no parents.
#pragma once

#include <functional>
#include <raydial/image.hpp>
#include <set>

namespace raydial::compare {
struct Comparison;
}

namespace raydial {

/// Mistakes go by the fault that `compare` should answer with or else by the setting, without its value.
using Mistakes = std::set<std::string>;

/// Conventions and slips that go well together.
std::vector<std::string> common_mistakes();
/// Each breaks one formula, and several together may leave no picture at all.
std::vector<std::string> formula_mistakes();

Image draw_reference(const Scene& scene, const Mistakes& mistakes = {}, int samples_across = 1);

/// What a student's program knows when it shades a hit.
struct PlainHit {
  struct Lamp {
    Color color;
    double ratio, distance, n_dot_l, r_dot_v;
    bool is_behind_others, is_behind_itself;
  };

  Color base, ambient;
  bool is_flat;
  std::vector<Lamp> lamps;
};

using PlainShader = std::function<Color(const PlainHit&)>;
/// Moves a pixel, which is measured from the picture's centre.
using PlainScreen = std::function<Vec2(const Vec2&)>;

/// With a formula of one's own for the light, or for the camera's screen. Either may be empty.
Image draw_with(const Scene& scene, const PlainShader& shader, const PlainScreen& screen, const Mistakes& mistakes = {},
                int samples_across = 1);

Mistakes mistakes_named_by(const compare::Comparison& comparison);

}  // namespace raydial
