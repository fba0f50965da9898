// Raydial's best attempt at the user's picture, for one setup.
#pragma once

#include "compare/compare.hpp"
#include "compare/formula.hpp"
#include "compare/likeness.hpp"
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
                             bool lossy, int most_points = 1'100'000);

/// Whether the picture has the specks of shadow acne.
bool shows_shadow_acne(const Studio& studio, const Setup& setup, const Imitation& imitation);

/// Whether pictures of the scene have noise.
bool is_noisy(const PreparedScene& prepared);

/// Raydial's own picture, with no more samples than take a moment.
Image draw_briefly(const Studio& studio, const Shot& shot, Film* film = nullptr);

/// The same for a setup, on a lattice. Its samples are kept, so that another transfer needs no more rays.
struct BriefRender {
  BriefRender(const Studio& studio, const Setup& setup, std::span<const std::string> settings = {});

  Lattice lattice;
  Shot shot;
  Film film;
  Image image;
};

/// Renders the scene as it stands. The verdict and the search for causes both start from that, so the last is kept.
class PlainRenders {
 public:
  explicit PlainRenders(const Studio& studio) : studio_(studio) {}

  const BriefRender& within(const Region& crop);

 private:
  const Studio& studio_;
  std::optional<BriefRender> last_;
};

// These two are for scenes that follow no formula. `render` is that of the setup.

Imitation imitate_as_it_stands(const Studio& studio, const Setup& setup, const BriefRender& render,
                               const Image& picture, bool lossy);

/// With the usual causes tried too.
Imitation imitate_by_rendering(const Studio& studio, const Setup& setup, const BriefRender& render,
                               const Image& picture, bool lossy);

}  // namespace raydial
