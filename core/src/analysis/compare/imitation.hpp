// Raydial's best attempt at the user's picture, for one setup.
#pragma once

#include "analysis/compare/formula.hpp"
#include "analysis/compare/likeness.hpp"
#include "analysis/comparison.hpp"
#include "render/sweep.hpp"

namespace raydial {

struct Imitation {
  Lattice lattice;
  Image ours, theirs;  ///< On the lattice.
  Likeness likeness;
  Formula formula;
  std::vector<Finding> findings;  ///< About the shading.
};

/// For scenes that follow a formula. Mirrors and glass are drawn by Raydial's own renderer.
Imitation imitate_by_formula(const Studio& studio, const Setup& setup, const Formula& formula, const Image& picture,
                             bool lossy);

/// Whether the picture has the specks of shadow acne.
bool shows_shadow_acne(const Studio& studio, const Setup& setup, const Imitation& imitation);

/// Whether pictures of the scene have noise.
bool is_noisy(const PreparedScene& prepared);

/// Raydial's own picture, with no more samples than take a moment.
Image draw_briefly(const Studio& studio, const Shot& shot, Film* film = nullptr);

/// For all other scenes. Unless `tries_causes`, the scene is drawn as it stands.
Imitation imitate_by_rendering(const Studio& studio, const Setup& setup, const Image& picture, bool lossy,
                               bool tries_causes);

}  // namespace raydial
